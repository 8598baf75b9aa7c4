"""Half-typed code, mended just enough that the grammar does not lose the definitions after it.

Text is added only at the ends of lines, so every line keeps its number.
"""

import re

from tree_sitter import Node, Tree

from snapindex.languages import grammars

_CLOSERS = {b"(": b")", b"[": b"]", b"{": b"}"}
_TOKENS = (
    rb"(?P<comment>#[^\n]*)"
    rb'|(?P<string>"""(?:\\.|[^\\])*?"""'
    rb"|\'\'\'(?:\\.|[^\\])*?\'\'\'"
    rb"""|"(?:\\.|[^\\"\n])*"|'(?:\\.|[^\\'\n])*')"""
    rb"""|(?P<unclosed>["'][^\n]*)|(?P<line>\n[ \t]*(?=[^\s#]))|(?P<word>\w+|\\\n|\S)"""
)
_STATEMENT = rb"(?:async def|def|class|return|import|raise|try|except|while|with|elif|assert|pass)\b|@\w"
_HEADERS = (b"def", b"class", b"async", b"if", b"elif", b"else", b"for", b"while", b"with", b"try", b"except")
_DANGLING = (*b". = + - * / % < > & | @ ~ in not and or is as if else for".split(),)


def repaired(source: bytes, tree: Tree) -> tuple[bytes, Tree]:
    """The mended source and its tree, unless that is no better than the one given."""
    pieces: list[bytes] = []
    start = 0
    for end, ending in _endings(source):
        pieces += (source[start:end], ending)
        start = end
    mended = b"".join([*pieces, source[start:]])
    if mended == source:
        return source, tree
    other = grammars.parse("python", mended)
    return (mended, other) if _damage(other.root_node) <= _damage(tree.root_node) else (source, tree)


def _endings(source: bytes) -> list[tuple[int, bytes]]:
    """What each unfinished statement lacks, and where."""
    found: list[tuple[int, bytes]] = []
    starts_statement = re.compile(_STATEMENT).match
    statement, end = _Statement(0), 0
    for token in re.finditer(_TOKENS, source, re.DOTALL):
        kind, spelled = token.lastgroup, token[0]
        if kind == "line":
            is_outdented = len(spelled) - 1 <= statement.indent and source[token.end()] not in b")]}"
            if not statement.closers or is_outdented or starts_statement(source, token.end()):
                found.append((end, statement.ending()))
                statement = _Statement(len(spelled) - 1)
        elif kind != "comment":
            statement.add(spelled)
            end = token.end()
            if kind == "unclosed":
                found.append((end, spelled[:1]))
    return [*found, (end, statement.ending())]


class _Statement:
    def __init__(self, indent: int) -> None:
        self.indent = indent
        self.closers: list[bytes] = []
        self._tokens: list[bytes] = []
        self._has_colon = False

    def add(self, token: bytes) -> None:
        self._tokens.append(token)
        if token in _CLOSERS:
            self.closers.append(_CLOSERS[token])
        elif self.closers and token in _CLOSERS.values():
            self.closers.pop()
        self._has_colon |= token == b":" and not self.closers

    def ending(self) -> bytes:
        if not self._tokens:
            return b""
        first, last = self._tokens[0], self._tokens[-1]
        is_dangling = last in _DANGLING and b"import" not in self._tokens and self._tokens[-2:] != [b".", b"."]
        ending = b" _" * (is_dangling or (last == b":" and bool(self.closers))) + b"".join(reversed(self.closers))
        if first == b"from" and b"import" not in self._tokens:
            return ending + b" import _"
        if first not in _HEADERS or self._has_colon:
            return ending
        return ending + (b"():" if first == b"def" and b"(" not in self._tokens else b":")


def _damage(node: Node) -> int:
    """How many lines lie in what the grammar could not read."""
    if node.is_error:
        return node.end_point[0] - node.start_point[0] + 1
    return sum(_damage(child) for child in node.children if child.has_error)
