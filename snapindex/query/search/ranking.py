"""Reads the most promising files, and adds up what speaks for each of their passages."""

from collections.abc import Iterator, Sequence
from itertools import chain, islice
from typing import TYPE_CHECKING

from snapindex.query.search import weights
from snapindex.query.search.files import FileMatches
from snapindex.query.search.passages import FilePassages, Passage
from snapindex.query.search.scope import CODE_KINDS, Scope
from snapindex.query.search.words import Words
from snapindex.workspace.file_graph import FileGraph
from snapindex.workspace.workspace import Workspace

if TYPE_CHECKING:
    from snapindex.query.search.meaning import Meaning

_SPARE_FILES = 7  # Read beyond the limit, as a file's rank only foretells that of its best passage.


class Ranking:
    def __init__(self, workspace: Workspace, scope: Scope, words: Words, meaning: "Meaning | None") -> None:
        self._workspace = workspace
        self._scope = scope
        self._words = words
        self._meaning = meaning
        self.matches = FileMatches(workspace, words)
        self._files = self._candidates()
        self.unread = len(self._files)  # Files that match, but whose passages were not looked at.
        self.demoted_tests = any(scope.weight(file.local) < 1 for file in self._files.values())

    def passages(self, limit: int) -> list[Passage]:
        """The best first: those of enough files to fill the limit, or of all for 0."""
        wanted = limit + max(_SPARE_FILES, limit // 3) if limit else len(self._files)
        queue = self._queue()
        by_file: dict[str, list[Passage]] = {}
        while len(by_file) < wanted and (batch := list(islice(queue, max(wanted - len(by_file), _SPARE_FILES)))):
            self._workspace.read_lines([file.path for file in batch])
            by_file.update((file.path, passages) for file in batch if (passages := self._passages_of(file)))
        best = max((passage.bm25 for passage in chain(*by_file.values())), default=0) or 1
        ranked = [passage for path, passages in by_file.items() for passage in self._hits(path, passages, best)]
        return sorted(ranked, key=_order)

    def _candidates(self) -> dict[str, FileGraph]:
        found = {path: (match.member, match.local) for path, match in self.matches.by_path.items()}
        if self._meaning:
            found |= self._meaning.near_files
        graph = self._workspace.graph
        return {path: graph.file_in(*found[path]) for path in sorted(found) if self._scope.holds(path)}

    def _queue(self) -> Iterator[FileGraph]:
        """In turn the best as a whole, and the most promising for one passage: a long file is a poor whole."""
        matches, cosines = self.matches.by_path, self._meaning.best if self._meaning else {}
        weight = {path: self._scope.weight(file.local) for path, file in self._files.items()}
        whole = sorted(weight, key=lambda path: -weight[path] * (self._file_score(path) + cosines.get(path, 0)))
        orders = [whole]
        if matches:
            orders.append(
                sorted(whole, key=lambda path: -weight[path] * matches[path].promise if path in matches else 0)
            )
        if cosines:
            orders.append(sorted(whole, key=lambda path: -weight[path] * cosines.get(path, 0)))
        for path in dict.fromkeys(chain.from_iterable(zip(*orders, strict=True))):
            self.unread -= 1
            file = self._files[path]
            if "file" in self._scope.kinds or any(symbol.kind in self._scope.kinds for symbol in file.symbols):
                yield file

    def _passages_of(self, file: FileGraph) -> list[Passage]:
        passages = FilePassages(file, self._workspace.lines(file.path))
        if match := self.matches.by_path.get(file.path):
            passages.match_words(self._words, match, self.matches)
        if self._meaning:
            passages.match_meaning(self._meaning.cosines(file.path))
        return [passage for passage in passages.by_owner.values() if passage.node.kind in self._scope.kinds]

    def _file_score(self, path: str) -> float:
        match = self.matches.by_path.get(path)
        return match.score if match else 0

    def _add_up(self, path: str, passages: Sequence[Passage], best_bm25: float) -> None:
        shared = self._file_score(path)
        if self._meaning:
            shared += weights.FILE_MEANING * self._meaning.file_cosine(path)
        for passage in passages:
            passage.score = shared + (
                weights.PASSAGE * passage.bm25 / best_bm25
                + weights.LINE * passage.best_line
                + weights.NAME * passage.name
                + weights.SAME_NAME * (passage.name == 1)
                + weights.DEFINITION * (passage.node.kind in CODE_KINDS)
                + weights.MEANING * passage.cosine
            )

    def _demote_tests(self, local: str, passages: Sequence[Passage]) -> None:
        """Tests that stand among the code give their place to the best of that code."""
        if code := [passage for passage in passages if self._scope.weight(local, passage.is_test) == 1]:
            min(code, key=_order).score = max(passage.score for passage in passages)
        self.demoted_tests |= len(code) < len(passages)
        for passage in passages:
            passage.score *= self._scope.weight(local, passage.is_test)

    def _hits(self, path: str, passages: Sequence[Passage], best_bm25: float) -> list[Passage]:
        """One for each symbol, and one for all that lies between them. Plain text has one for each window."""
        file = self._files[path]
        self._add_up(path, passages, best_bm25)
        self._demote_tests(file.local, passages)
        distinct: dict[object, Passage] = {}
        for passage in sorted(passages, key=_order):
            distinct.setdefault(passage.node.id if file.symbols else passage.node.line, passage)
        for better, passage in enumerate(distinct.values()):
            passage.score *= weights.SAME_FILE ** min(better, weights.MOST_SAME_FILE)
        return list(distinct.values())


def _order(passage: Passage) -> tuple[float, str, int]:
    return -passage.score, passage.node.id, passage.node.line or 0
