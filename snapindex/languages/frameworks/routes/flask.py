"""Flask's views that are classes, and the resources of Flask-RESTful and Flask-RESTX."""

from collections.abc import Iterator

from snapindex.languages.frameworks.entities import member
from snapindex.languages.frameworks.records import Route, Routers
from snapindex.languages.frameworks.routes.routers import RouterReader
from snapindex.languages.frameworks.routes.rows import (
    Handler,
    Router,
    add_mount,
    method_of,
    prefix_in,
    verb_methods_of,
    verbs_in,
)
from snapindex.languages.frameworks.source import Site, Source
from snapindex.languages.frameworks.terms import Term
from snapindex.languages.values import Entity
from snapindex.model import code as kinds
from snapindex.model.routes import PREFIXES


def read(source: Source, framework: Routers) -> None:
    _Flask(source, framework).read()


class _Flask(RouterReader):
    def call(self, site: Site) -> None:
        super().call(site)
        call = site.term
        if call.name == "init_app":
            self._attach(self.tracer.routers(call.receiver), call.argument(0, "app"))
        elif call.name in ("Api", "Namespace") and self.tracer.is_maker(call):
            routers = self.tracer.routers(call)
            prefix = call.option("prefix") if call.name == "Api" else call.argument(0, "path")
            if prefix.index:
                self.source.note(PREFIXES, (routers[0].name, prefix_in(prefix)))
            self._attach(routers, call.argument(0, "app"))

    def _attach(self, extensions: list[Router], application: Term) -> None:
        for extension in extensions:
            for parent in self.tracer.routers(application):
                add_mount(self.source, parent, "", extension.name)

    def route(self, router: Router, site: Site, route: Route) -> None:
        """A resource may be given several paths."""
        count = len(site.term.arguments) if site.term.name == "add_resource" else 0
        for path_at in range(route.path_at, max(count, route.path_at + 1)):
            super().route(router, site, route._replace(path_at=path_at))

    def handlers(self, call: Term, route: Route) -> Iterator[tuple[list[str], Handler]]:
        view = self._class_of(call, route)
        if view is None:
            yield from super().handlers(call, route)
            return
        allowed = verbs_in(call.option("methods")) or verbs_in(member(view, "methods"))
        methods = verb_methods_of(view)
        yield from (([verb], Handler(method)) for verb, method in methods.items() if verb in allowed or not allowed)
        if not methods:
            yield allowed or ["GET"], Handler(method_of(view, "dispatch_request") or view.id)

    def _class_of(self, call: Term, route: Route) -> Entity | None:
        if call in self.decorated:
            return next((each for each in self.decorated[call] if each.definition.kind == kinds.TYPE), None)
        given = call.argument(route.handler_at, route.handler_option).origin
        named = given.receiver if given.is_call and given.name == "as_view" else given
        return next((each for each in named.types if each.id), None)
