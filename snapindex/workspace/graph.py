"""The workspace as one graph. A lookup reads only the shards that bear on it."""

from collections.abc import Callable, Iterable, Iterator
from functools import cached_property, wraps
from importlib import import_module
from typing import TYPE_CHECKING, Any, TypeVar, TypeVarTuple, cast

from snapindex.model.facts import Symbol
from snapindex.model.graph import CODE_EDGES, Edge, Node
from snapindex.model.ids import PATH_KINDS, kind_of
from snapindex.model.links import NOTED, USES
from snapindex.workspace.file_graph import FileGraph, Kinds, hashable
from snapindex.workspace.joins import ACROSS, JOINS, Join, JoinRecord
from snapindex.workspace.member import Member

if TYPE_CHECKING:
    from snapindex.workspace.across import Across
    from snapindex.workspace.workspace import Workspace

EDGE_KINDS = ("defines", *CODE_EDGES, "handles", "requests", "reads", "writes", "depends_on", "co_change")
USE_KINDS = [kind for kind in EDGE_KINDS if kind not in ("defines", "co_change")]
_CLOSED_TYPES = ("python", "javascript", "typescript", "tsx", "java")  # No file adds a base to another's type.
DEFINING = ("defines", "handles")  # The edges that stand where a shared node is defined.

Arguments = TypeVarTuple("Arguments")
Result = TypeVar("Result")


def remembered(function: Callable[["Graph", *Arguments], Result]) -> Callable[["Graph", *Arguments], Result]:
    """Keep the results of a function of the graph for as long as the question lasts. Callers must not change them."""

    @wraps(function)
    def from_memory(graph: "Graph", /, *arguments: *Arguments) -> Result:
        key = (function, arguments)
        if key not in graph.memory:
            graph.memory[key] = function(graph, *arguments)
        result: Result = graph.memory[key]
        return result

    return from_memory


