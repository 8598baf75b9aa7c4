"""The keys of a JSON file. What stands in a list is data, and has none."""

from collections.abc import Iterator
from dataclasses import replace

import orjson
from tree_sitter import Node

from snapindex.languages import grammars
from snapindex.languages.documents import jsonc
from snapindex.languages.documents.keys import DEPTH_LIMIT, KEY_LIMIT, Key, KeyPath, key_facts
from snapindex.languages.javascript import tsconfig
from snapindex.languages.text import Unreadable
from snapindex.model.facts import Facts


def extract(source: bytes, language: str) -> Facts:
    try:
        content = jsonc.loads(source)
    except Unreadable as cause:
        return replace(key_facts(source, json_keys(source)), problem=str(cause))
    if not isinstance(content, dict):
        return Facts()
    # Data is known by its shape, without the slower parse that finds lines.
    facts = key_facts(source, json_keys(source)) if len(content) <= KEY_LIMIT else Facts()
    facts.code.data.update(tsconfig.settings(content))
    return facts


def json_keys(source: bytes) -> list[Key]:
    root = grammars.parse("json", source).root_node
    if root.has_error:
        root = grammars.parse("json", jsonc.to_strict(source)).root_node
    # Only the first value counts: more of them are records, one to a line.
    top = next((node for node in root.named_children if node.type != "comment"), None)
    return list(_keys(top, ())) if top else []


def _keys(mapping: Node, above: KeyPath) -> Iterator[Key]:
    for pair in mapping.named_children:
        key, value = pair.child_by_field_name("key"), pair.child_by_field_name("value")
        if key and value:
            path = (*above, _name(key.text or b""))
            yield Key(path, pair.start_point.row + 1, pair.end_point.row + 1)
            if value.type == "object" and len(path) < DEPTH_LIMIT:
                yield from _keys(value, path)


def _name(quoted: bytes) -> str:
    try:
        return str(orjson.loads(quoted))
    except orjson.JSONDecodeError:
        return quoted.decode(errors="replace").strip('"')
