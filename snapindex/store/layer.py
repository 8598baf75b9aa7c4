"""A layer: the rows of some files, and indexes from keys and from search terms to those files.

A file's number is its position among the layer's sorted paths. A block of an index holds its keys, how many files
each has, and all their numbers as differences from the one before; for terms, also the counts.
"""

from array import array
from bisect import bisect_left
from collections import defaultdict
from collections.abc import Iterable, Iterator
from functools import partial
from itertools import accumulate, chain
from operator import sub
from typing import Any, NamedTuple

from snapindex.store.errors import guarded
from snapindex.store.pack import ROWS_PER_BLOCK, Block, Pack, PackWriter
from snapindex.store.records import FileEntry
from snapindex.store.store import LAYERS, Store

_BLOCK_BYTES = 24_000


class Row(NamedTuple):
    entry: FileEntry
    links: tuple[int, int]  # The offset and length of their frame.
    fingerprint: str  # Of the links and keys, to tell when linking again changed nothing.


class Layer:
    def __init__(self, store: Store, name: str) -> None:
        self.pack = Pack(store, LAYERS, name)
        self._files = self.pack.table("files")
        self._keys = self.pack.table("keys")
        self._terms = self.pack.table("terms")

    def paths(self) -> list[str]:
        """Every path that the layer speaks for, deleted ones too."""
        return [path for block in self._files.blocks() for path in block[0]]

    def row(self, path: str) -> Row | None:
        found = self._files.locate(path)
        return _row(found[0][1][found[1]]) if found else None

    def rows(self) -> Iterator[tuple[str, Row | None]]:
        """None stands for a deleted file."""
        for paths, rows in self._files.blocks():
            yield from zip(paths, map(_row, rows), strict=True)

    def entries(self) -> Iterator[tuple[str, FileEntry | None]]:
        for paths, rows in self._files.blocks():
            yield from zip(paths, [row and FileEntry._make(row[0]) for row in rows], strict=True)

    @guarded
    def facts_keys(self) -> set[str]:
        return {entry.key for _, entry in self.entries() if entry and not entry.skipped}

    def find(self, key: str) -> list[str]:
        found = self._keys.locate(key)
        return self._paths_at(found[0], _span(*found)) if found else []

    def postings(self, term: str) -> list[tuple[str, int]]:
        found = self._terms.locate(term)
        if found is None:
            return []
        block, span = found[0], _span(*found)
        return list(zip(self._paths_at(block, span), block[3][span], strict=True))

    def keys(self, prefix: str) -> Iterator[tuple[str, list[int]]]:
        """Each key with a prefix, and the numbers of its files."""
        for keys, sizes, steps in self._keys.blocks(prefix):
            numbers = list(accumulate(steps))
            for key, size, end in zip(keys, sizes, accumulate(sizes), strict=True):
                if key.startswith(prefix):
                    yield key, numbers[end - size : end]

    def path(self, number: int) -> str:
        path: str = self._files.block(number // ROWS_PER_BLOCK)[0][number % ROWS_PER_BLOCK]
        return path

    def _paths_at(self, block: Block, span: slice) -> list[str]:
        steps = block[2]
        numbers = accumulate(steps[span.start + 1 : span.stop], initial=sum(steps[: span.start + 1]))
        return list(map(self.path, numbers))


class LayerWriter(PackWriter):
    """Files must be added in the order of their paths."""

    def __init__(self, store: Store) -> None:
        super().__init__(store, LAYERS)
        self._rows: dict[str, Any] = {}
        # Packed integers, as lists of them would take ten times the memory.
        self._keys: defaultdict[str, array[int]] = defaultdict(partial(array, "i"))
        self._terms: defaultdict[str, array[int]] = defaultdict(partial(array, "i"))

    def __len__(self) -> int:
        return len(self._rows)

    def delete(self, path: str) -> None:
        self._rows[path] = None

    def add(
        self, path: str, entry: FileEntry, links: bytes, fingerprint: str, keys: Iterable[str], terms: dict[str, int]
    ) -> None:
        number = len(self._rows)
        self._rows[path] = (tuple(entry), (self.append(links), len(links)), fingerprint)
        by_key, by_term = self._keys, self._terms
        for key in keys:
            by_key[key].append(number)
        for term, count in terms.items():
            postings = by_term[term]
            postings.append(number)
            postings.append(count)

    def finish(self) -> str:
        self.add_rows("files", self._rows)
        self.add_table("keys", _index_blocks(self._keys, 1))
        self.add_table("terms", _index_blocks(self._terms, 2))
        return self.seal()


def _row(stored: Any) -> Row | None:
    return Row(FileEntry._make(stored[0]), stored[1], stored[2]) if stored else None


def _span(block: Block, position: int) -> slice:
    start = sum(block[1][:position])
    return slice(start, start + block[1][position])


def _index_blocks(index: "dict[str, array[int]]", width: int) -> Iterator[Block]:
    """Cut an index whose values hold `width` packed integers for each file."""
    keys = sorted(index)
    values = list(map(index.__getitem__, keys))
    sizes = [len(value) // width for value in values]
    ends = list(accumulate([len(key) + 3 * width * size for key, size in zip(keys, sizes, strict=True)], initial=0))
    start = 0
    while start < len(keys):
        end = min(bisect_left(ends, ends[start] + _BLOCK_BYTES), len(keys))
        integers = array("i", b"".join(values[start:end]))
        numbers = integers[::width]
        block = [keys[start:end], sizes[start:end], list(map(sub, numbers, chain([0], numbers)))]
        yield block if width == 1 else [*block, integers[1::width].tolist()]
        start = end
