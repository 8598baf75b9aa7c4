"""Pairing the symbols that left one file with those that came to another."""

import re
from collections import Counter, defaultdict
from collections.abc import Iterator
from itertools import product
from typing import NamedTuple

from snapindex.query.diff.sides import Sides
from snapindex.query.language_groups import is_code, same_family
from snapindex.workspace.file_graph import FileGraph
from snapindex.workspace.workspace import Workspace

_LEAST_LIKENESS = 0.5  # As for git's renames.
_MOST_PAIRS = 100  # Of one name. Among more, likeness would pick by chance.


class Version(NamedTuple):
    """A symbol on one side, with its overloads."""

    id: str
    file: FileGraph
    line: int
    key: tuple[str, str]  # Kind and name.
    signatures: tuple[str, ...]
    bodies: tuple[int, ...]


Move = tuple[Version, Version]


def moves(sides: Sides, gone: list[Version], appeared: list[Version]) -> list[Move]:
    """A symbol has moved if it kept its name, and all or most of its text."""
    found = list(_unchanged(gone, appeared))
    left, arrived = {old for old, _ in found}, {new for _, new in found}
    rest = _by_name([each for each in gone if each not in left])
    candidates = [
        (old, new)
        for key, namesakes in _by_name([each for each in appeared if each not in arrived]).items()
        if len(rest[key]) * len(namesakes) <= _MOST_PAIRS
        for old, new in product(rest[key], namesakes)
        if is_code(new.file.language) and same_family(old.file.language, new.file.language)
    ]
    sides.old.read_lines([old.file.path for old, _ in candidates])
    sides.new.read_lines([new.file.path for _, new in candidates])
    likeness = {(old, new): _likeness(_words(sides.old, old), _words(sides.new, new)) for old, new in candidates}
    for old, new in sorted(candidates, key=lambda pair: -likeness[pair]):
        if likeness[old, new] >= _LEAST_LIKENESS and old not in left and new not in arrived:
            found.append((old, new))
            left.add(old)
            arrived.add(new)
    return found


def _unchanged(gone: list[Version], appeared: list[Version]) -> Iterator[Move]:
    waiting = defaultdict(list)
    for version in gone:
        waiting[version.key, version.bodies].append(version)
    for version in appeared:
        if earlier := waiting[version.key, version.bodies]:
            yield earlier.pop(0), version


def _by_name(versions: list[Version]) -> defaultdict[tuple[str, str], list[Version]]:
    found = defaultdict(list)
    for version in versions:
        found[version.key].append(version)
    return found


def _words(workspace: Workspace, version: Version) -> Counter[str]:
    """Those that follow its name, as namesakes agree up to there."""
    symbol = version.file.by_id[version.id]
    text = "\n".join(workspace.lines(version.file.path)[symbol.line - 1 : symbol.end_line])
    return Counter(re.findall(r"\w+", text.partition(symbol.name.rpartition(".")[2])[2]))


def _likeness(one: Counter[str], other: Counter[str]) -> float:
    return (one & other).total() / max(one.total(), other.total(), 1)
