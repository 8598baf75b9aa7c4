"""The tables and keys of a TOML file."""

import tomllib
from collections.abc import Iterator
from typing import Any

from tree_sitter import Node

from snapindex.languages import grammars
from snapindex.languages.documents.keys import Key, KeyPath, key_facts
from snapindex.languages.text import Unreadable
from snapindex.model.facts import Facts


def extract(source: bytes, language: str) -> Facts:
    return key_facts(source, toml_keys(source))


def loads(source: bytes) -> dict[str, Any]:
    try:
        return tomllib.loads(source.decode())
    except ValueError as error:
        raise Unreadable(f"invalid TOML: {error}") from None


def toml_keys(source: bytes) -> list[Key]:
    return list(_keys(grammars.parse("toml", source).root_node, ()))


def _keys(table: Node, above: KeyPath) -> Iterator[Key]:
    for node in table.named_children:
        if node.type == "ERROR":
            yield from _keys(node, above)
        elif node.type in ("pair", "table", "table_array_element"):
            # A table's node runs on to the next header, over the comments that belong to that one.
            children = [child for child in node.named_children if child.type != "comment"]
            path = (*above, *_names(children[0]))
            yield Key(path, node.start_point.row + 1, _last_line(children[-1]))
            if node.type != "pair":
                yield from _keys(node, path)
            elif children[-1].type == "inline_table":
                yield from _keys(children[-1], path)


def _names(key: Node) -> list[str]:
    if key.type == "dotted_key":
        return [name for child in key.named_children for name in _names(child)]
    return [(key.text or b"").decode(errors="replace").strip("\"'")]


def _last_line(node: Node) -> int:
    return max(node.start_point.row + 1, node.end_point.row + (node.end_point.column > 0))
