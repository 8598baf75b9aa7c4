"""A symbol's signature, doc, source and neighbours; a file's outline."""

from collections import Counter
from collections.abc import Iterable
from dataclasses import dataclass, field
from typing import NamedTuple

from snapindex.model.graph import EXACT, Edge, Node
from snapindex.model.ids import PATH_KINDS, SYMBOL_KINDS, kind_of
from snapindex.query.accesses import once_each
from snapindex.query.answers import DEFAULT_LIMIT, SOURCE_LINES, Results, first, listing
from snapindex.query.apart import methods_apart
from snapindex.query.dispatch import indirect_uses
from snapindex.query.doubt import unresolved_sites
from snapindex.query.file_roles import is_prose
from snapindex.query.targets import resolve
from snapindex.query.tests import is_test_node
from snapindex.query.wording import count
from snapindex.workspace.file_graph import FileGraph
from snapindex.workspace.history import Companion, companions
from snapindex.workspace.namesakes import belonging
from snapindex.workspace.packages import Declaration, declarations
from snapindex.workspace.workspace import Workspace


class Neighbour(NamedTuple):
    id: str
    kind: str  # Of the edge.
    direction: str  # "in" where it uses the node shown, else "out".
    path: str  # With `lines`, where the edge stands.
    lines: list[int]
    confidence: str


class Entry(NamedTuple):
    id: str
    kind: str
    name: str
    line: int
    end_line: int
    signature: str
    level: int  # Of nesting, from 0.


@dataclass(kw_only=True)
class Detail:
    id: str
    kind: str
    name: str
    path: str | None
    line: int | None
    end_line: int | None
    language: str | None = None
    signature: str | None = None
    doc: str | None = None
    source: str | None = None
    source_line: int | None = None  # Where `source` starts.
    outline: list[Entry] = field(default_factory=list)
    neighbours: list[Neighbour] = field(default_factory=list)
    # How many there are before the limit, by direction and kind: "in calls".
    neighbour_counts: dict[str, int] = field(default_factory=dict)
    tests: list[str] = field(default_factory=list)  # The test files that use it directly.
    unresolved: int = 0  # Sites with its name that could not be decided.
    co_change: list[Companion] = field(default_factory=list)  # The files that usually change with its own.
    declared: list[Declaration] | None = None  # Of a package; of all that a repo's manifests name.


@dataclass(kw_only=True)
class Shown(Results[Detail]):
    pass


def show(workspace: Workspace, target: str, limit: int = DEFAULT_LIMIT, source_lines: int = SOURCE_LINES) -> Shown:
    """`limit` bounds the matches, and each one's neighbours of a kind; `source_lines` its source. 0 is no bound."""
    nodes = resolve(workspace, target)
    shown = first(nodes, limit)
    workspace.read_lines([node.path for node in shown if node.path and node.kind in SYMBOL_KINDS])
    details = [_detail(workspace, node, limit, source_lines) for node in shown]
    message = f"{nodes[0].id}." if len(nodes) == 1 else f"{count(len(nodes), 'node')} match '{target}'."
    return Shown(message=message, **listing(workspace, details, 0, len(nodes)))


def _detail(workspace: Workspace, node: Node, limit: int, source_lines: int) -> Detail:
    detail = Detail(**node._asdict())
    if home := workspace.graph.home(node.id):
        detail.language = home.language
        detail.outline = _outline(home, node.id)
        detail.co_change = first(companions(workspace, [home.path]), limit)
        _add_text(workspace, home, detail, source_lines)
    detail.declared = _declared(workspace, node) or None
    neighbours = _neighbours(workspace, node)
    counts: Counter[str] = Counter()
    for neighbour in neighbours:
        counts[group := f"{neighbour.direction} {neighbour.kind}"] += 1
        if not limit or counts[group] <= limit:
            detail.neighbours.append(neighbour)
    detail.neighbour_counts = dict(counts)
    users = [each for each in neighbours if each.direction == "in"]
    detail.tests = sorted({each.path for each in users if is_test_node(workspace, each.id, each.path)})
    detail.unresolved = len(unresolved_sites(workspace, [node]))
    return detail


def _declared(workspace: Workspace, node: Node) -> list[Declaration]:
    if node.kind == "package":
        return [each for member in workspace.members for each in declarations(member) if each.package == node.id]
    members = workspace.open([node.name]) if node.kind == "repo" else []
    return [each for member in members for each in declarations(member)]


def _add_text(workspace: Workspace, home: FileGraph, detail: Detail, most: int) -> None:
    entry = home.entry
    if entry.skipped or entry.problem:
        workspace.warn(f"{home.path}: {entry.skipped or entry.problem}")
    if symbol := home.by_id.get(detail.id):
        detail.signature, detail.doc = symbol.signature, symbol.doc
        start, end = symbol.start_line, symbol.end_line
    elif detail.outline or entry.skipped:
        return
    else:
        start, end = 1, entry.lines
    if most and end - start >= most:
        workspace.warn(f"The source of {detail.id} is cut after {most} lines; it ends at {home.path}:{end}.")
        end = start + most - 1
    detail.source, detail.source_line = "\n".join(workspace.lines(home.path)[start - 1 : end]), start


def _outline(home: FileGraph, node_id: str) -> list[Entry]:
    levels = {node_id: -1}
    entries = []
    for inner in home.inside(node_id):
        symbol = home.by_id[inner]
        levels[inner] = level = levels.get(home.parent(symbol), -1) + 1
        entries.append(Entry(inner, symbol.kind, symbol.name, symbol.line, symbol.end_line, symbol.signature, level))
    return entries


def _neighbours(workspace: Workspace, node: Node) -> list[Neighbour]:
    graph = workspace.graph
    inward = belonging(workspace, node.id, graph.edges_in(node.id)) + list(indirect_uses(graph, node.id, ["calls"]))
    found = [_neighbour(edge, edge.source, "in") for edge in _beyond_outline(once_each(inward))]
    found += [_neighbour(edge, edge.target, "out") for edge in _beyond_outline(graph.edges_out(node.id))]
    methods = filter(None, map(graph.node, methods_apart(graph, node.id)))
    found += [Neighbour(each.id, "defines", "out", each.path or "", [each.line or 1], EXACT) for each in methods]

    def code_first(each: Neighbour) -> tuple[object, ...]:
        is_test = is_test_node(workspace, each.id, each.path)
        return each.direction, each.kind, is_prose(each.path), is_test, each.path, each.lines, each.id

    return sorted(found, key=code_first)


def _beyond_outline(edges: Iterable[Edge]) -> list[Edge]:
    return [edge for edge in edges if edge.kind != "defines" or kind_of(edge.target) not in PATH_KINDS]


def _neighbour(edge: Edge, other: str, direction: str) -> Neighbour:
    return Neighbour(other, edge.kind, direction, edge.path, list(edge.lines), edge.confidence)
