"""Hits with their snippets, then the edges that join them."""

from collections.abc import Iterator
from textwrap import dedent

from snapindex.query.search import Hit, Hits
from snapindex.views.text.rows import Dim, Row, Strong, label, place


def rows(answer: Hits) -> Iterator[Row]:
    for hit in answer.results:
        yield "", place(hit.path, hit.line), Dim(hit.kind), Strong("" if hit.kind == "file" else hit.name)
        yield from _snippet(hit)
    if answer.edges:
        yield Strong("How they connect:")
    for edge in answer.edges:
        yield "", label(edge.source), Dim(edge.kind), label(edge.target), place(edge.path, min(edge.lines, default=0))
    yield from map(Dim, answer.hints)


def _snippet(hit: Hit) -> Iterator[Row]:
    if hit.snippet:
        for number, line in enumerate(dedent(hit.snippet.expandtabs(4)).split("\n"), hit.snippet_line or 1):
            yield Dim(f"{number:>8}"), line
