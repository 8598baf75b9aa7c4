"""Reading files of the working tree without following a symlink or opening a pipe."""

import os
import stat
from pathlib import Path

_OPEN_FLAGS = getattr(os, "O_NOFOLLOW", 0) | getattr(os, "O_NONBLOCK", 0)
_LARGEST_COMPARED = 32 * 1024 * 1024


class Worktree:
    """Paths are relative to the top, as git prints them."""

    def __init__(self, top: Path) -> None:
        self._top = os.fsencode(top)
        self._real_folders = {b"": True}

    def size(self, path: bytes) -> int | None:
        """None where there is no regular file."""
        if not self._is_real_folder(path.rpartition(b"/")[0]):
            return None
        details = self._details(path)
        return details.st_size if details and stat.S_ISREG(details.st_mode) else None

    def read(self, path: bytes, limit: int) -> bytes:
        """Up to `limit` bytes of a file that `size` has vouched for. Raises OSError."""
        with open(os.path.join(self._top, path), "rb", opener=_open_in_place) as file:
            return file.read(min(limit, os.fstat(file.fileno()).st_size))

    def holds(self, path: bytes, blob: str) -> bool:
        """Whether a file has a blob's content, line endings aside."""
        try:
            content = self.read(path, _LARGEST_COMPARED)
        except OSError:
            return False
        return blob_id(content, blob) == blob or blob_id(content.replace(b"\r\n", b"\n"), blob) == blob

    def _is_real_folder(self, folder: bytes) -> bool:
        if folder not in self._real_folders:
            details = self._details(folder) if self._is_real_folder(folder.rpartition(b"/")[0]) else None
            self._real_folders[folder] = bool(details and stat.S_ISDIR(details.st_mode))
        return self._real_folders[folder]

    def _details(self, path: bytes) -> os.stat_result | None:
        try:
            return os.lstat(os.path.join(self._top, path))
        except OSError:
            return None


def blob_id(content: bytes, like: str | None) -> str:
    """The id that git would give this content, in a repo whose ids look like `like`."""
    import hashlib

    algorithm = "sha256" if like and len(like) == 64 else "sha1"
    return hashlib.new(algorithm, b"blob %d\0%b" % (len(content), content), usedforsecurity=False).hexdigest()


def _open_in_place(path: str, flags: int) -> int:
    return os.open(path, flags | _OPEN_FLAGS)
