"""One model's vectors for one repo as it stands: embedding what is missing, and comparing them with a question."""

import os
import zlib
from collections.abc import Callable, Iterator, Sequence
from hashlib import blake2b
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from snapindex.indexing.state import State
from snapindex.languages.text import shown_text
from snapindex.vectors.bert import Floats
from snapindex.vectors.encoder import encoder_for
from snapindex.vectors.models import Model
from snapindex.vectors.packs import FileKey, Packs, Rows, blob_key, make_rows
from snapindex.vectors.texts import TEXTS_VERSION, Text, recipes_for, texts_of

_TEXTS_PER_PACK = 256  # An interruption loses the work on about this many.
_SCALE = 400  # To fit a byte: hardly any component of a unit vector of this many dimensions exceeds 0.3.
_NO_TEXT = Text(0, "")  # Stands for a file without texts, so that it counts as embedded.


class _File(NamedTuple):
    key: FileKey
    texts: Sequence[Text]


class Vectors:
    def __init__(self, state: State, model: Model, packs: Packs) -> None:
        self.model = model
        self.packs = packs
        self._state = state
        self._recipes: dict[str, str] = {}
        self._keys: dict[str, FileKey] = {}
        versions = f"{TEXTS_VERSION} {state.store.version} {state.settings.window_lines}"
        for path, entry in state.snapshot.files().items():
            if not entry.skipped and (recipe := recipes_for(path, entry.language).get(model.role)):
                self._recipes[path] = recipe
                self._keys[path] = (blob_key(entry.blob), zlib.crc32(f"{recipe} {entry.language} {versions}".encode()))

    def missing(self) -> list[str]:
        """The files that have no vectors yet; of equal files, one."""
        return list({key: path for path, key in self._keys.items() if key not in self.packs.files}.values())

    def needs_more_than(self, most: int) -> bool:
        """Whether the model would have to read more texts than that. An edited file needs only its changed ones."""
        texts: set[int] = set()
        for file in self._files(self.missing()):
            texts.update(digest for text in file.texts if (digest := _digest(text.text)) not in self.packs.by_text)
            if len(texts) > most:
                return True
        return False

    def embed(self, jobs: int | None, advance: Callable[[int], object]) -> int:
        """Embed the missing files, telling `advance` how many each pack adds. Returns how many texts were new."""
        embedded = 0
        batch: list[_File] = []
        missing = self.missing()
        for number, file in enumerate(self._files(missing), 1):
            batch.append(file)
            if number == len(missing) or sum(len(each.texts) for each in batch) >= _TEXTS_PER_PACK:
                embedded += self._embed_batch(batch, jobs or os.cpu_count() or 1)
                advance(len(batch))
                batch = []
        return embedded

    def cosines(self, question: Floats) -> Iterator[tuple[str, NDArray[np.uint32], Floats]]:
        """Each embedded file, with the line of each of its texts and how near that text is to the question."""
        scaled = question / _SCALE
        for path, key in self._keys.items():
            if (rows := self.packs.files.get(key)) is not None and (lines := rows["line"])[0] != _NO_TEXT.line:
                yield path, lines, rows["vector"] @ scaled

    def mean_cosine(self, path: str, question: Floats) -> float:
        """How near an embedded file's texts are to the question, taken together."""
        total = self.packs.files[self._keys[path]]["vector"].sum(axis=0, dtype=np.float32)
        return float(total @ question / (np.linalg.norm(total) or 1))

    def _files(self, paths: Sequence[str]) -> Iterator[_File]:
        snapshot, window = self._state.snapshot, self._state.settings.window_lines
        for path, content in self._state.read_many(paths):
            lines = (shown_text(content, snapshot.language(path) or "") or "").split("\n")
            texts = texts_of(self._recipes[path], lines, snapshot.symbols(path), window)
            yield _File(self._keys[path], texts or [_NO_TEXT])

    def _embed_batch(self, files: Sequence[_File], jobs: int) -> int:
        known = self.packs.by_text
        new = {digest: text for file in files for _, text in file.texts if (digest := _digest(text)) not in known}
        if new:
            vectors = encoder_for(self.model).encode(list(new.values()), jobs)
            known.update(zip(new, np.rint(vectors * _SCALE).clip(-127, 127).astype(np.int8), strict=True))
        self.packs.add([self._rows(file) for file in files])
        return len(new)

    def _rows(self, file: _File) -> Rows:
        digests = [_digest(text.text) for text in file.texts]
        vectors = np.stack([self.packs.by_text[digest] for digest in digests])
        return make_rows(file.key, [text.line for text in file.texts], digests, vectors)


def _digest(text: str) -> int:
    return int.from_bytes(blake2b(text.encode(errors="replace"), digest_size=8).digest())
