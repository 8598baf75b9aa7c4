"""Tables and endpoints that several repos define: one id, but as many things as there are definitions."""

from snapindex.model.graph import Edge
from snapindex.model.ids import kind_of
from snapindex.workspace.workspace import Workspace

_DEFINED_KINDS = ("table", "endpoint", "collection")


def definers(workspace: Workspace, node_id: str) -> set[str]:
    """The selected repos that define a shared node."""
    if kind_of(node_id) not in _DEFINED_KINDS or len(workspace.selected) == 1:
        return set()
    edges = workspace.graph.edges_in(node_id, ["defines"]) + workspace.graph.edges_out(node_id, ["handles"])
    return {name for edge in edges if (name := workspace.name_of(edge.path))}


def belonging(workspace: Workspace, node_id: str, edges: list[Edge], repo: str | None = None) -> list[Edge]:
    """Of a shared node's edges, those that belong to `repo`'s definition, or to any one where it is None."""
    repos = definers(workspace, node_id)
    if len(repos) < 2:
        return edges
    names = ", ".join(sorted(repos))
    ambiguous = [edge for edge in edges if workspace.name_of(edge.path) not in repos]
    if ambiguous:
        places = ", ".join(sorted({f"{edge.path}:{line}" for edge in ambiguous for line in edge.lines})[:5])
        workspace.warn(f"{node_id} is defined in {names}, so these uses of it are ambiguous: {places}.")
    if repo is None:
        workspace.warn(f"{node_id} is defined in {names}; the answer covers each, and --repo picks one.")
        return edges
    return [edge for edge in edges if workspace.name_of(edge.path) == repo]
