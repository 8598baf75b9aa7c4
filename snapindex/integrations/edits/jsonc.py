"""JSON with comments and trailing commas, read with positions so that it can be edited in place."""

import json
import re
from dataclasses import dataclass, field
from typing import Any

from snapindex.integrations.edits.edit import Refused, newline_of

GAP = re.compile(r"(?:\s+|//[^\r\n]*|/\*.*?\*/)*", re.DOTALL)
CLOSERS = {"{": "}", "[": "]"}
MAX_DEPTH = 100


@dataclass
class Element:
    """A value. In an object, `start` is that of its key."""

    start: int
    key: str | None = None
    value: Any = None
    value_start: int = 0
    end: int = 0
    comma: int | None = None  # Where the comma after it stands.
    children: list["Element"] = field(default_factory=list)

    def child(self, key: str) -> "Element | None":
        return next((child for child in reversed(self.children) if child.key == key), None)


def parse(text: str) -> Element:
    root = Element(_skip(text, 0))
    try:
        _read_value(text, root, root.start, 0)
        if _skip(text, root.end) < len(text):
            raise json.JSONDecodeError("Extra data", text, _skip(text, root.end))
    except json.JSONDecodeError as error:
        raise Refused(f"is not valid JSON (line {error.lineno}: {error.msg})") from error
    return root


def _skip(text: str, position: int) -> int:
    gap = GAP.match(text, position)
    return gap.end() if gap else position


def _read_value(text: str, element: Element, position: int, depth: int) -> None:
    element.value_start = position
    closer = CLOSERS.get(text[position : position + 1])
    if closer is None:
        element.value, element.end = json.JSONDecoder().raw_decode(text, position)
        return
    if depth > MAX_DEPTH:
        raise json.JSONDecodeError("Nested too deeply", text, position)
    position = _skip(text, position + 1)
    while not text.startswith(closer, position):
        child = Element(position)
        if closer == "}":
            child.key, position = _read_key(text, position)
        _read_value(text, child, position, depth + 1)
        element.children.append(child)
        position = _skip(text, child.end)
        if text.startswith(",", position):
            child.comma, position = position, _skip(text, position + 1)
        elif not text.startswith(closer, position):
            raise json.JSONDecodeError(f"Expecting ',' or '{closer}'", text, position)
    element.end = position + 1
    children = element.children
    element.value = {each.key: each.value for each in children} if closer == "}" else [each.value for each in children]


def _read_key(text: str, position: int) -> tuple[str, int]:
    if not text.startswith('"', position):
        raise json.JSONDecodeError("Expecting a key", text, position)
    key, end = json.JSONDecoder().raw_decode(text, position)
    colon = _skip(text, end)
    if not text.startswith(":", colon):
        raise json.JSONDecodeError("Expecting ':'", text, colon)
    return key, _skip(text, colon + 1)


def has_value(text: str) -> bool:
    return _skip(text, 0) < len(text)


def is_blank(text: str, container: Element) -> bool:
    """Whether an object or array holds nothing, not even a comment."""
    return not text[container.value_start + 1 : container.end - 1].strip()


def insert(text: str, container: Element, key: str | None, value: Any) -> str:
    """Add a last child in the layout of its siblings. Unless the container was blank, `delete` undoes this exactly."""
    newline, step = newline_of(text), _indent_step(text)
    outer = _indent_at(text, container.start)
    last = container.children[-1] if container.children else None
    label = "" if key is None else f"{json.dumps(key)}: "
    if last and "\n" not in text[container.value_start : last.start]:
        entry = f" {label}{json.dumps(value)}"
        place = last.end if last.comma is None else last.comma + 1
    else:
        indent = _indent_at(text, last.start) if last else outer + step
        entry = f"\n{label}{json.dumps(value, indent=step)}".replace("\n", newline + indent)
        place = _last_token_end(text, container.end - 1)
    if is_blank(text, container):
        return text[:place] + entry + newline + outer + text[container.end - 1 :]
    if last is None:
        return text[:place] + entry + text[place:]
    if last.comma is not None:
        return f"{text[:place]}{entry},{text[place:]}"
    return f"{text[: last.end]},{text[last.end : place]}{entry}{text[place:]}"


def delete(text: str, container: Element, child: Element) -> str:
    """Take out a child with one comma and the space before it. Comments around it stay."""
    start = _last_token_end(text, child.start)
    after = text[child.end :] if child.comma is None else text[child.end : child.comma] + text[child.comma + 1 :]
    if "\n" in text[start : child.start] and not after.lstrip(" \t").startswith(("\r", "\n")):
        line = text[text.rfind("\n", 0, start) + 1 : start]
        start = child.start if "//" in line else start  # What follows must not join a comment.
    before = text[:start]
    earlier = [sibling.comma for sibling in container.children if sibling.start < child.start]
    if child.comma is None and earlier and earlier[-1] is not None:
        before = before[: earlier[-1]] + before[earlier[-1] + 1 :]
    return before + after


def _last_token_end(text: str, position: int) -> int:
    return len(text[:position].rstrip())


def _indent_at(text: str, position: int) -> str:
    line = text[text.rfind("\n", 0, position) + 1 : position]
    return line[: len(line) - len(line.lstrip(" \t"))]


def _indent_step(text: str) -> str:
    first = re.search(r'^([ \t]+)"', text, re.MULTILINE)
    return first[1] if first else "  "
