"""The Python API. Each method imports its question when first called, to keep start-up short."""

from __future__ import annotations

import copy
import os
from collections.abc import Callable, Sequence
from contextlib import suppress
from dataclasses import replace
from pathlib import Path
from typing import TYPE_CHECKING, Concatenate, ParamSpec, TypeVar

from snapindex.query.answers import DEFAULT_LIMIT, SOURCE_LINES, Answer
from snapindex.store.errors import Damaged
from snapindex.workspace.checkouts import Checkouts
from snapindex.workspace.opening import Kept, Opener, fails_checksums
from snapindex.workspace.workspace import Workspace

if TYPE_CHECKING:
    from snapindex.query.calls import Calls
    from snapindex.query.communities import Communities
    from snapindex.query.cycles import Cycles
    from snapindex.query.diff.report import Diff
    from snapindex.query.embed import Embedded
    from snapindex.query.grep import Matches
    from snapindex.query.impact import Impact
    from snapindex.query.indexed import Indexed
    from snapindex.query.search import Hits
    from snapindex.query.show import Shown
    from snapindex.query.status import Status
    from snapindex.query.unused import Unused
    from snapindex.query.walk import Direction, Walk
    from snapindex.query.whole_graph import WholeGraph

Arguments = ParamSpec("Arguments")
Reply = TypeVar("Reply")
Names = str | Sequence[str]


