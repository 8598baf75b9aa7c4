"""What the graph could not decide, and how much of it there is."""

from collections.abc import Iterable
from typing import NamedTuple

from snapindex.indexing.stored import UNREAD
from snapindex.model.graph import Node
from snapindex.model.links import UNRESOLVED, places
from snapindex.model.operators import CALLS
from snapindex.query.dispatch import constructed_type
from snapindex.query.language_groups import is_code, same_family
from snapindex.query.wording import count, some
from snapindex.workspace.file_graph import FileGraph
from snapindex.workspace.graph import Graph, remembered
from snapindex.workspace.member import Member
from snapindex.workspace.workspace import Workspace

LOW_RATE = 0.6  # Below this share of decided calls or imports, finding nothing proves nothing.
_COPIES = ("minified", "bundle")  # These files repeat code that stands elsewhere.


class Site(NamedTuple):
    path: str
    line: int
    id: str  # What the site stands in.


class Resolution(NamedTuple):
    total: int
    resolved: int  # To something in the repo.
    external: int  # Known to end outside it.
    unresolved: int
    rate: float | None  # The share that is not unresolved.


def resolution(members: Iterable[Member], what: str) -> Resolution:
    """How many `calls` or `imports` were decided."""
    totals = [member.snapshot.totals for member in members]
    total, resolved, external = (
        sum(each.get(what + suffix, 0) for each in totals) for suffix in ("", "_resolved", "_external")
    )
    rate = round((resolved + external) / total, 3) if total else None
    return Resolution(total, resolved, external, total - resolved - external, rate)


def low_resolution(workspace: Workspace) -> str | None:
    """A clause such as "only 40% of calls are resolved", where that is so."""
    for what in ("imports", "calls"):
        if (rate := resolution(workspace.members, what).rate) is not None and rate < LOW_RATE:
            return f"only {rate:.0%} of {what} are resolved"
    return None


def sites_of(file: FileGraph, uses: Iterable[int], calls_only: bool = False) -> set[Site]:
    chosen = [file.uses[use] for use in uses]
    found = (place for use in chosen if use[0] == CALLS or not calls_only for place in places(use))
    return {Site(file.path, line, file.id if owner < 0 else file.ids[owner]) for owner, line in found}


def unresolved_sites(workspace: Workspace, targets: Iterable[Node], calls_only: bool = False) -> list[Site]:
    """Where a target's name is used on something unknown. Any of these may be a use of it."""
    graph = workspace.graph
    wanted = {
        (_spelled_name(graph, node), home.language, home.member)
        for node in targets
        if node.kind in ("function", "type", "value") and (home := graph.home(node.id))
    }
    return sorted({site for each in wanted for site in _sites_named(graph, *each, calls_only)})


@remembered
def _sites_named(graph: Graph, name: str, language: str, member: Member, calls_only: bool) -> set[Site]:
    importers = graph.across.importers_of(member) if graph.across else ()
    sites: set[Site] = set()
    for file in {*graph.files_with(UNRESOLVED + name), *importers}:
        if same_family(file.language, language):
            sites |= sites_of(file, graph.unresolved(file).get(name, ()), calls_only)
    return sites


def _spelled_name(graph: Graph, node: Node) -> str:
    """The name that a use of it spells: for a constructor, that of its type."""
    name = node.name.rpartition(".")[0] if constructed_type(graph, node.id) else node.name
    return name.rpartition(".")[2]


def warn_of_unread(workspace: Workspace, paths: Iterable[str | None]) -> None:
    """Name the source files that could use what these files define, but were skipped or read only in part."""
    files = (workspace.graph.file(path) for path in set(paths) if path)
    languages = {file.language for file in files if file and is_code(file.language)}
    unread = []
    for member in workspace.members:
        counted = [name.removeprefix(UNREAD) for name in member.snapshot.totals if name.startswith(UNREAD)]
        if related := {each for each in counted for language in languages if same_family(each, language)}:
            unread += [
                f"{member.rooted(path)} ({reason})"
                for path, entry in member.snapshot.files().items()
                if entry.language in related and (reason := entry.skipped or entry.problem) and reason not in _COPIES
            ]
    if unread:
        workspace.warn(f"Uses may be missing from {count(len(unread), 'file')} not read in full: {some(unread, 3)}.")
