"""The types that doc comments give."""

import re
from collections.abc import Iterator

from tree_sitter import Node

from snapindex.languages.walk.walker import text

_TAG = re.compile(r"@(?:phpstan-|psalm-)?([a-z-]+)[ \t]+([^\n]*)")
_VARIABLE = re.compile(r"\s*[&.]*(\$\w+)")


def split(spelled: str, separators: str) -> list[str]:
    """The parts between those separators that stand outside brackets."""
    parts, depth, start = [], 0, 0
    for at, character in enumerate(spelled):
        depth += (character in "<({") - (character in ">)}")
        if not depth and character in separators:
            parts.append(spelled[start:at].strip())
            start = at + 1
    return [*parts, spelled[start:].strip()]


def tags(comment: Node | None) -> Iterator[tuple[str, str, str, str]]:
    """Each tag of a doc comment: its name, its type, the variable after that, and all that follows the type."""
    if comment is not None and comment.type == "comment" and (content := text(comment)).startswith("/**"):
        for tag, line in _TAG.findall(content.removesuffix("*/")):
            spelled = split(line, " \t")[0]
            variable = _VARIABLE.match(rest := line[len(spelled) :])
            yield tag, spelled, variable[1] if variable else "", rest


def documented(node: Node, tag: str, variable: str = "") -> str:
    """The type that the comment above a node gives under a tag."""
    found = [spelled for name, spelled, of, _ in tags(node.prev_sibling) if name == tag and of in ("", variable)]
    return found[-1] if found else ""
