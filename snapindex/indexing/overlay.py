"""The uncommitted files, and the name under which their overlay is kept."""

from snapindex.git.repo import Repo
from snapindex.git.status import Change, Status
from snapindex.git.worktree import Worktree, blob_id
from snapindex.indexing.selection import Selection, Source
from snapindex.indexing.settings import Settings
from snapindex.store import frames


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
            return Source(blob_id(b"%d" % size, status.commit), skipped=reason)
        try:
            content = worktree.read(change.file, limit + 1)
        except FileNotFoundError:
            return None
        except OSError as error:
            return Source(blob_id(b"", status.commit), skipped=f"it cannot be read: {error.strerror}")
        return Source(blob_id(content, status.commit), len(content), content)

    return {path: source(path, change) for path, change in status.changes.items() if not selection.ignores(path)}


def overlay_name(snapshot: str, sources: dict[str, Source | None]) -> str:
    lines = [f"{path}\0{source.blob}{source.skipped}" if source else path for path, source in sources.items()]
    return f"{snapshot}-{frames.digest(chr(1).join(sorted(lines)).encode())}"