class Index:
    """Answers questions about a repo, or a folder of repos.

    Every call first checks HEAD and the working tree, so an `Index` may be kept for good, and shared between threads.
    A failure raises `SnapindexError`. A limit or depth of 0 sets no bound.
    """

    def __init__(
        self,
        root: str | os.PathLike[str] | None = None,
        *,
        repo: Names = (),
        at: Names = (),
        progress: bool = False,
        started: Checkouts | None = None,
    ) -> None:
        """`root`, `repo` and `at` are the flags of those names; `progress` draws bars on stderr.

        `started` is for the command line: the same workspace, with dirty checks under way that serve the first call.
        """
        self._root = None if root is None else Path(os.path.abspath(root))
        self._folder = started.folder if started else Checkouts.current_folder()
        self._repo, self._at = _names(repo), _names(at)
        self._opener = Opener(Kept(), progress)
        self._started = started

    def select(self, *, repo: Names | None = None, at: Names | None = None) -> Index:
        """The same index, for other repos or revisions."""
        other = copy.copy(self)
        other._started = None
        other._repo = self._repo if repo is None else _names(repo)
        other._at = self._at if at is None else _names(at)
        return other

    def checkouts(self) -> Checkouts:
        """The git repos as they are now, without indexing them."""
        started, self._started = self._started, None
        return started or Checkouts.find(self._root, self._repo, self._folder)

    def ask(
        self,
        question: Callable[Concatenate[Workspace, Arguments], Reply],
        /,
        *arguments: Arguments.args,
        **named: Arguments.kwargs,
    ) -> Reply:
        """Put a question to the workspace as it is now. If the store proves damaged, mend it and ask again."""

        def attempt(opener: Opener) -> Reply:
            workspace = Workspace(self.checkouts(), opener, self._at)
            reply = question(workspace, *arguments, **named)
            if isinstance(reply, Answer):
                reply.warnings = list(dict.fromkeys([*workspace.warnings, *reply.warnings]))
            return reply

        with suppress(Damaged):
            return attempt(replace(self._opener))
        self._opener.kept.members.clear()
        with suppress(Damaged):
            return attempt(replace(self._opener, heals=fails_checksums))
        self._opener.kept.members.clear()
        return attempt(replace(self._opener, heals=lambda repo: True))

    def index(self, *, full: bool = False, jobs: int | None = None) -> Indexed:
        """Bring every snapshot up to date now, not at the next question."""
        from snapindex.query.indexed import index

        return self.ask(index, full, jobs)

    def status(self, *, limit: int = DEFAULT_LIMIT) -> Status:
        """What is indexed, how much was resolved, and what was skipped."""
        from snapindex.query.status import status

        return self.ask(status, limit)

    def search(
        self,
        query: str,
        *,
        mode: str | None = None,
        kinds: Names = (),
        files: Names = (),
        include_tests: bool = False,
        snippets: int = 3,
        limit: int = 10,
    ) -> Hits:
        """Ranked hits for a name, a path or a description. `mode` is "hybrid", "keyword" or "vector"."""
        from snapindex.query.search import search

        return self.ask(search, query, mode, _names(kinds), _names(files), include_tests, snippets, limit)

    def embed(self, *, download: bool = False, jobs: int | None = None) -> Embedded:
        """Give every file its vectors, first downloading the models if asked to."""
        from snapindex.query.embed import embed

        return self.ask(embed, download=download, jobs=jobs)

    def show(self, target: str, *, limit: int = DEFAULT_LIMIT, source_lines: int = SOURCE_LINES) -> Shown:
        """A symbol's signature, doc, source and neighbours; a file's outline."""
        from snapindex.query.show import show

        return self.ask(show, target, limit, source_lines)

    def callers(self, target: str, *, depth: int = 1, limit: int = DEFAULT_LIMIT) -> Calls:
        """The call sites of a target, and those with its name that could not be decided."""
        from snapindex.query.calls import callers

        return self.ask(callers, target, depth, limit)

    def callees(self, target: str, *, depth: int = 1, limit: int = DEFAULT_LIMIT) -> Calls:
        """The calls that a target makes."""
        from snapindex.query.calls import callees

        return self.ask(callees, target, depth, limit)

    def refs(self, target: str, *, limit: int = DEFAULT_LIMIT) -> Calls:
        """Every use of a target."""
        from snapindex.query.calls import refs

        return self.ask(refs, target, limit)

    def grep(
        self, pattern: str, *, regex: bool = False, ignore_case: bool = False, limit: int = DEFAULT_LIMIT
    ) -> Matches:
        """Every matching line, with the symbol that it stands in."""
        from snapindex.query.grep import grep

        return self.ask(grep, pattern, regex, ignore_case, limit)

    def impact(self, *targets: str, depth: int = 0, limit: int = DEFAULT_LIMIT) -> Impact:
        """What depends on the targets, transitively, and the tests among it."""
        from snapindex.query.impact import impact

        return self.ask(impact, targets, depth, limit)

    def graph(
        self,
        target: str,
        *,
        direction: Direction | None = None,
        depth: int | None = None,
        kinds: Names = (),
        to: str | None = None,
        limit: int = DEFAULT_LIMIT,
    ) -> Walk:
        """A walk from a target, one step by default; or a shortest path `to` another."""
        from snapindex.query.walk import shortest_path, walk

        if to is not None:
            return self.ask(shortest_path, target, to, direction, depth or 0, _names(kinds))
        return self.ask(walk, target, direction or "both", 1 if depth is None else depth, _names(kinds), limit)

    def diff(self, revisions: str | None = None, *, limit: int = DEFAULT_LIMIT) -> Diff:
        """Changed symbols, what they break, and the tests to run, for `A`, `A..B` or `A...B`; else since HEAD."""
        from snapindex.query.diff.report import diff

        return self.ask(diff, revisions, limit)

    def communities(
        self, *, search: str | None = None, level: int | None = None, limit: int = DEFAULT_LIMIT
    ) -> Communities:
        """Clusters of files that belong together. Level 0 is the coarsest."""
        from snapindex.query.communities import communities

        return self.ask(communities, search, level, limit)

    def cycles(self, *, limit: int = DEFAULT_LIMIT) -> Cycles:
        """Groups of files that import each other."""
        from snapindex.query.cycles import cycles

        return self.ask(cycles, limit)

    def unused(self, *, include_exported: bool = False, limit: int = DEFAULT_LIMIT) -> Unused:
        """Symbols for which no use was found."""
        from snapindex.query.unused import unused

        return self.ask(unused, include_exported, limit)

    def export(self, *, history: bool = False) -> WholeGraph:
        """Every node and edge, sorted. `history` adds the `co_change` edges."""
        from snapindex.query.whole_graph import whole_graph

        return self.ask(whole_graph, history)


def _names(names: Names) -> tuple[str, ...]:
    return (names,) if isinstance(names, str) else tuple(names)
