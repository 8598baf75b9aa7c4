"""Brings repos up to date, several at once."""

import threading
from collections import defaultdict
from collections.abc import Callable, Mapping
from dataclasses import dataclass, field

from snapindex.git.repo import Repo
from snapindex.indexing.current import current, heal, open_store
from snapindex.indexing.state import State
from snapindex.model.errors import SnapindexError
from snapindex.workspace.checkouts import CHECKS_AT_ONCE, Checkouts
from snapindex.workspace.layout import prefix_for
from snapindex.workspace.member import Member

_MOST_FILES_KEPT = 1000


@dataclass
class Kept:
    """What outlives a question. Threads share it."""

    members: dict[object, Member] = field(default_factory=dict)  # The latest of each repo, with what it has read.
    locks: dict[object, threading.Lock] = field(default_factory=lambda: defaultdict(threading.Lock))


@dataclass
class Opener:
    kept: Kept
    progress: bool = False
    full: bool = False
    jobs: int | None = None
    heals: Callable[[Repo], bool] = lambda repo: False  # Which repos to rebuild, after damage was met.

    def open(self, checkouts: Checkouts, revisions: Mapping[str, str | None]) -> dict[str, Member]:
        """Each repo at its commit, or for None its working tree. The broken ones are marked, and left out."""
        repos = {name: repo for name in revisions if (repo := checkouts.repo(name))}
        parsed = self._build_together(repos, revisions)
        unchecked = [name for name in repos if revisions[name] is None]
        members = {}
        for name, repo in repos.items():
            checkouts.start_dirty_checks(unchecked[:CHECKS_AT_ONCE])
            if revisions[name] is None:
                unchecked.remove(name)
            try:
                state = self._state(repo, revisions[name], self.full and name not in parsed)
            except SnapindexError as error:
                checkouts.mark_broken(name, error)
                continue
            state.parsed += parsed.get(name, 0)
            if state.conflicts:
                state.warnings.append(_about_conflicts(state.conflicts))
            for warning in state.warnings:
                checkouts.warn(prefix_for(name) + warning)
            members[name] = self._member(name, state, (name, repo.top, revisions[name] is None))
        return members

    def _build_together(self, repos: Mapping[str, Repo], revisions: Mapping[str, str | None]) -> dict[str, int]:
        new = {name: repo for name, repo in repos.items() if self.full or not open_store(repo).folder.exists()}
        if len(new) < 2:
            return {}
        from snapindex.indexing.pool import Effort
        from snapindex.workspace.parallel import build_together

        return build_together(new, revisions, self.full, Effort(self.jobs, self.progress))

    def _state(self, repo: Repo, at: str | None, full: bool) -> State:
        # Two threads that find one repo behind would both do the same work.
        with self.kept.locks[repo.top]:
            if self.heals(repo):
                return heal(repo, at, jobs=self.jobs, progress=self.progress)
            return current(repo, at, full=full, jobs=self.jobs, progress=self.progress)

    def _member(self, name: str, state: State, key: object) -> Member:
        """That of the last question, with the files that it has decoded, if nothing has changed since."""
        earlier = self.kept.members.get(key)
        if earlier and not self.full and len(earlier.files) < _MOST_FILES_KEPT and _mark(earlier.state) == _mark(state):
            return earlier
        member = self.kept.members[key] = Member(name, state.repo, state)
        return member


def fails_checksums(repo: Repo) -> bool:
    from snapindex.store.repair import damaged_files

    return bool(damaged_files(open_store(repo)))


def _about_conflicts(paths: list[str]) -> str:
    which = paths[0] if len(paths) == 1 else f"{paths[0]} and {len(paths) - 1:,} more"
    return f"There are merge conflicts in {which}; code around their markers may be misread."


def _mark(state: State) -> object:
    layers = list(state.snapshot.manifest.layers)
    return layers, state.store.folder, state.settings.digest, state.commit, state.branch, state.dirty, state.parsed
