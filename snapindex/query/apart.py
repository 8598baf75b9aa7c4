"""What belongs together and is written apart: a type and the methods beside it, a prototype and its body."""

import posixpath

from snapindex.model.facts import PROTOTYPE, Symbol
from snapindex.model.ids import symbol_id
from snapindex.model.links import NAMED, USES, last_name
from snapindex.query.language_groups import same_family
from snapindex.workspace.file_graph import FileGraph
from snapindex.workspace.graph import Graph

_WITH_HEADERS = ("c", "cpp", "objc", "header")
_WITH_METHODS_APART = ("go", "rust", "swift", *_WITH_HEADERS)


def type_apart(graph: Graph, home: FileGraph, method: Symbol) -> str | None:
    """The type of a method that stands in another file than it does."""
    name = method.name.rpartition(".")[0]
    if not name or method.parent >= 0 or home.language not in _WITH_METHODS_APART:
        return None
    found = [
        (file, type_id)
        for file in graph.files_with(NAMED + name.rpartition(".")[2].lower(), [home.member])
        if same_family(file.language, home.language) and (type_id := symbol_id("type", file.path, name)) in file.by_id
    ]
    if home.language == "go":
        return next((type_id for file, type_id in found if _is_beside(file, home)), None)
    named = [type_id for _, type_id in found if home.edges_to(home.member.local_id(type_id), None)]
    if named:
        return named[0]
    return found[0][1] if len(found) == 1 else None


def methods_apart(graph: Graph, type_id: str) -> list[str]:
    """A type's methods that do not stand within it."""
    home, symbol = graph.home(type_id), graph.symbol(type_id)
    if home is None or symbol is None or symbol.kind != "type" or home.language not in _WITH_METHODS_APART:
        return []
    member = home.member
    if home.language == "go":
        folder = posixpath.dirname(home.local)
        files = [graph.file_in(member, path) for path in member.snapshot.files() if posixpath.dirname(path) == folder]
    else:
        files = [home, *graph.files_with(USES + member.local_id(type_id), [member])]
    return [
        node_id
        for file in dict.fromkeys(files)
        for node_id, each in file.by_id.items()
        if each.kind == "function" and each.parent < 0 and each.name.rpartition(".")[0] == symbol.name
        if file is home or type_apart(graph, file, each) == type_id
    ]


def bodies_of(graph: Graph, node_id: str) -> list[str]:
    """The definitions that a prototype declares, on which its calls end. Those that include its file win."""
    home, symbol = graph.home(node_id), graph.symbol(node_id)
    if home is None or symbol is None or not symbol.flags & PROTOTYPE or home.language not in _WITH_HEADERS:
        return []
    found = {
        body: file
        for file in graph.files_with(NAMED + last_name(symbol).lower(), [home.member])
        if file.language in _WITH_HEADERS and (body := symbol_id("function", file.path, symbol.name)) in file.by_id
        if not file.by_id[body].flags & PROTOTYPE and not file.by_id[body].signature.startswith("static ")
    }
    header = home.member.local_id(home.id)
    return [body for body, file in found.items() if file.edges_to(header, ["imports"])] or list(found)


def _is_beside(one: FileGraph, other: FileGraph) -> bool:
    return posixpath.dirname(one.local) == posixpath.dirname(other.local)
