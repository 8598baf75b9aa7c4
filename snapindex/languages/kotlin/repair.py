"""Rewrites valid Kotlin that the grammar misreads. Every name keeps its place."""

import re

from snapindex.languages import grammars
from snapindex.languages.text import as_spaces

_ONE_LINE_BODY = re.compile(rb"\b(?:class|interface|object)\b[^\n{}\"]{0,300}\{[^\n]*")
_MEMBER_LINE = re.compile(rb"^[ \t\w]*\b(?:fun|va[lr]) [^\n]*", re.MULTILINE)
_MEMBER_END = re.compile(rb"(?<=[^\s{;]) (?=\})|(?<=\}) (?=(?:override |private )?(?:fun|va[lr]) )")
_LOW_CONSTRUCTOR = re.compile(
    rb"(\bclass \w+(?:<[^\n]*>)?)(\n(?:\s|//.*|@\w+|public|internal|protected|private|actual)*+constructor)\("
)
_ACTUAL_PROPERTY = re.compile(rb"\bactual(?= va[lr] )")
_OPENING_BRACKET = re.compile(rb"^[ \t]+(?=\()", re.MULTILINE)


def mended(source: bytes) -> bytes:
    source = _ONE_LINE_BODY.sub(_with_members_ended, source)
    retried = _MEMBER_LINE.sub(_with_members_ended, source)
    retried = _ACTUAL_PROPERTY.sub(b"      ", _LOW_CONSTRUCTOR.sub(_raised, retried))
    if retried != source and grammars.parse("kotlin", source).root_node.has_error:
        source = retried
    return _with_statements_apart(source)


def _with_members_ended(line: re.Match[bytes]) -> bytes:
    """The grammar wants a semicolon after a member that does not end its line."""
    return _MEMBER_END.sub(b";", line[0])


def _raised(head: re.Match[bytes]) -> bytes:
    """A primary constructor must open on the line of its class."""
    return head[1] + b"(" + as_spaces(head[2])


def _with_statements_apart(source: bytes) -> bytes:
    """The grammar takes a bracket that starts a line for a call of what ends the line above."""
    brackets = [match.end() for match in _OPENING_BRACKET.finditer(source)]
    if not brackets:
        return source
    root, mended = grammars.parse("kotlin", source).root_node, bytearray(source)
    for at in brackets:
        bracket = root.descendant_for_byte_range(at, at + 1)
        if bracket and bracket.parent and bracket.parent.parent and bracket.parent.parent.type == "call_suffix":
            mended[at - 1] = ord(";")
    return bytes(mended)
