"""The repos of a workspace, as git sees them. Nothing is indexed, and nothing fetched."""

from dataclasses import dataclass
from typing import NamedTuple

from snapindex.git.repo import Repo
from snapindex.model.errors import SnapindexError
from snapindex.query.answers import Answer
from snapindex.query.wording import count
from snapindex.workspace.checkouts import Checkouts


class Upstream(NamedTuple):
    """How a branch stands to its upstream, as of the last fetch."""

    name: str
    ahead: int
    behind: int


class Checkout(NamedTuple):
    repo: str
    commit: str | None
    branch: str | None
    dirty: int
    upstream: Upstream | None = None


@dataclass(kw_only=True)
class Scan(Answer):
    root: str
    repos: list[Checkout]


def scan(checkouts: Checkouts) -> Scan:
    found = []
    for position, name in enumerate(checkouts.selected):
        checkouts.start_dirty_checks(checkouts.selected[position:])
        if repo := checkouts.repo(name):
            try:
                commit, branch, changes = repo.status()
                found.append(Checkout(name, commit, branch, len(changes), upstream_of(repo, branch)))
            except SnapindexError as error:
                checkouts.mark_broken(name, error)
    behind = sum(bool(each.upstream and each.upstream.behind) for each in found)
    message = f"{count(len(found), 'repo')} in {checkouts.root}" + (f"; {behind} behind upstream." if behind else ".")
    return Scan(message=message, warnings=checkouts.warnings, root=str(checkouts.root), repos=found)


def upstream_of(repo: Repo, branch: str | None) -> Upstream | None:
    if branch is None or not repo.config_mentions(b"[branch"):
        return None
    listed = repo.run("for-each-ref", "--format=%(upstream:short)", f"refs/heads/{branch}", check=False)
    counts = repo.run("rev-list", "--left-right", "--count", "HEAD...HEAD@{upstream}", check=False).split()
    return Upstream(listed.decode(errors="replace").strip(), int(counts[0]), int(counts[1])) if counts else None
