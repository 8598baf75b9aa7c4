"""Nodes, and the edges between them."""

from collections.abc import Iterator

from snapindex.query.walk import Walk
from snapindex.views.text.rows import Dim, Row, label, place


def rows(answer: Walk) -> Iterator[Row]:
    for node in answer.results:
        yield "", Dim(str(node.depth)), Dim(node.kind), node.name, place(node.path, node.line)
    if answer.edges:
        yield "Edges:"
    for edge in answer.edges:
        site = place(edge.path, edge.lines[0] if edge.lines else None)
        yield "", label(edge.source), Dim(edge.kind), label(edge.target), site
