"""The facts of every blob seen so far, on any branch.

Snapshots name facts by key and never by pack, so packs can be joined and thinned while they are being read.
"""

from collections.abc import Callable, Iterable, Iterator, Sequence
from contextlib import suppress
from itertools import accumulate, pairwise
from typing import Any

from snapindex.store.errors import Damaged, guarded
from snapindex.store.pack import Pack, PackWriter
from snapindex.store.records import FileEntry, Record, decode_part
from snapindex.store.store import FACTS, Store

_MOST_PACKS = 12
_ATTEMPTS = 4


class FactsPack:
    """A row holds the entry (less the blob and language, which are the key), the kinds, an offset and lengths."""

    def __init__(self, store: Store, name: str) -> None:
        self.pack = Pack(store, FACTS, name)
        self._table = self.pack.table("facts")

    @guarded
    def sizes(self) -> dict[str, int]:
        """The bytes stored under each key."""
        return {key: sum(row[3]) for keys, rows in self._table.blocks() for key, row in zip(keys, rows, strict=True)}

    @guarded
    def record(self, key: str, parts: slice) -> Record | None:
        """A blob's record, with only some of its parts."""
        found = self._table.locate(key)
        if found is None:
            return None
        block, position = found
        entry, kinds, offset, lengths = block[1][position]
        places = list(pairwise(accumulate(lengths, initial=offset)))[parts]
        frames = [self.pack.read(start, end - start) for start, end in places]
        return Record(FileEntry._make([*key.split(" "), *entry]), kinds, frames)


class FactsPool:
    def __init__(self, store: Store) -> None:
        self._store = store
        self._packs: list[FactsPack] | None = None
        self._read_ahead: dict[tuple[str, int], Any] = {}

    def find(self, key: str) -> Record | None:
        """What is known of a blob, without its parts; None if it has yet to be extracted."""
        with suppress(Damaged):
            return self._search(key, slice(0))
        return None

    def record(self, key: str, parts: slice = slice(None)) -> Record:
        for _ in range(_ATTEMPTS):
            with suppress(Damaged):
                if record := self._search(key, parts):
                    return record
            self._packs = None  # Another process may have joined the packs.
        raise Damaged(f"the facts of {key} are missing")

    @guarded
    def part(self, key: str, part: int) -> Any:
        ready = self._read_ahead.pop((key, part), None)
        return ready or decode_part(part, self.record(key, slice(part, part + 1)).parts[0])

    def read_ahead(self, key: str, part: int) -> None:
        """Decode a part now, for the next to ask for it."""
        self._read_ahead[key, part] = self.part(key, part)

    def add(self, records: Iterable[Record], replace: bool = False) -> None:
        """Store new facts. With `replace`, they oust whatever was stored for the same blobs."""
        name = write_facts(self._store, records)
        self._packs = None
        with suppress(Damaged):  # Another process is joining them.
            if replace and len(self.packs()) > 1:
                self.join(sorted(self.packs(), key=lambda each: each.pack.name != name))
        self.join_small_packs()

    def join_small_packs(self) -> None:
        """Keep the packs few, as a search may try them all."""
        with suppress(Damaged):
            if len(self.packs()) > _MOST_PACKS:
                self.join(_smallest(self.packs()))

    def join(self, packs: Sequence[FactsPack], keep: Callable[[str], bool] = bool) -> None:
        """Replace packs by one that holds the keys to keep. Of two records for a key, the earlier pack's wins."""
        sources = {key: pack for pack in reversed(packs) for key in filter(keep, pack.sizes())}

        def records() -> Iterator[Record]:
            return filter(None, (sources[key].record(key, slice(None)) for key in sorted(sources)))

        joined = write_facts(self._store, records()) if sources else None
        for each in packs:
            if each.pack.name != joined:
                self._store.remove(FACTS, each.pack.name)
        self._packs = None

    def packs(self) -> list[FactsPack]:
        """The readable packs, the largest first."""
        if self._packs is None:
            packs = []
            for name in self._store.names(FACTS):
                with suppress(Damaged):
                    packs.append(FactsPack(self._store, name))
            self._packs = sorted(packs, key=lambda each: -each.pack.size)
        return self._packs

    def _search(self, key: str, parts: slice) -> Record | None:
        for pack in self.packs():
            if record := pack.record(key, parts):
                return record
        return None


def write_facts(store: Store, records: Iterable[Record]) -> str:
    with PackWriter(store, FACTS) as writer:
        rows = {}
        for entry, kinds, parts in records:
            rows[entry.key] = (entry[2:], kinds, writer.append(b"".join(parts)), list(map(len, parts)))
        writer.add_rows("facts", rows)
        return writer.seal()


def _smallest(packs: list[FactsPack]) -> list[FactsPack]:
    """The packs worth joining: a large one is rewritten only when the smaller ones together rival it."""
    count = len(packs) - _MOST_PACKS // 2
    while count < len(packs) and packs[-count - 1].pack.size <= sum(each.pack.size for each in packs[-count:]):
        count += 1
    return packs[-count:]
