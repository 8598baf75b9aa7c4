"""Laravel's routes: calls on the `Route` facade, inside groups that give them a prefix or a controller."""

from collections.abc import Iterator

from inflection import singularize

from snapindex.languages.frameworks.records import VERBS, Framework
from snapindex.languages.frameworks.routes.blocks import calls_around, chain
from snapindex.languages.frameworks.routes.rows import (
    Handler,
    Router,
    add_mount,
    add_route,
    handler_of,
    method_of,
    shown,
    verbs_in,
)
from snapindex.languages.frameworks.source import Site, Source
from snapindex.languages.frameworks.terms import Term
from snapindex.languages.values import Entity, Instance
from snapindex.model.routes import ANY, PREFIXES, join_paths

# The method, its verbs, and its path, where `*` stands for the parameter.
_ACTIONS = (
    ("index", ["GET"], ""),
    ("create", ["GET"], "create"),
    ("store", ["POST"], ""),
    ("show", ["GET"], "*"),
    ("edit", ["GET"], "*/edit"),
    ("update", ["PUT", "PATCH"], "*"),
    ("destroy", ["DELETE"], "*"),
)
_VERBS = {**{verb.lower(): verb for verb in VERBS}, "any": ANY, "view": "GET"}
_CONTROLLERS = "App\\Http\\Controllers"


def read(source: Source, framework: Framework) -> None:
    name = f"laravel {source.path}"
    if f"/{source.path}".endswith("/routes/api.php"):
        source.note(PREFIXES, (name, "api"))
    for site in source.calls(framework.calls.split()):
        call = site.term
        if not _is_on_facade(call):
            continue
        router = Router(name, prefix=_joined(_settings(site, "prefix"), "/"))
        if call.name in _VERBS or call.name == "match":
            verbs, (path, action) = _verbs_and_rest(call)
            add_route(source, router, verbs, shown(path.text).strip("/"), _handler(site, action), site.line)
        elif call.name.lower().endswith(("resource", "resources")):
            _resources(source, router, site)
        elif call.name == "group" and (file := call.argument(-1).origin).name == "base_path":
            root = source.path.partition("app/" if "app/" in source.path else "bootstrap/")[0]
            child = f"laravel {root.removesuffix(source.path)}{file.argument(0).literal.lstrip('/')}"
            add_mount(source, router, "", child, replaces=True)


def _is_on_facade(call: Term) -> bool:
    *_, first = chain(call)
    return first.receiver.dotted in (".Route", ".Illuminate.Support.Facades.Route")


def _verbs_and_rest(call: Term) -> tuple[list[str], tuple[Term, Term]]:
    if call.name == "match":
        return verbs_in(call.argument(0)), (call.argument(1), call.argument(2))
    return [_VERBS[call.name]], (call.argument(0, "uri"), call.argument(None if call.name == "view" else 1, "action"))


def _settings(site: Site, name: str) -> list[Term]:
    """What the site's own chain and the groups around it set, by a method or in an array, from the outside in."""
    given = []
    for link in (link for call in (site.term, *calls_around(site)) for link in chain(call)):
        if link.name == name:
            given.append(link.argument(0))
        elif link.name == "group":
            given.append(link.option(name))
    return [each for each in reversed(given) if each.index]


def _joined(settings: list[Term], separator: str) -> str:
    return separator.join(shown(each.text).strip(separator) for each in settings if each.text != separator)


def _controllers(site: Site, given: Term) -> list[Entity]:
    """A class, or its name in the conventional namespace."""
    if not (name := given.literal.partition("@")[0]):
        return given.types
    unit, inner = given.unit, _joined(_settings(site, "namespace"), "\\").removeprefix(_CONTROLLERS).strip("\\")
    spellings = (name.lstrip("\\"), "\\".join(filter(None, (_CONTROLLERS, inner, name))))
    found = (unit.context.instance(unit.rules.module(unit.context, unit, each, "")) for each in spellings)
    return [each.entity for each in found if type(each) is Instance]


def _handler(site: Site, action: Term) -> Handler:
    action = action.field("uses") if action.field("uses").index else action
    owner, method = action, action.literal.partition("@")[2] or "__invoke"
    if len(action.items()) == 2:
        owner, method = action.items()[0], action.items()[1].literal
    elif action.literal and "@" not in action.literal and (grouped := _settings(site, "controller")):
        owner, method = grouped[-1], action.literal
    return next((Handler(method_of(each, method)) for each in _controllers(site, owner)), None) or handler_of(action)


def _resources(source: Source, router: Router, site: Site) -> None:
    call = site.term
    listed = call.argument(0).pairs() if call.name.endswith("s") else [(call.argument(0).literal, call.argument(1))]
    for name, controller in listed:
        # `photos.comments` lies under one photo.
        *outer, last = name.strip("/").split(".")
        base = "/".join([*(f"{each}/{_parameter(each)}" for each in outer), last])
        for action, verbs, path in _actions(source, call) if name else ():
            method = next((method_of(each, action) for each in _controllers(site, controller)), "")
            full = join_paths(base, path.replace("*", _parameter(last)))
            add_route(source, router, verbs, full, Handler(method), site.line)


def _parameter(resource: str) -> str:
    return "{" + singularize(resource.rpartition("/")[2]).replace("-", "_") + "}"


def _actions(source: Source, resource: Term) -> Iterator[tuple[str, list[str], str]]:
    limits = {name: resource.option(name).spelled() for name in ("only", "except")}
    for site in source.calls(limits):
        if resource in chain(site.term):
            limits[site.term.name] = [word for each in site.term.arguments for word in each.spelled()]
    forms = ["create", "edit"] if resource.name.startswith("api") else []
    for action, verbs, path in _ACTIONS:
        if action not in limits["except"] + forms and (not limits["only"] or action in limits["only"]):
            yield action, verbs, path
