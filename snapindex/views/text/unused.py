"""The symbols with no use found, by place."""

from collections.abc import Iterator

from snapindex.query.unused import Unused
from snapindex.views.text.rows import Dim, Row, place


def rows(answer: Unused) -> Iterator[Row]:
    for each in answer.results:
        yield "", place(each.path, each.line), each.name, Dim(f"exported {each.kind}" if each.exported else each.kind)
