"""The symbols that the graph shows no use of, and gives no reason to think that something calls unseen."""

import re
from collections import defaultdict
from collections.abc import Iterable, Mapping

from snapindex.model.facts import DECORATED, EXPORTED, IMPLICIT, PROTOTYPE, Symbol
from snapindex.model.graph import Node
from snapindex.model.ids import symbol_id
from snapindex.model.links import last_name
from snapindex.query.dispatch import DUCK_TYPED, owning_type
from snapindex.query.language_groups import is_code, same_family
from snapindex.query.ranking.ranks import is_side
from snapindex.workspace.file_graph import FileGraph
from snapindex.workspace.graph import USE_KINDS
from snapindex.workspace.workspace import Workspace

# A tool loads these and picks out the names that it knows; or they only declare what is defined elsewhere.
_READ_BY_TOOLS = re.compile(
    r"(^|[/._])(conf|config|settings|setup|noxfile|fabfile|conanfile|wsgi|asgi|d)\.\w+$|(^|/)settings/|\.(pyi|kts)$"
)
# Runtimes and frameworks call these by convention.
_ENTRY_NAMES = {
    *("main", "Main", "handler", "lambda_handler", "create_app", "make_app", "app", "application"),
    *("IntrinsicElements", "IntrinsicAttributes", "ElementType", "ElementChildrenAttribute", "jsxEscape"),
}
_ENTRY_PREFIXES = ("pytest_", "test_")
_LISTENER = re.compile(r"on[_A-Z]")  # Libraries look for such methods on any object that they are handed.
_REGISTERING = ("__init_subclass__", "inherited")  # A base with such a method is told of each subtype.


class Candidates:
    def __init__(self, workspace: Workspace) -> None:
        self._graph = graph = workspace.graph
        self._files = [
            graph.file_in(member, local)
            for member in workspace.members
            for local, entry in member.snapshot.files().items()
            if is_code(entry.language) and not entry.skipped
        ]
        self.edges = graph.edges(USE_KINDS)
        self._users: dict[str, set[str]] = defaultdict(set)
        self._bases: dict[str, set[str]] = defaultdict(set)
        self._subtypes: dict[str, set[str]] = defaultdict(set)
        self._published: set[str] = set()
        self._undecided: dict[str, set[str]] = defaultdict(set)  # A name, and the languages that use it so.
        self._foreign: dict[str, bool] = {}
        self._read_edges()
        for file in self._files:
            for name in graph.unresolved(file):
                self._undecided[name].add(file.language)

    def nodes(self) -> list[Node]:
        return [
            node
            for file in self._files
            if not (is_side(file.local) or file.entry.problem or _READ_BY_TOOLS.search(file.local))
            for node_id, symbol in file.by_id.items()
            if not self._is_used(file, node_id) and not self._may_be_used(file, node_id, symbol)
            if (node := file.node(node_id))
        ]

    def is_exported(self, node_id: str) -> bool:
        """Python marks no member as exported: its public ones are, where their class or an heir of it is."""
        home, symbol = self._graph.home(node_id), self._graph.symbol(node_id)
        if home is None or symbol is None:
            return False
        if symbol.flags & EXPORTED or node_id in self._published:
            return True
        owner = owning_type(self._graph, node_id)
        if not owner or home.language != "python" or last_name(symbol).startswith("_"):
            return False
        return any(map(self.is_exported, _reach([owner], self._subtypes) - {node_id}))

    def _read_edges(self) -> None:
        for edge in self.edges:
            self._users[edge.target].add(edge.source)
            if edge.kind == "overrides":
                self._users[edge.source].add(edge.target)
            elif edge.kind in ("extends", "implements"):
                self._bases[edge.source].add(edge.target)
                self._subtypes[edge.target].add(edge.source)
            elif edge.kind == "imports" and edge.path.endswith("__init__.py"):
                self._published.add(edge.target)

    def _is_used(self, file: FileGraph, node_id: str) -> bool:
        """Whether it, or anything within it, is used from outside it. Recursion is no use."""
        own = {node_id, *file.inside(node_id)}
        return any(not own.issuperset(self._users.get(each, ())) for each in own)

    def _may_be_used(self, file: FileGraph, node_id: str, symbol: Symbol) -> bool:
        name = last_name(symbol)
        if _runs_unnamed(symbol) or symbol.flags & (IMPLICIT | PROTOTYPE) or not re.fullmatch(r"\w+[?!]?", name):
            return True
        if any(same_family(language, file.language) for language in self._undecided.get(name, ())):
            return True
        if symbol.kind == "type" and self._type_may_be_used(file, node_id):
            return True
        if symbol.kind == "value" and not self._is_plain_constant(file, symbol):
            return True
        if symbol.parent < 0 and name == symbol.name:
            return False
        if name in DUCK_TYPED or _LISTENER.match(name):
            return True
        if file.language == "go" and symbol.flags & EXPORTED:
            return True  # The method may serve an interface of the standard library, which no type declares.
        # Of what is nested, only the members of types are judged: a closure or an object is handed on whole.
        owner = owning_type(self._graph, node_id)
        return not owner or self._is_frameworks(owner) or _is_local(file, symbol)

    def _type_may_be_used(self, file: FileGraph, type_id: str) -> bool:
        if any(_runs_unnamed(file.by_id[each]) for each in file.inside(type_id)):
            return True
        hooks = (
            symbol_id("function", home.path, f"{home.by_id[base].name}.{hook}")
            for base in _reach([type_id], self._bases)
            if (home := self._graph.home(base)) and base in home.by_id
            for hook in _REGISTERING
        )
        # No framework collects exceptions.
        is_exception = type_id.endswith(("Error", "Exception"))
        return any(map(self._graph.symbol, hooks)) or (not is_exception and self._is_frameworks(type_id))

    def _is_plain_constant(self, file: FileGraph, symbol: Symbol) -> bool:
        """A public one in a file that no code takes anything from may be a setting, which a tool reads."""
        if "." in symbol.name or symbol.name.startswith("__"):
            return False
        own = {file.id, *file.by_id}
        return symbol.name.startswith("_") or any(not own.issuperset(self._users.get(each, ())) for each in file.by_id)

    def _is_frameworks(self, type_id: str) -> bool:
        """Whether code that is not indexed may know its members: it or an heir has a foreign base or a decorator."""
        if type_id not in self._foreign:
            family = _reach(_reach([type_id], self._subtypes), self._bases)
            self._foreign[type_id] = any(map(self._has_foreign_part, family))
        return self._foreign[type_id]

    def _has_foreign_part(self, type_id: str) -> bool:
        home, symbol = self._graph.home(type_id), self._graph.symbol(type_id)
        if home is None or symbol is None:
            return True
        # Rust's attributes derive traits, and call no method by its name.
        is_decorated = bool(symbol.flags & DECORATED) and home.language != "rust"
        return is_decorated or home.base_count(type_id) > len(self._bases.get(type_id, ()))


def _runs_unnamed(symbol: Symbol) -> bool:
    name = last_name(symbol)
    return bool(symbol.flags & DECORATED) or name in _ENTRY_NAMES or name.startswith(_ENTRY_PREFIXES)


def _is_local(file: FileGraph, symbol: Symbol) -> bool:
    while symbol.parent >= 0:
        symbol = file.symbols[symbol.parent]
        if symbol.kind != "type":
            return True
    return False


def _reach(starts: Iterable[str], links: Mapping[str, set[str]]) -> set[str]:
    found, waiting = set(), list(starts)
    while waiting:
        if (each := waiting.pop()) not in found:
            found.add(each)
            waiting += links.get(each, ())
    return found
