"""Go's own router, whose patterns may name a verb, and whose handlers may be other routers."""

from snapindex.languages.frameworks.records import DEEPEST, VERBS, Route, Routers
from snapindex.languages.frameworks.routes.routers import RouterReader
from snapindex.languages.frameworks.routes.rows import Handler, Router, add_mount, shown
from snapindex.languages.frameworks.source import Site, Source
from snapindex.languages.frameworks.terms import Term
from snapindex.model import operators as op


def read(source: Source, framework: Routers) -> None:
    _NetHttp(source, framework).read()


class _NetHttp(RouterReader):
    def receivers(self, call: Term) -> list[Router]:
        return [Router("net/http")] if call.receiver.dotted == ".net.http" else super().receivers(call)

    def route(self, router: Router, site: Site, route: Route) -> None:
        if not self._mount(router, site.term.argument(1), "", 0):
            super().route(router, site, route)

    def _mount(self, parent: Router, handler: Term, prefix: str, depth: int) -> bool:
        """An inner router sees the whole path, unless `StripPrefix` takes a part away."""
        origin = handler.origin
        if origin.is_call and origin.callee.dotted == ".net.http.StripPrefix":
            return self._mount(parent, origin.argument(1), shown(origin.argument(0).text), depth + 1)
        # What is only known to be an `http.Handler` is most often no router.
        routers = [] if origin.parts[0] == op.PARAMETER else self.tracer.routers(handler)
        for router in routers:
            add_mount(self.source, parent, prefix, router.name)
        wrapped = origin.arguments if origin.is_call and depth < DEEPEST else []
        return bool(routers) or any(self._mount(parent, each, prefix, depth + 1) for each in wrapped)

    def add(self, router: Router, verbs: list[str], path: str, handler: Handler, line: int) -> None:
        verb, _, rest = path.partition(" ")
        if verb in VERBS:
            verbs, path = [verb], rest.strip()
        if "." in (host := path.partition("/")[0]):
            path = path.removeprefix(host)
        super().add(router, verbs, path, handler, line)
