"""Stores that are laid over one that cannot be written."""

import os
import stat
import tempfile
from collections.abc import Iterator
from contextlib import contextmanager
from io import BytesIO
from pathlib import Path
from typing import BinaryIO

from snapindex.store import frames
from snapindex.store.store import Store


def temporary_store(below: Store) -> Store:
    """In a folder of the user's own, where later queries find it again. Raises OSError where there can be none."""
    user = os.getuid() if hasattr(os, "getuid") else None
    home = Path(tempfile.gettempdir(), "snapindex" if user is None else f"snapindex-{user}")
    home.mkdir(mode=0o700, exist_ok=True)
    details = home.lstat()
    if user is not None and (details.st_uid != user or not stat.S_ISDIR(details.st_mode) or details.st_mode & 0o77):
        raise PermissionError(f"{home} is not private")
    return Store(home / frames.digest(os.fsencode(below.root)), below.version, below)


class MemoryStore(Store):
    """For a sandbox that lets nothing be written. It lasts for one answer."""

    def __init__(self, below: Store) -> None:
        super().__init__(below.root, below.version)
        self._files: dict[tuple[str, str], bytes | None] = {}  # None hides a file on disk.

    def names(self, kind: str) -> list[str]:
        names = {*super().names(kind), *(name for its_kind, name in self._files if its_kind == kind)}
        return sorted(name for name in names if self._files.get((kind, name), b"") is not None)

    def open(self, kind: str, name: str) -> BinaryIO:
        if (kind, name) not in self._files:
            return super().open(kind, name)
        if (content := self._files[kind, name]) is None:
            raise FileNotFoundError(name)
        return BytesIO(content)

    @contextmanager
    def new_file(self) -> Iterator[BinaryIO]:
        yield BytesIO()

    def publish(self, file: BinaryIO, kind: str, name: str) -> None:
        file.seek(0)
        self._files[kind, name] = file.read()

    def remove(self, kind: str, name: str) -> None:
        self._files[kind, name] = None
