"""The repos of a workspace as they stand for one question, merged under one root."""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import replace
from functools import cached_property

from snapindex.store.snapshot import Snapshot
from snapindex.workspace.checkouts import Checkouts
from snapindex.workspace.graph import Graph
from snapindex.workspace.layout import LONE
from snapindex.workspace.member import Member
from snapindex.workspace.opening import Opener
from snapindex.workspace.revisions import chosen_revisions

NOTHING_YET = ""  # In place of a commit: the empty state before a repo's first.


class Workspace:
    """Repos are opened, which brings their snapshots up to date, when they are first needed. Not for sharing
    between threads or keeping: `Index.ask` makes one for each question.
    """

    def __init__(self, checkouts: Checkouts, opener: Opener, at: Sequence[str] = ()) -> None:
        self.checkouts = checkouts
        self.opener = opener
        self.root = checkouts.root
        self.names = checkouts.names  # Of all repos, sorted.
        self.selected = checkouts.selected  # Those that `--repo` chose, else all.
        self.graph = Graph(self)
        self.revisions = chosen_revisions(checkouts, at)  # Repo to commit, where not the working tree.
        self._known = set(self.names)
        self._opened: dict[str, Member | None] = {}
        self._lines: dict[str, list[str]] = {}

    @property
    def warnings(self) -> list[str]:
        return self.checkouts.warnings

    def warn(self, warning: str) -> None:
        self.checkouts.warn(warning)

    @cached_property
    def members(self) -> list[Member]:
        """The selected repos, less those that are broken."""
        if members := self.open(self.selected):
            return members
        raise self.checkouts.failure()

    @cached_property
    def everyone(self) -> list[Member]:
        """All repos, selected or not: for finding what a use in a selected one refers to."""
        return self.open(self.names)

    def open(self, names: Sequence[str]) -> list[Member]:
        if wanted := [name for name in names if name not in self._opened]:
            found = self.opener.open(self.checkouts, {name: self.revisions.get(name) for name in wanted})
            self._opened |= {name: found.get(name) for name in wanted}
        return [member for name in names if (member := self._opened[name])]

    def elsewhen(self, commits: Mapping[str, str]) -> "Workspace":
        """All the repos, selected or not, with some at other commits. The rest are shared with this workspace."""
        other = Workspace(self.checkouts, self.opener)
        other.selected = self.names
        other.revisions = self.revisions | {name: commit for name, commit in commits.items() if commit != NOTHING_YET}
        for name, member in self._opened.items():
            if member is None or name not in commits or (commits[name], 0) == (member.state.commit, member.state.dirty):
                other._opened[name] = member
            elif commits[name] == NOTHING_YET:
                empty = replace(member.state, snapshot=Snapshot(member.state.store), dirty=0)
                other._opened[name] = Member(name, member.repo, empty)
        return other

    def name_of(self, path: str) -> str | None:
        """The innermost repo that a path from the root lies in."""
        if self.names == [LONE]:
            return LONE
        while path and path not in self._known:
            path = path.rpartition("/")[0]
        return path or (LONE if LONE in self._known else None)

    def member_of(self, path: str) -> Member | None:
        name = self.name_of(path)
        if name in self.selected and not self._opened:
            self.open(self.selected)  # Together, as that is faster and they will be needed.
        return next(iter(self.open([name])), None) if name else None

    def paths_for(self, argument: str) -> Iterator[str]:
        """What a path that a user typed may be, from the root: from the current folder first."""
        return self.checkouts.paths_for(argument)

    def lines(self, path: str) -> list[str]:
        """The lines of a file as it was indexed, fit to show; none for a binary or missing one."""
        self.read_lines([path])
        return self._lines[path]

    def read_lines(self, paths: Sequence[str]) -> None:
        """Get several files ready for `lines`, which is far quicker than one after another."""
        from snapindex.languages.text import shown_text

        files = [file for path in paths if path not in self._lines and (file := self.graph.file(path))]
        for member in dict.fromkeys(file.member for file in files):
            own = {file.local: file for file in files if file.member is member}
            for local, content in member.state.read_many(own):
                text = shown_text(content, own[local].language)
                self._lines[own[local].path] = text.removesuffix("\n").split("\n") if text else []
        for path in paths:
            self._lines.setdefault(path, [])
