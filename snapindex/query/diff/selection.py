"""The tests that a change could break. Where the graph cannot tell, the set is widened, and the reason given."""

import posixpath
import re
from collections import defaultdict
from collections.abc import Iterable, Sequence
from functools import cached_property
from typing import NamedTuple

from snapindex.languages.tests import is_test
from snapindex.model.facts import DECORATED, IMPLICIT
from snapindex.model.ids import file_id, kind_of
from snapindex.model.links import last_name
from snapindex.query.dependents import direct_dependents, with_contents
from snapindex.query.diff.changes import ADDED, REMOVED, Change
from snapindex.query.diff.mentions import ANYWHERE_IN_TESTS, IN_DOTTED_STRING, IN_STRING, Name, mentions
from snapindex.query.diff.sides import Sides, unindexed_changes
from snapindex.query.dispatch import DUCK_TYPED, has_foreign_base, owning_type
from snapindex.query.doubt import unresolved_sites
from snapindex.query.file_roles import is_conftest, is_prose, is_runnable, is_set_up
from snapindex.query.language_groups import is_code
from snapindex.query.tests import head_lines, is_inline_test, runnable_files
from snapindex.workspace.file_graph import FileGraph
from snapindex.workspace.member import Member
from snapindex.workspace.workspace import Workspace

_BY_IMPORT = ("python", "javascript", "typescript", "tsx")  # Here a file sees nothing of another without importing it.
# Once this share of so many test files is chosen, the walk that could spare the rest would read the whole graph.
_MANY_TESTS, _NEARLY_ALL = 100, 0.9


class Widening(NamedTuple):
    reason: str
    tests: list[str]  # Those that it added.


def select_tests(sides: Sides, changes: Sequence[Change], unsettled: Iterable[str]) -> tuple[list[str], list[Widening]]:
    """All test files to run, and why those are among them that no edge leads to.

    `unsettled` holds the nodes in which a use has lost or changed its target.
    """
    old, new = _Reach(sides.old), _Reach(sides.new)
    for change in changes:
        if change.change == REMOVED or change.previous:
            old.changed(change.previous or change.id)
            old.gone(change.previous or change.id)
        if change.change != REMOVED:
            new.changed(change.id, is_new=change.change == ADDED)
    for before, after in sides.pairs():
        for path in unindexed_changes(before, after):
            new.changed_data(after, path)
    new.add(unsettled)
    reasons = new.spread()
    for path, reason in old.spread().items():
        if sides.new.graph.file(path) and (path not in reasons or not reason):
            reasons[path] = reason
    widened = defaultdict(list)
    for path in sorted(reasons):
        widened[reasons[path]].append(path)
    return sorted(reasons), [Widening(reason, paths) for reason, paths in sorted(widened.items()) if reason]


