"""The string that an expression spells, through constants, templates, sums and `format`."""

from __future__ import annotations

import re
from collections.abc import Mapping
from typing import TYPE_CHECKING

from snapindex.languages.frameworks.records import DEEPEST
from snapindex.languages.values import HOLE, Text
from snapindex.model import operators as op

if TYPE_CHECKING:
    from snapindex.languages.frameworks.terms import Term

_FORMAT_HOLE = re.compile(r"\{[^{}]*\}")


def text_of(term: Term, given: Mapping[Term, str], depth: int = 0) -> str | None:
    """With `HOLE` for each part that is neither known nor given. None where the term may be no string."""
    origins = term.origins()
    if depth > DEEPEST or len(origins) > 1:
        return HOLE if any(each.parts[0] in (op.STRING, op.JOINED) for each in origins) else None
    origin = origins[0]
    if origin in given:
        return given[origin]
    if origin.parts[0] == op.JOINED:
        pieces = [text_of(origin.at(each), given, depth + 1) for each in origin.parts[1]]
        return "".join(HOLE if piece is None else piece for piece in pieces)
    if origin.is_call and origin.name == "format" and (template := text_of(origin.receiver, given, depth + 1)):
        return _FORMAT_HOLE.sub(HOLE, template)
    values = origin.values
    return values[0].text if len(values) == 1 and type(values[0]) is Text else None
