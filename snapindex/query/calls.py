"""Who calls a function, what it calls, and every other use of it."""

from collections import Counter
from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass
from typing import NamedTuple

from snapindex.model.facts import DECORATED, IMPLICIT
from snapindex.model.graph import EXACT, Edge, Node
from snapindex.model.ids import PATH_KINDS, kind_of
from snapindex.query.accesses import once_each
from snapindex.query.answers import DEFAULT_LIMIT, Results, first, listing
from snapindex.query.dependents import with_contents
from snapindex.query.dispatch import constructors, indirect_uses, may_run_unseen
from snapindex.query.doubt import Site, sites_of, unresolved_sites, warn_of_unread
from snapindex.query.targets import resolve
from snapindex.query.wording import count, searched, some, subject
from snapindex.workspace.graph import USE_KINDS
from snapindex.workspace.namesakes import belonging
from snapindex.workspace.workspace import Workspace


class Call(NamedTuple):
    id: str  # The other end.
    path: str  # With `line`, where the call or other use stands.
    line: int
    target: str  # The end that was asked about, or that an earlier step reached.
    confidence: str
    kind: str
    depth: int
    through: str | None = None  # What the call names, where that is not the target: a base method, a type.


@dataclass(kw_only=True)
class Calls(Results[Call]):
    targets: list[str]
    unresolved: list[Site]
    unresolved_total: int


def callers(workspace: Workspace, target: str, depth: int = 1, limit: int = DEFAULT_LIMIT) -> Calls:
    targets = resolve(workspace, target)
    ends = _with_parts(workspace, targets)
    found = _walk([node.id for node in ends], depth, lambda node_id, step: calls_to(workspace, node_id, step))
    doubts = unresolved_sites(workspace, ends, calls_only=True)
    warn_of_unread(workspace, (node.path for node in targets))
    if found:
        message = f"{subject(targets)}: {count(len(found), 'call site')} in {_files(found)}{_through(found)}"
    else:
        caveat = _other_uses(workspace, targets) or _run_unnamed(workspace, targets)
        message = f"No call of {subject(targets)} found {searched(workspace)}{caveat}"
    return _answer(workspace, message + _doubted(doubts), targets, found, doubts, limit)


def callees(workspace: Workspace, target: str, depth: int = 1, limit: int = DEFAULT_LIMIT) -> Calls:
    targets = resolve(workspace, target)
    ends = [node.id for node in _with_parts(workspace, targets, ["type"])]
    found = _walk(ends, depth, lambda node_id, step: calls_from(workspace, node_id, step))
    doubts = _undecided_in(workspace, ends)
    if found:
        called = {call.id for call in found}
        message = f"{subject(targets)}: {count(len(found), 'call')} to {count(len(called), 'target')}"
    else:
        message = f"No call from {subject(targets)} found that ends {searched(workspace)}"
    unsure = f"; {count(len(doubts), 'call site')} could not be decided." if doubts else "."
    return _answer(workspace, message + unsure, targets, found, doubts, limit)


def refs(workspace: Workspace, target: str, limit: int = DEFAULT_LIMIT) -> Calls:
    targets = resolve(workspace, target)
    ends = _with_parts(workspace, targets)
    found = _walk([node.id for node in ends], 1, lambda node_id, step: uses_of(workspace, node_id))
    doubts = unresolved_sites(workspace, ends)
    warn_of_unread(workspace, (node.path for node in targets))
    if found:
        kinds = ", ".join(f"{number:,} {kind}" for kind, number in Counter(use.kind for use in found).most_common())
        message = f"{subject(targets)}: {count(len(found), 'use')} in {_files(found)} ({kinds}){_through(found)}"
    else:
        message = f"No use of {subject(targets)} found {searched(workspace)}{_run_unnamed(workspace, targets)}"
    return _answer(workspace, message + _doubted(doubts), targets, found, doubts, limit)


def calls_to(workspace: Workspace, node_id: str, depth: int = 1) -> list[Call]:
    """The call sites that may run a node. For an endpoint they are its requests; for a table, reads and writes."""
    graph = workspace.graph
    if kind_of(node_id) not in PATH_KINDS:
        edges = belonging(workspace, node_id, graph.edges_in(node_id, USE_KINDS))
    else:
        edges = graph.edges_in(node_id, ["calls"]) + list(indirect_uses(graph, node_id, ["calls"]))
        for constructor in constructors(graph, node_id) if kind_of(node_id) == "type" else ():
            edges += graph.edges_in(constructor, ["calls"])
    return _inward(edges, node_id, depth)


