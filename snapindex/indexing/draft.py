"""A snapshot with some files changed, as the linker sees it before those files have links."""

from collections.abc import Callable, Sequence
from functools import cached_property
from typing import Any

from snapindex.model.code import Code
from snapindex.store.facts import FactsPool
from snapindex.store.records import CODE, FileEntry
from snapindex.store.snapshot import Snapshot


class Draft:
    """`changed` holds None for a deleted file, and `provided` the scope keys of each other changed file."""

    def __init__(self, base: Snapshot, changed: dict[str, FileEntry | None], provided: dict[str, set[str]]) -> None:
        self.base = base
        self.changed = changed
        self.provided = provided

    @property
    def facts(self) -> FactsPool:
        return self.base.facts

    def file(self, path: str) -> FileEntry | None:
        """The entry of a file that has facts."""
        entry = self.changed[path] if path in self.changed else self.base.file(path)
        return entry if entry and not entry.skipped else None

    def language(self, path: str) -> str | None:
        entry = self.file(path)
        return entry.language if entry else None

    def code(self, path: str) -> Code:
        return self.part(path, CODE) or Code()

    def part(self, path: str, part: int) -> Any:
        entry = self.file(path)
        return self.facts.part(entry.key, part) if entry else None

    def providers(self, key: str) -> Sequence[str]:
        kept = (path for path in self.base.providers(key) if path not in self.changed)
        return sorted([*kept, *self._new_providers.get(key, ())])

    def prelude(self, name: str, extract: Callable[[], Code]) -> Code:
        return self.base.prelude(name, extract)

    @cached_property
    def _new_providers(self) -> dict[str, list[str]]:
        providers: dict[str, list[str]] = {}
        for path, keys in self.provided.items():
            for key in keys:
                providers.setdefault(key, []).append(path)
        return providers
