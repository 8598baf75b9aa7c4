"""A read or write is stored from its function and from its file too. Answers list it once."""

from collections.abc import Sequence

from snapindex.model.graph import Edge
from snapindex.model.ids import kind_of


def once_each(edges: Sequence[Edge]) -> list[Edge]:
    """The edges to one node, with a file's reads and writes cut down to those that stand in no function."""
    accesses = [edge for edge in edges if edge.kind in ("reads", "writes") and kind_of(edge.source) != "file"]
    in_functions = {(edge.path, edge.kind, line) for edge in accesses for line in edge.lines}
    if not in_functions:
        return list(edges)
    kept = []
    for edge in edges:
        if kind_of(edge.source) != "file" or not edge.lines:
            kept.append(edge)
        elif lines := [line for line in edge.lines if (edge.path, edge.kind, line) not in in_functions]:
            kept.append(edge._replace(lines=lines))
    return kept
