"""JSON as people write it: with comments, trailing commas, single quotes and bare keys."""

import re
from typing import Any

import orjson

from snapindex.languages.text import Unreadable

_LOOSE = re.compile(
    rb"""(?P<string>"(?:\\.|[^"\\\n])*"?)
       | '(?P<single>(?:\\.|[^'\\\n])*)'
       | (?P<comment>//[^\n]*|/\*.*?(?:\*/|\Z))
       | (?P<word>[\w$.+-]+)(?P<colon>[ \t]*:)?""",
    re.DOTALL | re.VERBOSE,
)
_TRAILING_COMMA = re.compile(rb"""("(?:\\.|[^"\\\n])*"?)|,(?=\s*[]}])""")
_JSON5_NUMBER = re.compile(rb"[+-]?(?:0[xX][0-9a-fA-F]+|Infinity|NaN|\.\d+|\d+\.)|\+[\d.]+")


def loads(source: bytes) -> Any:
    """The value; None for a file that holds none. Raises `Unreadable` with the line of the first error."""
    try:
        return orjson.loads(source)
    except orjson.JSONDecodeError:
        strict = to_strict(source)
    try:
        return orjson.loads(strict) if strict.strip() else None
    except orjson.JSONDecodeError as error:
        raise Unreadable(f"invalid JSON at line {error.lineno}: {error.msg}") from None


def to_strict(source: bytes) -> bytes:
    """The same value in plain JSON, each part on the line where it stood."""
    return _TRAILING_COMMA.sub(rb"\1", _LOOSE.sub(_tighten, source))


def _tighten(token: re.Match[bytes]) -> bytes:
    if token["comment"]:
        return b" " + b"\n" * token["comment"].count(b"\n")
    if token["single"] is not None:
        return b'"%s"' % token["single"].replace(b"\\'", b"'").replace(b'\\"', b'"').replace(b'"', b'\\"')
    if token["colon"]:
        return b'"%s":' % token["word"]
    return b'"%s"' % token[0] if token["word"] and _JSON5_NUMBER.fullmatch(token[0]) else token[0]
