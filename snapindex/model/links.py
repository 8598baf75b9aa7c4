"""What linking learns of one file in one tree, and the keys by which a snapshot finds that file again."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field
from typing import Any

from snapindex.model.facts import Symbol, Use
from snapindex.model.graph import EXACT, LIKELY, Edge
from snapindex.model.ids import file_id, symbol_id

# Prefixes of the keys in a snapshot's index, each of which maps to the files that...
NAMED = "n"  # ...define a symbol with this last name, in lower case.
USES = "u"  # ...hold an edge to this id, or a joined edge from it.
UNRESOLVED = "?"  # ...use this name where it could not be decided.
LEAVES = "x"  # ...use something from this module outside the repo, by its specifier.
NOTED = "t"  # ...have link notes on this topic.
PROVIDES = "p"  # ...provide this scope key.
LOOKED = "l"  # ...made this lookup while they were linked.

# Bits of a verdict.
UNSURE = 1
TYPE_ONLY = 2

# The index of a use, the edge's kind, its target's id, and the bits above.
Verdict = tuple[int, str, str, int]


@dataclass(slots=True)
class Links:
    """Lines stay in the facts: a verdict on a use holds for all of its places."""

    verdicts: list[Verdict] = field(default_factory=list)
    edges: list[Edge] = field(default_factory=list)  # Those that come from no use: overrides, tables, packages.
    unresolved: dict[str, list[int]] = field(default_factory=dict)  # Last name to indexes of uses, of any role.
    leaving: dict[str, list[int]] = field(default_factory=dict)  # Specifier to uses; the workspace resumes these.
    # Topic to JSON rows, for what is joined after linking: routes, mounts, requests, published packages.
    notes: dict[str, list[Any]] = field(default_factory=dict)
    # Sites: `calls`, `calls_resolved`, `calls_external`, `imports`, `imports_resolved`, `imports_external`.
    counts: dict[str, int] = field(default_factory=dict)


def last_name(symbol: Symbol) -> str:
    """The name without its qualifiers. A heading is one name, whatever dots it holds."""
    return symbol.name if symbol.kind == "section" else symbol.name.rpartition(".")[2] or symbol.name


def index_keys(path: str, symbols: Sequence[Symbol], links: Links) -> set[str]:
    """The keys under which a file is found by queries."""
    keys = {NAMED + last_name(symbol).lower() for symbol in symbols}
    keys.update([USES + verdict[2] for verdict in links.verdicts])
    own = (file_id(path), *{symbol_id(symbol.kind, path, "") for symbol in symbols})
    for edge in links.edges:
        keys.add(USES + edge.target)
        if not edge.source.startswith(own):
            keys.add(USES + edge.source)
    keys.update([UNRESOLVED + name for name in links.unresolved])
    keys.update([LEAVES + name for name in links.leaving])
    keys.update([NOTED + topic for topic in links.notes])
    return keys


def owner_id(path: str, symbols: Sequence[Symbol], owner: int) -> str:
    return file_id(path) if owner < 0 else symbol_id(symbols[owner].kind, path, symbols[owner].name)


def places(use: Use) -> Iterator[tuple[int, int]]:
    """Each symbol index and line at which a use stands."""
    return zip(use[2][::2], use[2][1::2], strict=True)


def edges_of(
    path: str, symbols: Sequence[Symbol], uses: Sequence[Use], verdicts: Sequence[Verdict], source: str | None = None
) -> list[Edge]:
    """One edge per source, kind and target. It is as sure as its surest site, and type-only if all sites are."""
    found: dict[tuple[str, str, str], tuple[set[int], int]] = {}
    ids: dict[int, str] = {}
    for use, kind, target, bits in verdicts:
        for owner, line in places(uses[use]):
            if owner not in ids:
                ids[owner] = owner_id(path, symbols, owner)
            if source is None or ids[owner] == source:
                key = (ids[owner], kind, target)
                lines, shared = found.get(key) or (set(), bits)
                lines.add(line)
                found[key] = (lines, shared & bits)
    return [
        Edge(*key, path, sorted(lines), LIKELY if bits & UNSURE else EXACT, bool(bits & TYPE_ONLY))
        for key, (lines, bits) in found.items()
    ]
