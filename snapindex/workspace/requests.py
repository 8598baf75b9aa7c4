"""`requests` edges: each noted request, matched with the endpoints of every repo."""

from collections.abc import Iterator
from functools import cached_property

from snapindex.model.graph import LIKELY, Edge
from snapindex.model.links import NOTED
from snapindex.model.routes import PASSED_PART, REQUESTS, WRAPPERS, RequestRow
from snapindex.workspace.endpoints import endpoint_edges
from snapindex.workspace.joins import Join
from snapindex.workspace.member import Member
from snapindex.workspace.url_patterns import Patterns

_DEEPEST = 4  # Wrappers in a row.


class Requests(Join):
    def edges(self) -> Iterator[Edge]:
        for member in self.workspace.members:
            if member.snapshot.find(NOTED + REQUESTS):
                yield from self._matched(member, _rows(member, REQUESTS))

    def edges_out(self, node_id: str) -> list[Edge]:
        """Only the node's own file is read, and the endpoints only if it makes a request."""
        if (home := self.workspace.graph.home(node_id)) is None:
            return []
        rows = map(RequestRow._make, home.links.notes.get(REQUESTS, ()))
        local_id = home.member.local_id(node_id)
        return self._matched(home.member, [(home.local, row) for row in rows if row.source == local_id])

    @cached_property
    def _patterns(self) -> Patterns:
        edges = ((member.name, edge) for member in self.workspace.everyone for edge in endpoint_edges(member))
        return Patterns((edge.target, repo) for repo, edge in edges if edge.kind == "defines")

    def _matched(self, member: Member, requests: list[tuple[str, RequestRow]]) -> list[Edge]:
        lines: dict[tuple[str, str, str], set[int]] = {}
        wrappers = _wrappers(member) if any(request.through for _, request in requests) else {}
        for path, request in requests:
            for verb, url in _sent(request, wrappers):
                for endpoint in self._patterns.match(verb, url, member.name):
                    lines.setdefault((request.source, endpoint, path), set()).add(request.line)
        return [
            member.rooted_edge(Edge(source, "requests", endpoint, path, sorted(at), LIKELY))
            for (source, endpoint, path), at in lines.items()
        ]


def _sent(request: RequestRow, wrappers: dict[str, list[RequestRow]], depth: int = 0) -> Iterator[tuple[str, str]]:
    """The verb and URL that reach the library. Nothing does through a function that is no wrapper."""
    if not request.through:
        yield request.verb, request.url
    elif depth < _DEEPEST:
        for inner in wrappers.get(request.through, ()):
            filled = inner._replace(verb=request.verb or inner.verb, url=inner.url.replace(PASSED_PART, request.url))
            yield from _sent(filled, wrappers, depth + 1)


def _wrappers(member: Member) -> dict[str, list[RequestRow]]:
    found: dict[str, list[RequestRow]] = {}
    for _, row in _rows(member, WRAPPERS):
        found.setdefault(row.source, []).append(row)
    return found


def _rows(member: Member, topic: str) -> list[tuple[str, RequestRow]]:
    snapshot = member.snapshot
    rows = member.state.store.derived(topic, snapshot.digest, lambda: snapshot.noted(topic))
    return [(path, RequestRow(*row)) for path, row in rows]
