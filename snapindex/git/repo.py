"""A repo on disk. Finding one starts no process."""

import os
from pathlib import Path

from snapindex.git.command import Command
from snapindex.git.status import DirtyCheck, Status
from snapindex.model.errors import SnapindexError


class Repo:
    """A working tree with its git folder, or a bare repo, whose `top` is the git folder itself."""

    def __init__(self, top: Path) -> None:
        self.top = top
        self.bare = not os.path.lexists(top / ".git")
        self.git_dir = top if self.bare else _git_dir(top)
        shared = _read(self.git_dir / "commondir").strip()
        self.common_dir = (self.git_dir / os.fsdecode(shared)).resolve() if shared else self.git_dir
        self._check: DirtyCheck | None = None

    @classmethod
    def find(cls, folder: str | os.PathLike[str]) -> "Repo":
        """The repo that encloses a folder."""
        start = Path(folder).resolve()
        for candidate in (start, *start.parents):
            if is_repo(candidate):
                return cls(candidate)
        raise SnapindexError("not_a_repo", f"{start} is not in a git repo. Change to one, or run `git init`.")

    @property
    def store_folder(self) -> Path:
        named = os.environ.get("SNAPINDEX_STORE")
        return Path(os.path.abspath(os.path.expanduser(named))) if named else self.common_dir / "snapindex"

    def run(self, *arguments: str, stdin: bytes | None = None, check: bool = True) -> bytes:
        """Git's output. A failure raises, or without `check` gives no output."""
        return Command(self.top, arguments, stdin).output(check)

    def config(self, name: str) -> str | None:
        return os.fsdecode(self.run("config", "--get", name, check=False)).strip() or None

    def config_mentions(self, *words: bytes) -> bool:
        """Whether the repo's own config may hold one of these lower-case words; cheaper than asking git."""
        text = (_read(self.common_dir / "config") + _read(self.git_dir / "config.worktree")).lower()
        return any(word in text for word in (b"[include", *words))

    def resolve(self, revision: str) -> str:
        """The id of the commit that a revision names."""
        if commit := self._commit(revision):
            return commit
        self.run("rev-parse", "--git-dir")  # A repo that git refuses has a better cause to name.
        shallow = (self.common_dir / "shallow").exists()
        advice = "This clone is shallow: deepen it with `git fetch --unshallow`" if shallow else "See `git log --all`"
        raise SnapindexError("unknown_revision", f"{revision!r} names no commit in {self.top}. {advice}.")

    def recorded_commit(self, commit: str, submodule: "Repo") -> str | None:
        """Where a commit has a submodule stand; None if it names no commit that the submodule has."""
        path = submodule.top.relative_to(self.top).as_posix()
        recorded = self.run("rev-parse", "--verify", "--quiet", f"{commit}:{path}", check=False)
        return submodule._commit(recorded.decode().strip())

    def start_status(self) -> None:
        """Start the dirty check, so that it runs while Python imports. The next `status` takes its result."""
        self.forget_status()
        if not self.bare:
            self._check = DirtyCheck(self)

    def status(self) -> Status:
        """HEAD and the uncommitted files."""
        if self.bare:
            branch = self.run("branch", "--show-current").decode(errors="replace").strip()
            return Status(self._commit("HEAD"), branch or None, {})
        check, self._check = self._check or DirtyCheck(self), None
        return check.result()

    def forget_status(self) -> None:
        """Drop a check that was started in vain, lest a later question take its result."""
        if self._check:
            self.status()

    def _commit(self, revision: str) -> str | None:
        if not revision or revision.startswith(("-", "^")) or "\0" in revision:
            return None
        # A search of commit messages would take the suffix for part of its pattern.
        suffix = "" if revision.startswith(":/") else "^{commit}"
        return self.run("rev-parse", "--verify", "--quiet", revision + suffix, check=False).decode().strip() or None


def is_repo(folder: Path) -> bool:
    """Whether a folder is the top of a working tree, or a bare repo."""
    if os.path.lexists(os.path.join(folder, ".git")):
        return True
    parts = ("HEAD", "objects", "refs")
    return folder.name != ".git" and all(os.path.exists(os.path.join(folder, part)) for part in parts)


def _git_dir(top: Path) -> Path:
    entry = top / ".git"
    if os.path.isdir(entry):
        return entry
    target = os.fsdecode(_read(entry).removeprefix(b"gitdir:").strip())
    if not target or not os.path.isdir(top / target):
        raise SnapindexError(
            "broken_repo", f"{entry} does not lead to a git folder. Run `git worktree repair`, or clone the repo again."
        )
    return (top / target).resolve()


def _read(path: Path) -> bytes:
    try:
        return path.read_bytes()
    except OSError:
        return b""
