"""Text to token ids, by a model's own tokenizer."""

from collections.abc import Sequence
from pathlib import Path
from typing import Any

import orjson
from tokenizers import Tokenizer, models

MOST_TOKENS = 128
_LONGEST_PIECE = 24


class Tokens:
    """A multilingual vocabulary takes a second to load whole, so each batch gets only the pieces that occur in it."""

    def __init__(self, path: Path) -> None:
        description = orjson.loads(path.read_bytes())
        model = description["model"]
        self._pieces: list[list[Any]] = []
        if model.get("type") == "Unigram":
            # The special tokens lead the vocabulary, up to the unknown one, and keep their ids.
            self._unknown = model["unk_id"]
            self._pieces, model["vocab"] = model["vocab"], model["vocab"][: self._unknown + 1]
            description["added_tokens"] = []
        self._tokenizer = Tokenizer.from_buffer(orjson.dumps(description))
        self._tokenizer.no_padding()
        self._tokenizer.enable_truncation(MOST_TOKENS)

    def encode(self, texts: Sequence[str]) -> list[list[int]]:
        if not self._pieces:
            return [self._tokenizer.encode(text).ids for text in texts]
        parts = self._parts(texts)
        ids = [n for n, (piece, _) in enumerate(self._pieces) if piece in parts or n <= self._unknown]
        self._tokenizer.model = models.Unigram([tuple(self._pieces[n]) for n in ids], self._unknown, False)
        return [[ids[n] for n in self._tokenizer.encode(text).ids] for text in texts]

    def _parts(self, texts: Sequence[str]) -> set[str]:
        normalizer, splitter = self._tokenizer.normalizer, self._tokenizer.pre_tokenizer
        normal = map(normalizer.normalize_str, texts) if normalizer else texts
        words = {word for text in normal for word, _ in splitter.pre_tokenize_str(text)}
        sizes = range(1, _LONGEST_PIECE + 1)
        return {word[at : at + size] for word in words for at in range(len(word)) for size in sizes[: len(word) - at]}
