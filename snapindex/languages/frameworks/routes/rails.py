"""The routes of Rails, where each block adds to the path, the module or the resource of those inside it."""

from collections.abc import Iterator
from functools import reduce
from itertools import takewhile
from typing import NamedTuple

from inflection import camelize, pluralize, singularize

from snapindex.languages.frameworks.records import Framework
from snapindex.languages.frameworks.routes.blocks import calls_around
from snapindex.languages.frameworks.routes.rows import Handler, Router, add_mount, add_route, method_of, shown, verbs_in
from snapindex.languages.frameworks.source import Site, Source
from snapindex.languages.frameworks.terms import Term
from snapindex.languages.ruby import constants, tables
from snapindex.languages.values import type_in
from snapindex.model.routes import join_paths

_DEEPEST_CONCERN = 2
# The method, its verbs, whether it is about one member, and the end of its path.
_ACTIONS = (
    ("index", ["GET"], False, ""),
    ("create", ["POST"], False, ""),
    ("new", ["GET"], False, "new"),
    ("show", ["GET"], True, ""),
    ("edit", ["GET"], True, "edit"),
    ("update", ["PATCH", "PUT"], True, ""),
    ("destroy", ["DELETE"], True, ""),
)


class _Scope(NamedTuple):
    path: str = ""
    module: str = ""
    controller: str = ""
    # The paths of the innermost resource.
    collection: str = ""
    member: str = ""
    shallow: str | None = None  # Where the members of nested resources lie, if not under their parents.


class _Route(NamedTuple):
    verbs: list[str]
    path: str
    action: str  # As in `admin/posts#index`.


def read(source: Source, framework: Framework) -> None:
    router = Router(f"rails {source.path}")
    for site in source.calls(framework.calls.split()):
        if site.term.receiver.index or site.term.name == "concerns":
            continue
        for around in _nestings(source, site):
            _add(source, router, site, reduce(_inside, reversed(around), _Scope()))


def _nestings(source: Source, site: Site, depth: int = 0) -> Iterator[list[Term]]:
    """The calls around a site, from the inside out. A concern's routes lie wherever it is used."""
    around = list(calls_around(site))
    inner = list(takewhile(lambda each: each.name != "concern", around))
    if inner == around:
        yield around
        return
    for user in source.calls(("resources", "resource", "concerns")) if depth < _DEEPEST_CONCERN else ():
        is_listing = user.term.name == "concerns"
        given = user.term.arguments if is_listing else [user.term.option("concerns")]
        if around[len(inner)].argument(0).literal in (word for each in given for word in each.spelled()):
            own = [] if is_listing else [user.term]
            yield from ([*inner, *own, *outer] for outer in _nestings(source, user, depth + 1))


def _add(source: Source, router: Router, site: Site, scope: _Scope) -> None:
    call = site.term
    if call.name == "draw":
        add_mount(source, router, scope.path, f"{router.name.removesuffix('.rb')}/{call.argument(0).literal}.rb")
        return
    for route in _resources(scope, call) if call.name.startswith("resource") else _single(scope, call):
        add_route(source, router, route.verbs, route.path, _handler(source, route.action), site.line)


def _text(term: Term, default: str = "") -> str:
    return shown(term.text).strip("/") if term.index and not term.functions else default


def _inside(scope: _Scope, call: Term) -> _Scope:
    name = _text(call.argument(0))
    if call.name in ("resources", "resource"):
        return _resource(scope, call, name)
    if call.name in ("member", "collection"):
        return scope._replace(path=scope.member if call.name == "member" else scope.collection)
    if call.name == "controller":
        return scope._replace(controller=name)
    if call.name not in ("namespace", "scope"):
        return scope
    path = call.option("path")
    module = name if call.name == "namespace" else ""
    return scope._replace(
        path=join_paths(scope.path, (path.literal.strip("/") if path.index else name)),
        module=join_paths(scope.module, _text(call.option("module"), module)),
        controller=_text(call.option("controller"), scope.controller),
    )


def _resource(scope: _Scope, call: Term, name: str) -> _Scope:
    """The scope inside a resource's block, whose path is that of the resources nested in it."""
    own = _text(call.option("path"), name)
    collection, shallow = join_paths(scope.path, own), scope.shallow
    member = nested = collection
    if call.name == "resources":
        key = _text(call.option("param"), "id")
        if shallow is None and call.option("shallow").index:
            shallow = scope.path if not scope.member else scope.collection.rpartition("/")[0]
        base = collection if shallow is None else join_paths(shallow, own)
        member, nested = f"{base}/:{key}", f"{base}/:{singularize(name)}_{key}"
    controller = _text(call.option("controller"), name if call.name == "resources" else pluralize(name))
    module = join_paths(scope.module, _text(call.option("module")))
    return _Scope(nested, module, controller, collection, member, shallow)


def _resources(outer: _Scope, call: Term) -> Iterator[_Route]:
    only, left_out = call.option("only"), call.option("except").spelled()
    if call.name == "resource":  # There is only one, so no list.
        left_out.append("index")
    for name in filter(None, (each.literal for each in call.arguments)):
        scope = _resource(outer, call, name)
        for action, verbs, is_member, ending in _ACTIONS:
            if action not in left_out and (not only.index or action in only.spelled()):
                path = join_paths(scope.member if is_member else scope.collection, ending)
                yield _Route(verbs, path, join_paths(scope.module, f"{scope.controller}#{action}"))


def _single(scope: _Scope, call: Term) -> Iterator[_Route]:
    path, target = call.argument(0).text, call.option("to")
    if call.name == "root":
        path, target = "", call.argument(0, "to")
    elif path is None:  # `get "path" => "controller#action"`
        path, target = next(call.keywords(), (None, target))
    if path is None:
        return
    base = {"member": scope.member, "collection": scope.collection}.get(call.option("on").literal, scope.path)
    action = target.literal
    if "#" not in action and (action or not target.index):
        controller, _, last = path.strip("/").rpartition("/")
        controller = _text(call.option("controller"), scope.controller or controller)
        action = f"{controller}#{action or _text(call.option('action'), last.replace('-', '_'))}"
    verbs = verbs_in(call.option("via")) if call.name == "match" else [call.name.upper().replace("ROOT", "GET")]
    full = join_paths(base, shown(path).strip("/"))
    yield _Route(verbs, full, action if action.startswith("/") else join_paths(scope.module, action))


def _handler(source: Source, action: str) -> Handler:
    controller, _, method = action.strip("/").partition("#")
    context = source.unit.context
    name = "::".join(map(camelize, controller.split("/"))) + "Controller"
    owner = type_in(constants.by_full_name(context, source.unit, name)) if controller else None
    return Handler(method_of(owner, tables.INSTANCE + method) if owner else "")
