"""The uncommitted files, and the layer that they make over a commit."""

from typing import TYPE_CHECKING

from snapindex.git.repo import Repo
from snapindex.git.status import Change, Status
from snapindex.git.worktree import Worktree, blob_id
from snapindex.indexing.selection import Selection, Source
from snapindex.indexing.settings import Settings
from snapindex.indexing.stored import open_base
from snapindex.store import frames
from snapindex.store.snapshot import Snapshot
from snapindex.store.store import OVERLAYS

if TYPE_CHECKING:
    from snapindex.indexing.builder import Builder

_MANY_FILES = 30


def read_uncommitted(repo: Repo, settings: Settings, status: Status) -> dict[str, Source | None]:
    """Each file is read once, so what is hashed is what is parsed and shown, whatever an editor does meanwhile."""
    selection, worktree = Selection(settings), Worktree(repo.top)

    def source(path: str, change: Change) -> Source | None:
        if change.blob:
            return Source(change.blob)
        size = worktree.size(change.file) if change.file else None
        if size is None:
            return None
        limit = selection.size_limit(path)
        if size > limit:
            # Hashing it would cost every query, so its size stands in for its content.
            reason = selection.reason_to_skip(path) or selection.too_large(path)
            return Source(blob_id(b"\0%d" % size, status.commit), skipped=reason)
        try:
            content = worktree.read(change.file, limit + 1)
        except FileNotFoundError:
            return None
        except OSError as error:
            return Source(blob_id(b"\0unreadable", status.commit), skipped=f"it cannot be read: {error.strerror}")
        return Source(blob_id(content, status.commit), len(content), content)

    return {path: source(path, change) for path, change in status.changes.items() if not selection.ignores(path)}


def overlay_name(snapshot: str, sources: dict[str, Source | None]) -> str:
    lines = [f"{path}\0{source.blob}{source.skipped}" if source else path for path, source in sources.items()]
    return f"{snapshot}-{frames.digest(chr(1).join(sorted(lines)).encode())}"


def build_overlay(
    builder: "Builder", commit: Snapshot, name: str | None, sources: dict[str, Source | None]
) -> Snapshot:
    """In a very dirty tree, it builds on the last overlay of the snapshot `name`, so that one edit costs one file."""
    last = _last_overlay(commit, name) if name and len(sources) > _MANY_FILES else None
    if last is None:
        return builder.advance(commit, sources, may_merge=False)
    restored = {path: commit.file(path) for path in last.manifest.dirty if path not in sources}
    changes = {path: Source(entry.blob) if entry else None for path, entry in restored.items()}
    for path, source in sources.items():
        entry = last.file(path)
        if not (source and entry and source.blob == entry.blob):
            changes[path] = source
    if len(changes) < len(sources):
        return builder.advance(last, changes)
    return builder.advance(commit, sources, may_merge=False)


def _last_overlay(commit: Snapshot, name: str) -> Snapshot | None:
    last = next((other for other in commit.store.details(OVERLAYS) if other.startswith(f"{name}-")), None)
    return open_base(commit.store, OVERLAYS, last) if last else None
