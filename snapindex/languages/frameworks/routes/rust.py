"""Axum and Actix, where the verb stands with the handler: `get(show).post(save)`, or `web::get().to(show)`."""

from collections.abc import Iterator

from snapindex.languages.frameworks.entities import decorators
from snapindex.languages.frameworks.records import VERBS, Route, Routers
from snapindex.languages.frameworks.routes.routers import RouterReader
from snapindex.languages.frameworks.routes.rows import Handler, Router, handler_of, verbs_in
from snapindex.languages.frameworks.source import Source
from snapindex.languages.frameworks.terms import Term
from snapindex.model import code as kinds
from snapindex.model.routes import ANY


def read(source: Source, framework: Routers) -> None:
    reader = _Rust(source, framework)
    reader.read()
    reader.read_attributes()


class _Rust(RouterReader):
    def is_handler(self, term: Term) -> bool:
        return term.origin.is_call or super().is_handler(term)

    def handlers(self, call: Term, route: Route) -> Iterator[tuple[list[str], Handler]]:
        if call.name != "route":
            yield from super().handlers(call, route)
            return
        link, chosen = call.argument(-1).origin, None
        while link.is_call:
            if link.name == "to":
                chosen = link.argument(0)
            elif link.name == "on":
                yield verbs_in(link.argument(0)), handler_of(link.argument(1))
            elif (verb := link.name.upper()) in (*VERBS, ANY):
                yield [verb], handler_of(chosen or link.argument(0))
                chosen = None
            link = link.receiver.origin
        if chosen:
            yield [ANY], handler_of(chosen)

    def read_attributes(self) -> None:
        """A function under `#[get("/path")]` is mounted as a plugin is."""
        for function in self.source.entities(kinds.FUNCTION):
            for mark in decorators(function):
                if mark.name in self.framework.routes and mark.callee.comes_from(self.framework.modules):
                    listed = [value.literal.upper() for name, value in mark.keywords() if name == "method"]
                    router = Router(self.tracer.parameter(function, 0))
                    verbs = listed or [self.framework.routes[mark.name].verb]
                    line = self.source.line_of_call(mark, function)
                    self.add(router, verbs, mark.argument(0).text or "", Handler(function.id), line)
