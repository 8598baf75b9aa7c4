"""Routes that are added to router objects, by calls or by decorators."""

from collections.abc import Iterator
from functools import cached_property

from snapindex.languages.frameworks.entities import decorators, is_closure, member
from snapindex.languages.frameworks.records import Mount, Route, Routers
from snapindex.languages.frameworks.routes.rows import (
    Handler,
    Router,
    add_mount,
    add_route,
    handler_of,
    prefix_in,
    verbs_in,
)
from snapindex.languages.frameworks.routes.tracing import Tracer
from snapindex.languages.frameworks.source import Site, Source
from snapindex.languages.frameworks.terms import Term
from snapindex.languages.values import HOLE, Entity
from snapindex.model import code as kinds
from snapindex.model import operators as op
from snapindex.model.routes import ANY, PREFIXES

_PATH_OPTIONS = ("path", "rule", "url")


def read(source: Source, framework: Routers) -> None:
    RouterReader(source, framework).read()


class RouterReader:
    def __init__(self, source: Source, framework: Routers) -> None:
        self.source = source
        self.framework = framework
        self.tracer = Tracer(framework)

    def read(self) -> None:
        for site in self.source.sites:
            if site.term.is_call:
                self.call(site)
        for instance, shared in self.tracer.instances.items():
            add_mount(self.source, Router(instance), "", shared)

    def call(self, site: Site) -> None:
        call, framework = site.term, self.framework
        if any(each.unit.path for each in call.callee.functions):
            self._hand_on(call)
            return
        if call.name in framework.prefix_calls.split():
            self._own_prefix(call, call.argument(0))
        elif (option := call.option(framework.prefix_option)).index and self.tracer.is_maker(call):
            self._own_prefix(call, option)
        if call.name not in framework.routes and call.name not in framework.mounts:
            return
        for router in self.receivers(call):
            if call.name in framework.routes:
                self.route(router, site, framework.routes[call.name])
            if call.name in framework.mounts:
                self.mount(router, call, framework.mounts[call.name])

    def receivers(self, call: Term) -> list[Router]:
        return self.tracer.routers(call.receiver)

    def route(self, router: Router, site: Site, route: Route) -> None:
        call = site.term
        given = call.argument(route.path_at, *_PATH_OPTIONS)
        if _is_name(given, call.argument(route.path_at + 1)):
            given = call.argument(route.path_at + 1)
        paths = [text for each in given.items() if (text := each.text) not in (None, HOLE)]
        if not paths and router.path is not None and self._names_no_path(router, given):
            paths = [router.path]
        elif not self._takes_handler(call, route):
            return
        for verbs, handler in self.handlers(call, route):
            if router.assumed and not (handler.id and handler.sure):
                continue
            for path in paths:
                self.add(router, verbs, path, handler, site.line)

    def add(self, router: Router, verbs: list[str], path: str, handler: Handler, line: int) -> None:
        if path == "/" and not self.framework.keeps_slash:
            path = ""
        add_route(self.source, router, verbs, path, handler, line)

    def _takes_handler(self, call: Term, route: Route) -> bool:
        """Without one, as in `app.get("port")`, a call reads a setting."""
        return len(call.parts[2]) > 1 or call in self.decorated or bool(call.option(route.handler_option).index)

    def _names_no_path(self, router: Router, first: Term) -> bool:
        """Whether a route starts with its handler or, as in `route("/a").get(guard, show)`, with middleware."""
        return self.is_handler(first) or bool(router.prefix and any(map(self._is_middleware, first.items())))

    def is_handler(self, term: Term) -> bool:
        return bool(term.functions or handler_of(term).id)

    def handlers(self, call: Term, route: Route) -> Iterator[tuple[list[str], Handler]]:
        """Each function that a route leads to, with its verbs."""
        named = call.argument(route.verbs_at, route.verbs_option)
        verbs = verbs_in(named) or [ANY if named.index else route.verb]
        if call in self.decorated:
            yield from ((verbs, Handler(function.id)) for function in self.decorated[call])
            return
        given = call.argument(route.handler_at, route.handler_option)
        yield verbs, handler_of((given.items() or [given])[-1])

    def mount(self, parent: Router, call: Term, mount: Mount) -> None:
        for arguments in _unrolled(call.arguments or [call.option("router", "blueprint")]):
            children = [child for each in arguments for item in each.items() for child in self.children(item)]
            prefixes = self.prefixes(call, arguments, mount) if children else []
            for child in children:
                for prefix in prefixes or [""]:
                    add_mount(self.source, parent, prefix, child, mount.replaces and bool(prefixes))

    def prefixes(self, call: Term, arguments: list[Term], mount: Mount) -> list[str]:
        if mount.prefix_option:
            option = call.argument(mount.prefix_at, mount.prefix_option)
            return [prefix_in(option)] if option.index and option.parts[0] != op.NULL else []
        given = arguments[0].items() if len(arguments) > 1 else []
        given = [choice for each in given for choice in _choices(each)]
        return [prefix_in(each) for each in given if each.text is not None or not self._is_middleware(each)]

    def children(self, term: Term) -> list[str]:
        """The routers that mounting a value mounts."""
        routers = [router.name for router in self.tracer.routers(term)]
        if routers or not self.framework.plugins:
            return routers
        return [self.tracer.parameter(function, 0) for function in self.tracer.fillers(term)]

    def _is_middleware(self, term: Term) -> bool:
        """Whether a first argument of unknown text is no prefix at all."""
        origin = term.origin
        is_imported = origin.dotted and ".env." not in origin.dotted
        return bool(origin.is_call or is_imported or term.functions or self.children(term))

    def _own_prefix(self, call: Term, given: Term) -> None:
        for router in self.tracer.routers(call):
            self.source.note(PREFIXES, (router.name, prefix_in(given)))

    def _hand_on(self, call: Term) -> None:
        """A function that is given a router adds its routes there."""
        for function in call.callee.functions:
            names = [row[0] for row in function.definition.parameters]
            given = [call.at(each) for each in call.parts[2]]
            if function.definition.bases and not is_closure(function):  # An extension method.
                given.insert(0, call.receiver)
            for position, each in enumerate(given):
                is_named = each.parts[0] == op.KEYWORD and each.parts[1] in names
                place = names.index(each.parts[1]) if is_named else position
                for router in self.tracer.routers(each) if function.unit.path else ():
                    add_mount(self.source, router, "", self.tracer.parameter(function, place))

    @cached_property
    def decorated(self) -> dict[Term, list[Entity]]:
        found: dict[Term, list[Entity]] = {}
        for entity in (*self.source.entities(kinds.FUNCTION), *self.source.entities(kinds.TYPE)):
            for decorator in decorators(entity):
                found.setdefault(decorator, []).append(entity)
        return found


def _choices(prefix: Term) -> list[Term]:
    """Each string that a loop or a condition may give."""
    origins = prefix.origins()
    return origins if all(each.literal for each in origins) else [prefix]


def _is_name(first: Term, second: Term) -> bool:
    """Whether a route is given a name before its path, as Koa's may be."""
    return first.literal[:1].isalpha() and second.literal.startswith("/")


def _unrolled(arguments: list[Term]) -> list[list[Term]]:
    """In a loop over a literal table, `use(row.path, row.router)` is one call for each row."""
    rows = {each.receiver for each in arguments}
    literals = [each for each in rows.pop().types if not each.definition.node] if len(rows) == 1 else []
    return [[member(row, each.name) for each in arguments] for row in literals] or [arguments]
