"""One repo of a workspace, in one state. It never changes, so questions may share it."""

from typing import TYPE_CHECKING

from snapindex.git.repo import Repo
from snapindex.indexing.state import State
from snapindex.model.graph import Edge
from snapindex.model.ids import PATH_KINDS
from snapindex.workspace.layout import LONE

if TYPE_CHECKING:
    from snapindex.workspace.file_graph import FileGraph


class Member:
    """Its snapshot speaks of paths and ids within the repo ("local"); answers, from the root ("rooted")."""

    def __init__(self, name: str, repo: Repo, state: State) -> None:
        self.name = name
        self.repo = repo
        self.state = state
        self.snapshot = state.snapshot
        self.prefix = "" if name == LONE else f"{name}/"
        self.files: dict[str, FileGraph] = {}  # By local path; see `Graph.file_in`.

    def rooted(self, path: str) -> str:
        return self.prefix + path

    def local(self, path: str) -> str:
        return path[len(self.prefix) :]

    def rooted_id(self, node_id: str) -> str:
        if not self.prefix:
            return node_id
        kind, _, rest = node_id.partition(":")
        if kind in PATH_KINDS:
            return f"{kind}:{self.prefix}{rest}"
        return f"repo:{self.name}" if kind == "repo" else node_id

    def local_id(self, node_id: str) -> str:
        """The inverse of `rooted_id`, for this repo's nodes and shared ones."""
        kind, _, rest = node_id.partition(":")
        if kind in PATH_KINDS:
            return f"{kind}:{self.local(rest)}"
        return f"repo:{LONE}" if node_id == f"repo:{self.name}" else node_id

    def rooted_edge(self, edge: Edge) -> Edge:
        if not self.prefix:
            return edge
        source, target = self.rooted_id(edge.source), self.rooted_id(edge.target)
        return edge._replace(source=source, target=target, path=edge.path and self.rooted(edge.path))
