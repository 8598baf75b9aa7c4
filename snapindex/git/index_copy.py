"""A private copy of git's index, for the dirty check to refresh.

Git rereads every file whose times it cannot vouch for (all of them, in a fresh or copied clone) until it may write
its index, and we never let it write the real one.
"""

import os
from contextlib import suppress
from pathlib import Path
from zlib import crc32

FOLDER = "git-indexes"  # In the store.

_CHECKSUM_BYTES = 20
_PLAIN, _UNWATCHED = "plain", "unwatched"


class IndexCopy:
    """Named by the worktree, the real index's checksum, and whether it has files that git is told not to watch."""

    def __init__(self, git_dir: Path, store: Path) -> None:
        """Raises OSError where there can be no copy."""
        self._folder = store / FOLDER
        self._owner = f"{crc32(os.fsencode(git_dir)):08x}"
        with open(git_dir / "index", "rb") as real:
            real.seek(-_CHECKSUM_BYTES, os.SEEK_END)
            checksum = real.read()
            self._stem = f"{self._owner}-{checksum.hex()}"
            for kind in (_PLAIN, _UNWATCHED):
                with suppress(FileNotFoundError):
                    self.path = self._folder / f"{self._stem}-{kind}"
                    self._content = self.path.read_bytes()
                    self.is_new, self.is_plain = False, kind == _PLAIN
                    return
            if not any(checksum) or any(name.startswith("sharedindex.") for name in os.listdir(git_dir)):
                raise OSError("an index without a checksum, or a split one, cannot be copied")
            real.seek(0)
            self._create(real.read(), os.fstat(real.fileno()).st_mtime_ns)

    def _create(self, content: bytes, modified: int) -> None:
        self._folder.mkdir(exist_ok=True)
        self.path = self._folder / f"{self._stem}-{os.urandom(6).hex()}"
        self._content = content
        self.is_new, self.is_plain = True, False
        try:
            self.path.write_bytes(content)
            # Git distrusts the entries that are as new as the index, so the copy must be no newer.
            os.utime(self.path, ns=(modified, modified))
        except OSError:
            self.discard()
            raise

    def was_sound(self) -> bool:
        """Whether git read a whole index. It verifies no checksum, and takes a missing index for an empty one."""
        import hashlib

        def ends_with_checksum(algorithm: str) -> bool:
            checksum = hashlib.new(algorithm, usedforsecurity=False)
            checksum.update(self._content[: -checksum.digest_size])
            return self._content.endswith(checksum.digest())

        return (ends_with_checksum("sha1") or ends_with_checksum("sha256")) and self.path.exists()

    def keep(self, plain: bool) -> None:
        """Give a new copy its lasting name, in place of the worktree's earlier ones."""
        with suppress(OSError):
            self.path.replace(self._folder / f"{self._stem}-{_PLAIN if plain else _UNWATCHED}")
            for name in os.listdir(self._folder):
                if name.startswith(self._owner) and not name.startswith(self._stem):
                    (self._folder / name).unlink()

    def discard(self) -> None:
        with suppress(OSError):
            self.path.unlink()
