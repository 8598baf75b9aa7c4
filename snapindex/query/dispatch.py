"""The calls that reach a function without naming it: through what it overrides, or by constructing its type."""

from collections.abc import Iterator

from snapindex.model.facts import IMPLICIT, Symbol
from snapindex.model.graph import LIKELY, Edge
from snapindex.model.ids import kind_of, symbol_id
from snapindex.model.links import last_name
from snapindex.query.apart import bodies_of, methods_apart, type_apart
from snapindex.workspace.graph import Graph, remembered

_CONSTRUCTORS = ("__init__", "__new__", "__post_init__", "constructor", "<init>", "__construct")
_CONSTRUCTOR_IN = {"ruby": "initialize", "swift": "init"}  # Ordinary names in other languages.
# Libraries call these on any object that they are handed, with no base type to show for it.
DUCK_TYPED = {
    *("read", "readline", "readinto", "write", "flush", "seek", "tell", "close", "fileno"),
    *("load", "loads", "dump", "dumps", "encode", "decode", "serialize", "deserialize", "toJSON", "toString"),
    *("keys", "values", "items", "next", "send", "throw", "then", "valueOf", "handleEvent"),
    *("fit", "transform", "predict", "filter", "format", "emit"),
}
_GO_INTERFACE_METHODS = {
    *("String", "Error", "Unwrap", "Format", "Read", "Write", "Close", "Len", "Less", "Swap", "ServeHTTP", "RoundTrip"),
    *("MarshalJSON", "UnmarshalJSON", "MarshalText", "UnmarshalText", "MarshalYAML", "UnmarshalYAML", "Scan", "Value"),
}


@remembered
def owning_type(graph: Graph, node_id: str) -> str | None:
    home, symbol = graph.home(node_id), graph.symbol(node_id)
    if home is None or symbol is None:
        return None
    # By name, not by nesting: Go, Rust and C++ define methods beside their type.
    owner = symbol_id("type", home.path, symbol.name.rpartition(".")[0])
    return owner if owner in home.by_id else type_apart(graph, home, symbol)


def _is_constructor(symbol: Symbol, language: str) -> bool:
    *owners, name = symbol.name.split(".")
    if symbol.kind != "function" or not owners:
        return False
    if symbol.form in ("constructor", "initializer") or (name == owners[-1] and symbol.flags & IMPLICIT):
        return True
    return name in _CONSTRUCTORS or name == _CONSTRUCTOR_IN.get(language)


def constructed_type(graph: Graph, node_id: str) -> str | None:
    """The type of which this function is a constructor."""
    home, symbol = graph.home(node_id), graph.symbol(node_id)
    return owning_type(graph, node_id) if home and symbol and _is_constructor(symbol, home.language) else None


@remembered
def constructors(graph: Graph, type_id: str) -> list[str]:
    home = graph.home(type_id)
    members = [*home.inside(type_id), *methods_apart(graph, type_id)] if home else []
    return [each for each in members if constructed_type(graph, each) == type_id]


def overridden(graph: Graph, node_id: str) -> list[str]:
    """The base and interface methods that a method stands in for, nearest first."""
    found = [node_id]
    for each in found:
        found += sorted({edge.target for edge in graph.edges_out(each, ["overrides"])}.difference(found))
    return found[1:]


@remembered
def has_foreign_base(graph: Graph, type_id: str) -> bool:
    """Whether it descends from a type outside the workspace, whose code may call its methods."""
    found = [type_id]
    for each in found:
        known = {edge.target for edge in graph.edges_out(each, ["extends", "implements"])}
        if (home := graph.home(each)) and home.base_count(each) > len(known):
            return True
        found += sorted(known.difference(found))
    return False


def may_run_unseen(graph: Graph, node_id: str) -> bool:
    """Whether code outside the workspace may call this method on an object that it is handed."""
    home, symbol = graph.home(node_id), graph.symbol(node_id)
    if home is None or symbol is None or symbol.kind != "function" or not (owner := owning_type(graph, node_id)):
        return False
    well_known = _GO_INTERFACE_METHODS if home.language == "go" else DUCK_TYPED
    return last_name(symbol) in well_known or has_foreign_base(graph, owner)


def constructing_types(graph: Graph, constructor: str) -> list[str]:
    """The constructor's type, and the subtypes that inherit it for want of their own."""
    own = constructed_type(graph, constructor)
    name = constructor.rpartition(".")[2]
    found = [own] if own else []
    for each in found:
        for subtype in sorted({edge.source for edge in graph.edges_in(each, ["extends"])}.difference(found)):
            if not any(other.endswith(f".{name}") for other in constructors(graph, subtype)):
                found.append(subtype)
    return found


def indirect_uses(graph: Graph, node_id: str, kinds: list[str]) -> Iterator[Edge]:
    """Edges that end elsewhere and yet may run this function. Those through an override are only likely to."""
    if kind_of(node_id) != "function":
        return
    for body in bodies_of(graph, node_id):
        yield from graph.edges_in(body, kinds)
        if not constructed_type(graph, body):
            yield from indirect_uses(graph, body, kinds)
    if types := constructing_types(graph, node_id):
        for each in types:
            yield from graph.edges_in(each, ["calls"])
        return
    for base in overridden(graph, node_id):
        yield from _dispatching_edges(graph, base, tuple(kinds))


@remembered
def _dispatching_edges(graph: Graph, base: str, kinds: tuple[str, ...]) -> list[Edge]:
    """The uses of a base method that may reach any of its overrides."""
    edges = graph.edges_in(base, kinds)
    return [
        edge._replace(lines=lines, confidence=LIKELY) for edge in edges if (lines := _dispatching_lines(graph, edge))
    ]


def _dispatching_lines(graph: Graph, edge: Edge) -> list[int]:
    """The edge's lines, less those that go through `super`, which never reaches an override."""
    file = graph.home(edge.source) if owning_type(graph, edge.source) else None
    if file is None:
        return list(edge.lines)
    name = edge.target.rpartition(".")[2]
    return [line for line in edge.lines if (name, line) not in file.super_sites]
