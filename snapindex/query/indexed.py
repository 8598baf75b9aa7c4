"""Indexing on request."""

from dataclasses import dataclass
from typing import NamedTuple

from snapindex.query.answers import Answer
from snapindex.query.wording import count
from snapindex.workspace.workspace import Workspace


class IndexedRepo(NamedTuple):
    repo: str
    commit: str | None
    dirty: int
    files: int
    parsed: int  # The blobs whose facts this run had to extract.


@dataclass(kw_only=True)
class Indexed(Answer):
    repos: list[IndexedRepo]


def index(workspace: Workspace, full: bool = False, jobs: int | None = None) -> Indexed:
    workspace.opener.full, workspace.opener.jobs = full, jobs
    repos = [
        IndexedRepo(each.name, each.state.commit, each.state.dirty, each.snapshot.totals["files"], each.state.parsed)
        for each in workspace.members
    ]
    files, parsed = sum(repo.files for repo in repos), sum(repo.parsed for repo in repos)
    work = f"{parsed:,} had to be parsed" if parsed else "none had to be parsed"
    return Indexed(message=f"{count(files, 'file')} in {count(len(repos), 'repo')} indexed; {work}.", repos=repos)
