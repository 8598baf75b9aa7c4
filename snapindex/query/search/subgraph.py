"""How the best hits hang together: a minimum spanning tree over the shortest paths between them."""

from collections import Counter, deque
from collections.abc import Iterable, Iterator, Sequence
from itertools import combinations

from snapindex.model.graph import Edge
from snapindex.model.ids import kind_of
from snapindex.model.links import USES
from snapindex.workspace.graph import Graph

_JOINED_HITS = 5
_LONGEST_PATH = 3
_HUB_DEGREE = 20  # A node with more neighbours joins everything, and so explains nothing.
_MOST_LINES = 6_000  # Of the files whose edges are read, beyond those of the hits.
_NO_THOROUGHFARE = ("repo", "module", "package")

Path = list[Edge]


def joining_edges(graph: Graph, hits: Sequence[str]) -> list[Edge]:
    ends = list(dict.fromkeys(hits))[:_JOINED_HITS]
    if len(ends) < 2:
        return []
    area = _Area(graph, ends)
    area.explore()
    reached = {end: area.paths_from(end) for end in ends}
    paths = [(one, other, reached[one][other]) for one, other in combinations(ends, 2) if other in reached[one]]
    joined, tree = _Groups(), _Groups()
    chosen = [path for one, other, path in sorted(paths, key=lambda row: _cost(row[2])) if joined.join(one, other)]
    return [edge for path in chosen for edge in path if tree.join(edge.source, edge.target)]


def _cost(path: Path) -> tuple[int, int]:
    """Of equally long paths, uses say more than lying in one file or class."""
    return len(path), sum(edge.kind == "defines" for edge in path)


class _Area:
    """The part of the graph around the hits that can be read at a bounded cost."""

    def __init__(self, graph: Graph, ends: Sequence[str]) -> None:
        self._graph = graph
        self._ends = ends
        self._neighbours: dict[str, dict[str, Edge]] = {}
        self._read = {home.path for end in ends if (home := graph.home(end))}
        self._lines_left = _MOST_LINES
        self._open = set(ends)  # The nodes that a path may pass through.

    def explore(self) -> None:
        """The hits' neighbours, first those that most of them reach."""
        for end in self._ends:
            self._add(self._graph.edges_out(end))
            if self._afford(end):
                self._add(self._graph.edges_in(end))
        reach = Counter(
            other for end in self._ends for other in self._neighbours.get(end, ()) if other not in self._open
        )
        is_joined = self._is_joined()
        for node in sorted(reach, key=lambda node: (-reach[node], node)):
            if is_joined:
                return
            if kind_of(node) not in _NO_THOROUGHFARE and self._afford(node):
                self._add(self._graph.edges_in(node) + self._graph.edges_out(node))
                if len(self._neighbours[node]) <= _HUB_DEGREE:
                    self._open.add(node)
                    is_joined = self._is_joined()

    def _is_joined(self) -> bool:
        return self.paths_from(self._ends[0]).keys() >= set(self._ends)

    def paths_from(self, start: str) -> dict[str, Path]:
        paths: dict[str, Path] = {start: []}
        queue = deque([start])
        while queue:
            node = queue.popleft()
            for other, edge in self._steps(node):
                if other not in paths and len(paths[node]) < _LONGEST_PATH:
                    paths[other] = [*paths[node], edge]
                    queue.append(other)
        return paths

    def _steps(self, node: str) -> Iterator[tuple[str, Edge]]:
        steps = [(other, edge) for other, edge in self._neighbours.get(node, {}).items() if other in self._open]
        return iter(sorted(steps, key=lambda step: (_cost([step[1]]), step[0])))

    def _add(self, edges: Iterable[Edge]) -> None:
        for edge in sorted(edges, key=lambda edge: (edge.kind, edge.source, edge.target, edge.path)):
            # That two files import a third says little about the symbols in them.
            if edge.kind == "imports" and edge.source not in self._ends and edge.target not in self._ends:
                continue
            self._neighbours.setdefault(edge.source, {}).setdefault(edge.target, edge)
            self._neighbours.setdefault(edge.target, {}).setdefault(edge.source, edge)

    def _afford(self, node: str) -> bool:
        """Whether the files that hold a node's edges may be read, which then counts them as read."""
        home = self._graph.home(node)
        users = self._graph.files_with(USES + home.member.local_id(node), [home.member]) if home else ()
        files = [home, *users] if home else list(self._graph.files_with(USES + node))
        unread = {
            file.path: file.member.snapshot.files()[file.local].lines for file in files if file.path not in self._read
        }
        if len(files) > _HUB_DEGREE or sum(unread.values()) > self._lines_left:
            return False
        self._read.update(unread)
        self._lines_left -= sum(unread.values())
        return True


class _Groups:
    def __init__(self) -> None:
        self._leaders: dict[str, str] = {}

    def join(self, one: str, other: str) -> bool:
        """False where the two were joined already."""
        one, other = self._leader(one), self._leader(other)
        if one != other:
            self._leaders[one] = other
        return one != other

    def _leader(self, node: str) -> str:
        while node in self._leaders:
            node = self._leaders[node]
        return node
