"""The state of a repo right now: HEAD's snapshot, built if need be, under an overlay of what is uncommitted."""

import os
import time
from contextlib import suppress
from dataclasses import dataclass
from typing import TYPE_CHECKING
from zlib import crc32

from snapindex.git.repo import Repo
from snapindex.git.status import Status
from snapindex.indexing.settings import load_settings
from snapindex.indexing.state import Rebuilt, State
from snapindex.indexing.stored import open_stored
from snapindex.indexing.version import version
from snapindex.model.errors import SnapindexError
from snapindex.store.errors import Damaged
from snapindex.store.manifest import snapshot_name, write_manifest
from snapindex.store.snapshot import Snapshot
from snapindex.store.store import MARKS, OVERLAYS, SNAPSHOTS, USERS, Store

if TYPE_CHECKING:
    from snapindex.indexing.builder import Builder

_NO_COMMIT = "0"
_ATTEMPTS = 3
_COLLECTED = "collected"
_HOUR = 3600
_MANY_OVERLAYS = 200


def current(
    repo: Repo, at: str | None = None, *, full: bool = False, jobs: int | None = None, progress: bool = False
) -> State:
    """The working tree as it stands, or the commit `at`. With `full`, nothing stored is trusted."""
    return _Refresh(repo, at, jobs, progress).run(Rebuilt.ASKED if full else None)


def heal(repo: Repo, at: str | None = None, *, jobs: int | None = None, progress: bool = False) -> State:
    """Like `current`, for a caller that has met `Damaged`."""
    return _Refresh(repo, at, jobs, progress).run(Rebuilt.DAMAGED)


def open_store(repo: Repo) -> Store:
    return Store(repo.store_folder, version())


@dataclass
class _Refresh:
    repo: Repo
    at: str | None
    jobs: int | None
    progress: bool
    built: bool = False

    def run(self, distrust: Rebuilt | None) -> State:
        store = open_store(self.repo)
        if self.at is None:
            status = self.repo.status()
        else:
            self.repo.forget_status()
            status = Status(self.repo.resolve(self.at), None, {})
        state = State(self.repo, load_settings(self.repo), Snapshot(store), status.commit, status.branch)
        state.dirty = len(status.changes)
        state.conflicts = [path for path, change in status.changes.items() if change.is_unmerged]
        try:
            self._level_despite_damage(state, store, status, distrust)
        except OSError as error:
            from snapindex.store.stand_ins import MemoryStore, temporary_store

            cause = f"The store {store.root} cannot be written ({error.strerror or error})"
            advice = "Make room or mend its permissions, or point SNAPINDEX_STORE at another folder."
            try:
                self._level_despite_damage(state, temporary_store(store), status, distrust)
                state.warnings.append(f"{cause}, so a temporary one is in use. {advice}")
            except OSError:
                self._level_despite_damage(state, MemoryStore(store), status, distrust)
                state.warnings.append(f"{cause}, nor a temporary one, so each query does this work again. {advice}")
                return state  # Upkeep would act on the disk.
        with suppress(OSError, SnapindexError):  # The answer is ready, and upkeep must not cost it.
            _note_use(state)
            if self.built:
                _collect_if_due(state)
        return state

    def _level_despite_damage(self, state: State, store: Store, status: Status, distrust: Rebuilt | None) -> None:
        """First only the links are made anew; if that meets damage too, the facts are."""
        full = distrust is Rebuilt.ASKED
        for attempts_left in reversed(range(_ATTEMPTS)):
            try:
                if distrust:
                    from snapindex.store.repair import remove_damaged, remove_dependents

                    remove_damaged(store)
                    remove_dependents(store, status.commit)
                    state.rebuilt_because = distrust
                self._level(state, store, status, reuse=not distrust, full=full)
                return
            except Damaged:
                if not attempts_left:
                    raise
                full, distrust = distrust is not None, distrust or Rebuilt.DAMAGED

    def _level(self, state: State, store: Store, status: Status, reuse: bool, full: bool) -> None:
        name = snapshot_name(status.commit or _NO_COMMIT, state.settings.digest)
        snapshot = _stored(store, SNAPSHOTS, name) if reuse else None
        if snapshot is None and status.commit:
            builder = self._builder(state, store, full)
            from snapindex.indexing.commits import build_commit

            snapshot, reason = build_commit(builder, store, status.commit, reuse)
            state.rebuilt_because = state.rebuilt_because or reason
            state.parsed += builder.parsed
            write_manifest(store, SNAPSHOTS, name, snapshot.manifest)
        state.snapshot = snapshot or Snapshot(store)
        if status.changes:
            self._lay_overlay(state, name, status, reuse, full)

    def _lay_overlay(self, state: State, below: str, status: Status, reuse: bool, full: bool) -> None:
        from snapindex.indexing.overlay import build_overlay, overlay_name, read_uncommitted

        sources = read_uncommitted(self.repo, state.settings, status)
        if not sources:
            return
        state.uncommitted = {each.blob: each.content for each in sources.values() if each and each.content is not None}
        name = overlay_name(below, sources)
        overlay = _stored(state.store, OVERLAYS, name) if reuse else None
        if overlay is None:
            builder = self._builder(state, state.store, full)
            overlay = build_overlay(builder, state.snapshot, below if reuse else None, sources)
            state.parsed += builder.parsed
            write_manifest(state.store, OVERLAYS, name, overlay.manifest._replace(dirty=sorted(sources)))
        state.snapshot = overlay

    def _builder(self, state: State, store: Store, full: bool) -> "Builder":
        store.check_writable()
        self.built = True
        from snapindex.indexing.builder import Builder
        from snapindex.indexing.pool import Effort

        return Builder(self.repo, state.settings, Effort(self.jobs, self.progress), full)


def _stored(store: Store, kind: str, name: str) -> Snapshot | None:
    store.mark_used(kind, name)
    return open_stored(store, kind, name)


def _note_use(state: State) -> None:
    """Make a repo known in a shared store, so that another's `gc` spares what it needs."""
    if state.repo.store_folder.parent != state.repo.common_dir:
        top = os.fsencode(state.repo.top)
        name, note = f"{crc32(top):08x}", f"{state.commit} ".encode() + top
        if state.store.read(USERS, name) != note:
            state.store.write(USERS, name, note)


def _collect_if_due(state: State) -> None:
    store = state.store
    mark = store.details(MARKS).get(_COLLECTED)
    if mark and time.time() - mark.st_mtime < _HOUR * (1 if len(store.names(OVERLAYS)) > _MANY_OVERLAYS else 24):
        return
    store.write(MARKS, _COLLECTED, b"")
    if mark:
        from snapindex.indexing.upkeep import collect, policy_of

        policy = policy_of(state.repo)
        collect(state.repo, store, policy._replace(days=max(policy.days, 1)))
