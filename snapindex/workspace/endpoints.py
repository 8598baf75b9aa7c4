"""Endpoints: each repo's routes under the prefixes of all that mounts them."""

import re
from collections import defaultdict
from collections.abc import Iterator
from typing import Any, NamedTuple

from snapindex.model.graph import EXACT, LIKELY, Edge
from snapindex.model.ids import file_id, kind_of
from snapindex.model.links import NOTED
from snapindex.model.routes import ANY, MOUNTS, PREFIXES, ROUTES, UNKNOWN_PART, MountRow, RouteRow, join_paths
from snapindex.store.snapshot import Snapshot
from snapindex.workspace.joins import Join
from snapindex.workspace.member import Member
from snapindex.workspace.workspace import Workspace

_MOST_PREFIXES = 16  # Of one router. Routers that are mounted many times over would multiply without end.


class Endpoints(Join):
    def __init__(self, workspace: Workspace) -> None:
        super().__init__(workspace)
        self._edges: dict[Member, list[Edge]] = {}
        self._by_node: dict[Member, dict[str, list[Edge]]] = {}

    def edges(self) -> Iterator[Edge]:
        return (edge for member in self.workspace.members for edge in self._of(member))

    def edges_in(self, node_id: str) -> list[Edge]:
        return [edge for edge in self._around(node_id) if edge.target == node_id]

    def edges_out(self, node_id: str) -> list[Edge]:
        return [edge for edge in self._around(node_id) if edge.source == node_id]

    def _around(self, node_id: str) -> list[Edge]:
        """A symbol's routes lie in its own repo, so the others are not read."""
        if kind_of(node_id) == "endpoint":
            members = self.workspace.members
        else:
            members = [home.member] if (home := self.workspace.graph.home(node_id)) else []
        for member in members:
            if member not in self._by_node:
                by_node = self._by_node[member] = defaultdict(list)
                for edge in self._of(member):
                    by_node[edge.source].append(edge)
                    by_node[edge.target].append(edge)
        return [edge for member in members for edge in self._by_node[member].get(node_id, ())]

    def _of(self, member: Member) -> list[Edge]:
        if member not in self._edges:
            self._edges[member] = [member.rooted_edge(edge) for edge in endpoint_edges(member)]
        return self._edges[member]


def endpoint_edges(member: Member) -> list[Edge]:
    """A repo's `defines` and `handles` edges, with local paths. They are joined once for each snapshot."""
    snapshot = member.snapshot
    if not snapshot.find(NOTED + ROUTES):
        return []
    return [Edge(*row) for row in member.state.store.derived("endpoints", snapshot.digest, lambda: _join(snapshot))]


class _Mounts:
    def __init__(self, snapshot: Snapshot) -> None:
        self._own: dict[str, str] = {router: prefix for _, (router, prefix) in snapshot.noted(PREFIXES)}
        self._above: dict[str, list[MountRow]] = defaultdict(list)
        for _, row in snapshot.noted(MOUNTS):
            mount = MountRow(*row)
            self._above[mount.child].append(mount)
        self._known: dict[tuple[str, bool], list[str]] = {}

    def prefixes(self, router: str, proven: bool) -> list[str]:
        """Each prefix under which a router answers. One that nothing mounts stands at the top, if it is a router."""
        key, own = (router, proven), self._own.get(router, "")
        if key not in self._known:
            self._known[key] = []  # A router that is mounted inside itself adds nothing more.
            found = [
                join_paths(join_paths(outer, mount.prefix), "" if mount.replaces else own)
                for mount in self._above.get(router, ())
                for outer in self.prefixes(mount.parent, mount.proven)
            ]
            if proven and not found:
                found = [own]
            self._known[key] = list(dict.fromkeys(found))[:_MOST_PREFIXES]
        return self._known[key]


class _Exemption(NamedTuple):
    """A route that goes without the prefix of its application."""

    application: str  # How the names of its routers start.
    prefix: str
    verb: str
    pattern: str  # A path that may hold parameters, and end in a wildcard.

    def applied(self, route: RouteRow, path: str) -> str:
        start = self.prefix.strip("/") + "/"
        if not route.router.startswith(self.application) or self.verb not in (ANY, route.verb):
            return path
        rest = f"{path}/".removeprefix(start).rstrip("/")
        fixed, *wildcard = re.split(r"[*({]", self.pattern.strip("/"), maxsplit=1)
        expression = re.sub(r":\w+", "[^/]+", re.escape(fixed)) + (".*" if wildcard else "")
        return rest if re.fullmatch(expression, rest) else path


def _join(snapshot: Snapshot) -> list[list[Any]]:
    mounts = _Mounts(snapshot)
    exemptions = [_Exemption(*row) for _, row in snapshot.noted("exempt")]
    found: dict[tuple[str, str, str, str], tuple[set[int], bool]] = {}
    for path, row in snapshot.noted(ROUTES):
        route = RouteRow(*row)
        for prefix in mounts.prefixes(route.router, route.proven):
            full = join_paths(prefix, route.path).lstrip("/")
            for exemption in exemptions:
                full = exemption.applied(route, full)
            endpoint = f"endpoint:{route.verb} /{full}"
            ends = [(file_id(path), "defines", endpoint, UNKNOWN_PART not in endpoint)]
            if route.handler:
                ends.append((endpoint, "handles", route.handler, route.sure))
            for source, kind, target, sure in ends:
                found.setdefault((source, kind, target, path), (set(), sure))[0].add(route.line)
    return [[*key, sorted(lines), EXACT if sure else LIKELY] for key, (lines, sure) in sorted(found.items())]
