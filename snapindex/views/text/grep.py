"""Matching lines."""

from collections.abc import Iterator

from snapindex.query.grep import Matches
from snapindex.views.text.rows import Dim, Row, label, place


def rows(answer: Matches) -> Iterator[Row]:
    for match in answer.results:
        yield "", place(match.path, match.line), Dim(label(match.id, match.path)), match.text.strip()
