"""Resumes the uses that leave a repo against the repos that publish what they import."""

from collections.abc import Callable, Sequence

from snapindex.languages.rules import Context
from snapindex.languages.values import Unit
from snapindex.linking.linker import Linker
from snapindex.model.tree import Tree

# Given a file's path in its repo, its language and an import's specifier: the repos to try, in order.
Candidates = Callable[[str, str, str], Sequence["AcrossLinker"]]


class AcrossLinker(Linker):
    """A linker whose imports may end in other repos. The ids in its links are relative to the workspace.

    `prefix` is the repo's folder with a final slash. Linkers that reach each other share `preludes`.
    """

    def __init__(self, tree: Tree, prefix: str, candidates: Candidates, preludes: dict[tuple[str, str], Unit]) -> None:
        super().__init__(tree, prefix)
        self.preludes = preludes
        self._candidates = candidates

    def neighbours(self, unit: Unit, specifier: str) -> Sequence[Context]:
        return self._candidates(unit.path, unit.language, specifier)

    def trim(self) -> None:
        """Keep everything: the neighbours' results point at this repo's units."""
