"""The symbols of one file: their lines, signatures, docs and checksums."""

import re
from zlib import crc32

from tree_sitter import Node

from snapindex.model.facts import DOC_LIMIT, SIGNATURE_LIMIT, Symbol

_COMMENT_MARKS = re.compile(r"^[ \t]*(?:/\*+!?|\*+(?!/)|//+!?|#+'?|--+)|\*+/|</?summary>", re.MULTILINE)
_MAY_HOLD_COMMENT = re.compile(rb"#|//|/\*|--").search
_WRAPPED_AT_BRACKET = re.compile(rb"(?<=[(<\[])[ \t]*\n\s*|,?[ \t]*\n\s*(?=[)>\]])")
_BLANK_LINE = re.compile(r"\n[ \t]*\n")


class Outline:
    def __init__(self, source: bytes) -> None:
        self._source = source
        self.symbols: list[Symbol] = []
        self._spans: list[tuple[int, int]] = []

    def add(self, symbol: Symbol, start: int, end: int) -> int:
        self.symbols.append(symbol)
        self._spans.append((start, end))
        return len(self.symbols) - 1

    def extend(self, index: int, node: Node) -> None:
        """Let a symbol end with a node that the grammar puts after its declaration."""
        self.symbols[index] = self.symbols[index]._replace(end_line=node.end_point[0] + 1)
        self._spans[index] = (self._spans[index][0], node.end_byte)

    def flag(self, index: int, flags: int) -> None:
        self.symbols[index] = self.symbols[index]._replace(flags=self.symbols[index].flags | flags)

    def signature(self, node: Node, start: int, end: int) -> str:
        """A stretch of a declaration on one line, the same however it is wrapped or commented."""
        end = min(end, start + 4 * SIGNATURE_LIMIT)
        spelled = self._source[start:end]
        if _MAY_HOLD_COMMENT(spelled):
            for comment in reversed(_comments(node, start, end)):
                spelled = spelled[: comment.start_byte - start] + spelled[comment.end_byte - start :]
        if b"\n" in spelled:
            spelled = _WRAPPED_AT_BRACKET.sub(b"", spelled)
        text = " ".join(spelled.decode(errors="ignore").split())
        if "( " in text:
            text = text.replace("( ", "(").replace(", )", ")").replace(" )", ")")
        return text.rstrip(" {:;").removesuffix("=>").rstrip(" =")[:SIGNATURE_LIMIT]

    def finish(self) -> tuple[list[Symbol], int]:
        """The symbols with their checksums, and the checksum of what lies outside them."""
        inner: dict[int, list[tuple[int, int]]] = {}
        for symbol, span in zip(self.symbols, self._spans, strict=True):
            inner.setdefault(symbol.parent, []).append(span)
        symbols = [
            Symbol._make((*symbol[:8], self._checksum(*span, inner.get(index)), *symbol[9:]))
            for index, (symbol, span) in enumerate(zip(self.symbols, self._spans, strict=True))
        ]
        return symbols, self._checksum(0, len(self._source), inner.get(-1))

    def _checksum(self, start: int, end: int, holes: list[tuple[int, int]] | None) -> int:
        total = 0
        for hole_start, hole_end in sorted(holes) if holes else ():
            total = crc32(self._source[start:hole_start].strip(), total)
            start = max(start, hole_end)
        return crc32(self._source[start:end].strip(), total)


def _comments(node: Node, start: int, end: int) -> list[Node]:
    found = []
    for child in node.named_children:
        if child.start_byte >= end:
            break
        if child.end_byte > start:
            found += [child] if "comment" in child.type and child.start_byte >= start else _comments(child, start, end)
    return found


def first_paragraph(text: str) -> str:
    paragraph = _BLANK_LINE.split(text.lstrip()[: 3 * DOC_LIMIT], 1)[0]
    return " ".join(paragraph.split())[:DOC_LIMIT]


def comment_text(comment: str) -> str:
    return first_paragraph(_COMMENT_MARKS.sub("", comment))


def comment_above(node: Node, between: frozenset[str]) -> str:
    """The first paragraph of the comments that end right above a node, or above its attributes."""
    lines: list[str] = []
    row = node.start_point[0]
    before = node.prev_sibling
    while before is not None and before.end_point[0] >= row - 1:
        earlier = before.prev_sibling
        if "comment" in before.type:
            if earlier is not None and earlier.end_point[0] == before.start_point[0] and earlier.end_point[1]:
                break  # It trails the code before it.
            lines.append((before.text or b"").decode(errors="ignore").rstrip())
        elif before.type not in between:
            break
        row, before = before.start_point[0], earlier
    return comment_text("\n".join(reversed(lines))) if lines else ""