class _Reach:
    """A walk from changed nodes to their dependents. A doubt is followed only once all sure edges have been."""

    def __init__(self, workspace: Workspace) -> None:
        self._workspace = workspace
        self._graph = workspace.graph
        self._reached: set[tuple[str, str | None]] = set()
        self._sure: list[tuple[str, str | None]] = []  # Each node with its repo, to keep namesakes apart.
        self._doubts: dict[str, list[str]] = {}  # A reason to the nodes that it brings in.
        self._names: dict[Member, dict[Name, str]] = {}  # What code may call the reached by, to the reason.
        self._tests: dict[str, str] = {}
        self._is_complete = False  # Every test is chosen.

    def add(self, ids: Iterable[str]) -> None:
        self._sure += [(node_id, None) for node_id in ids]

    def changed(self, node_id: str, is_new: bool = False) -> None:
        if (file := self._graph.home(node_id)) is None:
            return
        if not is_code(file.language) or file.entry.skipped:
            self.add([node_id])
            self.changed_data(file.member, file.path)
        elif kind_of(node_id) == "file":
            # Its imports and top-level statements bear on all that it holds.
            self.add(with_contents(self._workspace, node_id))
        elif kind_of(node_id) == "type" or not is_new or self._is_wired(file, node_id):
            self.add(with_contents(self._workspace, node_id) if kind_of(node_id) == "type" else [node_id])

    def gone(self, node_id: str) -> None:
        """A string such as `mock.patch("shop.total")` is broken by the loss of the name."""
        file, symbol = self._graph.home(node_id), self._graph.symbol(node_id)
        if file and symbol and file.language == "python" and not is_test(file.local):
            reason = f"{symbol.name} is gone from {file.path}, and a string names it"
            self._seek(file.member, Name(last_name(symbol), IN_DOTTED_STRING), reason)

    def changed_data(self, member: Member, path: str) -> None:
        if is_prose(member.local(path)):
            self._seek(member, Name(posixpath.basename(path), IN_STRING), f"{path} changed, and code names it")
        else:
            self._all_tests(member, "", f"{path} changed, and the graph cannot tell which tests rely on such a file")

    def spread(self) -> dict[str, str]:
        """Each test file reached, with the doubt that led to it; empty where none did."""
        self._follow("")
        while (self._doubts or self._names) and not self._is_complete:
            if not self._doubts:
                self._search_names()
                continue
            reason = next(iter(self._doubts))
            self.add(self._doubts.pop(reason))
            self._follow(reason)
        return self._tests

    def _follow(self, reason: str) -> None:
        while self._sure and not self._is_complete:
            if (key := self._sure.pop()) in self._reached:
                continue
            self._reached.add(key)
            node_id, repo = key
            edges = [edge for edge in direct_dependents(self._workspace, node_id, repo) if not is_prose(edge.path)]
            unreached = [edge for edge in edges if (edge.source, None) not in self._reached]
            for edge in sorted(unreached, key=lambda edge: edge[:4]):
                shared = self._graph.home(edge.source) is None
                self._sure.append((edge.source, self._workspace.name_of(edge.path) if shared else None))
            if file := self._graph.home(node_id):
                if is_runnable(file.local, file.language) or is_inline_test(self._workspace, file, node_id):
                    self._choose(file.path, reason)
                if is_code(file.language):
                    self._note_doubts(file, node_id, used=bool(edges))

    def _choose(self, path: str, reason: str) -> None:
        self._tests.setdefault(path, reason)
        if len(self._tests) >= _MANY_TESTS and 0 < _NEARLY_ALL * len(self._every_test) <= len(self._tests):
            for each in self._every_test:
                self._tests.setdefault(each, "the change reaches nine in ten test files, so the rest are taken too")
            self._is_complete = True

    @cached_property
    def _every_test(self) -> list[str]:
        """Empty where paths do not tell, as Rust's tests stand among the code."""
        members = self._workspace.members
        if any(member.snapshot.totals["language:rust"] for member in members):
            return []
        return [file.path for member in members for file in runnable_files(self._graph, member)]

    def _is_wired(self, file: FileGraph, node_id: str) -> bool:
        """Whether a new symbol can take effect in code that did not change."""
        symbol = file.by_id[node_id]
        if is_test(file.local) or symbol.kind == "value" or "." in symbol.name or symbol.flags & (DECORATED | IMPLICIT):
            return True
        return any(direct_dependents(self._workspace, node_id))

    def _note_doubts(self, file: FileGraph, node_id: str, used: bool) -> None:
        if is_runnable(file.local, file.language) and file.language in _BY_IMPORT and not self._is_imported(file):
            return  # No other test can hold anything of it.
        if is_conftest(file.local):
            self._doubt_conftest(file, node_id)
        elif is_set_up(file.local):
            self._all_tests(file.member, "", f"{file.path} is affected, and it sets up the build or the tests")
        if node_id == file.id:
            self._doubt_file(file, used)
            return
        node, symbol = file.node(node_id), file.by_id[node_id]
        if sites := unresolved_sites(self._workspace, [node] if node else []):
            self._doubt(f"unresolved uses may mean {symbol.name}", [site.id for site in sites])
        if symbol.kind == "function" and not is_runnable(file.local, file.language):
            self._doubt_function(file, node_id, used)

    def _is_imported(self, file: FileGraph) -> bool:
        return bool(self._graph.edges_in(file.id, ["imports"]))

    def _doubt_function(self, file: FileGraph, node_id: str, used: bool) -> None:
        symbol = file.by_id[node_id]
        if owner := owning_type(self._graph, node_id):
            unnamed = symbol.flags & (DECORATED | IMPLICIT) or last_name(symbol) in DUCK_TYPED
            if not used or unnamed or has_foreign_base(self._graph, owner):
                self._doubt(f"{symbol.name} may be run without being named, by any user of its type", [owner])
        elif symbol.parent < 0 and not is_conftest(file.local):
            if symbol.flags & (DECORATED | IMPLICIT):
                self._doubt(f"{symbol.name} may be run by a framework, once {file.path} is loaded", [file.id])
            elif not used:
                self._seek(
                    file.member,
                    Name(symbol.name, IN_DOTTED_STRING),
                    f"no call of {symbol.name} is known, but code names it",
                )

    def _doubt_file(self, file: FileGraph, imported: bool) -> None:
        folder, name = posixpath.split(file.local)
        if name == "__init__.py" and folder:
            inside = [
                path for path in file.member.snapshot.files() if path.startswith(f"{folder}/") and path.endswith(".py")
            ]
            ids = [file_id(file.member.rooted(path)) for path in inside]
            self._doubt(f"{file.path} runs whenever a module of its package is imported", ids)
        elif file.language == "go":
            self._all_tests(file.member, folder, f"{file.path} is compiled into each test of its package")
        if not imported and not is_runnable(file.local, file.language):
            reason = f"nothing imports {file.path}, so it may be loaded or run by name"
            self._seek(file.member, Name(name, IN_STRING), reason)
            if file.language == "python":
                module = posixpath.basename(folder) if name.startswith("__") else name.partition(".")[0]
                self._seek(file.member, Name(module, IN_DOTTED_STRING), reason)
            if is_test(file.local):
                self._all_tests(file.member, folder, reason)

    def _doubt_conftest(self, file: FileGraph, node_id: str) -> None:
        symbol = file.by_id.get(node_id)
        if symbol and (symbol.parent >= 0 or not (symbol.flags & DECORATED or symbol.name.startswith("pytest_"))):
            return
        head = " ".join(head_lines(self._workspace, file, symbol)) if symbol else ""
        if symbol and "fixture" in head and not re.search(r"\b(autouse|name)\s*=", head):
            self._seek(file.member, Name(symbol.name, ANYWHERE_IN_TESTS), f"the fixture {symbol.name} is affected")
        else:
            reason = f"{file.path} is affected, and it applies to all tests below it"
            self._all_tests(file.member, posixpath.dirname(file.local), reason)

    def _doubt(self, reason: str, ids: Iterable[str]) -> None:
        self._doubts.setdefault(reason, []).extend(ids)

    def _all_tests(self, member: Member, folder: str, reason: str) -> None:
        prefix = f"{folder}/" if folder else ""
        self._doubt(reason, [file.id for file in runnable_files(self._graph, member) if file.local.startswith(prefix)])

    def _seek(self, member: Member, name: Name, reason: str) -> None:
        """Later, along with others, look for code that names it."""
        self._names.setdefault(member, {}).setdefault(name, reason)

    def _search_names(self) -> None:
        member, reasons = self._names.popitem()
        for name, node_id in mentions(self._workspace, member, reasons):
            self._doubt(reasons[name], [node_id])