def calls_from(workspace: Workspace, node_id: str, depth: int = 1) -> list[Call]:
    graph = workspace.graph
    edges = graph.edges_out(node_id, ["calls", "requests", "handles"])
    if kind_of(node_id) == "type" and depth > 1:
        edges += [edge for each in constructors(graph, node_id) for edge in graph.edges_out(each, ["calls"])]
    return [
        Call(edge.target, edge.path, line, node_id, edge.confidence, edge.kind, depth)
        for edge in edges
        for line in edge.lines
    ]


def uses_of(workspace: Workspace, node_id: str) -> list[Call]:
    graph = workspace.graph
    edges = belonging(workspace, node_id, graph.edges_in(node_id, USE_KINDS))
    return _inward(edges + list(indirect_uses(graph, node_id, ["calls", "references"])), node_id, 1)


def _inward(edges: Sequence[Edge], target: str, depth: int) -> list[Call]:
    calls = []
    for edge in once_each(edges):
        through = None if edge.target == target else edge.target
        calls += [
            Call(edge.source, edge.path, line, target, edge.confidence, edge.kind, depth, through)
            for line in edge.lines or [1]
        ]
    return calls


def _walk(starts: Sequence[str], depth: int, calls_at: Callable[[str, int], Iterable[Call]]) -> list[Call]:
    found: dict[tuple[object, ...], Call] = {}
    seen, frontier, step = set(starts), list(starts), 1
    while frontier and (not depth or step <= depth):
        calls = [call for node_id in frontier for call in calls_at(node_id, step)]
        # A site that reaches several targets is listed once, for the one that it names.
        for call in sorted(calls, key=lambda call: (call.through is not None, call.confidence != EXACT, call.target)):
            found.setdefault((call.id, call.path, call.line, call.kind, call.through or call.target), call)
        frontier = sorted({call.id for call in calls} - seen)
        seen.update(frontier)
        step += 1
    return sorted(found.values(), key=_nearest_first)


def _nearest_first(call: Call) -> tuple[object, ...]:
    return call.depth, call.through is not None, call.path, call.line, call.id, call.target, call.kind


def _with_parts(workspace: Workspace, targets: list[Node], also: Sequence[str] = ()) -> list[Node]:
    """The targets, with the contents of repos, packages, files and `also` these kinds."""
    wholes = [node.id for node in targets if node.kind in ("repo", "package", "file", *also)]
    parts = (workspace.graph.node(each) for whole in wholes for each in with_contents(workspace, whole))
    return list(dict.fromkeys([*targets, *filter(None, parts)]))


def _undecided_in(workspace: Workspace, ids: Sequence[str]) -> list[Site]:
    files = {home for node_id in ids if (home := workspace.graph.home(node_id))}
    wanted = set(ids)
    sites = {
        site
        for file in files
        for uses in workspace.graph.unresolved(file).values()
        for site in sites_of(file, uses, calls_only=True)
    }
    return sorted(site for site in sites if site.id in wanted)


def _files(calls: Sequence[Call]) -> str:
    return count(len({call.path for call in calls}), "file")


def _through(calls: Sequence[Call]) -> str:
    bases = [call.through for call in calls if call.through and call.confidence != EXACT]
    names = sorted({base.rpartition("#")[2] for base in bases if kind_of(base) == "function"})
    return f", {len(bases):,} of them through {some(names, 3)}, which it overrides" if names else ""


def _doubted(doubts: Sequence[Site]) -> str:
    return f"; {count(len(doubts), 'site')} with the same name could not be decided." if doubts else "."


def _other_uses(workspace: Workspace, targets: Sequence[Node]) -> str:
    kinds = sorted({edge.kind for node in targets for edge in workspace.graph.edges_in(node.id, USE_KINDS)})
    return f", but `refs` lists other uses ({', '.join(kinds)})" if kinds else ""


def _run_unnamed(workspace: Workspace, targets: Sequence[Node]) -> str:
    graph = workspace.graph
    for node in targets:
        if node.kind == "function" and (symbol := graph.symbol(node.id)):
            if symbol.flags & (DECORATED | IMPLICIT):
                return ", but the language or a framework may call it without naming it"
            if may_run_unseen(graph, node.id):
                return ", but code outside the workspace may call it through a base or interface"
    return ""


def _answer(
    workspace: Workspace, message: str, targets: list[Node], found: list[Call], doubts: list[Site], limit: int
) -> Calls:
    return Calls(
        message=message,
        **listing(workspace, found, limit),
        targets=[node.id for node in targets],
        unresolved=first(doubts, limit),
        unresolved_total=len(doubts),
    )
