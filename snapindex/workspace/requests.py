"""`requests` edges: each noted request, matched with the endpoints of every repo."""

from collections.abc import Iterable, Iterator
from functools import cached_property

from snapindex.model.graph import LIKELY, Edge
from snapindex.model.links import NOTED
from snapindex.model.routes import REQUESTS, RequestRow
from snapindex.workspace.endpoints import endpoint_edges, noted
from snapindex.workspace.joins import Join
from snapindex.workspace.member import Member
from snapindex.workspace.url_patterns import Patterns


class Requests(Join):
    def edges(self) -> Iterator[Edge]:
        for member in self.workspace.members:
            if member.snapshot.find(NOTED + REQUESTS):
                yield from self._matched(member, _requests(member))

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

    def _matched(self, member: Member, requests: Iterable[tuple[str, RequestRow]]) -> list[Edge]:
        lines: dict[tuple[str, str, str], set[int]] = {}
        for path, request in requests:
            for endpoint in self._patterns.match(request.verb, request.url, member.name):
                lines.setdefault((request.source, endpoint, path), set()).add(request.line)
        return [
            member.rooted_edge(Edge(source, "requests", endpoint, path, sorted(at), LIKELY))
            for (source, endpoint, path), at in lines.items()
        ]


def _requests(member: Member) -> list[tuple[str, RequestRow]]:
    snapshot = member.snapshot
    rows = member.state.store.derived("requests", snapshot.digest, lambda: list(noted(snapshot, REQUESTS)))
    return [(path, RequestRow(*row)) for path, row in rows]
