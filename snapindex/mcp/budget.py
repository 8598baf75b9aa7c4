"""Keeping an answer within what a client passes on to its model."""

from snapindex.query.answers import Answer
from snapindex.views.text import render

DEFAULT_BYTES = 9_500  # Some clients cut a tool's output at 10 KB.
_TAIL_SHARE = 4  # An answer ends with its tests, doubts and warnings, which a cut must spare.
_LONGEST_LINE = 400
_ROOM_FOR_NOTE = 160
# Advice is worded for the command line.
_TOOL_WORDS = {
    "--include-tests": "include_tests",
    "--kind or --file": "kind or file",
    "--repo picks": "repo picks",
    "`callers` lists": "search_identifiers lists",
    "`refs` lists": "search_identifiers lists",
}


def fitted(answer: Answer, max_bytes: int) -> str:
    return cut(text_of(answer), max_bytes)


def text_of(answer: Answer) -> str:
    lines = render(answer, aligned=False).encode(errors="backslashreplace").decode().split("\n")
    return "\n".join(line if line[:1] in " 0123456789" else _for_tools(line) for line in lines)


def cut(text: str, max_bytes: int) -> str:
    """Drop whole lines from near the end, and say so."""
    size = len(text.encode())
    if size <= max_bytes:
        return text
    lines = [line if len(line) <= _LONGEST_LINE else f"{line[:_LONGEST_LINE]} [cut]" for line in text.split("\n")]
    room = max_bytes - _ROOM_FOR_NOTE
    tail = _leading(lines[::-1], room // _TAIL_SHARE)[::-1]
    head = _leading(lines[: len(lines) - len(tail)], room - len("\n".join(tail).encode()))
    dropped = len(lines) - len(head) - len(tail)
    note = f"[{dropped:,} lines cut here. For all of it, ask more narrowly or pass max_bytes={size}.]"
    return "\n".join([*head, note, *tail])


def _for_tools(line: str) -> str:
    """Only for lines of ours: those that quote the repo are indented or numbered."""
    for words, replacement in _TOOL_WORDS.items():
        line = line.replace(words, replacement)
    return line


def _leading(lines: list[str], room: int) -> list[str]:
    for number, line in enumerate(lines):
        if (room := room - len(line.encode()) - 1) < 0:
            return lines[:number]
    return lines
