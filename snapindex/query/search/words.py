"""A question's terms, and where they stand in a text."""

from collections.abc import Iterator, Sequence

from snapindex.languages.terms import fold, identifier_parts, query_terms, root, split_words, word_terms
from snapindex.query.search import weights

_TASK_WORDS = (
    "about add all allow also better bug case change correct don ensure fix handle implement improve instead issue "
    "make more new no not now only problem refactor remove some support update use via way work"
)


def name_terms(name: str) -> list[str]:
    """The terms of a name's parts, without that of the whole."""
    return query_terms(" ".join(identifier_parts(name)))


class Words:
    """Analyses only the words that may give one of the terms: analysing all would cost as much as indexing."""

    def __init__(self, query: str) -> None:
        task_terms = query_terms(_TASK_WORDS)
        self.terms = {term: weights.TASK_WORD if term in task_terms else 1.0 for term in query_terms(query)}
        roots = {root(term) for term in self.terms}
        self._roots = [each for each in roots if not any(other in each for other in roots - {each})]
        self._found: dict[bytes, Sequence[str]] = {}

    def within(self, text: str) -> list[str]:
        """The question's terms in a short text, each as often as it stands there."""
        terms: list[str] = []
        for word in split_words(text):
            if (found := self._found.get(word)) is None:
                found = self._found[word] = self._terms_of(word)
            terms += found
        return terms

    def by_line(self, lines: Sequence[str]) -> Iterator[tuple[int, list[str]]]:
        """The index of each line that holds any of the terms, with those terms."""
        text = "\n".join(lines)
        folded = fold(text) if text.isascii() else "\n".join(map(fold, lines))
        for index in sorted({index for each in self._roots for index in _lines_with(each, folded)}):
            if terms := self.within(lines[index]):
                yield index, terms

    def _terms_of(self, word: bytes) -> Sequence[str]:
        if not any(map(fold(word.decode()).__contains__, self._roots)):
            return ()
        return [term for term in word_terms(word) if term in self.terms]


def _lines_with(part: str, text: str) -> Iterator[int]:
    index = counted = 0
    at = text.find(part)
    while at >= 0:
        index += text.count("\n", counted, at)
        counted = at
        yield index
        at = text.find(part, at + 1)
