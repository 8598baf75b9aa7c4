"""What a query names exactly: symbols, then files, then packages and the other nodes that repos share."""

import os
from collections.abc import Iterator

from snapindex.model.graph import Node
from snapindex.model.ids import SHARED_KINDS, file_id
from snapindex.model.links import NAMED, USES
from snapindex.query.search.scope import CODE_KINDS, Scope
from snapindex.query.search.words import Words
from snapindex.query.targets import shared_matches
from snapindex.workspace.file_graph import FileGraph
from snapindex.workspace.workspace import Workspace


def exact_hits(workspace: Workspace, scope: Scope, query: str) -> list[Node]:
    text = query.strip().strip("\"'`").removesuffix("()").removesuffix("(")
    if not text:
        return []
    by_id = workspace.graph.node(text) if text.partition(":")[0] in scope.kinds else None
    nodes = [by_id] if by_id else _symbols(workspace, scope, text) + _files(workspace, scope, text)
    # An import of `json` is no answer to a search for it, unless modules are asked for.
    nodes += [node for node in shared_matches(workspace, text) if node.kind != "module" or scope.names_kinds]
    return [node for node in dict.fromkeys(nodes) if _is_wanted(workspace, scope, node)]


def shared_hits(workspace: Workspace, scope: Scope, words: Words) -> list[Node]:
    """The packages, tables and the like that `--kind` asks for, by how many of the terms their names hold."""
    kinds = [kind for kind in scope.kinds if kind in SHARED_KINDS] if scope.names_kinds else []
    ids = [node_id for kind in kinds for node_id in workspace.graph.shared_ids(kind)]
    ranked = sorted((-len(set(words.within(each.partition(":")[2]))), len(each), each) for each in ids)
    nodes = (workspace.graph.node(node_id) for matched, _, node_id in ranked if matched)
    return [node for node in nodes if node and _is_wanted(workspace, scope, node)]


def _is_wanted(workspace: Workspace, scope: Scope, node: Node) -> bool:
    is_selected = not node.path or workspace.name_of(node.path) in workspace.selected
    return is_selected and node.kind in scope.kinds and scope.holds(node.path)


def _symbols(workspace: Workspace, scope: Scope, text: str) -> list[Node]:
    dotted = text.replace("::", ".").replace("#", ".")
    keys = {NAMED + name.lower() for name in (text, dotted.rpartition(".")[2])}
    files = {file.path: file for key in keys for file in workspace.graph.files_with(key) if scope.holds(file.path)}

    def order(node: Node) -> tuple[object, ...]:
        """Sources before tests, headings last, the same case first, code before keys, the much used first."""
        file = files[node.path or ""]
        other_case = not node.name.endswith((text, dotted)) and not dotted.endswith(node.name)
        users = len(file.member.snapshot.find(USES + file.member.local_id(node.id)))
        return -scope.weight(file.local), node.kind == "section", other_case, node.kind not in CODE_KINDS, -users, node

    # A test's title is prose, not a name, and must not come before the code that it describes.
    named = (file for file in files.values() if " " not in text or scope.weight(file.local) == 1)
    return sorted((node for file in named for node in _named(file, text, dotted)), key=order)


def _named(file: FileGraph, text: str, dotted: str) -> Iterator[Node]:
    """With this name, with a name that ends in it, or with the name that it gives after a module's."""
    module = os.path.splitext(file.path)[0].replace("/", ".").removesuffix(".__init__").lower()
    folder = module.rpartition(".")[0]
    whole, ending = text.lower(), f".{dotted.lower()}"
    for node_id, symbol in file.by_id.items():
        name = symbol.name.lower()
        qualified = () if symbol.kind == "section" else (f".{module}.{name}", f".{folder}.{name}")
        if (name == whole or any(each.endswith(ending) for each in qualified)) and (node := file.node(node_id)):
            yield node


def _files(workspace: Workspace, scope: Scope, text: str) -> list[Node]:
    """At this path from the current folder or the root, then those whose path ends in it."""
    ending = f"/{text.lower()}"
    ends = [
        (-scope.weight(local), len(local), member.rooted(local))
        for member in workspace.members
        for local in member.snapshot.files()
        if local[-len(ending) :].lower() in (ending, ending[1:])
    ]
    paths = [*workspace.paths_for(text), *(path for *_, path in sorted(ends))]
    return [node for path in paths if (node := workspace.graph.node(file_id(path)))]
