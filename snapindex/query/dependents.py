"""Walking from nodes to all that depends on them."""

from collections.abc import Iterable, Iterator
from typing import NamedTuple

from snapindex.model.facts import IMPLICIT
from snapindex.model.graph import LIKELY, Edge
from snapindex.model.ids import PATH_KINDS, SYMBOL_KINDS, kind_of
from snapindex.query.accesses import once_each
from snapindex.query.apart import methods_apart
from snapindex.query.dispatch import indirect_uses, may_run_unseen, owning_type
from snapindex.query.tests import autouse_edges
from snapindex.workspace.graph import USE_KINDS
from snapindex.workspace.namesakes import belonging
from snapindex.workspace.workspace import Workspace

# Importing a symbol does not make all that imports the importer depend on it; its uses there are found anyway.
_SYMBOL_USES = [kind for kind in USE_KINDS if kind != "imports"]


class Step(NamedTuple):
    """How a walk came to a node."""

    id: str
    depth: int
    via: str  # The node that it depends on.
    edge: Edge


def dependents(workspace: Workspace, starts: Iterable[str], depth: int = 0) -> Iterator[Step]:
    """Breadth first, each node once, and never a start. A depth of 0 sets no bound."""
    # With a shared node goes the repo whose definition of it was reached, so that namesakes stay apart.
    frontier: list[tuple[str, str | None]] = [(node_id, None) for node_id in sorted(set(starts))]
    entered = set(frontier)
    seen = {node_id for node_id, _ in frontier}
    level = 1
    while frontier and (not depth or level <= depth):
        reached = []
        steps = [
            Step(edge.source, level, node_id, edge)
            for node_id, repo in frontier
            for edge in _onward(workspace, node_id, repo)
            if (edge.source, None) not in entered
        ]
        for step in sorted(steps, key=_plainest_first):
            key = (step.id, None if kind_of(step.id) in PATH_KINDS else workspace.name_of(step.edge.path))
            if key not in entered:
                entered.add(key)
                reached.append(key)
            if step.id not in seen:
                seen.add(step.id)
                yield step
        frontier = reached
        level += 1


def _onward(workspace: Workspace, node_id: str, repo: str | None) -> list[Edge]:
    """The direct dependents, and those for which a test runner or a library runs the node."""
    known = [*direct_dependents(workspace, node_id, repo), *autouse_edges(workspace, node_id)]
    return known or _handed_on(workspace, node_id)


def _plainest_first(step: Step) -> tuple[object, ...]:
    edge = step.edge
    return step.id, edge.confidence, edge.target != step.via, edge.kind, edge.path, step.via, edge.target


def direct_dependents(workspace: Workspace, node_id: str, repo: str | None = None) -> Iterator[Edge]:
    """An edge from each node that a change to this one could affect."""
    graph = workspace.graph
    kind = kind_of(node_id)
    edges = graph.edges_in(node_id, _SYMBOL_USES if kind in SYMBOL_KINDS else USE_KINDS)
    if kind not in PATH_KINDS:
        edges = once_each(belonging(workspace, node_id, edges, repo))
    yield from _declared_with(workspace, edges)
    yield from edges
    if kind == "file":
        # The tables that it defines depend on it.
        defined = (edge for edge in graph.edges_out(node_id, ["defines"]) if kind_of(edge.target) not in PATH_KINDS)
        yield from (edge._replace(source=edge.target, target=edge.source) for edge in defined)
    if kind == "function":
        yield from indirect_uses(graph, node_id, ["calls", "references"])
        yield from _holders(workspace, node_id)


def _handed_on(workspace: Workspace, node_id: str) -> list[Edge]:
    """Those who make an object may hand it to a library, which runs a method that nothing here names."""
    graph = workspace.graph
    if not may_run_unseen(graph, node_id) or not (owner := owning_type(graph, node_id)):
        return []
    return [edge._replace(confidence=LIKELY) for edge in graph.edges_in(owner, ["calls"])]


def _declared_with(workspace: Workspace, edges: Iterable[Edge]) -> Iterator[Edge]:
    """A use outside any function is its file's. The variable that it fills, or what it decorates, depends on it too."""
    for edge in edges:
        if kind_of(edge.source) == "file" and edge.kind != "imports" and (home := workspace.graph.home(edge.source)):
            declared = {home.id_at(line): line for line in reversed(edge.lines)}
            declared.pop(home.id, None)
            yield from (edge._replace(source=each, lines=[line]) for each, line in declared.items())


def _holders(workspace: Workspace, node_id: str) -> Iterator[Edge]:
    """What runs a function without naming it: the function around a closure, the users of a type's operator."""
    graph = workspace.graph
    home, symbol = graph.home(node_id), graph.symbol(node_id)
    if home is None or symbol is None:
        return
    parent = home.parent(symbol)
    if kind_of(parent) == "function":
        yield Edge(parent, "defines", node_id, home.path, [symbol.line])
    elif symbol.flags & IMPLICIT and (owner := owning_type(graph, node_id)):
        # A type that is never constructed by a call, such as a unit struct, is used by being named.
        yield from graph.edges_in(owner, ["calls", "extends"]) or graph.edges_in(owner, ["references"])


def with_contents(workspace: Workspace, node_id: str) -> list[str]:
    """A node and the symbols that are part of it; a repo and all it holds; a package and the modules named after it."""
    kind, _, name = node_id.partition(":")
    if kind == "repo":
        members = workspace.open([name])
        files = [workspace.graph.file_in(member, local) for member in members for local in member.snapshot.files()]
        return [node_id, *(each for file in files for each in (file.id, *file.by_id))]
    if kind == "package":
        from snapindex.workspace.packages import packages_named_by

        modules = workspace.graph.shared_ids("module")
        return [node_id, *(each for each in modules if node_id in packages_named_by(each.partition(":")[2]))]
    home = workspace.graph.home(node_id)
    return [node_id, *(home.inside(node_id) if home else ()), *methods_apart(workspace.graph, node_id)]
