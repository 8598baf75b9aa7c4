"""Symbols that span whole lines: their nesting and their checksums."""

from collections.abc import Iterable
from zlib import crc32

from snapindex.model.facts import IMPLICIT, Facts, Symbol

NAME_LIMIT = 200


def outline_facts(source: bytes, symbols: Iterable[Symbol]) -> Facts:
    """Facts for symbols that know their parents, with the checksums filled in."""
    lines = source.split(b"\n")
    found = list(symbols)
    children: dict[int, list[Symbol]] = {}
    for symbol in found:
        children.setdefault(symbol.parent, []).append(symbol)

    def checksum(owner: int, first: int, last: int) -> int:
        own: list[bytes] = []
        for child in children.get(owner, ()):
            own += lines[first - 1 : child.start_line - 1]
            first = max(first, child.end_line + 1)
        return crc32(b"\n".join([line for line in own + lines[first - 1 : last] if line.strip()]))

    return Facts(
        [
            symbol._replace(body=checksum(index, symbol.start_line, symbol.end_line))
            for index, symbol in enumerate(found)
        ],
        rest=checksum(-1, 1, len(lines)),
    )


def part(kind: str, name: str, line: int, end_line: int, form: str, parent: int = -1) -> Symbol:
    """A part of a document or schema. Programs read these without naming them, so none counts as unused."""
    return Symbol(kind, name[:NAME_LIMIT], line, line, end_line, form, parent=parent, flags=IMPLICIT)
