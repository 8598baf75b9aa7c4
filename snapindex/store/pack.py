"""A pack: many frames in one file that is named by its content.

The file ends with a directory of its tables, then the directory's length. A table is cut into blocks of sorted keys,
and the directory holds each block's first key and place, so a lookup decodes one block however large the table is.
"""

import os
from bisect import bisect_left, bisect_right
from collections.abc import Iterator, Sequence
from contextlib import ExitStack
from functools import partial
from io import RawIOBase
from typing import Any, Self, cast

from snapindex.store import frames
from snapindex.store.errors import MALFORMED, Damaged
from snapindex.store.store import Store

ROWS_PER_BLOCK = 128
_LENGTH_BYTES = 4

# Sorted keys, and then whatever columns the table has.
Block = Sequence[Any]


class Pack:
    """No file stays open between reads: a workspace may hold thousands of packs."""

    def __init__(self, store: Store, kind: str, name: str) -> None:
        self.name = name
        self._open = partial(store.open, kind, name)
        try:
            with self._open() as file:
                self.size = file.seek(0, os.SEEK_END)
        except OSError as error:
            raise Damaged(f"{kind}/{name} is missing") from error
        length = int.from_bytes(self.read(self.size - _LENGTH_BYTES, _LENGTH_BYTES))
        self._directory = frames.decode(self.read(self.size - _LENGTH_BYTES - length, length))

    def read(self, offset: int, length: int) -> bytes:
        try:
            if not 0 <= offset <= offset + length <= self.size:
                raise Damaged(f"{self.name} is cut short")
            with self._open() as file:
                file.seek(offset)
                return file.read(length)
        except (OSError, TypeError) as error:
            raise Damaged(f"{self.name} cannot be read") from error

    def table(self, name: str) -> "Table":
        try:
            return Table(self, *self._directory[name])
        except MALFORMED as error:
            raise Damaged(f"{self.name} has no table of {name}") from error


class Table:
    def __init__(self, pack: Pack, first_keys: list[str], places: list[tuple[int, int]]) -> None:
        self._pack = pack
        self._first_keys = first_keys
        self._places = places
        self._blocks: dict[int, Block] = {}

    def block(self, number: int) -> Block:
        if number not in self._blocks:
            self._blocks[number] = frames.decode(self._pack.read(*self._places[number]))
        return self._blocks[number]

    def locate(self, key: str) -> tuple[Block, int] | None:
        """The block that holds a key, and the key's position in it."""
        number = bisect_right(self._first_keys, key) - 1
        if number < 0:
            return None
        block = self.block(number)
        position = bisect_left(block[0], key)
        return (block, position) if position < len(block[0]) and block[0][position] == key else None

    def blocks(self, prefix: str = "") -> Iterator[Block]:
        """The blocks that may hold keys with a prefix."""
        for number in range(max(bisect_right(self._first_keys, prefix) - 1, 0), len(self._first_keys)):
            if self._first_keys[number][: len(prefix)] > prefix:
                return
            yield self.block(number)


class PackWriter:
    """Nothing is left behind unless `seal` is reached."""

    def __init__(self, store: Store, kind: str) -> None:
        import hashlib

        self._store = store
        self._kind = kind
        self._cleanup = ExitStack()
        self._file = self._cleanup.enter_context(store.new_file())
        self._hash = hashlib.sha256()
        self._offset = 0
        self._directory: dict[str, tuple[list[str], list[tuple[int, int]]]] = {}

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *exception: object) -> None:
        self._cleanup.close()

    def append(self, content: bytes) -> int:
        """Add bytes, and return their offset."""
        self._file.write(content)
        self._hash.update(content)
        self._offset += len(content)
        return self._offset - len(content)

    def add_table(self, name: str, blocks: Iterator[Block]) -> None:
        first_keys, places = self._directory[name] = [], []
        for block in blocks:
            frame = frames.encode(block)
            first_keys.append(block[0][0])
            places.append((self.append(frame), len(frame)))

    def add_rows(self, name: str, rows: dict[str, Any]) -> None:
        """Add a table whose blocks are keys and their rows."""
        keys = sorted(rows)
        groups = (keys[start : start + ROWS_PER_BLOCK] for start in range(0, len(keys), ROWS_PER_BLOCK))
        self.add_table(name, ((group, [rows[key] for key in group]) for group in groups))

    def seal(self) -> str:
        """Write the directory, publish the pack and return its name."""
        directory = frames.encode(self._directory)
        self.append(directory + len(directory).to_bytes(_LENGTH_BYTES))
        name = self._hash.hexdigest()[:32]
        self._store.publish(self._file, self._kind, name)
        return name


def is_intact(store: Store, kind: str, name: str) -> bool:
    """Whether a pack's content still matches its name."""
    import hashlib

    try:
        with store.open(kind, name) as file:
            return hashlib.file_digest(cast(RawIOBase, file), "sha256").hexdigest()[:32] == name
    except OSError:
        return False