class Graph:
    """Any repo's nodes can be looked up; edges and listings are those of the selected repos.

    Where `kinds` is None it means every kind of edge but `co_change`, which is history and not structure.
    """

    def __init__(self, workspace: "Workspace") -> None:
        self._workspace = workspace
        self._homes: dict[str, FileGraph | None] = {}
        self._joins: dict[JoinRecord, Join | None] = {}
        self.memory: dict[object, Any] = {}  # See `remembered`.

    @cached_property
    def across(self) -> "Across | None":
        """None in a workspace of one repo."""
        return cast("Across | None", self._join(ACROSS))

    def unresolved(self, file: FileGraph) -> dict[str, list[int]]:
        """A file's undecided uses by their last name, once other repos have been consulted."""
        resumed = self.across.resumed(file) if self.across else None
        return (resumed or file.links).unresolved

    def file_in(self, member: Member, local: str) -> FileGraph:
        """A file that the member's snapshot is known to hold."""
        return member.files.get(local) or member.files.setdefault(local, FileGraph(member, local))

    @remembered
    def file(self, path: str) -> FileGraph | None:
        member = self._workspace.member_of(path)
        if member is None or member.snapshot.file(member.local(path)) is None:
            return None
        return self.file_in(member, member.local(path))

    def files(self) -> Iterator[FileGraph]:
        """Every file, none of which is kept."""
        for member in self._workspace.members:
            for local in sorted(member.snapshot.files()):
                yield FileGraph(member, local)

    def files_with(self, key: str, members: Iterable[Member] | None = None) -> Iterator[FileGraph]:
        """The files that an index key (see `model.links`) finds."""
        for member in self._workspace.members if members is None else members:
            for local in member.snapshot.find(key):
                yield self.file_in(member, local)

    def home(self, node_id: str) -> FileGraph | None:
        """The file that a file's or symbol's id names, if it holds that node."""
        if node_id not in self._homes:
            self._homes[node_id] = self._find_home(node_id)
        return self._homes[node_id]

    def symbol(self, node_id: str) -> Symbol | None:
        home = self.home(node_id)
        return home.by_id.get(node_id) if home else None

    def node(self, node_id: str) -> Node | None:
        kind, _, name = node_id.partition(":")
        if kind in PATH_KINDS:
            home = self.home(node_id)
            return home.node(node_id) if home else None
        if kind == "repo":
            return Node(node_id, kind, name) if name in self._workspace.names else None
        if edges := self.edges_in(node_id) + self.edges_out(node_id):
            return shared_node(node_id, edges)
        return next((node for join in self._joins_of(kind) for node in join.nodes() if node.id == node_id), None)

    def edges_in(self, node_id: str, kinds: Kinds = None) -> list[Edge]:
        return list(self._edges_in(node_id, hashable(kinds)))

    @remembered
    def _edges_in(self, node_id: str, kinds: Kinds) -> list[Edge]:
        kind = kind_of(node_id)
        found: list[Edge] = []
        if home := self.home(node_id):
            if home.member in self._workspace.members:
                local_id = home.member.local_id(node_id)
                for file in self.files_with(USES + local_id, [home.member]):
                    found += file.edges_to(local_id, kinds)
                if kinds is None or "defines" in kinds:
                    found += [edge for edge in home.definitions(node_id) if edge.target == node_id]
        elif kind not in PATH_KINDS:
            found += [edge for file in self.files_with(USES + node_id) for edge in file.edges_to(node_id, kinds)]
        joins = self._joins_at("targets", kind, kinds)
        return self._merge(found, (edge for join in joins for edge in join.edges_in(node_id)), kinds)

    def edges_out(self, node_id: str, kinds: Kinds = None) -> list[Edge]:
        kind = kind_of(node_id)
        found: list[Edge] = []
        if home := self.home(node_id):
            found += home.edges_from(node_id, kinds)
            if kinds is None or "defines" in kinds:
                found += [edge for edge in home.definitions(node_id) if edge.source == node_id]
        # Another file may state an edge from it, as a Rust `impl` does. Methods state their own overrides.
        if kind not in PATH_KINDS or (home and kind == "type" and home.language not in _CLOSED_TYPES):
            for member in [home.member] if home else self._workspace.members:
                for file in self.files_with(USES + member.local_id(node_id), [member]):
                    if file is not home:
                        found += file.stated_from(node_id, kinds)
        joins = self._joins_at("sources", kind, hashable(kinds))
        return self._merge(found, (edge for join in joins for edge in join.edges_out(node_id)), kinds)

    def edges(self, kinds: Kinds = None) -> list[Edge]:
        """Every edge. This reads the whole of each snapshot."""
        found: list[Edge] = []
        for file in self.files():
            found += file.edges(kinds)
            if kinds is None or "defines" in kinds:
                found += file.definitions()
        return self._merge(found, (edge for join in self._joined(_records(kinds)) for edge in join.edges()), kinds)

    def nodes(self) -> list[Node]:
        """The repos, files and symbols. For the nodes that repos share, see `shared_ids`."""
        repos = [Node(f"repo:{member.name}", "repo", member.name) for member in self._workspace.members]
        return repos + [node for file in self.files() for node in file.nodes()]

    def shared_ids(self, kind: str) -> list[str]:
        """The ids of all nodes of a kind that has no path, such as `table` or `endpoint`."""
        prefix = f"{kind}:"
        ids = {key[len(USES) :] for member in self._workspace.members for key in member.snapshot.keys(USES + prefix)}
        for join in self._joins_of(kind):
            ids.update(node.id for node in join.nodes())
            ids.update(end for edge in join.edges() for end in (edge.source, edge.target))
        return sorted(node_id for node_id in ids if node_id.startswith(prefix))

    def joined_edges(self, kinds: Kinds = None) -> list[Edge]:
        """The edges that no snapshot stores."""
        return self._merge([], (edge for join in self._joined(_records(kinds)) for edge in join.edges()), kinds)

    def joined_nodes(self) -> list[Node]:
        return [node for join in self._joined(_records(None)) for node in join.nodes()]

    def _find_home(self, node_id: str) -> FileGraph | None:
        kind, _, rest = node_id.partition(":")
        if kind == "file":
            return self.file(rest)
        # Both a path and a name may hold `#`.
        cut = rest.find("#") if kind in PATH_KINDS else -1
        while cut >= 0:
            if (file := self.file(rest[:cut])) and node_id in file.by_id:
                return file
            cut = rest.find("#", cut + 1)
        return None

    def _merge(self, stored: list[Edge], joined: Iterable[Edge], kinds: Kinds) -> list[Edge]:
        added = [edge for edge in joined if (kinds is None or edge.kind in kinds) and self._is_selected(edge)]
        if across := self.across:
            stored = [edge for edge in stored if not across.replaces(edge)]
        return stored + added

    def _is_selected(self, edge: Edge) -> bool:
        return not edge.path or self._workspace.name_of(edge.path) in self._workspace.selected

    @remembered
    def _joins_at(self, end: str, kind: str, kinds: Kinds) -> list[Join]:
        """Those that add edges of these kinds with a kind of node among their "sources" or "targets"."""
        return self._joined(record for record in _records(kinds) if kind in getattr(record, end).split())

    def _joins_of(self, kind: str) -> list[Join]:
        return self._joined(record for record in JOINS if kind in f"{record.sources} {record.targets}".split())

    def _joined(self, records: Iterable[JoinRecord]) -> list[Join]:
        return [join for record in records if (join := self._join(record))]

    def _join(self, record: JoinRecord) -> Join | None:
        if record not in self._joins:
            self._joins[record] = None
            if self._matters(record):
                module, _, name = record.name.partition(":")
                self._joins[record] = getattr(import_module(f"snapindex.workspace.{module}"), name)(self._workspace)
        return self._joins[record]

    def _matters(self, record: JoinRecord) -> bool:
        if record.across and len(self._workspace.names) == 1:
            return False
        topics = record.topics.split()
        return not topics or any(
            member.snapshot.find(NOTED + topic) for member in self._workspace.members for topic in topics
        )


def _records(kinds: Kinds) -> list[JoinRecord]:
    if kinds is None:
        return [record for record in JOINS if record.edges != "co_change"]
    return [record for record in JOINS if any(kind in kinds for kind in record.edges.split())]


def shared_node(node_id: str, edges: Iterable[Edge] = ()) -> Node:
    """A node that no file owns. It is cited at its first definition among its edges, if it has one."""
    kind, _, name = node_id.partition(":")
    if kind == "package":
        name = name.partition(":")[2]
    places = [(edge.path, edge.lines[0]) for edge in edges if edge.kind in DEFINING and edge.path and edge.lines]
    if not places:
        return Node(node_id, kind, name)
    path, line = min(places)
    return Node(node_id, kind, name, path, line, line)
