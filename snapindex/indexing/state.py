"""One repo, as a question sees it."""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass, field
from enum import StrEnum

from snapindex.git.repo import Repo
from snapindex.indexing.settings import Settings
from snapindex.store.snapshot import Snapshot
from snapindex.store.store import Store

_FILES_PER_READ = 500


class Rebuilt(StrEnum):
    """Why a snapshot was built from nothing."""

    ASKED = "a full index was asked for"
    FIRST = "nothing was stored"
    VERSION = "what was stored is of another version"
    DISTANT = "no stored snapshot was close"
    DAMAGED = "what was stored was damaged"


@dataclass
class State:
    repo: Repo
    settings: Settings
    snapshot: Snapshot  # With the overlay, if there is one.
    commit: str | None  # None before the first commit.
    branch: str | None = None
    dirty: int = 0  # Uncommitted files.
    conflicts: list[str] = field(default_factory=list)  # The unmerged ones among them.
    parsed: int = 0  # Blobs whose facts had to be extracted to get here.
    rebuilt_because: Rebuilt | None = None
    warnings: list[str] = field(default_factory=list)
    uncommitted: dict[str, bytes] = field(default_factory=dict, repr=False)  # The content of blobs that git lacks.

    @property
    def store(self) -> Store:
        return self.snapshot.store

    def read(self, path: str) -> bytes:
        """A file's content as it was indexed; empty if it is absent or skipped."""
        return next(self.read_many([path]))[1]

    def read_many(self, paths: Iterable[str]) -> Iterator[tuple[str, bytes]]:
        """Each path with its content, in order; far quicker than one `read` after another."""
        from snapindex.git.objects import Objects

        wanted = list(paths)
        objects = Objects(self.repo)
        blobs = {path: entry.blob for path in wanted if (entry := self.snapshot.file(path)) and not entry.skipped}
        if self.commit and len(wanted) > 1:
            objects.fetch_missing(self.commit, set(blobs.values()))
        for start in range(0, len(wanted), _FILES_PER_READ):
            group = wanted[start : start + _FILES_PER_READ]
            in_git = [blobs[path] for path in group if path in blobs and blobs[path] not in self.uncommitted]
            contents = dict(zip(in_git, objects.read(in_git), strict=True))
            for path in group:
                blob = blobs.get(path, "")
                yield path, contents.get(blob) or self.uncommitted.get(blob, b"")
