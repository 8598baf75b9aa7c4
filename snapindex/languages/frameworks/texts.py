"""The string that an expression spells, through constants, templates, sums and calls."""

from __future__ import annotations

import re
from collections.abc import Mapping
from typing import TYPE_CHECKING

from snapindex.languages.frameworks.records import DEEPEST
from snapindex.languages.values import HOLE, Text
from snapindex.model import operators as op

if TYPE_CHECKING:
    from snapindex.languages.frameworks.terms import Term

_GO_VERB = ".net.http.Method"
_FORMAT_HOLE = re.compile(r"\{[^{}]*\}")
_PRINTF_HOLE = re.compile(r"%[a-z]")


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
    if origin.is_call and (made := _made(origin, given, depth + 1)) is not None:
        return made
    if origin.parts[0] == op.MEMBER and origin.dotted.startswith(_GO_VERB):
        return origin.dotted.removeprefix(_GO_VERB).upper()
    is_field = origin.parts[0] == op.MEMBER and len(origin.receiver.origins()) == 1
    if is_field and (field := origin.receiver.field(origin.parts[2])).index:
        return text_of(field, given, depth + 1)
    values = origin.values
    return values[0].text if len(values) == 1 and type(values[0]) is Text else None


def _made(call: Term, given: Mapping[Term, str], depth: int) -> str | None:
    """What `format`, `join` or a function of the repo makes of its arguments."""
    if call.name == "format" and (template := text_of(call.receiver, given, depth)):
        return _FORMAT_HOLE.sub(HOLE, template)
    if call.name == "Sprintf" and (template := text_of(call.argument(0), given, depth)):
        filling = (text_of(each, given, depth) for each in call.arguments[1:])
        return _PRINTF_HOLE.sub(lambda _: next(filling, None) or HOLE, template)
    if call.name == "join":
        for listed, separator in ((call.receiver, call.argument(0)), (call.argument(0), call.receiver)):
            if listed.origin.parts[0] in (op.LIST, op.TUPLE) and separator.literal == "/":
                return "/".join(text_of(each, given, depth) or HOLE for each in listed.items())
    functions = [each for each in call.callee.functions if each.unit.path]
    if len(functions) != 1:
        return None
    returned, passed = call.returned()[0], {}
    if returned.origin.parts[0] != op.JOINED:
        return None
    for index, parts in enumerate(returned.unit.code.exprs):
        if parts[0] == op.PARAMETER and parts[1] == functions[0].index:
            passed[returned.at(index)] = text_of(call.argument(parts[2]), given, depth) or HOLE
    return text_of(returned, passed, depth)
