"""How near each text of the workspace is to a question, by its vectors."""

from collections import defaultdict
from collections.abc import Callable, Iterator, Sequence
from functools import partial

import numpy as np
from numpy.typing import NDArray

from snapindex.query.search import weights
from snapindex.vectors.bert import Floats
from snapindex.vectors.embedding import Vectors
from snapindex.vectors.encoder import encoder_for
from snapindex.workspace.member import Member


class Meaning:
    """Files are under their paths from the root."""

    def __init__(self, query: str, vectors: Sequence[tuple[Member, Vectors]]) -> None:
        questions = {model: encoder_for(model).encode([query])[0] for model in {each.model for _, each in vectors}}
        self._cosines: dict[str, list[tuple[NDArray[np.uint32], Floats]]] = defaultdict(list)
        self._file_cosines: dict[str, Callable[[], float]] = {}
        self.best: dict[str, float] = {}
        self.near_files: dict[str, tuple[Member, str]] = {}
        for member, each in vectors:
            for local, lines, cosines in each.cosines(questions[each.model]):
                path = member.rooted(local)
                if path in self._cosines:  # The second model reads only the summaries of code.
                    cosines *= weights.SUMMARY
                self._cosines[path].append((lines, cosines))
                self._file_cosines.setdefault(path, partial(each.mean_cosine, local, questions[each.model]))
                self.best[path] = max(self.best.get(path, 0), float(cosines.max()))
                if self.best[path] >= weights.LEAST_COSINE:
                    self.near_files[path] = (member, local)

    def file_cosine(self, path: str) -> float:
        """By the first model that reads the file."""
        return max(self._file_cosines[path](), 0) if path in self._file_cosines else 0

    def cosines(self, path: str) -> Iterator[tuple[int, float]]:
        """Each of a file's texts: its line, and its cosine with the question."""
        for lines, cosines in self._cosines.get(path, ()):
            yield from zip(lines.tolist(), cosines.tolist(), strict=True)
