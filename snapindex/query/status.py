"""What is indexed, how much of it was resolved, and what was skipped."""

from collections import Counter
from collections.abc import Callable
from dataclasses import dataclass
from typing import NamedTuple

from snapindex.query.answers import DEFAULT_LIMIT, Answer, first
from snapindex.query.doubt import Resolution, low_resolution, resolution
from snapindex.query.scan import Upstream, upstream_of
from snapindex.query.wiki.stamps import stale_pages
from snapindex.query.wording import count, some
from snapindex.store.records import FileEntry
from snapindex.workspace.member import Member
from snapindex.workspace.workspace import Workspace


class RepoStatus(NamedTuple):
    repo: str
    commit: str | None
    branch: str | None
    dirty: int
    files: int
    parsed: int  # Just now, to bring it up to date.
    upstream: Upstream | None = None


class Trouble(NamedTuple):
    path: str
    reason: str


@dataclass(kw_only=True)
class Status(Answer):
    root: str
    repos: list[RepoStatus]
    files: int
    lines: int
    languages: dict[str, int]  # Files.
    kinds: dict[str, int]  # Symbols.
    imports: Resolution
    calls: Resolution
    skipped: list[Trouble]
    skipped_total: int
    problems: list[Trouble]  # Files that were read only in part.
    problems_total: int
    store_bytes: int
    stale_pages: list[str]  # Of the wiki.


def status(workspace: Workspace, limit: int = DEFAULT_LIMIT) -> Status:
    members = workspace.members
    totals = sum((member.snapshot.totals for member in members), Counter[str]())
    skipped, problems = _troubles(members, lambda entry: entry.skipped), _troubles(members, lambda entry: entry.problem)
    for reason, files in Counter(each.reason for each in skipped + problems if "grammar" in each.reason).items():
        workspace.warn(f"{count(files, 'file')} not parsed: {reason}. See `snapindex doctor`.")
    if low := low_resolution(workspace):
        workspace.warn(f"An empty answer proves little here: {low}.")
    if stale := stale_pages(workspace):
        workspace.warn(f"The wiki is stale in {some(stale)}. Run `snapindex wiki` again.")
    dirty = sum(member.state.dirty for member in members)
    uncommitted = f", with {count(dirty, 'uncommitted change')}" if dirty else ""
    return Status(
        message=f"Up to date: {count(totals['files'], 'file')} in {count(len(members), 'repo')}{uncommitted}.",
        root=str(workspace.root),
        repos=[_repo_status(member) for member in members],
        files=totals["files"],
        lines=totals["lines"],
        languages=_counts(totals, "language:"),
        kinds=_counts(totals, "kind:"),
        imports=resolution(members, "imports"),
        calls=resolution(members, "calls"),
        skipped=first(skipped, limit),
        skipped_total=len(skipped),
        problems=first(problems, limit),
        problems_total=len(problems),
        store_bytes=sum(store.size() for store in {m.state.store.root: m.state.store for m in members}.values()),
        stale_pages=stale,
    )


def _repo_status(member: Member) -> RepoStatus:
    state = member.state
    upstream = upstream_of(member.repo, state.branch)
    files = member.snapshot.totals["files"]
    return RepoStatus(member.name, state.commit, state.branch, state.dirty, files, state.parsed, upstream)


def _troubles(members: list[Member], reason_of: Callable[[FileEntry], str]) -> list[Trouble]:
    return [
        Trouble(member.rooted(path), reason)
        for member in members
        for path, entry in member.snapshot.files().items()
        if (reason := reason_of(entry))
    ]


def _counts(totals: Counter[str], prefix: str) -> dict[str, int]:
    ordered = sorted(totals.items(), key=lambda item: (-item[1], item[0]))
    return {name.removeprefix(prefix): number for name, number in ordered if name.startswith(prefix)}
