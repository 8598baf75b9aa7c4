"""The dirty check: HEAD, and every file that may differ from it."""

import os
from contextlib import suppress
from typing import TYPE_CHECKING, NamedTuple

from snapindex.git.command import Command, path_text
from snapindex.git.index_copy import IndexCopy
from snapindex.git.worktree import Worktree

if TYPE_CHECKING:
    from snapindex.git.repo import Repo

_STATUS = (
    "status",
    "--porcelain=v2",
    "-z",
    "--branch",
    "--no-ahead-behind",
    "--no-renames",
    "--untracked-files=all",
    "--ignore-submodules=all",
)
# Writing the copy must run no hook, and put nothing beside the real index.
_ON_A_COPY = ("-c", f"core.hooksPath={os.devnull}", "-c", "core.splitIndex=false", "-c", "index.skipHash=false")
_UNWATCHED = (b"h 100", b"s 100", b"S 100")


class Change(NamedTuple):
    """Where an uncommitted file's content is. With neither field, the path holds no regular file."""

    file: bytes = b""  # Its path in the working tree.
    blob: str = ""  # Its staged blob, where the working tree agrees with that.
    is_unmerged: bool = False


class Status(NamedTuple):
    commit: str | None  # None before the first commit.
    branch: str | None
    changes: dict[str, Change]


class DirtyCheck:
    def __init__(self, repo: "Repo", may_copy: bool = True) -> None:
        self._repo = repo
        self._copy = None
        with suppress(OSError):
            self._copy = IndexCopy(repo.git_dir, repo.store_folder) if may_copy else None
        options, variables = _without_own_filters(repo), {}
        if self._copy:
            options += _ON_A_COPY
            variables = {"GIT_INDEX_FILE": str(self._copy.path), "GIT_OPTIONAL_LOCKS": "1"}
        self._status = Command(repo.top, [*options, *_STATUS], None, **variables)
        plain = self._copy and self._copy.is_plain
        self._listing = None if plain else Command(repo.top, ["ls-files", "-v", "--stage", "-z"], None, **variables)

    def result(self) -> Status:
        copy = self._copy
        listing = self._listing.output(check=False) if self._listing else b""
        output = self._status.output(check=copy is None)
        if copy and not (output and copy.was_sound()):
            copy.discard()
            return DirtyCheck(self._repo, may_copy=False).result()
        unwatched = [record for record in listing.split(b"\0") if record[:5] in _UNWATCHED]
        if copy and copy.is_new:
            copy.keep(plain=bool(listing) and not unwatched)
        status = _parse(output)
        status.changes.update(_unwatched_changes(self._repo, unwatched))
        if self._repo.top in self._repo.store_folder.parents:
            # A store in the working tree would otherwise change with every query, and be indexed by the next.
            store = path_text(os.fsencode(self._repo.store_folder.relative_to(self._repo.top).as_posix())) + "/"
            for path in [path for path in status.changes if path.startswith(store)]:
                del status.changes[path]
        return status


def _without_own_filters(repo: "Repo") -> list[str]:
    """Options that turn off the filters in the repo's own config, as they may name programs in its tree."""
    if not repo.config_mentions(b"[filter"):
        return []
    listed = repo.run("config", "--show-scope", "--name-only", "-z", "--get-regexp", r"^filter\.", check=False)
    fields = os.fsdecode(listed).split("\0")
    own = [name for scope, name in zip(fields[::2], fields[1::2], strict=False) if scope in ("local", "worktree")]
    filters = sorted({name.rpartition(".")[0] for name in own})
    return [word for name in filters for key in ("clean", "process", "required") for word in ("-c", f"{name}.{key}=")]


def _parse(output: bytes) -> Status:
    headers = {}
    changes = {}
    for record in output.split(b"\0"):
        kind = record[:1]
        if kind == b"#":
            name, _, value = record[2:].partition(b" ")
            headers[name] = path_text(value)
        elif kind == b"1":
            _, states, _, _, _, mode, _, staged, path = record.split(b" ", 8)
            if not mode.startswith(b"100") or states.startswith(b"D"):
                changes[path_text(path)] = Change()  # If it is there but untracked, a later record says so.
            else:
                changes[path_text(path)] = Change(blob=staged.decode()) if states.endswith(b".") else Change(path)
        elif kind == b"u":
            fields = record.split(b" ", 10)
            is_file = fields[6].startswith(b"100")
            changes[path_text(fields[10])] = Change(fields[10], is_unmerged=True) if is_file else Change()
        elif kind == b"?" and not record.endswith(b"/"):  # A folder here is a repo of its own.
            changes[path_text(record[2:])] = Change(record[2:])
    commit, branch = headers[b"branch.oid"], headers.get(b"branch.head")
    return Status(None if commit == "(initial)" else commit, None if branch == "(detached)" else branch, changes)


def _unwatched_changes(repo: "Repo", records: list[bytes]) -> dict[str, Change]:
    """Edits to files marked assume-unchanged or skip-worktree, which `git status` passes over."""
    worktree = Worktree(repo.top)
    changes = {}
    for record in records:
        details, _, path = record.partition(b"\t")
        if worktree.size(path) is None:
            if record.startswith(b"h"):  # The others are absent by design, as in a sparse checkout.
                changes[path_text(path)] = Change()
        elif not worktree.holds(path, details.split()[2].decode()):
            changes[path_text(path)] = Change(path)
    return changes
