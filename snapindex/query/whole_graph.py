"""The whole graph, sorted, for exports."""

from collections import defaultdict
from dataclasses import dataclass
from typing import Any

from snapindex.model.graph import EXACT, Edge, Node
from snapindex.query.answers import Answer, plain_edge
from snapindex.query.wording import count
from snapindex.workspace.graph import EDGE_KINDS, shared_node
from snapindex.workspace.workspace import Workspace


@dataclass(kw_only=True)
class WholeGraph(Answer):
    nodes: list[Node]
    edges: list[Edge]  # One per source, target and kind. Both ends of each are among the nodes.

    def to_json(self) -> dict[str, Any]:
        nodes = [
            {"id": id_, "kind": kind, "name": name, "path": path, "line": line, "end_line": end_line}
            if path
            else {"id": id_, "kind": kind, "name": name}
            for id_, kind, name, path, line, end_line in self.nodes
        ]
        edges = [plain_edge(edge) for edge in self.edges]
        return {"message": self.message, "warnings": self.warnings, "nodes": nodes, "edges": edges}


def whole_graph(workspace: Workspace, history: bool = False) -> WholeGraph:
    """`history` adds the `co_change` edges, which differ between clones of different depth."""
    graph = workspace.graph
    edges = graph.edges(EDGE_KINDS if history else None)
    nodes = {node.id: node for node in graph.nodes() + graph.joined_nodes()}
    outside = defaultdict(list)
    for edge in edges:
        if edge.source not in nodes:
            outside[edge.source].append(edge)
        if edge.target not in nodes:
            outside[edge.target].append(edge)
    for node_id, its_edges in outside.items():
        home = graph.home(node_id)  # In a repo that is not selected.
        nodes[node_id] = (home and home.node(node_id)) or shared_node(node_id, its_edges)
    merged = _one_each(edges)
    return WholeGraph(
        message=f"{count(len(nodes), 'node')} and {count(len(merged), 'edge')}.",
        nodes=[nodes[node_id] for node_id in sorted(nodes)],
        edges=merged,
    )


def _one_each(edges: list[Edge]) -> list[Edge]:
    """Of edges that several files state, the first file's lines are kept."""
    found: dict[tuple[str, str, str], Edge] = {}
    for edge in edges:
        key = (edge.source, edge.target, edge.kind)
        if (other := found.setdefault(key, edge)) is not edge:
            kept = min(other, edge, key=lambda each: each.path)
            found[key] = kept._replace(
                lines=sorted({*other.lines, *edge.lines}) if other.path == edge.path else kept.lines,
                confidence=EXACT if EXACT in (other.confidence, edge.confidence) else edge.confidence,
                type_only=other.type_only and edge.type_only,
            )
    return [found[key] for key in sorted(found)]
