"""Search terms: identifiers split, words stemmed, and scripts without spaces cut into pairs of characters.

A text is cut into words by bulk operations on bytes, and each distinct word is analysed once per process.
"""

import re
import unicodedata
from collections import Counter
from collections.abc import Sequence
from functools import lru_cache
from itertools import groupby

from Stemmer import Stemmer

from snapindex.model.facts import Symbol
from snapindex.model.links import last_name

NAME_WEIGHT = 3  # A word in a symbol's name counts as this many in its text.
IN_NAME = "#"  # Before a term: the file has a symbol with that term in its name.
LONGEST_WORD = 80  # Longer ones are hashes and encoded data.

_STOP_TEXT = (
    "an and are as at be been but by can do does for from has have how if in into is it its of on or our should so "
    "than that the their then there these this to was we were what when where which who why will with would you"
)
STOP_WORDS = frozenset(_STOP_TEXT.split())

_SEPARATORS = bytes(byte if byte > 127 or chr(byte).isalnum() or chr(byte) == "_" else 32 for byte in range(256))
_PARTS = r"[A-Z]{2,}s(?![a-z])|[A-Z]+(?![a-z])|[A-Z]?[a-z]+|[0-9]+"
_UNSPACED_SCRIPTS = ("CJK", "HIRAGANA", "KATAKANA", "HANGUL", "IDEOGRAPHIC", "THAI", "LAO", "KHMER", "MYANMAR")
_ACCENTS = dict.fromkeys(range(0x300, 0x370))
_SPACED, _UNSPACED, _GAP = range(3)


def count_terms(text: str, symbols: Sequence[Symbol]) -> dict[str, int]:
    """Each term of a text with its count, to which the names of the text's symbols add."""
    words = Counter(split_words(text))
    counts: dict[str, int] = {}
    for word, count in Counter(split_words(" ".join([last_name(symbol) for symbol in symbols]))).items():
        words[word] += count * (NAME_WEIGHT - 1)
        for term in word_terms(word):
            counts[IN_NAME + term] = 1
    for word, count in words.items():
        for term in word_terms(word):
            counts[term] = counts.get(term, 0) + count
    return counts


def query_terms(query: str) -> list[str]:
    """The distinct terms of a query. A single character counts only where it stands alone."""
    terms = dict.fromkeys(term for word in split_words(query) for term in word_terms(word))
    paired = {character for term in terms if len(term) == 2 for character in term}
    return [term for term in terms if term not in paired]


def split_words(text: str) -> list[bytes]:
    """Cut at every ASCII character that is no part of an identifier."""
    return text.encode(errors="replace").translate(_SEPARATORS).split()


def identifier_parts(word: str) -> list[str]:
    return re.findall(_PARTS, word) if word.isascii() else word.split("_")


def fold(text: str) -> str:
    """Without case, accents and underscores: where a word gives a term, it holds that term's `root` when folded."""
    return (text if text.isascii() else _unaccented(text)).casefold().replace("_", "")


def root(term: str) -> str:
    """Stemming only cuts a word short, but for a last letter: `retry` gives `retri`, and `hoping` gives `hope`."""
    return fold(term[:-1] if len(term) > 2 and term[-1] in "eil" else term)


@lru_cache(maxsize=1 << 17)
def word_terms(word: bytes) -> tuple[str, ...]:
    """`sendReceipts` gives `send`, `receipt` and `sendreceipt`."""
    if word.isascii():
        return _identifier_terms(word.decode())
    terms: list[str] = []
    for script, characters in groupby(unicodedata.normalize("NFKC", word.decode()), _script):
        run = "".join(characters)
        if script == _UNSPACED:
            terms += [*run, *(run[at : at + 2] for at in range(len(run) - 1))]
        elif script == _SPACED:
            terms += _identifier_terms(_unaccented(run))
    return tuple(terms)


def _identifier_terms(word: str) -> tuple[str, ...]:
    if len(word) > LONGEST_WORD:
        return ()
    parts = identifier_parts(word)
    if len(parts) > 1:
        parts.append("".join(parts))
    lowered = [part.casefold() for part in parts if len(part) > (2 if part.isdigit() else 1)]
    # A stemmer holds state, so threads cannot share one; without its own cache it is cheap to make.
    return tuple(dict.fromkeys(Stemmer("english", 0).stemWords([part for part in lowered if part not in STOP_WORDS])))


def _unaccented(text: str) -> str:
    return unicodedata.normalize("NFKD", text).translate(_ACCENTS).replace("ß", "ss")


@lru_cache(maxsize=1 << 14)
def _script(character: str) -> int:
    if character != "_" and unicodedata.category(character)[0] not in "LMN":
        return _GAP
    return _UNSPACED if unicodedata.name(character, "").startswith(_UNSPACED_SCRIPTS) else _SPACED
