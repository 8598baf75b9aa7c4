"""Trees and blobs.

Importing pygit2 costs more than a whole small refresh, so it serves large jobs and processes that have it already.
The git command serves the rest, and the repos that pygit2 cannot read: SHA-256, reftable and partial clones.
"""

import sys
from collections.abc import Collection, Iterable, Sequence
from typing import TYPE_CHECKING

from snapindex.git.command import path_text
from snapindex.git.repo import Repo
from snapindex.model.errors import SnapindexError

if TYPE_CHECKING:
    import pygit2

_ANCESTORS = 300
_PARTIAL_CLONE = (b"promisor", b"partialclone")


class Objects:
    """Only regular files count: a symlink or a submodule is no file."""

    def __init__(self, repo: Repo, large_job: bool = False) -> None:
        self._repo = repo
        self._library = _open_with_pygit2(repo) if large_job or "pygit2" in sys.modules else None

    def files(self, commit: str) -> dict[str, str]:
        """The blob at each path."""
        files = {}
        for record in self._repo.run("ls-tree", "-r", "-z", commit).split(b"\0"):
            if record.startswith(b"100"):
                details, _, path = record.partition(b"\t")
                files[path_text(path)] = details.split()[2].decode()
        return files

    def changes(self, old: str, new: str) -> dict[str, str | None]:
        """The new blob at each path that differs between two commits; None where the file is gone."""
        if self._library is not None:
            try:
                trees = self._library[old].tree, self._library[new].tree
                return _changes_between(*trees)
            except _library_errors():
                pass  # The command knows more places to look, and names the cause if it fails too.
        fields = self._repo.run("diff-tree", "-r", "-z", "--no-renames", "--ignore-submodules=none", old, new)
        records = fields.split(b"\0")
        changes = {}
        for details, path in zip(records[::2], records[1::2], strict=False):
            _, mode, _, blob, _ = details.split()
            changes[path_text(path)] = blob.decode() if mode.startswith(b"100") else None
        return changes

    def ancestry(self, commit: str, count: int = _ANCESTORS) -> list[str]:
        """A commit and its latest ancestors. A shallow clone's oldest commit still names its parents."""
        history = self._repo.run("rev-list", f"--max-count={count}", commit).decode().split()
        if (self._repo.common_dir / "shallow").exists():
            header = self._repo.run("cat-file", "commit", history[-1]).partition(b"\n\n")[0].split(b"\n")
            history += [path_text(line[7:]) for line in header if line.startswith(b"parent ")]
        return history

    def existing(self, commits: Sequence[str]) -> list[str]:
        """Those of the commits that this clone has. Nothing is fetched."""
        if not commits:
            return []
        listed = self._repo.run("rev-list", "--no-walk", "--ignore-missing", "--missing=allow-any", *commits)
        found = set(listed.decode().split())
        return [commit for commit in commits if commit in found]

    def sizes(self, blobs: Collection[str]) -> dict[str, int]:
        if not blobs:
            return {}
        lines = self._repo.run("cat-file", "--batch-check", "--buffer", stdin=_lines(blobs)).splitlines()
        return {blob: self._size(header) for blob, header in zip(blobs, lines, strict=True)}

    def read(self, blobs: Sequence[str]) -> list[bytes]:
        if not blobs:
            return []
        if self._library is not None:
            try:
                return [self._library.odb.read(blob)[1] for blob in blobs]
            except _library_errors():
                pass
        output = self._repo.run("cat-file", "--batch", "--buffer", stdin=_lines(blobs))
        contents = []
        position = 0
        for _ in blobs:
            start = output.index(b"\n", position) + 1
            end = start + self._size(output[position:start])
            contents.append(output[start:end])
            position = end + 1
        return contents

    def fetch_missing(self, commit: str, blobs: Collection[str]) -> None:
        """Fetch at once those of a commit's blobs that a partial clone lacks; git would fetch them one by one."""
        if not blobs or not self._repo.config_mentions(*_PARTIAL_CLONE):
            return
        listed = self._repo.run("rev-list", "--objects", "--no-walk", "--no-object-names", "--missing=print", commit)
        missing = {line[1:] for line in listed.decode().split() if line.startswith("?")}.intersection(blobs)
        if not missing:
            return
        promisors = self._repo.run("config", "--get-regexp", r"^remote\..*\.promisor$", "true", check=False).decode()
        remote = promisors.partition(".promisor ")[0].removeprefix("remote.")
        remote = remote or self._repo.config("extensions.partialClone") or "origin"
        options = ("--no-tags", "--no-write-fetch-head", "--recurse-submodules=no", "--filter=blob:none", "--stdin")
        quietly = ("-c", "fetch.negotiationAlgorithm=noop", "-c", "maintenance.auto=false", "-c", "gc.auto=0")
        try:
            self._repo.run(*quietly, "fetch", *options, "--", remote, stdin=_lines(sorted(missing)))
        except SnapindexError as error:
            raise SnapindexError(
                "missing_objects",
                f"This partial clone lacks {len(missing)} files of {commit[:12]}, and {remote} did not send them. "
                f"Try again when `git fetch {remote}` works.",
            ) from error

    def _size(self, header: bytes) -> int:
        fields = header.split()
        if fields[1:2] != [b"blob"]:
            raise SnapindexError(
                "missing_objects",
                f"{self._repo.top} lacks the object {path_text(header[:12])}. Run `git fsck`, or fetch it again.",
            )
        return int(fields[2])


def _open_with_pygit2(repo: Repo) -> "pygit2.Repository | None":
    if repo.config_mentions(b"objectformat", b"refstorage", *_PARTIAL_CLONE):
        return None
    import pygit2

    try:
        return pygit2.Repository(str(repo.git_dir), pygit2.enums.RepositoryOpenFlag.NO_SEARCH)
    except _library_errors():
        return None


def _library_errors() -> tuple[type[Exception], ...]:
    import pygit2

    return pygit2.GitError, KeyError, ValueError, OSError


def _changes_between(old: "pygit2.Tree", new: "pygit2.Tree") -> dict[str, str | None]:
    from pygit2.enums import DiffOption

    files = (delta.new_file for delta in old.diff_to_tree(new, DiffOption.INCLUDE_TYPECHANGE).deltas)
    return {path_text(file.raw_path): str(file.id) if file.mode >> 12 == 0o10 else None for file in files}


def _lines(names: Iterable[str]) -> bytes:
    return "".join(f"{name}\n" for name in names).encode()
