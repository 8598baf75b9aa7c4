"""Writing a draft as one more layer, and merging layers when they pile up."""

from collections import Counter, defaultdict

from snapindex.indexing.draft import Draft
from snapindex.indexing.pool import Effort
from snapindex.indexing.relinking import Linked, link_all, stale_files
from snapindex.indexing.stored import UNLOADABLE, UNREAD
from snapindex.store import frames
from snapindex.store.facts import FactsPool
from snapindex.store.layer import LayerWriter
from snapindex.store.manifest import Manifest
from snapindex.store.records import TERMS, FileEntry
from snapindex.store.snapshot import Snapshot

MOST_LAYERS = 16

_UNLINKED = Linked(b"", "", [], {}, "")


def add_layer(draft: Draft, effort: Effort) -> Manifest:
    """The manifest of the base with the draft's changes."""
    base = draft.base
    paths = sorted(stale_files(draft).union(draft.changed))
    tally = _Tally(base)
    linkable = [path for path in paths if draft.file(path)]
    with link_all(draft, linkable, effort) as results, LayerWriter(base.store) as writer:
        for path in paths:
            old = base.row(path)
            entry, linked = draft.changed.get(path), _UNLINKED
            if readable := draft.file(path):
                linked = next(results)
                # As it was extracted: the base's entry may hold an earlier failure to link.
                entry = draft.facts.record(readable.key, slice(0)).entry
                entry = entry._replace(problem=entry.problem or linked.problem)
            if old and (old.entry, old.fingerprint) == (entry, linked.fingerprint):
                continue  # Most files that are linked again come out the same.
            if old:
                tally.count(path, old.entry, base.links(path).counts, -1)
            if entry:
                tally.count(path, entry, linked.counts, 1)
                writer.add(path, entry, linked.frame, linked.fingerprint, linked.keys, _terms(draft.facts, entry))
            elif old:
                writer.delete(path)
        return tally.manifest([*base.manifest.layers, writer.finish()] if len(writer) else [*base.manifest.layers])


def merged(snapshot: Snapshot) -> Manifest:
    """The same snapshot with its upper layers as one. A large layer joins only those that together outweigh it."""
    layers = snapshot.layers
    start = MOST_LAYERS // 2
    while start and layers[start - 1].pack.size * 2 <= sum(layer.pack.size for layer in layers[start:]):
        start -= 1
    rows = {path: row for layer in layers[start:] for path, row in layer.rows()}
    keys = defaultdict(list)
    for layer in layers[start:]:
        live = [path if snapshot.layer_of(path) is layer else None for path in layer.paths()]
        for key, numbers in layer.keys(""):
            for number in numbers:
                keys[live[number]].append(key)
    with LayerWriter(snapshot.store) as writer:
        for path in sorted(rows):
            if row := rows[path]:
                links = snapshot.layer_of(path).pack.read(*row.links)
                writer.add(path, row.entry, links, row.fingerprint, keys[path], _terms(snapshot.facts, row.entry))
            elif start:
                writer.delete(path)
        return snapshot.manifest._replace(layers=[*snapshot.manifest.layers[:start], writer.finish()])


def _terms(facts: FactsPool, entry: FileEntry) -> dict[str, int]:
    return {} if entry.skipped else facts.part(entry.key, TERMS)


class _Tally:
    """A snapshot's totals and digest. Both are sums over its files, so a file can be taken out again."""

    def __init__(self, base: Snapshot) -> None:
        self._facts = base.facts
        self._totals: Counter[str] = base.totals
        self._digest = int(base.digest, 16)

    def count(self, path: str, entry: FileEntry, sites: dict[str, int], sign: int) -> None:
        self._digest += sign * int(frames.digest(f"{path}\0{entry.key}\0{entry.skipped}\0{entry.problem}".encode()), 16)
        if entry.skipped or entry.problem:
            self._totals[UNREAD + entry.language] += sign
        if entry.skipped:
            self._totals["skipped"] += sign
            return
        kinds = self._facts.record(entry.key, slice(0)).kinds
        amounts = {"files": 1, "lines": entry.lines, "terms": entry.length, f"language:{entry.language}": 1, **sites}
        amounts |= {f"kind:{kind}": count for kind, count in kinds.items()}
        if entry.lacks_grammar:
            amounts[UNLOADABLE + entry.language] = 1
        for name, amount in amounts.items():
            self._totals[name] += sign * amount

    def manifest(self, layers: list[str]) -> Manifest:
        totals = {name: total for name, total in sorted(self._totals.items()) if total}
        return Manifest(layers, totals, f"{self._digest % (1 << 128):032x}")
