"""Indexes many small repos side by side. A large one keeps every core busy by itself."""

import faulthandler
from collections.abc import Iterator, Mapping, Sequence
from pathlib import Path
from typing import NamedTuple

from snapindex.git.repo import Repo
from snapindex.indexing.current import current
from snapindex.indexing.pool import Effort, Pool
from snapindex.model.errors import SnapindexError

_LARGE_REPO = 100_000  # Bytes of git's index, which takes about 100 for a file.


class _Order(NamedTuple):
    top: Path
    at: str | None
    full: bool


class _Build:
    """The result for a repo is how many blobs were parsed; None where it could not be built."""

    def run(self, batch: Sequence[_Order]) -> Iterator[int | None]:
        for order in batch:
            faulthandler.cancel_dump_traceback_later()  # The time limit is for one file, and its own worker keeps it.
            try:
                yield current(Repo(order.top), order.at, full=order.full, jobs=1).parsed
            except SnapindexError:
                yield None

    def give_up(self, item: _Order) -> None:
        return None


def build_together(
    repos: Mapping[str, Repo], revisions: Mapping[str, str | None], full: bool, effort: Effort
) -> dict[str, int]:
    """How many blobs were parsed for each repo that was built. Opening the others builds them, or says why not."""
    sizes = {name: size for name, repo in repos.items() if (size := _size(repo)) < _LARGE_REPO}
    if effort.workers_for(len(sizes)) < 2:
        return {}
    names = sorted(sizes, key=lambda name: -sizes[name])
    batches = [[_Order(repos[name].top, revisions[name], full)] for name in names]
    with Pool(_Build(), batches, effort, "Indexing repos") as results:
        return {name: parsed for name, parsed in zip(names, results, strict=True) if parsed is not None}


def _size(repo: Repo) -> int:
    try:
        return (repo.git_dir / "index").stat().st_size
    except OSError:
        return 0
