"""The second stage: the symbols, sections and windows of one file, scored from its text."""

from collections import Counter
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field
from itertools import chain

from snapindex.languages.passages import line_owners
from snapindex.languages.tests import is_test_attribute
from snapindex.model.graph import Node
from snapindex.model.links import last_name
from snapindex.query.search import weights
from snapindex.query.search.files import FileMatch, FileMatches
from snapindex.query.search.words import Words, name_terms
from snapindex.workspace.file_graph import FileGraph


@dataclass(slots=True)
class Passage:
    node: Node
    is_test: bool = False  # Marked as one in its file, whatever the path.
    terms: dict[int, list[str]] = field(default_factory=dict)  # Line to the question's terms on it.
    bm25: float = 0.0
    best_line: float = 0.0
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
            counts = Counter(chain.from_iterable(passage.terms.values()))
            in_name = words.within(passage.node.name) if owner >= 0 else []
            passage.bm25 = matches.bm25(counts, match.in_path + in_name, sizes[owner] / weights.USUAL_PASSAGE_LINES)
            passage.best_line = max(map(matches.share, passage.terms.values()))
            if in_name and (name := name_terms(last_name(self._file.symbols[owner]))):
                passage.name = matches.share(name) * sum(term in matches.rarity for term in name) / len(name)
        if match.in_path and not self.by_owner and (node := self._file.node(self._file.id)):
            self.by_owner[-1] = Passage(node, bm25=matches.bm25({}, match.in_path, 1))

    def match_meaning(self, cosines: Iterable[tuple[int, float]]) -> None:
        for line, cosine in cosines:
            if line <= len(self._lines) and (cosine >= weights.LEAST_COSINE or self._owners[line - 1] in self.by_owner):
                passage = self._at(line)
                if cosine > passage.cosine:
                    passage.cosine, passage.nearest_line = cosine, line

    def _at(self, line: int) -> Passage:
        owner = self._owners[line - 1]
        if owner not in self.by_owner:
            self.by_owner[owner] = Passage(self._window(line)) if owner < 0 else self._symbol(owner)
        return self.by_owner[owner]

    def _symbol(self, index: int) -> Passage:
        symbol = self._file.symbols[index]
        node = Node(self._file.ids[index], symbol.kind, symbol.name, self._file.path, symbol.line, symbol.end_line)
        return Passage(node, any(map(is_test_attribute, self._lines[symbol.start_line - 1 : symbol.line])))

    def _window(self, line: int) -> Node:
        """Cited from the first line that matches to the end of the lines around it that lie in no symbol."""
        end = line
        while end < len(self._owners) and self._owners[end] == self._owners[line - 1]:
            end += 1
        return Node(self._file.id, "file", self._file.path.rpartition("/")[2], self._file.path, line, end)
