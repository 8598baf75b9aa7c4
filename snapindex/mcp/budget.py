"""Keeping an answer within what a client passes on to its model."""

from dataclasses import replace

from snapindex.query.answers import Answer
from snapindex.query.show import Detail, Shown
from snapindex.views.text import render

DEFAULT_BYTES = 9_500  # Some clients cut a tool's output at 10 KB.
_TAIL_SHARE = 4  # An answer ends with its tests, doubts and warnings, which a cut must spare.
_LONGEST_LINE = 400
_ROOM_FOR_NOTE = 160
_SOURCE_LINES = (400, 240, 160, 120, 80, 60, 40, 20, 10)


def fitted(answer: Answer, max_bytes: int) -> str:
    return cut(_text(answer), max_bytes)


def fitted_sources(answer: Shown, from_line: int, max_bytes: int) -> str:
    """Shorten the sources first, as the neighbours cannot be had by reading on."""
    for most in (max_bytes, *_SOURCE_LINES):
        warnings = list(answer.warnings)
        details = [_window(detail, from_line, most, warnings) for detail in answer.results]
        text = _text(replace(answer, results=details, warnings=warnings))
        if len(text.encode()) <= max_bytes:
            break
    return cut(text, max_bytes)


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


def _text(answer: Answer) -> str:
    return render(answer, aligned=False).encode(errors="backslashreplace").decode()


def _window(detail: Detail, from_line: int, most: int, warnings: list[str]) -> Detail:
    if not detail.source or not detail.source_line:
        return detail
    start = max(from_line, detail.source_line)
    lines = detail.source.split("\n")[start - detail.source_line :]
    if len(lines) > most:
        warnings.append(f"The source of {detail.id} is cut: pass from_line={start + most}, or raise max_bytes.")
    return replace(detail, source="\n".join(lines[:most]), source_line=start)


def _leading(lines: list[str], room: int) -> list[str]:
    for number, line in enumerate(lines):
        if (room := room - len(line.encode()) - 1) < 0:
            return lines[:number]
    return lines
