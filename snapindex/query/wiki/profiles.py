"""A profile of each repo: what it is made of, what it offers, and what it uses."""

from collections import Counter, defaultdict
from dataclasses import dataclass, field
from pathlib import Path
from typing import NamedTuple

from snapindex.model.facts import Symbol
from snapindex.model.graph import CODE_EDGES, Edge
from snapindex.model.ids import SYMBOL_KINDS, kind_of
from snapindex.model.links import NOTED
from snapindex.query.accesses import once_each
from snapindex.query.ranking.ranks import rank
from snapindex.query.ranking.summaries import summaries
from snapindex.query.wiki.stamps import described_files, is_page_path, stamp
from snapindex.store.records import FileEntry
from snapindex.workspace.graph import DEFINING
from snapindex.workspace.member import Member
from snapindex.workspace.workspace import Workspace

CENTRAL_SYMBOLS = 12
_PROFILED_KINDS = ("endpoint", "table", "collection", "env")


class Package(NamedTuple):
    id: str
    version: str
    group: str
    path: str
    line: int


class Offer(NamedTuple):
    """An endpoint, table or collection that a repo defines."""

    definitions: list[Edge]
    uses: list[Edge]  # From any repo.


@dataclass
class Profile:
    name: str
    commit: str | None
    is_dirty: bool
    stamp: str
    files: dict[str, FileEntry]
    publishes: list[Package]
    dependencies: list[Package]
    central: list[tuple[str, Symbol]] = field(default_factory=list)  # With the path of each.
    offers: dict[str, Offer] = field(default_factory=dict)
    uses: dict[str, list[Edge]] = field(default_factory=lambda: defaultdict(list))  # Of shared nodes, by id.
    # The other repos that it uses, and how many of their packages, symbols, endpoints and tables.
    relies_on: dict[str, Counter[str]] = field(default_factory=lambda: defaultdict(Counter))


def profiles(workspace: Workspace, folder: Path | None = None) -> list[Profile]:
    """`folder` is where the pages go."""
    found = {member.name: _profile(workspace, member, folder) for member in workspace.members}
    for path, node_id, is_ranked in rank(summaries(workspace), ()).symbols:
        central = found[workspace.name_of(path) or ""].central
        if is_ranked and len(central) < CENTRAL_SYMBOLS and (symbol := workspace.graph.symbol(node_id)):
            central.append((path, symbol))
    for kind in _PROFILED_KINDS:
        for node_id in workspace.graph.shared_ids(kind):
            _add_shared_node(workspace, found, node_id)
    _add_code_relations(workspace, found)
    return list(found.values())


def _profile(workspace: Workspace, member: Member, folder: Path | None) -> Profile:
    changes = member.repo.status().changes if member.state.dirty else {}
    return Profile(
        member.name,
        member.state.commit,
        any(not is_page_path(workspace, member.rooted(path), folder) for path in changes),
        stamp(workspace, member, folder),
        described_files(workspace, member, folder),
        _packages(workspace, member, "publishes"),
        _packages(workspace, member, "depends"),
    )


def _packages(workspace: Workspace, member: Member, topic: str) -> list[Package]:
    return sorted(
        Package(package, version or "", "".join(group), file.path, line or 1)
        for file in workspace.graph.files_with(NOTED + topic, [member])
        for package, version, *group, line in file.links.notes[topic]
    )


def _add_shared_node(workspace: Workspace, found: dict[str, Profile], node_id: str) -> None:
    """Of several definitions a use belongs to that of its own repo, else to none."""
    edges = once_each(workspace.graph.edges_in(node_id)) + workspace.graph.edges_out(node_id, ["handles"])
    by_repo = [(name, edge) for edge in sorted(edges, key=_place) if (name := workspace.name_of(edge.path)) in found]
    for name, edge in by_repo:
        if edge.kind in DEFINING and kind_of(node_id) != "env":
            found[name].offers.setdefault(node_id, Offer([], [])).definitions.append(edge)
    owners = [name for name in found if node_id in found[name].offers]
    for name, edge in by_repo:
        if edge.kind in DEFINING:
            continue
        owner = name if name in owners else owners[0] if len(owners) == 1 else None
        if owner:
            found[owner].offers[node_id].uses.append(edge)
        if owner and owner != name and node_id not in found[name].uses:
            found[name].relies_on[owner][kind_of(node_id)] += 1
        found[name].uses[node_id].append(edge)


def _place(edge: Edge) -> tuple[object, ...]:
    """Migrations come last, as they show what was and not what is."""
    return "migrations/" in edge.path, edge.path, list(edge.lines), edge.kind, edge.source, edge.target


def _add_code_relations(workspace: Workspace, found: dict[str, Profile]) -> None:
    publishers = defaultdict(set)
    for name, profile in found.items():
        for package in profile.publishes:
            publishers[package.id].add(name)
    for name, profile in found.items():
        for package_id in {package.id for package in profile.dependencies}:
            if len(owners := publishers[package_id]) == 1 and name not in owners:
                profile.relies_on[min(owners)]["package"] += 1
    crossing = {(workspace.name_of(edge.path), edge.target) for edge in workspace.graph.joined_edges(CODE_EDGES)}
    for user, target in crossing:
        home = workspace.graph.home(target) if kind_of(target) in SYMBOL_KINDS else None
        if user in found and home and home.member.name in found.keys() - {user}:
            found[user].relies_on[home.member.name]["symbol"] += 1
