"""Repos, with their branches and commits."""

from collections.abc import Iterable, Iterator
from typing import TYPE_CHECKING

from snapindex.query.scan import Checkout, Scan
from snapindex.views.text.rows import Caution, Dim, Place, Row

if TYPE_CHECKING:
    from snapindex.query.status import RepoStatus


def rows(answer: Scan) -> Iterator[Row]:
    return repo_rows(answer.repos)


def repo_rows(repos: Iterable["Checkout | RepoStatus"]) -> Iterator[Row]:
    for repo in repos:
        upstream = repo.upstream
        dirty = f"{repo.dirty:,} uncommitted" if repo.dirty else ""
        behind = f"{upstream.behind:,} behind {upstream.name}" if upstream and upstream.behind else ""
        commit = repo.commit[:10] if repo.commit else "no commit"
        yield "", Place(repo.repo), repo.branch or "(detached)", Dim(commit), dirty, Caution(behind)
