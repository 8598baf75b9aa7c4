"""Rows of styled cells, and how they become lines that are safe to print."""

from collections.abc import Iterable, Iterator, Sequence
from itertools import groupby

from snapindex.model.ids import SYMBOL_KINDS

Row = str | tuple[str, ...]  # Neighbouring tuples of one length are aligned as a table.

_WIDEST_COLUMN = 56
_CONTROLS = [*range(0x20), *range(0x7F, 0xA0)]
_REORDERING = [0x2028, 0x2029, *range(0x202A, 0x202F), *range(0x2066, 0x206A)]
_ESCAPES = {code: f"\\x{code:02x}" for code in _CONTROLS} | {code: f"\\u{code:04x}" for code in _REORDERING} | {9: "\t"}


class Strong(str):
    style = "1"


class Dim(str):
    style = "2"


class Caution(str):
    style = "33"


class Place(str):
    style = "36"


def harmless(text: str) -> str:
    """One line that cannot move the cursor, recolour the terminal or reorder what is shown."""
    return text if text.isprintable() else text.translate(_ESCAPES)


def place(path: str | None, line: int | None = None) -> Place:
    return Place(f"{path}:{line}" if path and line else path or "")


def label(node_id: str, path: str | None = None) -> str:
    """A node's name, for a row that already shows its path; else its id."""
    kind, _, rest = node_id.partition(":")
    if kind == "file" and rest == path:
        return "(top level)"
    if kind in SYMBOL_KINDS:
        return rest[len(path) + 1 :] if path and rest.startswith(f"{path}#") else rest.partition("#")[2]
    return rest if kind == "file" else node_id


def section(title: str, entries: Sequence[Row], total: int, most: int) -> Iterator[Row]:
    """The first entries under a title, and how many more there are; nothing without any."""
    if entries:
        yield title
        yield from entries[:most]
    if total > most:
        yield Dim(f"  and {total - most:,} more")


def lay_out(rows: Iterable[Row], colour: bool = False, aligned: bool = True) -> str:
    lines: list[str] = []
    for _, group in groupby(rows, key=lambda row: 0 if isinstance(row, str) else len(row)):
        table = [(row,) if isinstance(row, str) else row for row in group]
        widths = [_width(column) if aligned else 0 for column in zip(*table, strict=True)]
        for row in table:
            # An empty first cell indents; any other empty column takes no room.
            cells = [_painted(cell, widths[at], colour) for at, cell in enumerate(row) if cell or widths[at] or not at]
            lines.append("  ".join(cells).rstrip())
    return "\n".join(lines)


def _width(column: Iterable[str]) -> int:
    return min(max(len(harmless(cell)) for cell in column), _WIDEST_COLUMN)


def _painted(cell: str, width: int, colour: bool) -> str:
    text = harmless(cell)
    style = getattr(cell, "style", "") if colour and text else ""
    return (f"\x1b[{style}m{text}\x1b[0m" if style else text) + " " * (width - len(text))
