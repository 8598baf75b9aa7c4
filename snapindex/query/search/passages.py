"""The second stage: the symbols, sections and windows of one file, scored from its text."""

from collections import Counter
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field

from snapindex.languages.passages import line_owners
from snapindex.languages.terms import identifier_parts, query_terms
from snapindex.model.graph import Node
from snapindex.model.links import last_name
from snapindex.query.search import weights
from snapindex.query.search.files import FileMatch, FileMatches
from snapindex.query.search.words import Words
from snapindex.workspace.file_graph import FileGraph


@dataclass(slots=True)
class Passage:
    node: Node
    terms: dict[int, list[str]] = field(default_factory=dict)  # Line to the question's terms on it.
    keywords: float = 0.0
    name: float = 0.0
    cosine: float = 0.0
    nearest_line: int = 0  # Where the text with that cosine starts.
    score: float = 0.0


class FilePassages:
    """Those passages of a file that have anything to do with the question."""

    def __init__(self, file: FileGraph, lines: Sequence[str]) -> None:
        self._file = file
        self._lines = lines
        self._owners = line_owners(lines, file.symbols, file.member.state.settings.window_lines)
        self.by_owner: dict[int, Passage] = {}

    def match_words(self, words: Words, match: FileMatch, matches: FileMatches) -> None:
        if match.counts:
            for index, terms in words.by_line(self._lines):
                self._at(index + 1).terms[index + 1] = terms
        sizes = Counter(self._owners)
        for owner, passage in self.by_owner.items():
            counts = Counter(term for terms in passage.terms.values() for term in terms)
            labels = match.in_path
            if owner >= 0 and (in_name := words.within(passage.node.name)):
                labels = labels + in_name
                passage.name = _likeness(last_name(self._file.symbols[owner]), matches.rarity)
            length = sizes[owner] / weights.USUAL_PASSAGE_LINES
            passage.keywords = matches.bm25(counts, labels, length, weights.PASSAGE_LENGTH_PENALTY)
        if match.in_path and not self.by_owner and (node := self._file.node(self._file.id)):
            self.by_owner[-1] = Passage(node, keywords=matches.bm25({}, match.in_path, 1, 0))

    def match_meaning(self, cosines: Iterable[tuple[int, float]]) -> None:
        for line, cosine in cosines:
            if line <= len(self._lines) and (cosine >= weights.LEAST_COSINE or self._owners[line - 1] in self.by_owner):
                passage = self._at(line)
                if cosine > passage.cosine:
                    passage.cosine, passage.nearest_line = cosine, line

    def _at(self, line: int) -> Passage:
        owner = self._owners[line - 1]
        if owner not in self.by_owner:
            self.by_owner[owner] = Passage(self._window(line) if owner < 0 else self._symbol(owner))
        return self.by_owner[owner]

    def _symbol(self, index: int) -> Node:
        symbol = self._file.symbols[index]
        return Node(self._file.ids[index], symbol.kind, symbol.name, self._file.path, symbol.line, symbol.end_line)

    def _window(self, line: int) -> Node:
        """Cited from the first line that matches to the end of the lines around it that lie in no symbol."""
        end = line
        while end < len(self._owners) and self._owners[end] == self._owners[line - 1]:
            end += 1
        return Node(self._file.id, "file", self._file.path.rpartition("/")[2], self._file.path, line, end)


def _likeness(name: str, rarity: dict[str, float]) -> float:
    """The share of the name's words that the question has, times the share of the question that they make up."""
    terms = query_terms(" ".join(identifier_parts(name)) if name.isascii() else name.replace("_", " "))
    shared = [rarity[term] for term in terms if term in rarity]
    return len(shared) / len(terms) * sum(shared) / sum(rarity.values()) if shared else 0
