"""`co_change` edges: the files that usually change in the same commit.

They are kept outside the snapshot, as clones of one commit differ in how much history they have.
"""

from collections import Counter
from collections.abc import Iterator
from itertools import combinations
from typing import NamedTuple

from snapindex.git.command import path_text
from snapindex.model.graph import LIKELY, Edge
from snapindex.model.ids import file_id
from snapindex.workspace.joins import Join
from snapindex.workspace.member import Member
from snapindex.workspace.workspace import Workspace

COMMITS = 500  # How far back the log is read.
BULK = 20  # A commit of more files is a rename, a reformat or an import, and says nothing of them.
LEAST_COMMITS = 3
LEAST_SHARE = 0.3  # Of the commits that changed the one file.


class Companion(NamedTuple):
    path: str
    together: int  # Commits that changed both files...
    commits: int  # ...of those that changed the one asked about.


def companions(workspace: Workspace, paths: list[str]) -> list[Companion]:
    """The other files that usually change with any of these, the most faithful first."""
    found: dict[str, Companion] = {}
    for member in {member for path in paths if (member := workspace.member_of(path))}:
        table = _table(member)
        for path in paths:
            rows = table.get(member.local(path), ()) if workspace.member_of(path) is member else ()
            for companion in (Companion(member.rooted(other), *counts) for other, *counts in rows):
                if companion.path not in paths and workspace.graph.file(companion.path):
                    found[companion.path] = min(found.get(companion.path, companion), companion, key=_faithfulness)
    return sorted(found.values(), key=_faithfulness)


class CoChange(Join):
    """An edge leads from a file to each that usually changes with it."""

    def edges(self) -> Iterator[Edge]:
        for member in self.workspace.members:
            files = member.snapshot.files()
            for local, rows in _table(member).items():
                path = member.rooted(local)
                for other, _, _ in rows:
                    if local in files and other in files:
                        yield Edge(file_id(path), "co_change", file_id(member.rooted(other)), path, [], LIKELY)


def _faithfulness(companion: Companion) -> tuple[float, int, str]:
    return -companion.together / companion.commits, -companion.together, companion.path


def _table(member: Member) -> dict[str, list[tuple[str, int, int]]]:
    commit = member.state.commit
    if commit is None or member.repo.config_mentions(b"= tree:"):  # A treeless clone would fetch for each commit.
        return {}
    shallow = member.repo.common_dir / "shallow"
    ends = shallow.read_text(errors="replace") if shallow.exists() else ""
    return member.state.store.derived("co_change", f"{commit} {ends}", lambda: _count(_commits(member, commit)))


def _commits(member: Member, commit: str) -> list[list[str]]:
    """The paths of each recent commit. One without a parent, as at a shallow clone's end, has none."""
    ids = member.repo.run("rev-list", "--no-merges", f"--max-count={COMMITS}", commit, "--", check=False)
    listed = member.repo.run("diff-tree", "--stdin", "-r", "--raw", "--no-renames", "-z", stdin=ids, check=False)
    commits: list[list[str]] = []
    fields = iter(listed.split(b"\0"))
    for field in fields:
        if field.startswith(b":"):
            commits[-1].append(path_text(next(fields)))
        else:
            commits.append([])
    return commits


def _count(commits: list[list[str]]) -> dict[str, list[tuple[str, int, int]]]:
    focused = [sorted(paths) for paths in commits if len(paths) <= BULK]
    changes = Counter(path for paths in focused for path in paths)
    table: dict[str, list[tuple[str, int, int]]] = {}
    for pair, together in sorted(Counter(pair for paths in focused for pair in combinations(paths, 2)).items()):
        for path, other in (pair, pair[::-1]):
            if together >= max(LEAST_COMMITS, LEAST_SHARE * changes[path]):
                table.setdefault(path, []).append((other, together, changes[path]))
    return table
