"""Definitions, then uses, with each path given once."""

from collections.abc import Iterator
from itertools import groupby

from snapindex.model.graph import LIKELY
from snapindex.query.identifiers import Occurrence, Occurrences
from snapindex.views.text.rows import Dim, Place, Row, Strong, label

_TITLES = {"definition": "Defined:", "undecided": "Could not be decided:"}


def rows(answer: Occurrences) -> Iterator[Row]:
    for (title, target), group in groupby(sorted(answer.results, key=_order), key=_heading):
        yield Strong(title or f"Uses of {target}:")
        for path, occurrences in groupby(group, key=lambda each: each.path):
            yield Place(path)
            for each in occurrences:
                doubt = f" ({LIKELY})" if each.confidence == LIKELY else ""
                yield "", Dim(f":{each.line} {label(each.id, path)}{doubt}"), each.text


def _heading(occurrence: Occurrence) -> tuple[str, str]:
    return _TITLES.get(occurrence.role, ""), occurrence.target or ""


def _order(occurrence: Occurrence) -> tuple[bool, str]:
    return occurrence.role == "undecided", occurrence.target or ""
