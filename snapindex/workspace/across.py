"""The edges from one repo into another, found by resuming the uses that leave it."""

from collections import defaultdict
from collections.abc import Iterable, Iterator, Sequence
from typing import TYPE_CHECKING, Any, NamedTuple

from snapindex.model.graph import Edge
from snapindex.model.ids import PATH_KINDS, kind_of
from snapindex.model.links import LEAVES, Verdict
from snapindex.workspace.file_graph import FileGraph
from snapindex.workspace.joins import Join
from snapindex.workspace.member import Member
from snapindex.workspace.packages import ECOSYSTEMS, Packages
from snapindex.workspace.workspace import Workspace

if TYPE_CHECKING:
    from snapindex.languages.values import Unit
    from snapindex.linking.across import AcrossLinker


class Resumed(NamedTuple):
    """What other repos add to one file's links. Ids are relative to the root."""

    verdicts: list[Verdict]
    edges: list[Any]  # Rows of `Edge`.
    unresolved: dict[str, list[int]]  # In place of the stored.
    modules: list[str]  # The `module:` ids that turned out to lie in the workspace.


class Across(Join):
    def __init__(self, workspace: Workspace) -> None:
        super().__init__(workspace)
        self._packages = Packages(workspace)
        self._resumed: dict[Member, dict[str, Resumed]] = {}
        self._incoming: dict[Member, dict[str, list[FileGraph]]] = {}
        self._consumers: dict[Member, list[Member]] = {}
        self._edges: dict[FileGraph, list[Edge]] = {}
        self._warned: set[Member] = set()
        self._linkers: dict[Member, AcrossLinker] = {}
        self._preludes: dict[tuple[str, str], Unit] = {}

    def edges(self) -> Iterator[Edge]:
        self._packages.warn_about(self.workspace.members)
        for file in self._files(self.workspace.members):
            yield from self._edges_of(file)

    def edges_in(self, node_id: str) -> list[Edge]:
        return [edge for file in self._users_of(node_id) for edge in self._edges_of(file) if edge.target == node_id]

    def _users_of(self, node_id: str) -> Iterable[FileGraph]:
        if kind_of(node_id) == "table":  # Its model may lie in any repo.
            files = self._files(self.workspace.members)
            return [file for file in files if any(row[2] == node_id for row in self._of(file.member)[file.local].edges)]
        if (home := self.workspace.graph.home(node_id)) is None:
            return []
        if home.member not in self._incoming:
            by_target = self._incoming[home.member] = defaultdict(list)
            for file in self.importers_of(home.member):
                resumed = self._of(file.member)[file.local]
                for target in {row[2] for row in (*resumed.verdicts, *resumed.edges)}:
                    by_target[target].append(file)
        return self._incoming[home.member].get(node_id, ())

    def edges_out(self, node_id: str) -> list[Edge]:
        home = self.workspace.graph.home(node_id)
        if home is None or not home.links.leaving:
            return []
        self._of(home.member)
        if home.member not in self._warned:
            self._warned.add(home.member)
            self._packages.warn_about([home.member])
        return [edge for edge in self._edges_of(home) if edge.source == node_id]

    def replaces(self, edge: Edge) -> bool:
        """Whether a stored import of a `module:` gives way to one of another repo's file."""
        file = self.workspace.graph.file(edge.path) if kind_of(edge.target) == "module" else None
        resumed = file and self.resumed(file)
        return bool(resumed and edge.target in resumed.modules)

    def resumed(self, file: FileGraph) -> Resumed | None:
        return self._of(file.member).get(file.local) if file.links.leaving else None

    def importers_of(self, supplier: Member) -> Iterator[FileGraph]:
        """The selected repos' files whose uses may end in a repo."""
        if supplier not in self._consumers:
            others = [each for each in self.workspace.members if each is not supplier]
            if not (others and self._packages.offers(supplier)):
                others = []
            self._consumers[supplier] = [each for each in others if supplier in self._packages.suppliers(each)]
            self._packages.warn_about(self._consumers[supplier], supplier)
        return self._files(self._consumers[supplier])

    def _files(self, members: Iterable[Member]) -> Iterator[FileGraph]:
        return (self.workspace.graph.file_in(member, local) for member in members for local in self._of(member))

    def _edges_of(self, file: FileGraph) -> list[Edge]:
        if file not in self._edges:
            resumed = self._of(file.member).get(file.local)
            self._edges[file] = [*file.compose(resumed.verdicts), *map(Edge._make, resumed.edges)] if resumed else []
        return self._edges[file]

    def _of(self, consumer: Member) -> dict[str, Resumed]:
        """Kept in the consumer's store, for as long as it and its suppliers stay as they are."""
        if consumer not in self._resumed:
            found = {}
            if suppliers := self._packages.suppliers(consumer):
                digest = repr([self._fingerprint(member) for member in (consumer, *suppliers)])
                found = consumer.state.store.derived("across", digest, lambda: self._resume(consumer))
            self._resumed[consumer] = {local: Resumed(*row) for local, row in found.items()}
        return self._resumed[consumer]

    def _fingerprint(self, member: Member) -> object:
        imports = self._packages.imports(member).items()
        return member.name, member.snapshot.digest, [(key, [o.member.name for o in offers]) for key, offers in imports]

    def _resume(self, consumer: Member) -> dict[str, list[Any]]:
        paths = {path for key in self._packages.imports(consumer) for path in consumer.snapshot.find(LEAVES + key)}
        return {path: list(self._resume_file(self.workspace.graph.file_in(consumer, path))) for path in sorted(paths)}

    def _resume_file(self, file: FileGraph) -> Resumed:
        member = file.member
        links, _ = self._linker(member).link(file.local, file.symbols, member.snapshot.body(file.local))
        verdicts = [verdict for verdict in links.verdicts if self._is_foreign(verdict[2], member)]
        edges = [
            list(edge._replace(path=file.path))
            for edge in links.edges
            if self._is_foreign(edge.target, member) and edge.source in file.by_id
        ]
        edges += [list(member.rooted_edge(edge)) for edge in _new_access(file.links.edges, links.edges)]
        # What came back to this repo by way of another makes no edge, so it stays in doubt.
        decided = {verdict[0] for verdict in verdicts}
        unresolved = {name: set(uses) for name, uses in links.unresolved.items()}
        for name, uses in file.links.unresolved.items():
            unresolved.setdefault(name, set()).update(use for use in uses if use not in decided)
        modules = {target for use, _, target, _ in file.links.verdicts if use in decided}
        return Resumed(
            verdicts, edges, {name: sorted(uses) for name, uses in unresolved.items() if uses}, sorted(modules)
        )

    def _is_foreign(self, node_id: str, member: Member) -> bool:
        kind, _, path = node_id.partition(":")
        return kind in PATH_KINDS and self.workspace.name_of(path) != member.name

    def _linker(self, member: Member) -> "AcrossLinker":
        from snapindex.linking.across import AcrossLinker

        def neighbours(path: str, language: str, specifier: str) -> Sequence[AcrossLinker]:
            offers = self._packages.imports(member).get(specifier, ())
            suppliers = dict.fromkeys(offer.member for offer in offers if offer.ecosystem == ECOSYSTEMS.get(language))
            return [self._linker(supplier) for supplier in suppliers]

        if member not in self._linkers:
            self._linkers[member] = AcrossLinker(member.snapshot, member.prefix, neighbours, self._preludes)
        return self._linkers[member]


def _new_access(stored: list[Edge], resumed: list[Edge]) -> list[Edge]:
    """The reads and writes of tables that only another repo's models show."""
    known = {edge[:3] for edge in stored}
    access = (edge for edge in resumed if edge.kind in ("reads", "writes") and kind_of(edge.target) == "table")
    return [edge for edge in access if edge[:3] not in known]
