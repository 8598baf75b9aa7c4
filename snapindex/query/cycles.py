"""Groups of files that import each other, each with one shortest round trip."""

from __future__ import annotations

import re
from collections import defaultdict
from dataclasses import dataclass
from itertools import pairwise
from pathlib import PurePosixPath
from typing import TYPE_CHECKING, NamedTuple

from snapindex.model.ids import kind_of
from snapindex.query.answers import DEFAULT_LIMIT, Results, first, repo_states
from snapindex.query.doubt import low_resolution
from snapindex.query.kept import kept
from snapindex.query.language_groups import is_code
from snapindex.query.wording import count, searched
from snapindex.workspace.file_graph import FileGraph
from snapindex.workspace.workspace import Workspace

if TYPE_CHECKING:
    from networkx import DiGraph

_STORED_AS = "cycles 1"  # Raise the number when the result changes.


class Import(NamedTuple):
    path: str
    line: int
    target: str  # A path.
    deferred: bool  # It stands in a function, and so does not run when the file is loaded.


class Cycle(NamedTuple):
    files: list[str]  # Each leads to all the others.
    imports: list[Import]  # A shortest round trip among them.
    deferred: bool  # Every round trip needs a deferred import.


@dataclass(kw_only=True)
class Cycles(Results[Cycle]):
    pass


def cycles(workspace: Workspace, limit: int = DEFAULT_LIMIT) -> Cycles:
    rows = kept(workspace, _STORED_AS, lambda: _cycle_rows(_imports(workspace)))
    found = [Cycle(files, [Import(*step) for step in steps], deferred) for files, steps, deferred in rows]
    message = f"{count(len(found), 'import cycle')} among {count(sum(len(each.files) for each in found), 'file')}."
    doubt = low_resolution(workspace)
    shown = first(found, limit)
    return Cycles(
        message=message if found else f"No import cycle found {searched(workspace)}.",
        warnings=[f"Cycles may be missing: {doubt}."] if doubt and "imports" in doubt else [],
        results=shown,
        total=len(found),
        repos=repo_states(workspace, (path for each in shown for path in each.files)),
    )


def _imports(workspace: Workspace) -> dict[tuple[str, str], Import]:
    """For each pair of files, the import that runs first."""
    by_line = defaultdict(set)
    for edge in workspace.graph.edges(["imports"]):
        for line in () if edge.type_only else edge.lines:
            by_line[edge.path, line].add(edge.target)
    found = []
    for (path, line), targets in by_line.items():
        if (file := workspace.graph.file(path)) and is_code(file.language):
            deferred = kind_of(file.id_at(line)) == "function"
            found += [Import(path, line, each, deferred) for each in _needed(workspace, file, line, targets)]
    found.sort(key=lambda each: (each.deferred, each.line), reverse=True)
    return {(each.path, each.target): each for each in found}


def _needed(workspace: Workspace, file: FileGraph, line: int, targets: set[str]) -> list[str]:
    """The paths of the files that a line of imports takes something from."""
    paths = [target.partition(":")[2] for target in targets - {file.id} if kind_of(target) == "file"]
    if file.language == "rust" and re.search(r"\bmod \w+;", "".join(workspace.lines(file.path)[line - 1 : line])):
        return []  # It only says where a module's text is.
    if file.language == "python" and len(paths) == len(targets):
        # `from package import module` works however little of the package has run.
        packages = {PurePosixPath(path.removesuffix("/__init__.py")).parent / "__init__.py" for path in paths}
        return [path for path in paths if PurePosixPath(path) not in packages]
    return paths


def _cycle_rows(
    imports: dict[tuple[str, str], Import],
) -> list[tuple[list[str], list[tuple[str, int, str, bool]], bool]]:
    """Those that run on loading first, then the largest."""
    import networkx

    rows = []
    whole = networkx.DiGraph(sorted(imports))
    for files in networkx.strongly_connected_components(whole):
        if len(files) > 1:
            pairs = sorted((path, target) for path in files for target in whole[path] if target in files)
            on_loading = _shortest_trip(networkx.DiGraph([pair for pair in pairs if not imports[pair].deferred]))
            trip = on_loading or _shortest_trip(networkx.DiGraph(pairs))
            rows.append((sorted(files), [imports[pair][:] for pair in pairwise(trip)], not on_loading))
    return sorted(rows, key=lambda row: (row[2], -len(row[0]), row[0]))


def _shortest_trip(graph: DiGraph[str]) -> list[str]:
    """Paths from a file back to itself; none if the graph has no cycle."""
    import networkx

    best: list[str] = []
    for start in sorted(graph):
        routes = networkx.single_source_shortest_path(graph, start, cutoff=len(best) - 3 if best else None)
        if trips := [[*routes[last], start] for last in graph.predecessors(start) if last in routes]:
            best = min(trips, key=lambda trip: (len(trip), trip))
    return best
