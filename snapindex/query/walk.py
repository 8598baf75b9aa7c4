"""A walk over the graph from a node, or a shortest path to another."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from typing import Literal, NamedTuple

from snapindex.model.errors import SnapindexError
from snapindex.model.graph import Edge, Node
from snapindex.query.answers import DEFAULT_LIMIT, Results, first, listing
from snapindex.query.dependents import with_contents
from snapindex.query.targets import resolve
from snapindex.query.wording import count, searched, subject
from snapindex.workspace.graph import EDGE_KINDS, Graph, shared_node
from snapindex.workspace.workspace import Workspace

Direction = Literal["in", "out", "both"]


class Visit(NamedTuple):
    id: str
    kind: str
    name: str
    depth: int
    path: str | None = None
    line: int | None = None
    end_line: int | None = None


@dataclass(kw_only=True)
class Walk(Results[Visit]):
    edges: list[Edge]


class _Move(NamedTuple):
    origin: str
    edge: Edge
    end: str
    depth: int  # Of the end, were it first reached by this move.


def walk(
    workspace: Workspace,
    target: str,
    direction: Direction = "both",
    depth: int = 1,
    kinds: Sequence[str] = (),
    limit: int = DEFAULT_LIMIT,
) -> Walk:
    """The nodes within `depth` edges of the target; 0 sets no bound."""
    starts = resolve(workspace, target)
    depths = {node.id: 0 for node in starts}
    edges = {}
    for move in _moves(workspace.graph, list(depths), direction, depth, kinds):
        depths.setdefault(move.end, move.depth)
        edges[move.edge[:4]] = move.edge
    order = sorted(depths, key=lambda node_id: (depths[node_id], node_id))
    shown = {node_id: _visit(workspace.graph, node_id, depths[node_id]) for node_id in first(order, limit)}
    if edges:
        nodes = count(len(order) - len(starts), "node")
        message = f"{subject(starts)}: {nodes} and {count(len(edges), 'edge')} reached."
    else:
        message = f"No edge of {subject(starts)} found {searched(workspace)}."
    joining = [edge for _, edge in sorted(edges.items()) if edge.source in shown and edge.target in shown]
    fields = listing(workspace, list(shown.values()), 0, len(order))
    return Walk(message=message, **fields, edges=joining)


def shortest_path(
    workspace: Workspace,
    target: str,
    to: str,
    direction: Direction | None = None,
    depth: int = 0,
    kinds: Sequence[str] = (),
) -> Walk:
    """With no direction, a path along the edges is preferred to one against them, and that to any other."""
    starts, goals = resolve(workspace, target), resolve(workspace, to)
    origins, ends = _ends_of_path(workspace, starts, goals)
    ways: list[Direction] = [direction] if direction else ["out", "in", "both"]
    for way in ways:
        if route := _route(workspace.graph, origins, set(ends), way, depth, kinds):
            ids, edges = route
            visits = [_visit(workspace.graph, node_id, step) for step, node_id in enumerate(ids)]
            manner = {"out": "", "in": ", against their direction", "both": ", whatever their direction"}[way]
            message = f"{visits[0].name} reaches {visits[-1].name} in {count(len(edges), 'edge')}{manner}."
            return Walk(message=message, **listing(workspace, visits, 0), edges=edges)
    message = f"No path from {subject(starts)} to {subject(goals)} found {searched(workspace)}."
    return Walk(message=message, **listing(workspace, [], 0), edges=[])


def _ends_of_path(workspace: Workspace, starts: list[Node], goals: list[Node]) -> tuple[list[str], list[str]]:
    """No edge joins a repo to its files, so it stands for all that it holds, unless the other end is among that."""
    origins, ends = _with_repo_contents(workspace, starts), _with_repo_contents(workspace, goals)
    if set(origins).isdisjoint(ends):
        return origins, ends
    return [node.id for node in starts], [node.id for node in goals]


def _with_repo_contents(workspace: Workspace, nodes: list[Node]) -> list[str]:
    ids = []
    for node in nodes:
        ids += with_contents(workspace, node.id) if node.kind == "repo" else [node.id]
    return ids


def _route(
    graph: Graph, starts: list[str], goals: set[str], direction: Direction, depth: int, kinds: Sequence[str]
) -> tuple[list[str], list[Edge]] | None:
    if both := sorted(goals.intersection(starts)):
        return both[:1], []
    arrivals: dict[str, _Move | None] = dict.fromkeys(starts)
    for move in _moves(graph, starts, direction, depth, kinds):
        arrivals.setdefault(move.end, move)
        if move.end in goals:
            ids, edges = [move.end], []
            while arrival := arrivals[ids[-1]]:
                ids.append(arrival.origin)
                edges.append(arrival.edge)
            return ids[::-1], edges[::-1]
    return None


def _moves(graph: Graph, starts: list[str], direction: Direction, depth: int, kinds: Sequence[str]) -> Iterator[_Move]:
    if direction not in ("in", "out", "both"):
        raise SnapindexError("bad_argument", f"The direction '{direction}' is none of in, out and both.")
    if unknown := [kind for kind in kinds if kind not in EDGE_KINDS]:
        raise SnapindexError("bad_argument", f"'{unknown[0]}' is no kind of edge. Use {', '.join(EDGE_KINDS)}.")
    seen, frontier, step = set(starts), starts, 1
    while frontier and (not depth or step <= depth):
        reached = []
        for origin in frontier:
            ends = []
            if direction != "in":
                ends += [(edge.target, edge) for edge in graph.edges_out(origin, kinds or None)]
            if direction != "out":
                ends += [(edge.source, edge) for edge in graph.edges_in(origin, kinds or None)]
            for end, edge in sorted(ends, key=lambda pair: (pair[0], pair[1][:4])):
                yield _Move(origin, edge, end, step)
                if end not in seen:
                    seen.add(end)
                    reached.append(end)
        frontier = reached
        step += 1


def _visit(graph: Graph, node_id: str, depth: int) -> Visit:
    node = graph.node(node_id) or shared_node(node_id)
    return Visit(node.id, node.kind, node.name, depth, node.path, node.line, node.end_line)
