"""The graph in the compact form that the page's `model.js` reads. Items refer to each other by their place."""

from collections import Counter, defaultdict
from pathlib import PurePosixPath
from typing import Any, NamedTuple

from snapindex.languages.tests import is_test
from snapindex.model.facts import IMPLICIT
from snapindex.model.graph import EXACT, Node
from snapindex.model.ids import PATH_KINDS, file_id
from snapindex.model.links import last_name
from snapindex.query.communities import all_communities
from snapindex.query.dispatch import constructed_type, owning_type
from snapindex.query.whole_graph import whole_graph
from snapindex.workspace.file_graph import FileGraph
from snapindex.workspace.graph import EDGE_KINDS
from snapindex.workspace.workspace import Workspace

ROOT = 0
_GROUP_NAMES = {"env": "Environment", "module": "Outside modules"}


class Item(NamedTuple):
    kind: str
    name: str
    parent: int
    path: str = ""  # Symbols take their file's.
    line: int = 0
    signature: str = ""
    doc: str = ""
    undecided: int = 0  # Uses of its name that could not be decided.
    implicit: bool = False
    constructs: bool = False


class _Tree:
    """Repos and folders, their files and symbols, and a group for each kind of node that has no file."""

    def __init__(self, workspace: Workspace, nodes: list[Node]) -> None:
        self.workspace = workspace
        self.items = [Item("workspace", workspace.root.name, -1)]
        self.places = {"repo:.": ROOT, "folder:.": ROOT}
        # Files of repos that are not selected are there as far as the selected ones use them.
        paths = sorted({node.path for node in nodes if node.kind in PATH_KINDS and node.path})
        files = [file for path in paths if (file := workspace.graph.file(path))]
        self._undecided: Counter[str] = Counter()
        self._entries = defaultdict(set)
        for file in files:
            self._undecided.update({name: len(uses) for name, uses in workspace.graph.unresolved(file).items()})
            for entry in (PurePosixPath(file.path), *PurePosixPath(file.path).parents[:-1]):
                self._entries[entry.parent].add(entry)
        for file in files:
            self._add_file(file)
        for node in nodes:
            if node.kind not in (*PATH_KINDS, "repo"):
                group = Item("group", _GROUP_NAMES.get(node.kind, f"{node.kind.title()}s"), ROOT)
                parent = self.add(f"group:{node.kind}", group)
                self.add(node.id, Item(node.kind, node.name, parent, node.path or "", node.line or 0))
        self.tests = [self.places[file.id] for file in files if is_test(file.local)]

    def add(self, key: str, item: Item) -> int:
        if key not in self.places:
            self.places[key] = len(self.items)
            self.items.append(item)
        return self.places[key]

    def _folder(self, path: PurePosixPath) -> int:
        """One that holds only another folder is passed over, so that `src/main/java` is one step."""
        if (key := f"folder:{path}") in self.places:
            return self.places[key]
        parent = self._folder(path.parent)
        is_repo = str(path) in self.workspace.names
        if not is_repo and len(entries := self._entries[path]) == 1 and min(entries) in self._entries:
            return parent
        name = str(path.relative_to(self.items[parent].path))
        place = self.add(key, Item("repo" if is_repo else "folder", name, parent, str(path)))
        return self.places.setdefault(f"repo:{path}", place) if is_repo else place

    def _add_file(self, file: FileGraph) -> None:
        path = PurePosixPath(file.path)
        self.add(file.id, Item("file", path.name, self._folder(path.parent), file.path))
        # Outer symbols first, as Go's methods may stand before their type.
        for node_id, symbol in sorted(file.by_id.items(), key=lambda pair: pair[1].name.count(".")):
            owner = owning_type(self.workspace.graph, node_id) if symbol.kind == "function" else None
            parent = self.places.get(owner or file.parent(symbol), self.places[file.id])
            details = (symbol.signature, symbol.doc, self._undecided[last_name(symbol)], bool(symbol.flags & IMPLICIT))
            constructs = bool(owner and constructed_type(self.workspace.graph, node_id))
            self.add(node_id, Item(symbol.kind, symbol.name, parent, "", symbol.line, *details, constructs))


def page_data(workspace: Workspace) -> dict[str, Any]:
    graph = whole_graph(workspace)
    tree = _Tree(workspace, graph.nodes)
    places = tree.places
    community_of: dict[int, int] = {}
    for each in all_communities(workspace):
        place = tree.add(each.id, Item("community", each.name, places[each.parent] if each.parent else ROOT))
        community_of |= {places[file_id(path)]: place for path in each.files}
    edges: list[int] = []
    for edge in graph.edges:
        is_nesting = edge.kind == "defines" and edge.target.startswith(PATH_KINDS)
        if not is_nesting and edge.source in places and edge.target in places:
            edges += places[edge.source], places[edge.target], EDGE_KINDS.index(edge.kind)
            edges += edge.lines[0] if edge.lines else 0, int(edge.confidence == EXACT)
    return {
        "others": tree.add("group:others", Item("group", "Other files", ROOT)),
        "items": [_trimmed(item) for item in tree.items],
        "tests": tree.tests,
        "communityOf": sorted(community_of.items()),
        "edgeKinds": EDGE_KINDS,
        "edges": edges,  # Five numbers each.
        "state": _state(workspace),
        "warnings": workspace.warnings,
    }


def _trimmed(item: Item) -> tuple[object, ...]:
    """Without the empty fields at its end."""
    return item[: max(at for at, value in enumerate(item) if value or at < 3) + 1]


def _state(workspace: Workspace) -> str:
    states = [member.state for member in workspace.members]
    commit = states[0].commit[:8] if states[0].commit else "no commit"
    what = commit if len(states) == 1 else f"{len(states)} repos"
    return f"{what}, with uncommitted changes" if any(state.dirty for state in states) else what
