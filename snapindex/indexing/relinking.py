"""Linking the changed files, and those whose recorded lookups a change has made stale."""

from collections.abc import Iterator, Sequence
from contextlib import AbstractContextManager, nullcontext
from dataclasses import dataclass
from functools import cache, cached_property
from typing import NamedTuple

from snapindex.indexing.draft import Draft
from snapindex.indexing.pool import Effort, Pool, batched
from snapindex.languages.rules import provided_keys
from snapindex.linking.changes import stale
from snapindex.linking.linker import Linker
from snapindex.model.errors import SnapindexError
from snapindex.model.facts import Symbol
from snapindex.model.links import LOOKED, PROVIDES, Links, index_keys
from snapindex.store import frames
from snapindex.store.records import BODY, SYMBOLS, encode_links

_BATCH_LINES = 8000
_LINES_PER_FILE = 40  # What even an empty file costs.
_CAUSE_LIMIT = 200
_BATCHES_WORTH_A_WORKER = 6
_MOST_WORKERS = 4  # Each decodes and remembers much of the repo.
_ANY_CHANGE = "\0"  # The lookup of a file whose linking failed, as its real ones are unknown.


class Linked(NamedTuple):
    frame: bytes
    fingerprint: str
    keys: list[str]
    counts: dict[str, int]
    problem: str


@dataclass
class Linking:
    draft: Draft

    @cached_property
    def _linker(self) -> Linker:
        return Linker(self.draft)

    def run(self, batch: Sequence[str]) -> Iterator[Linked]:
        for path in batch:
            symbols = self.draft.part(path, SYMBOLS)
            try:
                linked = self._packed(path, symbols, *self._linker.link(path, symbols, self.draft.part(path, BODY)))
            except SnapindexError:
                raise
            except Exception as error:  # One odd file must not end a whole index.
                del self._linker  # It was stopped halfway, so what it remembers is in doubt.
                linked = self._failed(path, repr(error)[:_CAUSE_LIMIT])
            yield linked

    def give_up(self, item: str) -> Linked:
        return self._failed(item, "it crashed or hung")

    def _failed(self, path: str, cause: str) -> Linked:
        linked = self._packed(path, self.draft.part(path, SYMBOLS), Links(), {_ANY_CHANGE})
        return linked._replace(problem=f"linking failed: {cause}")

    def _packed(self, path: str, symbols: list[Symbol], links: Links, lookups: set[str]) -> Linked:
        provided = self.draft.provided.get(path)
        if provided is None:
            provided = provided_keys(path, self.draft.language(path) or "", self.draft.code(path))
        keys = [*index_keys(path, symbols, links), *map(LOOKED.__add__, lookups), *map(PROVIDES.__add__, provided)]
        keys.sort()
        frame = encode_links(links)
        return Linked(frame, frames.digest(frame + "\0".join(keys).encode())[:16], keys, links.counts, "")


def link_all(draft: Draft, paths: list[str], effort: Effort) -> AbstractContextManager[Iterator[Linked]]:
    """The links of each path, in order. Neighbours share a batch, as they ask the linker the same questions."""

    def weight(path: str) -> int:
        entry = draft.file(path)
        return _LINES_PER_FILE + (entry.lines if entry else 0)

    batches = batched(paths, weight, _BATCH_LINES)
    if len(batches) < _BATCHES_WORTH_A_WORKER:
        return nullcontext(Linking(draft).run(paths))
    return Pool(Linking(draft), batches, effort._replace(most=_MOST_WORKERS), "Linking")


def stale_files(draft: Draft) -> set[str]:
    """The unchanged files whose links may no longer hold."""
    base = draft.base
    if not base.layers:
        return set()
    made = cache(lambda lookup: frozenset(base.find(LOOKED + lookup)))
    found = set(made(_ANY_CHANGE))
    for path in draft.changed:
        old, new = base.language(path), draft.language(path)
        if old is None and new is None:
            continue
        before = (old, base.code(path)) if old else None
        after = (new, draft.code(path)) if new else None
        for lookup, narrower in stale(path, before, after):
            if candidates := made(lookup) - found:
                found |= candidates if narrower is None else candidates & frozenset().union(*map(made, narrower))
    return found.difference(draft.changed)
