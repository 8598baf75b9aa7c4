"""What all readers of routes share: naming routers, finding handlers, and noting rows."""

from collections.abc import Iterable
from typing import NamedTuple

from snapindex.languages.frameworks.entities import is_closure, symbol_around, variable_holding
from snapindex.languages.frameworks.records import DEEPEST, VERBS
from snapindex.languages.frameworks.source import Source
from snapindex.languages.frameworks.terms import Term, spread
from snapindex.languages.values import HOLE, Entity, Function, Instance
from snapindex.model.routes import ANY, MOUNTS, ROUTES, UNKNOWN_PART, MountRow, RouteRow, join_paths


class Router(NamedTuple):
    """A router as one expression sees it."""

    name: str
    proven: bool = True
    prefix: str = ""  # What its groups have added.
    path: str | None = None  # The last one named in its chain of calls, for a route that names none.
    assumed: bool = False  # Only its name says that it is a router, so each route must show its handler.

    def under(self, prefix: str) -> "Router":
        return self._replace(prefix=join_paths(self.prefix, prefix), path="")


class Handler(NamedTuple):
    id: str = ""
    sure: bool = True


def shown(path: str | None) -> str:
    """A path with its unknown parts marked."""
    return UNKNOWN_PART if path is None else path.replace(HOLE, UNKNOWN_PART)


def prefix_in(term: Term) -> str:
    """Whether a path ends in a slash is for the route to say."""
    return shown(term.text).rstrip("/")


def verbs_in(term: Term) -> list[str]:
    """The verbs that a string, a constant or a list of either names."""
    words = (word.upper() for word in term.spelled())
    return [word for word in words if word in VERBS]


def add_route(source: Source, router: Router, verbs: Iterable[str], path: str, handler: Handler, line: int) -> None:
    full = join_paths(router.prefix, shown(path))
    for verb in verbs or (ANY,):
        source.note(ROUTES, RouteRow(router.name, router.proven, verb, full, *handler, line))


def add_mount(source: Source, parent: Router, prefix: str, child: str, replaces: bool = False) -> None:
    if child != parent.name:
        source.note(MOUNTS, MountRow(parent.name, parent.proven, join_paths(parent.prefix, prefix), child, replaces))


def handler_of(term: Term, depth: int = 0) -> Handler:
    """The function that a route runs. Behind a wrapper or a factory, it is only likely."""
    if depth > DEEPEST:
        return Handler()
    origin = term.origin
    if origin.is_call and any(not inner.id for each in origin.arguments for inner in each.functions):
        return _wrapped_closure(origin, depth)
    for function in term.functions:
        if function.id:
            return Handler(function.id, len(term.values) == 1)
        if is_closure(function):
            return Handler(symbol_around(function), sure=False)
    for method in filter(None, (method_of(each, "ServeHTTP") for each in term.types)):
        return Handler(method)
    if not origin.is_call:  # A cast may hide it.
        return handler_of(origin, depth + 1) if origin != term and len(term.origins()) == 1 else Handler()
    if origin.name == "bind":
        return handler_of(origin.receiver, depth + 1)
    return _last_handler([origin.callee, *origin.arguments], depth)


def _wrapped_closure(wrapper: Term, depth: int) -> Handler:
    """A function that is wrapped where it is written has no name but that of its constant."""
    if (constant := variable_holding(wrapper)) and constant.id:
        return Handler(constant.id, sure=False)
    return _last_handler(wrapper.arguments, depth)


def _last_handler(terms: list[Term], depth: int) -> Handler:
    for inner in reversed(terms):
        if found := handler_of(inner, depth + 1).id:
            return Handler(found, sure=False)
    return Handler()


def method_of(owner: Entity, name: str) -> str:
    """The id of a type's own or inherited method; empty where the repo holds none."""
    found = owner.unit.context.member(Instance(owner), name)
    return next((each.entity.id for each in (spread(found) if found else ()) if type(each) is Function), "")


def verb_methods_of(view: Entity) -> dict[str, str]:
    """The methods of a class that are named after verbs."""
    return {verb: method for verb in VERBS if (method := method_of(view, verb.lower()))}
