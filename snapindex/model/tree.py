"""What linking may ask of the files of one commit."""

from collections.abc import Callable, Sequence
from typing import Protocol

from snapindex.model.code import Code


class Tree(Protocol):
    def language(self, path: str) -> str | None:
        """The language of an indexed file; None where there is no such file."""

    def code(self, path: str) -> Code:
        """The code of an indexed file. The caller keeps it, so the tree need not."""

    def providers(self, key: str) -> Sequence[str]:
        """The sorted paths of the files that provide a scope key."""

    def prelude(self, name: str, extract: Callable[[], Code]) -> Code:
        """The code of a language's built-in stub. A tree that keeps it spares linking the import of a parser."""
