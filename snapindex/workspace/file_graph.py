"""One file's part of the graph, read from its snapshot as far as it is asked for."""

from collections import Counter, defaultdict
from collections.abc import Collection, Iterable, Iterator, Sequence
from functools import cached_property
from typing import TypeVar

from snapindex.model import operators as op
from snapindex.model.facts import PROTOTYPE, Symbol, Use
from snapindex.model.graph import Edge, Node
from snapindex.model.ids import file_id, symbol_id
from snapindex.model.links import Links, Verdict, edges_of, places
from snapindex.store.records import FileEntry
from snapindex.workspace.member import Member

Kinds = Collection[str] | None  # Of edges; None for all.
Item = TypeVar("Item")


class FileGraph:
    """`path` and all ids are relative to the root; `local` is the path within the repo."""

    def __init__(self, member: Member, local: str) -> None:
        self.member = member
        self.local = local
        self.path = member.rooted(local)
        self.id = file_id(self.path)
        self._verdicts_by_source: dict[Kinds, dict[str, list[Verdict]]] = {}

    @cached_property
    def symbols(self) -> Sequence[Symbol]:
        return self.member.snapshot.symbols(self.local)

    @cached_property
    def links(self) -> Links:
        return self.member.snapshot.links(self.local)

    @cached_property
    def uses(self) -> Sequence[Use]:
        return self.member.snapshot.body(self.local).uses

    @cached_property
    def entry(self) -> FileEntry:
        return self.member.snapshot.file(self.local) or FileEntry("", "")

    @property
    def language(self) -> str:
        return self.entry.language

    @cached_property
    def ids(self) -> list[str]:
        """The id of each symbol, in order."""
        return [symbol_id(symbol.kind, self.path, symbol.name) for symbol in self.symbols]

    @cached_property
    def by_id(self) -> dict[str, Symbol]:
        """Of overloads, the first with a body stands for all."""
        chosen: dict[str, Symbol] = {}
        for node_id, symbol in zip(self.ids, self.symbols, strict=True):
            if node_id not in chosen or (chosen[node_id].flags & PROTOTYPE and not symbol.flags & PROTOTYPE):
                chosen[node_id] = symbol
        return chosen

    def node(self, node_id: str) -> Node | None:
        if node_id == self.id:
            return Node(node_id, "file", self.path.rpartition("/")[2], self.path, 1, max(self.entry.lines, 1))
        if symbol := self.by_id.get(node_id):
            return Node(node_id, symbol.kind, symbol.name, self.path, symbol.line, symbol.end_line)
        return None

    def nodes(self) -> list[Node]:
        """The file, then its symbols."""
        return [node for node_id in (self.id, *self.by_id) if (node := self.node(node_id))]

    def parent(self, symbol: Symbol) -> str:
        return self.id if symbol.parent < 0 else self.ids[symbol.parent]

    def inside(self, node_id: str) -> list[str]:
        """The symbols within a symbol or the file, however deep, in the order of the text."""
        within: dict[str, None] = {}
        waiting = [node_id]
        while waiting:
            if (each := waiting.pop()) not in within:
                within[each] = None
                waiting += reversed(self._children.get(each, ()))
        return list(within)[1:]

    def id_at(self, line: int) -> str:
        """The innermost symbol that spans a line, else the file."""
        spans = [
            (symbol.end_line - symbol.start_line, -index)
            for index, symbol in enumerate(self.symbols)
            if symbol.start_line <= line <= symbol.end_line
        ]
        return self.ids[-min(spans)[1]] if spans else self.id

    @cached_property
    def super_sites(self) -> set[tuple[str, int]]:
        """The name and line of each use of a member through `super`."""
        exprs = self.member.snapshot.code(self.local).exprs
        found: set[tuple[str, int]] = set()
        for use in self.uses:
            expr = exprs[use[1]]
            while expr[0] in (op.INDEX, op.ARITY):
                expr = exprs[expr[1]]
            if expr[0] == op.MEMBER and exprs[expr[1]][0] == op.SUPER:
                found.update((expr[2], line) for _, line in places(use))
        return found

    def base_count(self, type_id: str) -> int:
        """How many bases a type names, wherever they are defined."""
        return self._base_counts[type_id]

    def definitions(self, around: str | None = None) -> Iterator[Edge]:
        """The `defines` edges: all, or those at either end of which one node stands."""
        return iter(self._defines.get(around, ()))

    def compose(self, verdicts: Sequence[Verdict], source: str | None = None) -> list[Edge]:
        """The edges of verdicts on this file's uses, whose targets are relative to the root."""
        return edges_of(self.path, self.symbols, self.uses, verdicts, source) if verdicts else []

    def edges(self, kinds: Kinds = None) -> list[Edge]:
        """The stored edges that stand in this file."""
        return self._edges(self.links.verdicts, self.links.edges, kinds)

    def edges_to(self, local_id: str, kinds: Kinds) -> list[Edge]:
        return self._edges(self._verdicts_by_target.get(local_id, ()), self._stated_by_target.get(local_id, ()), kinds)

    def edges_from(self, node_id: str, kinds: Kinds) -> list[Edge]:
        # A walk asks every symbol for what it overrides or extends, which few of a file's uses bear on.
        key = hashable(kinds)
        if key not in self._verdicts_by_source:
            self._verdicts_by_source[key] = self._group_by_source(kinds)
        verdicts = self._rooted(self._verdicts_by_source[key].get(node_id, ()), kinds)
        return self.compose(verdicts, node_id) + self.stated_from(node_id, kinds)

    def stated_from(self, node_id: str, kinds: Kinds) -> list[Edge]:
        """The edges from a node that come from no use."""
        return self._edges((), self._stated_by_source.get(node_id, ()), kinds)

    def _edges(self, verdicts: Sequence[Verdict], stated: Sequence[Edge], kinds: Kinds) -> list[Edge]:
        if not verdicts and not stated:
            return []
        chosen = [self.member.rooted_edge(edge) for edge in stated if kinds is None or edge.kind in kinds]
        return self.compose(self._rooted(verdicts, kinds)) + chosen

    def _rooted(self, verdicts: Sequence[Verdict], kinds: Kinds) -> list[Verdict]:
        rooted = self.member.rooted_id
        return [(use, kind, rooted(to), bits) for use, kind, to, bits in verdicts if kinds is None or kind in kinds]

    @cached_property
    def _defines(self) -> dict[str | None, list[Edge]]:
        found: dict[str | None, list[Edge]] = {}
        for node_id, symbol in self.by_id.items():
            if (parent := self.parent(symbol)) != node_id:
                edge = Edge(parent, "defines", node_id, self.path, [symbol.line])
                for key in (None, parent, node_id):
                    found.setdefault(key, []).append(edge)
        return found

    @cached_property
    def _children(self) -> dict[str, list[str]]:
        in_order = sorted(zip(self.ids, self.symbols, strict=True), key=lambda pair: pair[1].line)
        return _grouped((self.parent(symbol), node_id) for node_id, symbol in in_order)

    @cached_property
    def _verdicts_by_target(self) -> dict[str, list[Verdict]]:
        return _grouped((verdict[2], verdict) for verdict in self.links.verdicts)

    @cached_property
    def _stated_by_target(self) -> dict[str, list[Edge]]:
        return _grouped((edge.target, edge) for edge in self.links.edges)

    @cached_property
    def _stated_by_source(self) -> dict[str, list[Edge]]:
        return _grouped((self.member.rooted_id(edge.source), edge) for edge in self.links.edges)

    @cached_property
    def _base_counts(self) -> Counter[str]:
        inherited = (use for use in self.uses if use[0] in op.BASES)
        return Counter(owner for use in inherited for owner in self._owners(use))

    def _group_by_source(self, kinds: Kinds) -> dict[str, list[Verdict]]:
        chosen = (verdict for verdict in self.links.verdicts if kinds is None or verdict[1] in kinds)
        return _grouped((owner, verdict) for verdict in chosen for owner in self._owners(self.uses[verdict[0]]))

    def _owners(self, use: Use) -> set[str]:
        """The ids of all that a use stands in."""
        return {self.id if owner < 0 else self.ids[owner] for owner in use[2][::2]}


def hashable(kinds: Kinds) -> Kinds:
    return None if kinds is None else tuple(kinds)


def _grouped(pairs: Iterable[tuple[str, Item]]) -> dict[str, list[Item]]:
    found = defaultdict(list)
    for key, item in pairs:
        found[key].append(item)
    return found
