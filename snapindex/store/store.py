"""The store's folders. Files appear whole or not at all, and any of them may be deleted at any time."""

import os
import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress
from pathlib import Path
from typing import BinaryIO, TypeVar, cast

from snapindex.store import frames
from snapindex.store.errors import Damaged

# The kinds of file, each in a folder of that name.
FACTS = "facts"
LAYERS = "layers"
SNAPSHOTS = "snapshots"
OVERLAYS = "overlays"
DERIVED = "derived"
TEMPORARY = "temporary"
USERS = "users"  # Of a shared store: each repo's folder, and the commit that it last asked about.
MARKS = "marks"
# Beside the versions, as vectors outlive them. `clean` deletes it, so it is not named as a user's folder might be.
VECTORS = "snapindex-vectors"

VERSION_PATTERN = "v[0-9]*-" + "[0-9a-f]" * 16

_USE_PRECISION = 60  # Seconds.

Value = TypeVar("Value")


class Store:
    """The files of one version. A store may lie over another, which it reads but never writes."""

    def __init__(self, root: Path, version: str, below: "Store | None" = None) -> None:
        self.root = root
        self.version = version
        self.folder = root / version
        self.below = below

    def path(self, kind: str, name: str) -> str:
        """Where a file is, or else where it would be written."""
        own = os.path.join(self.folder, kind, name)
        if self.below and not os.path.exists(own) and os.path.exists(lower := self.below.path(kind, name)):
            return lower
        return own

    def names(self, kind: str) -> list[str]:
        names = set(self.below.names(kind) if self.below else ())
        with suppress(OSError):
            names.update(os.listdir(self.folder / kind))
        return sorted(names)

    def details(self, kind: str) -> dict[str, os.stat_result]:
        """The size and time of each file of a kind, the most recently used first."""
        found = {}
        for name in self.names(kind):
            with suppress(OSError):
                found[name] = os.stat(self.path(kind, name))
        return dict(sorted(found.items(), key=lambda item: -item[1].st_mtime_ns))

    def open(self, kind: str, name: str) -> BinaryIO:
        return open(self.path(kind, name), "rb", buffering=0)

    def read(self, kind: str, name: str) -> bytes | None:
        try:
            with self.open(kind, name) as file:
                return file.read()
        except OSError:
            return None

    def write(self, kind: str, name: str, content: bytes) -> None:
        """Raises OSError where the store cannot be written."""
        with self.new_file() as file:
            file.write(content)
            self.publish(file, kind, name)

    def check_writable(self) -> None:
        """Raise OSError before any work is spent on a store that cannot take it."""
        with self.new_file():
            pass

    def other_versions(self) -> list["Store"]:
        folders = self.root.glob(VERSION_PATTERN)
        return [Store(self.root, folder.name) for folder in folders if folder.name != self.version]

    @contextmanager
    def new_file(self) -> Iterator[BinaryIO]:
        """A file to write, of which nothing is left unless it is published."""
        (self.folder / TEMPORARY).mkdir(parents=True, exist_ok=True)
        temporary = self.folder / TEMPORARY / os.urandom(12).hex()
        try:
            with temporary.open("wb") as file:
                yield file
        finally:
            temporary.unlink(missing_ok=True)

    def publish(self, file: BinaryIO, kind: str, name: str) -> None:
        file.close()
        (self.folder / kind).mkdir(exist_ok=True)
        try:
            os.replace(file.name, self.folder / kind / name)
        except PermissionError:
            # Windows will not replace a file that is being read. What has the same name serves as well.
            if not (self.folder / kind / name).exists():
                raise

    def remove(self, kind: str, name: str) -> None:
        with suppress(OSError):
            (self.folder / kind / name).unlink()

    def mark_used(self, kind: str, name: str) -> None:
        """Tell `gc` that a file is wanted, if the store can be written."""
        path = os.path.join(self.folder, kind, name)
        with suppress(OSError):
            if time.time() - os.stat(path).st_mtime > _USE_PRECISION:
                os.utime(path)

    def derived(self, name: str, digest: str, compute: Callable[[], Value]) -> Value:
        """A JSON value, computed once for each digest. It always comes back as JSON gives it: tuples as lists."""
        file = frames.digest(f"{name}\0{digest}".encode(errors="replace"))
        if (frame := self.read(DERIVED, file)) is not None:
            with suppress(Damaged):
                value = frames.decode(frame)
                self.mark_used(DERIVED, file)
                return cast(Value, value)
        frame = frames.encode(compute())
        with suppress(OSError):
            self.write(DERIVED, file, frame)
        return cast(Value, frames.decode(frame))

    def size(self) -> int:
        """Bytes on disk, of every version."""
        total = 0
        for folder, _, names in os.walk(self.root):
            for name in names:
                with suppress(OSError):
                    total += os.lstat(os.path.join(folder, name)).st_size
        return total
