"""A snapshot: layers read as one, in which a file's upper row hides its lower ones."""

from collections import Counter
from collections.abc import Callable, Sequence
from typing import Any

from snapindex.model.code import Code
from snapindex.model.facts import Body, Symbol
from snapindex.model.links import NOTED, PROVIDES, Links
from snapindex.store.errors import guarded
from snapindex.store.facts import FactsPool
from snapindex.store.layer import Layer, Row
from snapindex.store.manifest import Manifest
from snapindex.store.records import BODY, CODE, SYMBOLS, TERMS, FileEntry, code_from, code_row, decode_links
from snapindex.store.store import Store

__all__ = ["FileEntry", "Snapshot"]


class Snapshot:
    """Everything is read when asked for, and any read may raise `Damaged`.

    A file that is absent or skipped has empty facts and links. These are decoded anew on each call, so callers keep
    what they need twice. Every list is sorted.
    """

    @guarded
    def __init__(self, store: Store, manifest: Manifest | None = None) -> None:
        self.store = store
        self.manifest = manifest or Manifest([], {})
        self.facts = FactsPool(store)
        self.layers = [Layer(store, name) for name in self.manifest.layers]
        # The bottom layer holds most files, and is asked about all that no other layer speaks for.
        self._upper = {path: layer for layer in self.layers[1:] for path in layer.paths()}
        self._files: dict[str, FileEntry] | None = None

    def __reduce__(self) -> tuple[type["Snapshot"], tuple[Store, Manifest]]:
        return Snapshot, (self.store, self.manifest)

    @property
    def digest(self) -> str:
        """Equal for two snapshots of one version that hold the same files."""
        return self.manifest.digest

    @property
    def totals(self) -> Counter[str]:
        """`files`, `lines`, `terms`, `language:<name>`, `kind:<symbol kind>` and `Links.counts`; `skipped` apart."""
        return Counter(self.manifest.totals)

    @guarded
    def files(self) -> dict[str, FileEntry]:
        """Every file, skipped ones too, in the order of their paths."""
        if self._files is None:
            entries: dict[str, FileEntry | None] = {}
            for layer in self.layers:
                entries.update(layer.entries())
            self._files = {path: entry for path in sorted(entries) if (entry := entries[path])}
        return self._files

    def file(self, path: str) -> FileEntry | None:
        if self._files is not None:
            return self._files.get(path)
        row = self.row(path)
        return row.entry if row else None

    def language(self, path: str) -> str | None:
        entry = self.file(path)
        return entry.language if entry and not entry.skipped else None

    def symbols(self, path: str) -> list[Symbol]:
        return self._part(path, SYMBOLS) or []

    def code(self, path: str) -> Code:
        return self._part(path, CODE) or Code()

    def body(self, path: str) -> Body:
        return self._part(path, BODY) or Body()

    def terms(self, path: str) -> dict[str, int]:
        return self._part(path, TERMS) or {}

    @guarded
    def links(self, path: str) -> Links:
        row = self.row(path)
        if row is None or row.entry.skipped:
            return Links()
        return decode_links(self.layer_of(path).pack.read(*row.links))

    @guarded
    def find(self, key: str) -> list[str]:
        """The files under a key from `model.links`."""
        return sorted(path for layer in self.layers for path in layer.find(key) if self.layer_of(path) is layer)

    def providers(self, key: str) -> Sequence[str]:
        return self.find(PROVIDES + key)

    def noted(self, topic: str) -> list[tuple[str, Any]]:
        """Each row of the links' notes on a topic, with its file."""
        return [(path, row) for path in self.find(NOTED + topic) for row in self.links(path).notes[topic]]

    def prelude(self, name: str, extract: Callable[[], Code]) -> Code:
        return code_from(self.store.derived("prelude", name, lambda: code_row(extract())))

    @guarded
    def keys(self, prefix: str) -> list[str]:
        """The keys that start with a prefix, which they keep."""
        found = set()
        for layer in self.layers:
            for key, numbers in layer.keys(prefix):
                if layer is self.layers[-1] or any(self.layer_of(layer.path(number)) is layer for number in numbers):
                    found.add(key)
        return sorted(found)

    @guarded
    def postings(self, term: str) -> list[tuple[str, int]]:
        """The files that hold a search term, each with its count."""
        return sorted(each for layer in self.layers for each in layer.postings(term) if self.layer_of(each[0]) is layer)

    @guarded
    def row(self, path: str) -> Row | None:
        return self.layer_of(path).row(path) if self.layers else None

    def layer_of(self, path: str) -> Layer:
        """The layer that speaks for a path."""
        return self._upper.get(path) or self.layers[0]

    def _part(self, path: str, part: int) -> Any:
        entry = self.file(path)
        return self.facts.part(entry.key, part) if entry and not entry.skipped else None
