"""The symbols for a map of the workspace, the most important first."""

from collections.abc import Iterator, Sequence
from typing import Any, NamedTuple

from snapindex.model.facts import Symbol
from snapindex.model.ids import symbol_id
from snapindex.query.kept import kept
from snapindex.query.ranking import RANKING_VERSION
from snapindex.query.targets import resolve_all
from snapindex.workspace.file_graph import FileGraph
from snapindex.workspace.workspace import Workspace


class Candidate(NamedTuple):
    path: str
    position: int  # Of the file, where dependencies come before their users.
    symbols: list[Symbol]  # From the outermost type down to the symbol itself.


def candidates(
    workspace: Workspace, most: int, focus: Sequence[str] = (), exclude_unranked: bool = False, folder: str = ""
) -> tuple[Iterator[Candidate], int]:
    """Up to `most` symbols from the files under `folder`, each read when it is asked for; and how many there are."""
    nodes = sorted(resolve_all(workspace, focus), key=lambda node: node.id)
    name = repr(("map", RANKING_VERSION, most, [node.id for node in nodes], exclude_unranked, folder))

    def by_graph() -> Any:
        from snapindex.query.ranking.ranks import rank
        from snapindex.query.ranking.summaries import summaries

        def compute() -> Any:
            ranking = rank(files, nodes)
            positions = {path: position for position, path in enumerate(ranking.files)}
            rows = [
                (path, node_id, positions[path])
                for path, node_id, is_ranked in ranking.symbols
                if path.startswith(folder) and (is_ranked or not exclude_unranked)
            ]
            return rows[:most], len(rows)

        files = summaries(workspace)
        return kept(workspace, name, compute, about=files)

    # Equal snapshots have equal graphs, and are quicker to compare.
    rows, total = kept(
        workspace, name, by_graph, about=[(each.name, each.snapshot.digest) for each in workspace.members]
    )
    found = (
        Candidate(path, position, _nesting(file, node_id))
        for path, node_id, position in rows
        if (file := workspace.graph.file(path))
    )
    return found, total


def _nesting(file: FileGraph, node_id: str) -> list[Symbol]:
    """A method that is written outside its type, as in Go and Rust, still goes under it."""
    symbols = [file.by_id[node_id]]
    while True:
        named = symbol_id("type", file.path, symbols[0].name.rpartition(".")[0])
        parent = file.by_id.get(file.parent(symbols[0])) or file.by_id.get(named)
        if parent is None or parent in symbols:
            return symbols
        symbols.insert(0, parent)
