"""What ranking needs of each file. It holds no line and no count of sites, so most edits leave it as it is."""

from collections import defaultdict
from functools import partial
from typing import NamedTuple

from snapindex.languages.registry import LANGUAGES
from snapindex.model.facts import Symbol
from snapindex.model.graph import CODE_EDGES
from snapindex.model.ids import PATH_KINDS, kind_of
from snapindex.query.ranking import RANKING_VERSION
from snapindex.store.layer import Layer
from snapindex.workspace.file_graph import FileGraph
from snapindex.workspace.member import Member
from snapindex.workspace.workspace import Workspace

_NOT_CODE = ("documents.", "manifests.")  # Their keys and headings make no outline, and a mention is no use.


class Summary(NamedTuple):
    symbols: list[str]  # The ids of those that an outline can show.
    uses: list[str]  # The ids of the files and symbols that its code uses.


def summaries(workspace: Workspace) -> dict[str, Summary]:
    """By path from the root. They are kept for each layer of a snapshot, so an edit costs only its own files."""
    found = {}
    for member in workspace.members:
        snapshot = member.snapshot
        for layer in snapshot.layers:
            kept = member.state.store.derived(
                f"summaries {RANKING_VERSION} {member.name}", layer.pack.name, partial(_of_layer, member, layer)
            )
            for local in _live_paths(member, layer):
                # The snapshot that they were kept for may have hidden this row.
                found[member.rooted(local)] = Summary(*kept.get(local) or _of_file(member, local))
    across = defaultdict(set)
    for edge in workspace.graph.joined_edges(CODE_EDGES):
        across[edge.path].add(edge.target)
    for path in across.keys() & found.keys():
        found[path] = found[path]._replace(uses=sorted({*found[path].uses, *across[path]}))
    return dict(sorted(found.items()))


def _live_paths(member: Member, layer: Layer) -> list[str]:
    snapshot = member.snapshot
    return [path for path, entry in layer.entries() if entry and not entry.skipped and snapshot.layer_of(path) is layer]


def _of_layer(member: Member, layer: Layer) -> dict[str, list[list[str]]]:
    return {local: _of_file(member, local) for local in _live_paths(member, layer)}


def _of_file(member: Member, local: str) -> list[list[str]]:
    file = FileGraph(member, local)
    if LANGUAGES[file.language].reader.startswith(_NOT_CODE):
        return [[], []]
    symbols = [node_id for node_id, symbol in file.by_id.items() if _is_in_outline(file, symbol)]
    used = {target for _, kind, target, _ in file.links.verdicts if kind in CODE_EDGES}
    used.update(edge.target for edge in file.links.edges if edge.kind in CODE_EDGES)
    return [sorted(symbols), sorted(member.rooted_id(target) for target in used if kind_of(target) in PATH_KINDS)]


def _is_in_outline(file: FileGraph, symbol: Symbol) -> bool:
    if symbol.parent < 0:
        return True
    parent = file.symbols[symbol.parent]
    return parent.kind != "function" and _is_in_outline(file, parent)
