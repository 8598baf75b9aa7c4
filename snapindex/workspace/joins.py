"""Steps after linking, which add the nodes and edges that no one file can know.

To add one, subclass `Join` and list it in `JOINS`. Its module is imported only by a query that it could affect.
"""

from collections import defaultdict
from collections.abc import Iterable
from functools import cached_property
from typing import TYPE_CHECKING, NamedTuple

from snapindex.model.graph import CODE_EDGES, Edge, Node

if TYPE_CHECKING:
    from snapindex.workspace.workspace import Workspace


class Join:
    """Lives for one question. Its ids and paths are relative to the root.

    `edges` is enough; override the lookups where they can be answered for less. An edge belongs to the repo of its
    `path`, which is how namesakes are told apart (see `namesakes`).
    """

    def __init__(self, workspace: "Workspace") -> None:
        self.workspace = workspace

    def edges(self) -> Iterable[Edge]:
        raise NotImplementedError

    def edges_in(self, node_id: str) -> Iterable[Edge]:
        return self._by_end.get((node_id, True), ())

    def edges_out(self, node_id: str) -> Iterable[Edge]:
        return self._by_end.get((node_id, False), ())

    def nodes(self) -> Iterable[Node]:
        """Nodes beyond the ends of its edges, which exist anyway."""
        return ()

    @cached_property
    def _by_end(self) -> dict[tuple[str, bool], list[Edge]]:
        found = defaultdict(list)
        for edge in self.edges():
            found[edge.target, True].append(edge)
            found[edge.source, False].append(edge)
        return found


class JoinRecord(NamedTuple):
    """When a join matters. Each field but the first lists words with spaces between."""

    name: str  # `module:Class`, under `snapindex.workspace`.
    edges: str  # The kinds of edge that it adds...
    sources: str  # ...from these kinds of node...
    targets: str  # ...to these.
    topics: str = ""  # It is skipped where no repo has link notes on one of these.
    across: bool = False  # It is skipped in a workspace of one repo.


_CODE = "file function type value"
ACROSS = JoinRecord("across:Across", " ".join((*CODE_EDGES, "reads", "writes")), _CODE, f"{_CODE} table", across=True)
JOINS = (
    ACROSS,
    JoinRecord(
        "endpoints:Endpoints", "defines handles", "file endpoint", "endpoint function type value", topics="routes"
    ),
    JoinRecord("requests:Requests", edges="requests", sources="file function", targets="endpoint", topics="requests"),
    JoinRecord("history:CoChange", edges="co_change", sources="file", targets="file"),
)
