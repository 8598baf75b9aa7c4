"""Text to token ids, by a model's own tokenizer."""

from collections.abc import Sequence
from operator import itemgetter
from pathlib import Path

import orjson
from tokenizers import Tokenizer, models

MOST_TOKENS = 128
_LONGEST_PIECE = 24


class Tokens:
    """A multilingual vocabulary takes a second to load whole, so each batch gets only the pieces that occur in it."""

    def __init__(self, path: Path) -> None:
        description = orjson.loads(path.read_bytes())
        model = description["model"]
        self._ids: dict[str, int] = {}
        if model.get("type") == "Unigram":
            # The special tokens lead the vocabulary, up to the unknown one, and keep their ids.
            self._unknown = model["unk_id"]
            self._pieces: list[str] = list(map(itemgetter(0), model["vocab"]))
            self._scores: list[float] = list(map(itemgetter(1), model["vocab"]))
            self._ids = dict(zip(self._pieces, range(len(self._pieces)), strict=True))
            del model["vocab"][self._unknown + 1 :]
            description["added_tokens"] = []
        self._tokenizer = Tokenizer.from_buffer(orjson.dumps(description))
        self._tokenizer.no_padding()
        self._tokenizer.enable_truncation(MOST_TOKENS)

    def encode(self, texts: Sequence[str]) -> list[list[int]]:
        if not self._ids:
            return [self._tokenizer.encode(text).ids for text in texts]
        ids = sorted({*range(self._unknown + 1), *(self._ids.get(part, 0) for part in self._parts(texts))})
        self._tokenizer.model = models.Unigram([(self._pieces[n], self._scores[n]) for n in ids], self._unknown, False)
        return [[ids[n] for n in self._tokenizer.encode(text).ids] for text in texts]

    def _parts(self, texts: Sequence[str]) -> set[str]:
        normalizer, splitter = self._tokenizer.normalizer, self._tokenizer.pre_tokenizer
        normal = map(normalizer.normalize_str, texts) if normalizer else texts
        words = {word for text in normal for word, _ in splitter.pre_tokenize_str(text)}
        sizes = range(1, _LONGEST_PIECE + 1)
        return {word[at : at + size] for word in words for at in range(len(word)) for size in sizes[: len(word) - at]}
