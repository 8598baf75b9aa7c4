"""Dependents, nearest first."""

from collections.abc import Iterator
from itertools import groupby

from snapindex.query.impact import Impact
from snapindex.query.wording import some
from snapindex.views.text.history import companion_rows
from snapindex.views.text.rows import Dim, Row, label, place, section

_MOST_TESTS = 30


def rows(answer: Impact) -> Iterator[Row]:
    for depth, dependents in groupby(answer.results, key=lambda each: each.depth):
        yield f"Depth {depth}:"
        for each in dependents:
            yield "", place(each.path, each.line), label(each.id, each.path), Dim(f"{each.kind} {label(each.via)}")
    yield from section("Tests:", [("", place(path)) for path in answer.tests], len(answer.tests), _MOST_TESTS)
    if answer.unresolved:
        yield f"Could not be decided: {some([place(site.path, site.line) for site in answer.unresolved])}"
    yield from companion_rows(answer.co_change)
