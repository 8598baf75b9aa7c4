"""Indexes many small repos side by side. A large one keeps every core busy by itself."""

import os
from collections.abc import Mapping
from concurrent.futures import BrokenExecutor, ProcessPoolExecutor
from contextlib import suppress
from pathlib import Path

from snapindex.git.repo import Repo
from snapindex.indexing.current import current
from snapindex.model.errors import SnapindexError

# By the size of git's index, which takes about 100 bytes for a file.
_LARGE_REPO = 50_000
_WORTH_A_POOL = 20_000


def build_together(
    repos: Mapping[str, Repo], revisions: Mapping[str, str | None], full: bool, jobs: int | None, progress: bool
) -> dict[str, int]:
    """How many blobs were parsed for each repo that was built. Opening the others builds them, or says why not."""
    small = {name: size for name, repo in repos.items() if (size := _size(repo)) < _LARGE_REPO}
    workers = min(jobs or os.cpu_count() or 1, len(small))
    parsed: dict[str, int] = {}
    if workers < 2 or sum(small.values()) < _WORTH_A_POOL:
        return parsed
    with suppress(BrokenExecutor, OSError), ProcessPoolExecutor(workers) as pool:
        names = sorted(small, key=lambda name: -small[name])
        builds = {name: pool.submit(_build, repos[name].top, revisions[name], full) for name in names}
        for name, build in builds.items():
            with suppress(SnapindexError):
                parsed[name] = build.result()
    return parsed


def _size(repo: Repo) -> int:
    try:
        return (repo.git_dir / "index").stat().st_size
    except OSError:
        return 0


def _build(top: Path, at: str | None, full: bool) -> int:
    return current(Repo(top), at, full=full, jobs=1).parsed
