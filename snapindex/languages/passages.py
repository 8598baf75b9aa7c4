"""The parts of a file that search ranks: each symbol's own lines, and windows over the lines outside any symbol."""

from collections.abc import Sequence

from snapindex.model.facts import Symbol

_COMMENT_STARTS = ("//", "/*", "*", "#", "--", ";")


def line_owners(lines: Sequence[str], symbols: Sequence[Symbol], window: int) -> list[int]:
    """For each line, the index of its innermost symbol, or a negative number that its window's lines share."""
    owners: list[int] = []
    for start in range(0, len(lines), window):
        owners += [-1 - start // window] * min(window, len(lines) - start)
    widest_first = sorted(range(len(symbols)), key=lambda index: symbols[index].start_line - symbols[index].end_line)
    for index in widest_first:
        symbol = symbols[index]
        start, end = max(symbol.start_line, 1) - 1, min(symbol.end_line, len(lines))
        if start < end:
            outer = owners[start]
            while start and symbol.kind != "section" and owners[start - 1] == outer and _is_comment(lines[start - 1]):
                start -= 1
            owners[start:end] = [index] * (end - start)
    return owners


def _is_comment(line: str) -> bool:
    return line.lstrip().startswith(_COMMENT_STARTS)
