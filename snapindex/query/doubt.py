"""What the graph could not decide, and how much of it there is."""

from collections.abc import Iterable
from typing import NamedTuple

from snapindex.model.graph import Node
from snapindex.model.links import UNRESOLVED, places
from snapindex.model.operators import CALLS
from snapindex.query.dispatch import constructed_type
from snapindex.query.language_groups import same_family
from snapindex.workspace.file_graph import FileGraph
from snapindex.workspace.member import Member
from snapindex.workspace.workspace import Workspace

LOW_RATE = 0.6  # Below this share of decided calls or imports, finding nothing proves nothing.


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
        (name.rpartition(".")[2], home.language, home.member)
        for node in targets
        if node.kind in ("function", "type", "value") and (home := graph.home(node.id))
        for name in [node.name.rpartition(".")[0] if constructed_type(graph, node.id) else node.name]
    }
    sites: set[Site] = set()
    for name, language, member in wanted:
        importers = graph.across.importers_of(member) if graph.across else ()
        for file in {*graph.files_with(UNRESOLVED + name), *importers}:
            if same_family(file.language, language):
                sites |= sites_of(file, graph.unresolved(file).get(name, ()), calls_only)
    return sorted(sites)
