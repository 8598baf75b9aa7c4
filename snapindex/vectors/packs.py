"""Vectors on disk: one folder per model, of packs that are named by their content and never change.

A pack is a NumPy table with a row per text. The rows of one file stand together, and are written together.
"""

import io
import zlib
from collections.abc import Collection, Iterable, Sequence
from functools import cached_property
from pathlib import Path
from typing import Any

import numpy as np
from numpy.typing import NDArray

from snapindex.store.store import VECTORS, Store

Rows = NDArray[Any]
FileKey = tuple[int, int]  # The start of a blob's id, and a checksum of how its texts were made.

_SMALL_PACK = 8 << 20
_MOST_SMALL_PACKS = 24

# By store and model. Packs never change, so a process that lives on reads each once.
_last_read: dict[tuple[Path, str], dict[str, Rows]] = {}


def blob_key(blob: str) -> int:
    return int(blob[:16], 16)


def make_rows(key: FileKey, lines: Sequence[int], digests: Sequence[int], vectors: NDArray[np.int8]) -> Rows:
    columns = [
        ("blob", "<u8"),
        ("recipe", "<u4"),
        ("line", "<u4"),
        ("text", "<u8"),
        ("vector", "i1", vectors.shape[1:]),
    ]
    rows = np.zeros(len(lines), columns)
    rows["blob"], rows["recipe"] = key
    rows["line"], rows["text"], rows["vector"] = lines, digests, vectors
    return rows


def vector_store(store: Store) -> Store:
    """Beside the store's versions, as a vector outlives them: it depends on a text and a model alone."""
    return Store(store.root, VECTORS, store.below and vector_store(store.below))


class Packs:
    """The vectors that one model has made, for any commit of any repo in the store."""

    def __init__(self, store: Store, model: str) -> None:
        self._store = vector_store(store)
        self._model = model
        self._packs: dict[str, Rows] = {}
        self.files: dict[FileKey, Rows] = {}
        self.unsaved = False  # The store could not be written, so some vectors live only in this process.
        earlier = _last_read.get((store.root, model), {})
        for name in self._store.names(model):
            if (rows := earlier[name] if name in earlier else self._read(name)) is not None:
                self._take(name, rows)
        _last_read[store.root, model] = dict(self._packs)

    @cached_property
    def by_text(self) -> dict[int, NDArray[np.int8]]:
        """Each vector under its text's digest. Whoever embeds adds to it."""
        return {
            digest: vector
            for rows in self._packs.values()
            for digest, vector in zip(rows["text"].tolist(), rows["vector"], strict=True)
        }

    def add(self, files: Sequence[Rows]) -> None:
        self._write(files)
        small = [name for name, rows in self._packs.items() if rows.nbytes < _SMALL_PACK]
        if len(small) > _MOST_SMALL_PACKS:
            self._replace(small, {key: rows for name in small for key, rows in _by_file(self._packs[name])}.values())

    def keep_only(self, blobs: Collection[int]) -> None:
        """Drop the vectors of every other blob."""
        for name, pack in list(self._packs.items()):
            kept = [rows for key, rows in _by_file(pack) if key[0] in blobs]
            if sum(map(len, kept)) < len(pack):
                self._replace([name], kept)

    def _read(self, name: str) -> Rows | None:
        content = self._store.read(self._model, name)
        if not content or _name(content) != name:
            self._store.remove(self._model, name)  # Its files now count as not embedded.
            return None
        rows: Rows = np.load(io.BytesIO(content), allow_pickle=False)
        return rows

    def _replace(self, names: Sequence[str], files: Iterable[Rows]) -> None:
        written = self._write(list(files))
        for name in names:
            if name != written and not self.unsaved:
                del self._packs[name]
                self._store.remove(self._model, name)

    def _write(self, files: Sequence[Rows]) -> str | None:
        if not files:
            return None
        rows, buffer = np.concatenate(files), io.BytesIO()
        np.save(buffer, rows)
        name = _name(buffer.getvalue())
        try:
            self._store.write(self._model, name, buffer.getvalue())
        except OSError:
            self.unsaved = True
        self._take(name, rows)
        return name

    def _take(self, name: str, pack: Rows) -> None:
        self._packs[name] = pack
        self.files.update(_by_file(pack))


def _name(content: bytes) -> str:
    return f"{len(content):x}-{zlib.crc32(content):08x}"


def _by_file(pack: Rows) -> list[tuple[FileKey, Rows]]:
    blobs, recipes = pack["blob"], pack["recipe"]
    starts = [0, *(np.flatnonzero((blobs[1:] != blobs[:-1]) | (recipes[1:] != recipes[:-1])) + 1).tolist()]
    keys = zip(blobs[starts].tolist(), recipes[starts].tolist(), strict=True)
    return [(key, pack[start:end]) for key, start, end in zip(keys, starts, [*starts[1:], len(pack)], strict=True)]
