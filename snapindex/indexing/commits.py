"""Building a commit's snapshot on the closest one that the store has."""

from collections.abc import Iterator, Mapping
from typing import NamedTuple

from snapindex.git.objects import Objects
from snapindex.indexing.builder import Builder
from snapindex.indexing.selection import Selection, Source
from snapindex.indexing.state import Rebuilt
from snapindex.indexing.stored import open_base
from snapindex.store.manifest import commit_of, is_hex, snapshot_name
from snapindex.store.snapshot import Snapshot
from snapindex.store.store import SNAPSHOTS, Store

_RECENT = 200  # A shared store holds other repos' snapshots too.
_NEAR = 4  # Most commits follow one that is indexed, and a long walk through history costs each of them.
_CANDIDATES = 3
_FEW_CHANGES = 20  # Nothing closer is worth looking for.


class Candidate(NamedTuple):
    base: Snapshot
    changes: Mapping[str, str | None]  # The blob at each path that may differ from the base.
    distance: int


def build_commit(builder: Builder, store: Store, commit: str, reuse: bool) -> tuple[Snapshot, Rebuilt | None]:
    """The snapshot, and the reason if it had to be built from nothing."""
    objects, selection = Objects(builder.repo), Selection(builder.settings)
    closest = _closest(builder, store, commit) if reuse else None
    base, changes, _ = closest or Candidate(Snapshot(store), objects.files(commit), 0)
    sources = {path: Source(blob) if blob and not selection.ignores(path) else None for path, blob in changes.items()}
    needed = {source.blob for path, source in sources.items() if source and not selection.reason_to_skip(path)}
    objects.fetch_missing(commit, needed)
    return builder.advance(base, sources), None if closest else _reason(store)


def _reason(store: Store) -> Rebuilt:
    if store.names(SNAPSHOTS):
        return Rebuilt.DISTANT
    return Rebuilt.VERSION if store.other_versions() else Rebuilt.FIRST


def _closest(builder: Builder, store: Store, commit: str) -> Candidate | None:
    best = None
    for candidate in _candidates(builder, store, commit):
        if best is None or candidate.distance < best.distance:
            best = candidate
        if best.distance <= _FEW_CHANGES:
            return best
    # Past half of the files, finding what the changes made stale costs more than linking everything.
    return best if best and best.distance <= best.base.totals["files"] // 2 else None


def _candidates(builder: Builder, store: Store, commit: str) -> Iterator[Candidate]:
    """The nearest ancestor's snapshot, then the latest used of this repo, then the latest of any."""
    stored = set(store.names(SNAPSHOTS))
    if not stored:
        return
    objects, settings = Objects(builder.repo), builder.settings.digest

    def by_diff(others: list[str]) -> Iterator[Candidate]:
        for other in others:
            if base := open_base(store, SNAPSHOTS, snapshot_name(other, settings)):
                changes = objects.changes(other, commit)
                yield Candidate(base, changes, len(changes))

    def first_stored(history: list[str]) -> list[str]:
        return [other for other in history if snapshot_name(other, settings) in stored][:1]

    ancestors = first_stored(objects.ancestry(commit, _NEAR)) or first_stored(objects.ancestry(commit))
    if (builder.repo.common_dir / "shallow").exists():
        ancestors = objects.existing(ancestors)
    yield from by_diff(ancestors)
    recent = [name for name in store.details(SNAPSHOTS) if is_hex(commit_of(name))][:_RECENT]
    alike = [
        commit_of(name) for name in recent if name.endswith(f"-{settings}") and len(commit_of(name)) == len(commit)
    ]
    known = objects.existing(alike)
    yield from by_diff([other for other in known if other not in ancestors][:_CANDIDATES])
    diffed = {snapshot_name(other, settings) for other in known}
    others = sorted((name for name in recent if name not in diffed), key=lambda name: commit_of(name) != commit)
    selection = Selection(builder.settings)
    files = (
        {path: blob for path, blob in objects.files(commit).items() if not selection.ignores(path)} if others else {}
    )
    for name in others[:_CANDIDATES]:
        if base := open_base(store, SNAPSHOTS, name):
            yield _by_files(base, files, same_settings=name.endswith(f"-{settings}"))


def _by_files(base: Snapshot, files: dict[str, str], same_settings: bool) -> Candidate:
    """The files table stands in for a tree that a shallow clone lacks, or that other settings selected from."""
    had = {path: entry.blob for path, entry in base.files().items()}
    changes = {path: files.get(path) for path in had.keys() | files.keys() if had.get(path) != files.get(path)}
    return Candidate(base, changes if same_settings else changes | files, len(changes))
