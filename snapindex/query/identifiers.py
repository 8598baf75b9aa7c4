"""A name's definitions and uses, each with its line of code."""

from dataclasses import dataclass
from typing import NamedTuple

from snapindex.query.answers import DEFAULT_LIMIT, Results, first
from snapindex.query.calls import refs
from snapindex.query.wording import count
from snapindex.workspace.workspace import Workspace

_LONGEST_TEXT = 140


class Occurrence(NamedTuple):
    path: str
    line: int
    role: str  # `definition`, `undecided`, or the kind of the use.
    id: str  # What is defined, or the symbol that the use stands in.
    text: str
    target: str | None = None
    confidence: str | None = None


@dataclass(kw_only=True)
class Occurrences(Results[Occurrence]):
    pass


def identifiers(workspace: Workspace, name: str, limit: int = DEFAULT_LIMIT) -> Occurrences:
    """`limit` bounds the definitions, the uses and the undecided sites, each by themselves."""

    def text(path: str, line: int) -> str:
        return "".join(workspace.lines(path)[line - 1 : line]).strip()[:_LONGEST_TEXT]

    uses = refs(workspace, name, limit)
    places = [(node.path, node.line, node.id) for node in map(workspace.graph.node, uses.targets) if node]
    defined = [(path, line, node_id) for path, line, node_id in places if path and line]
    found = [Occurrence(path, line, "definition", each, text(path, line)) for path, line, each in first(defined, limit)]
    found += [
        Occurrence(use.path, use.line, use.kind, use.id, text(use.path, use.line), use.target, use.confidence)
        for use in uses.results
    ]
    found += [
        Occurrence(site.path, site.line, "undecided", site.id, text(site.path, site.line)) for site in uses.unresolved
    ]
    return Occurrences(
        message=f"{count(len(defined), 'definition')}. {uses.message}",
        results=found,
        total=len(defined) + uses.total + uses.unresolved_total,
        repos=uses.repos,
    )
