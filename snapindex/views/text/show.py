"""A node's source or outline, and its neighbours."""

from collections.abc import Iterator
from itertools import groupby

from snapindex.model.graph import EXACT
from snapindex.query.show import Detail, Shown
from snapindex.query.wording import count, some
from snapindex.views.text.history import companion_rows
from snapindex.views.text.rows import Dim, Place, Row, Strong, label, place

_INWARD = {
    "calls": "Called by",
    "references": "Referenced by",
    "imports": "Imported by",
    "extends": "Extended by",
    "implements": "Implemented by",
    "overrides": "Overridden by",
    "handles": "Handler of",
    "requests": "Requested by",
    "reads": "Read by",
    "writes": "Written by",
    "defines": "Defined by",
}
_OUTWARD = {"handles": "Handled by"}


def rows(answer: Shown) -> Iterator[Row]:
    for detail in answer.results:
        if len(answer.results) > 1:
            yield from ("", Strong(detail.id))
        if detail.path:
            yield Place(f"{detail.path}:{detail.line}-{detail.end_line}")
        yield from _content(detail)
        for each in detail.declared or ():
            yield "", place(each.path, each.line), each.package, each.version, Dim(each.group)
        yield from _neighbours(detail)
        yield from companion_rows(detail.co_change)


def _content(detail: Detail) -> Iterator[Row]:
    lines = detail.source.split("\n") if detail.source else []
    start = detail.source_line or 1
    # A doc above the definition is not part of its source.
    if detail.doc and detail.doc.split()[:1] and " ".join(detail.doc.split()[:4]) not in " ".join(lines):
        yield Dim(" ".join(detail.doc.split()))
    width = len(str(start + len(lines)))
    yield from ((Dim(f"{number:>{width}}"), line) for number, line in enumerate(lines, start))
    if rest := [entry for entry in detail.outline if entry.line >= start + len(lines)]:
        yield "Outline:"
        for entry in rest:
            yield "", Dim(str(entry.line)), "  " * entry.level + " ".join((entry.signature or entry.name).split())


def _neighbours(detail: Detail) -> Iterator[Row]:
    for (direction, kind), group in groupby(detail.neighbours, key=lambda each: (each.direction, each.kind)):
        if kind == "depends_on":
            continue  # Shown above, with versions.
        neighbours = list(group)
        total = detail.neighbour_counts[f"{direction} {kind}"]
        title = (_INWARD if direction == "in" else _OUTWARD).get(kind, kind.capitalize())
        yield f"{title}:" if total == len(neighbours) else f"{title} ({len(neighbours)} of {total:,}):"
        for each in neighbours:
            site = Place(f"{each.path}:{','.join(map(str, each.lines[:5]))}") if each.lines else place(each.path)
            name = label(each.id, each.path) if direction == "in" else each.id
            yield "", site, name, Dim("" if each.confidence == EXACT else each.confidence)
    if detail.tests:
        yield f"Tests: {some(detail.tests, 10)}"
    if detail.unresolved:
        yield Dim(f"{count(detail.unresolved, 'site')} with this name could not be decided; `callers` lists them.")
