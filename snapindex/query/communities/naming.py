"""A cluster is named for the folder that holds most of it, and the words that set it apart."""

from collections import Counter
from collections.abc import Mapping
from math import log
from pathlib import PurePosixPath

from snapindex.languages.terms import identifier_parts, query_terms
from snapindex.query.ranking.summaries import Summary

NAME_WORDS = 3
KEY_SYMBOLS = 5
_FILE_NAME_WEIGHT = 3  # Of a word in a file's name, against one in the names of its symbols.
_EMPTY_WORDS = {"get", "set", "new", "init", "index", "mod", "lib", "src", "default", "test", "tests"}


class Namer:
    def __init__(self, files: Mapping[str, Summary]) -> None:
        self._files = files
        self._words = {path: _weighted_words(path, summary) for path, summary in files.items()}
        self._spread = Counter(word for words in self._words.values() for word in words)
        self._users = Counter(target for summary in files.values() for target in summary.uses)

    def name(self, paths: list[str]) -> str:
        weights: Counter[str] = Counter()
        for path in paths:
            weights.update(self._words[path])
        rarity = {word: log((len(self._files) + 1) / self._spread[word]) for word in weights}
        folder = _main_folder(paths)
        said, chosen = set(query_terms(folder)), list[str]()
        for word in sorted(weights, key=lambda word: (-round(weights[word] * rarity[word], 6), word)):
            if len(chosen) < NAME_WORDS and not said.issuperset(terms := query_terms(word)):
                said.update(terms)
                chosen.append(word)
        return ": ".join(filter(None, [folder, ", ".join(chosen)])) or paths[0]

    def key_symbols(self, paths: list[str]) -> list[str]:
        symbols = [symbol for path in paths for symbol in self._files[path].symbols if self._users[symbol]]
        return sorted(symbols, key=lambda symbol: (-self._users[symbol], symbol))[:KEY_SYMBOLS]


def _weighted_words(path: str, summary: Summary) -> dict[str, int]:
    names = (symbol.rpartition("#")[2].rpartition(".")[2] for symbol in summary.symbols)
    in_symbols = {word: 1 for name in names for word in _words(name)}
    return in_symbols | dict.fromkeys(_words(PurePosixPath(path).stem), _FILE_NAME_WEIGHT)


def _words(name: str) -> list[str]:
    parts = (part.lower() for part in identifier_parts(name))
    return [part for part in parts if len(part) > 2 and part.isalpha() and part not in _EMPTY_WORDS]


def _main_folder(paths: list[str]) -> str:
    """The deepest that holds more than half of the files; empty if only the root does."""
    held = Counter(str(folder) for path in paths for folder in PurePosixPath(path).parents[:-1])
    return max((folder for folder, number in held.items() if 2 * number > len(paths)), key=len, default="")
