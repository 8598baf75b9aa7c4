"""Finds SQL in the strings of any language. Grammars differ in much, but all call a string much the same."""

import re
from collections.abc import Iterator, Sequence

from tree_sitter import Node

from snapindex.languages.frameworks.data.surroundings import (
    constant_in,
    holder_of,
    is_run,
    is_shown,
    names_around,
    taker_of,
)
from snapindex.languages.values import HOLE
from snapindex.model.facts import Symbol

# Each statement that names a table starts with one of these words, or soon has one.
_WORDS = (b"select", b"update", b"delete", b" into", b" table", b" view", b"truncate", b"copy")
_START = re.compile(
    rb"""(?:["'`\[]|\n|\\n)[\s(|]*(?:(?:create|alter|drop|truncate|insert|merge|replace|with|begin|explain|/\*)[^\n]{0,120})?\Z"""
)
_NEAR = 160
_STRINGS = ("string", "heredoc", "nowdoc", "text_block")
_TEXTS = ("content", "fragment", "string_value", "nowdoc_string", "str_text", "escape_sequence", "escaped_char")
_QUOTES = ("_start", "_end", "_beginning", "_delimiter", "_encoding", "_brace", "_quote")
_SUMS = ("binary", "additive_expression", "concatenated_string", "infix_expression", "chained_string")
_LISTS = ("array", "list")
_OPERATORS = ("+", ".", "..", "<>")
_JVM_ARGUMENTS = ("annotation_argument_list", "argument_list", "value_arguments")
_JPQL_CALLS = (b"@Query", b"@NamedQuery", b"createQuery")
# Other libraries give those names to calls that take SQL, which a table in snake case shows.
_IN_SNAKE_CASE = re.compile(rb"(?i:from|update|into)\s+[a-z][a-z_]*\b(?!\.)")
_ESCAPE = re.compile(r"""\\([nrt"'`\n])""")
_ESCAPED = {"n": "\f", "r": " ", "t": " "}
_MARGIN = re.compile(r"(?<=\n)[ \t]*\|(?!\|)")  # Kotlin and Scala trim it.
_DELIMITED = re.compile(r"""\w*[@$#]*("{3,}|'{3}|["'`])(.*)\1#*""", re.DOTALL)


Query = tuple[str, str, int, str, list[str]]


def queries_in(source: bytes, root: Node) -> list[Query]:
    """Each use of a table: its kind, the table, the line, any variable that holds the query, and the names around."""
    found = []
    for node in dict.fromkeys(filter(None, (_string_at(root, at) for at in sorted(_starts(source))))):
        # Importing it compiles many patterns, which a repo without SQL need not pay for.
        from snapindex.languages.schemas.sql import tables_in

        text, taker, holder = _MARGIN.sub("", _text(node)), taker_of(node), holder_of(node)
        if is_shown(text, taker, holder):
            continue
        for use in tables_in(text, is_run(taker)):
            line = min(node.start_point[0] + use.line, node.end_point[0] + 1)
            found.append((use.kind, use.table, line, holder, names_around(node)))
    return found


def shared_queries(queries: list[Query], symbols: Sequence[Symbol]) -> dict[str, list[list[str]]]:
    """What the constants and fields that other files may name read and write, by their `qualified` names."""
    found: dict[str, list[list[str]]] = {}
    for kind, table, line, holder, _ in queries:
        if not holder or kind not in ("reads", "writes"):
            continue
        around = [each for each in symbols if each.start_line <= line <= each.end_line]
        if around and all(each.kind != "function" for each in around):
            inner = around[-1]
            name = f"{inner.kind}#{inner.name}" + ("" if inner.name.rpartition(".")[2] == holder else f".{holder}")
            found.setdefault(name, []).append([kind, table])
    return found


def _starts(source: bytes) -> Iterator[int]:
    """Where a statement may start: a keyword after a quote, or at the start of a line."""
    lowered = source.lower()
    for word in _WORDS:
        at = lowered.find(word)
        while at >= 0:
            end = at + len(word)
            if lowered[end : end + 1] in b" \n\t\\" and _START.search(lowered, max(at - _NEAR, 0), at):
                yield at
            at = lowered.find(word, end)


def _is_string(node: Node) -> bool:
    return any(word in node.type for word in _STRINGS)


def _is_sum(node: Node) -> bool:
    if node.type in _LISTS:  # Of the lines of one text.
        return taker_of(node) == "join" or _is_joined(node)
    return node.type.startswith(_SUMS) and all(each.is_named or each.type in _OPERATORS for each in node.children)


def _is_joined(array: Node) -> bool:
    following = array.next_named_sibling
    return following is not None and following.text == b"join"


def _string_at(root: Node, at: int) -> Node | None:
    """The string around a byte, with whatever it is joined to."""
    node = root.named_descendant_for_byte_range(at, at + 1)
    if node is None or not (_is_string(node) or _is_content(node)):
        return None
    while (parent := node.parent) is not None and (_is_string(parent) or _is_sum(parent)):
        node = parent
    is_docstring = parent is not None and parent.type in ("block", "module", "expression_statement")
    if is_docstring and (node.text or b"").lstrip(b"r").startswith((b'"""', b"'''")):
        return None
    return None if _is_jpql(node) else node


def _is_jpql(string: Node) -> bool:
    """JPA's queries look like SQL, but name classes."""
    listed = string.parent
    while listed is not None and listed.type in ("element_value_pair", "value_argument"):
        listed = listed.parent
    call = listed.parent if listed is not None and listed.type in _JVM_ARGUMENTS else None
    if listed is None or call is None:
        return False
    spelled = call.text or b""
    head = spelled[: listed.start_byte - call.start_byte]
    return head.endswith(_JPQL_CALLS) and b"nativeQuery" not in spelled and not _IN_SNAKE_CASE.search(spelled)


def _text(node: Node) -> str:
    """The text of a string or of a sum of strings, on the lines that it has in the source."""
    if node.type == "escape_sequence" and node.text == b'""':  # In a verbatim string of C#.
        return '"'
    if node.type.endswith(_TEXTS):
        return _unescaped((node.text or b"").decode(errors="replace"))
    if node.type.endswith(_QUOTES):
        return ""
    if not (_is_string(node) or _is_sum(node)) or "interpolation" in node.type:
        return constant_in(node) or HOLE
    prefix = node.child_by_field_name("interpolator")
    parts = [part for part in node.named_children if not part.is_extra and part != prefix]
    if not _is_sum(node) and not any(_is_string(part) or _is_content(part) for part in parts):
        return _between(node, parts)
    text, start, separator = "", node.start_point[0], " " if node.type in _LISTS else ""
    for part in parts:
        text += "\n" * (part.start_point[0] - start - text.count("\n")) + _text(part) + separator
    return text


def _is_content(node: Node) -> bool:
    return node.type.endswith(_TEXTS) and "escape" not in node.type


def _between(string: Node, parts: list[Node]) -> str:
    """Some grammars have no node for the text of a string, only for what is put into it."""
    spelled = string.text or b""
    for part in reversed(parts):
        if not part.type.endswith(_TEXTS):
            start, end = part.start_byte - string.start_byte, part.end_byte - string.start_byte
            spelled = spelled[:start] + (constant_in(part) or HOLE).encode() + spelled[end:]
    quoted = _DELIMITED.fullmatch(spelled.decode(errors="replace"))
    if quoted is None:
        return ""
    return quoted[2].replace('""', '"') if b"@" in spelled[:2] else _unescaped(quoted[2])


def _unescaped(text: str) -> str:
    return _ESCAPE.sub(lambda found: _ESCAPED.get(found[1], found[1]), text)
