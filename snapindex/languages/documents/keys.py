"""The keys of a config file, cut down to as many as are worth a place in the graph."""

from collections.abc import Sequence
from typing import NamedTuple

from snapindex.languages.documents.outline import outline_facts, part
from snapindex.model.facts import Facts, Symbol

KEY_LIMIT = 200
DEPTH_LIMIT = 6

KeyPath = tuple[str, ...]


class Key(NamedTuple):
    path: KeyPath
    line: int
    end_line: int


def key_facts(source: bytes, keys: Sequence[Key]) -> Facts:
    """Facts for keys given in the order of the file."""
    symbols: list[Symbol] = []
    latest: dict[KeyPath, int] = {}
    for path, line, end_line in _worth_keeping(keys):
        above = (latest[path[:length]] for length in range(len(path) - 1, 0, -1) if path[:length] in latest)
        parent = next((index for index in above if symbols[index].end_line >= end_line), -1)
        latest[path] = len(symbols)
        symbols.append(part("value", ".".join(path), line, end_line, "key", parent))
    return outline_facts(source, symbols)


def _worth_keeping(keys: Sequence[Key]) -> list[Key]:
    """Outer keys come first, and a mapping is listed whole or not at all: one too large to fit is data."""
    siblings: dict[KeyPath, list[int]] = {}
    for index, key in enumerate(keys):
        if len(key.path) <= DEPTH_LIMIT and key.path[-1].strip():
            siblings.setdefault(key.path[:-1], []).append(index)
    kept: list[int] = []
    left_out: set[KeyPath] = set()
    for parent in sorted(siblings, key=len):
        if parent[:-1] in left_out or len(kept) + len(siblings[parent]) > KEY_LIMIT:
            left_out.add(parent)
        else:
            kept += siblings[parent]
    return [keys[index] for index in sorted(kept)]
