"""The git repos of a workspace, before any snapshot is read."""

import os
from collections.abc import Iterable, Iterator, Sequence
from contextlib import suppress
from pathlib import Path

from snapindex.git.command import path_text
from snapindex.git.repo import Repo
from snapindex.model.errors import SnapindexError
from snapindex.workspace.layout import LONE, Layout, find_layout

# Dirty checks that run at once. Each holds pipes open, and macOS allows a process 256 files.
CHECKS_AT_ONCE = 32


class Checkouts:
    """A broken repo is a warning, unless no other is left to answer."""

    def __init__(self, layout: Layout, folder: Path) -> None:
        self.root = layout.root
        self.folder = folder
        self._tops = {path_text(os.fsencode(name)): layout.root / name for name in layout.names}
        self.names = sorted(self._tops)
        self.selected = self.names
        self.warnings = list(layout.warnings)
        self._repos: dict[str, Repo] = {}
        self._broken: dict[str, SnapindexError] = {}
        self._started: set[str] = set()

    @classmethod
    def find(cls, root: Path | None = None, repo: Sequence[str] = (), folder: Path | None = None) -> "Checkouts":
        """The workspace at `root`, else that around `folder`, the current one by default."""
        folder = folder or cls.current_folder()
        checkouts = cls(find_layout(folder, root), folder)
        if repo:
            checkouts.selected = sorted({checkouts._name(argument) for argument in repo})
        return checkouts

    @staticmethod
    def current_folder() -> Path:
        try:
            return Path.cwd().resolve()
        except FileNotFoundError as error:
            raise SnapindexError("bad_root", "The current folder no longer exists. Change to another.") from error

    def __iter__(self) -> Iterator[tuple[str, Repo]]:
        """The name and repo of each selected one that is not broken."""
        found = [(name, repo) for name in self.selected if (repo := self.repo(name))]
        if not found:
            raise self.failure()
        return iter(found)

    def repo(self, name: str) -> Repo | None:
        if name not in self._repos and name not in self._broken:
            try:
                self._repos[name] = Repo(self._tops[name])
            except SnapindexError as error:
                self.mark_broken(name, error)
        return self._repos.get(name)

    def require(self, name: str) -> Repo:
        if repo := self.repo(name):
            return repo
        raise self._broken[name]

    def mark_broken(self, name: str, error: SnapindexError) -> None:
        self._repos.pop(name, None)
        self._broken[name] = error
        self.warn(f"The repo {name} is left out: {error.message}")

    def failure(self) -> SnapindexError:
        """Why no selected repo could be opened."""
        name = next(name for name in self.selected if name in self._broken)
        error = self._broken[name]
        return error if len(self.names) == 1 else SnapindexError(error.code, f"{name}: {error.message}")

    def warn(self, warning: str) -> None:
        if warning not in self.warnings:
            self.warnings.append(warning)

    def start_dirty_checks(self, names: Sequence[str]) -> None:
        """Let git check the first few of these working trees in the background."""
        for name in names[:CHECKS_AT_ONCE]:
            if name not in self._started and (repo := self.repo(name)):
                self._started.add(name)
                with suppress(SnapindexError):  # Opening the repo meets it again.
                    repo.start_status()

    def paths_for(self, argument: str) -> Iterator[str]:
        """What a path that a user typed may be, from the root: from the current folder first."""
        if "\0" in argument:
            return
        bases = dict.fromkeys([self.folder, self.root])
        joined = [os.path.normpath(os.path.join(base, argument)) for base in bases]
        if os.path.isabs(argument):
            joined.append(os.path.realpath(argument))
        for path in map(Path, dict.fromkeys(joined)):
            if path.is_relative_to(self.root):
                yield path_text(os.fsencode(path.relative_to(self.root).as_posix()))

    def match(self, argument: str) -> str | None:
        """The repo that a user means by its name, a path to it, or its folder's name alone."""
        for candidates in self._candidates(argument):
            if len(found := [name for name in candidates if name in self._tops]) == 1:
                return found[0]
        return None

    def _candidates(self, argument: str) -> Iterator[Iterable[str]]:
        yield [argument]
        yield from ([path] for path in self.paths_for(argument) if argument)
        yield [name for name, top in self._tops.items() if top.name == argument.rstrip("/")]

    def _name(self, argument: str) -> str:
        if name := self.match(argument):
            return name
        known = ", ".join(self.root.name if name == LONE else name for name in self.names[:20])
        raise SnapindexError(
            "unknown_repo", f"No one repo is named '{argument}'. `snapindex scan` lists them: {known}."
        )
