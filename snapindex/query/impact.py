"""What depends on something, transitively, and which tests are among it."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import NamedTuple

from snapindex.model.graph import Node
from snapindex.query.answers import DEFAULT_LIMIT, Results, first, listing
from snapindex.query.dependents import Step, dependents, with_contents
from snapindex.query.doubt import Site, low_resolution, unresolved_sites, warn_of_unread
from snapindex.query.file_roles import is_prose
from snapindex.query.targets import resolve_all
from snapindex.query.tests import is_test_node
from snapindex.query.wording import count, searched, subject
from snapindex.workspace.history import Companion, companions
from snapindex.workspace.workspace import Workspace


class Dependent(NamedTuple):
    id: str
    path: str
    line: int | None  # Where it uses `via`.
    depth: int
    via: str  # The node through which it depends on a target.
    kind: str  # Of the edge to `via`.
    confidence: str
    test: bool


@dataclass(kw_only=True)
class Impact(Results[Dependent]):
    targets: list[str]
    tests: list[str]  # All test files reached, whatever the limit.
    unresolved: list[Site]
    co_change: list[Companion]  # The files that usually change with those of the targets.


def impact(workspace: Workspace, targets: Sequence[str], depth: int = 0, limit: int = DEFAULT_LIMIT) -> Impact:
    nodes = resolve_all(workspace, targets or [""])
    starts = [each for node in nodes for each in with_contents(workspace, node.id)]
    found = [_dependent(workspace, step) for step in dependents(workspace, starts, depth)]
    # A limit must not fill up with documents and tests before it reaches the code.
    found.sort(key=lambda each: (each.depth, is_prose(each.path), each.test, each.path, each.line or 0, each.id))
    tests = sorted({each.path for each in found if each.test})
    doubts = _undecided(workspace, starts, [each.id for each in found if each.depth != depth])
    warn_of_unread(workspace, (node.path for node in nodes))
    return Impact(
        message=_summary(nodes, found, tests) if found else _nothing(workspace, nodes, doubts),
        **listing(workspace, found, limit),
        targets=[node.id for node in nodes],
        tests=tests,
        unresolved=first(doubts, limit),
        co_change=first(companions(workspace, sorted({node.path for node in nodes if node.path})), limit),
    )


def _undecided(workspace: Workspace, starts: Sequence[str], followed: Sequence[str]) -> list[Site]:
    """The sites at which the walk may have stopped too soon: those with a target's name, then with a dependent's."""
    graph = workspace.graph
    direct = unresolved_sites(workspace, filter(None, map(graph.node, starts)))
    if direct:
        workspace.warn(
            f"{count(len(direct), 'site')} with a target's name could not be decided; more may depend on it."
        )
    reached, listed = {*starts, *followed}, set(direct)
    sites = unresolved_sites(workspace, (node for each in followed if graph.home(each) and (node := graph.node(each))))
    further = [site for site in sites if site.id not in reached and site not in listed]
    if further:
        workspace.warn(
            f"{count(len(further), 'site')} with a dependent's name could not be decided; more tests may reach it."
        )
    return direct + further


def _dependent(workspace: Workspace, step: Step) -> Dependent:
    edge = step.edge
    line = edge.lines[0] if edge.lines else None
    test = is_test_node(workspace, step.id, edge.path)
    return Dependent(step.id, edge.path, line, step.depth, step.via, edge.kind, edge.confidence, test)


def _summary(nodes: Sequence[Node], found: Sequence[Dependent], tests: Sequence[str]) -> str:
    files = count(len({each.path for each in found}), "file")
    return f"{subject(nodes)}: {count(len(found), 'dependent')} in {files}, with {count(len(tests), 'test file')}."


def _nothing(workspace: Workspace, nodes: Sequence[Node], doubts: Sequence[Site]) -> str:
    reason = low_resolution(workspace)
    if doubts:
        reason = f"{count(len(doubts), 'site')} with its name could not be decided"
    elif any(node.id.startswith("file:") and node.id.endswith("/__init__.py") for node in nodes):
        reason = "it runs whenever a module of its package is imported"
    if reason:
        return f"The impact of {subject(nodes)} is unknown: no dependent was found {searched(workspace)}, but {reason}."
    return f"No dependent of {subject(nodes)} found {searched(workspace)}."
