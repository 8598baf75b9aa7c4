"""Keeping an answer within what a client passes on to its model."""

from collections.abc import Callable

from snapindex.query.answers import Answer
from snapindex.views.text import render

DEFAULT_BYTES = 9_500  # Some clients cut a tool's output at 10 KB.
_TAIL_SHARE = 4  # An answer ends with its tests, doubts and warnings, which a cut must spare.
_LONGEST_LINE = 400
_ROOM_FOR_NOTE = 160


def fitted(ask: Callable[[float], Answer], max_bytes: int) -> str:
    """The text of an answer. While that is too long, `ask` is called for a smaller share of its usual size."""
    text = compact(ask(1))
    for share in (0.5, 0.25):
        if len(text.encode()) > max_bytes:
            text = compact(ask(share))
    return cut(text, max_bytes)


def compact(answer: Answer) -> str:
    return render(answer, aligned=False).encode(errors="backslashreplace").decode()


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


def _leading(lines: list[str], room: int) -> list[str]:
    for number, line in enumerate(lines):
        if (room := room - len(line.encode()) - 1) < 0:
            return lines[:number]
    return lines
