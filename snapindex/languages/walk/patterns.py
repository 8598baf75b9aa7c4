"""A language's query file, matched at one node at a time."""

import re
from collections.abc import Container

from tree_sitter import Language, Node, Query, QueryCursor

Parts = dict[str, list[Node]]

_TOKEN = re.compile(r';.*|"(?:\\.|[^"\\])*"|[()\[\]]|[@#]?[\w.?!-]+')


class Patterns:
    """Of the patterns that match a node, the first gives its role, and all with that role give their captures."""

    def __init__(self, language: Language, text: str, roles: Container[str]) -> None:
        self._query = Query(language, text)
        self._roles: list[str] = []
        self.fixed: dict[str, str] = {}  # Node types whose role needs no match.
        self.matched: set[str] = set()
        source = text.encode()
        for index in range(self._query.pattern_count):
            pattern = source[self._query.start_byte_for_pattern(index) : self._query.end_byte_for_pattern(index)]
            tokens = [token for token in _TOKEN.findall(pattern.decode()) if token[0] != ";"]
            captures = [token[1:] for token in tokens if token[0] == "@"]
            role = next(capture for capture in reversed(captures) if capture.partition(".")[0] in roles)
            self._roles.append(role)
            for root, bare in _roots(tokens):
                if bare and len(captures) == 1 and root not in self.matched:
                    self.fixed.setdefault(root, role)
                else:
                    self.matched.add(root)
                    self.fixed.pop(root, None)

    def cursor(self) -> QueryCursor:
        cursor = QueryCursor(self._query)
        cursor.set_max_start_depth(0)
        return cursor

    def match(self, cursor: QueryCursor, node: Node) -> tuple[str, Parts] | None:
        matches = cursor.matches(node)
        if not matches:
            return None
        if len(matches) == 1:
            index, parts = matches[0]
            role = self._roles[index]
            del parts[role]
            return role, parts
        role = self._roles[min([index for index, _ in matches])]
        merged: dict[str, dict[Node, None]] = {}
        for index, parts in matches:
            if self._roles[index] == role:
                for name, nodes in parts.items():
                    merged.setdefault(name, {}).update(dict.fromkeys(nodes))
        del merged[role]
        return role, {name: sorted(nodes, key=lambda each: each.start_byte) for name, nodes in merged.items()}


def _roots(tokens: list[str]) -> list[tuple[str, bool]]:
    """The node types at which a pattern starts, each with whether the pattern asks nothing more of it."""
    roots: list[tuple[str, bool]] = []
    inside: list[bool] = []  # For each open bracket, whether it is a node's.
    for at, token in enumerate(tokens):
        if token in ("(", "["):
            is_node = token == "(" and tokens[at + 1] not in ("(", "[")
            if is_node and not any(inside) and tokens[at + 1][0] != "#":
                roots.append((tokens[at + 1], tokens[at + 2] == ")"))
            inside.append(is_node)
        elif token in (")", "]"):
            inside.pop()
    return roots
