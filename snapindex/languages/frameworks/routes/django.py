"""Django's lists of URL patterns, and the view sets of Django REST framework."""

import re
from collections.abc import Iterator

from snapindex.languages.frameworks.entities import (
    decorated_methods,
    decorators,
    lineage,
    member,
    outside_bases,
    value_of,
    variable_holding,
)
from snapindex.languages.frameworks.records import DEEPEST, Framework
from snapindex.languages.frameworks.routes.rows import (
    Handler,
    Router,
    add_mount,
    add_route,
    handler_of,
    method_of,
    shown,
    verb_methods_of,
    verbs_in,
)
from snapindex.languages.frameworks.source import Site, Source
from snapindex.languages.frameworks.terms import Term
from snapindex.languages.values import Entity, Unit
from snapindex.model import code as kinds
from snapindex.model import operators as op
from snapindex.model.routes import ANY, join_paths

_MODULES = "django rest_framework"
_DECORATORS = {"require_GET": ["GET"], "require_POST": ["POST"], "require_safe": ["GET", "HEAD"]}
# What a word in the name of a generic view or mixin brings: a verb, its method, and whether it is for one object.
_ACTIONS = {
    "List": [("GET", "list", False)],
    "Create": [("POST", "create", False)],
    "Retrieve": [("GET", "retrieve", True)],
    "Update": [("PUT", "update", True), ("PATCH", "partial_update", True)],
    "Destroy": [("DELETE", "destroy", True)],
}
_VIEW_SETS = {"ModelViewSet": "".join(_ACTIONS), "ReadOnlyModelViewSet": "ListRetrieve"}
_PAGES = re.compile(r"(Template|List|Detail|Redirect|\w*Archive\w*)View")
_FORMS = re.compile(r"(Form|Create|Update|Delete|Login|Password\w+)View")


def read(source: Source, framework: Framework) -> None:
    sites = [site for site in source.calls(("path", "re_path", "url")) if site.term.callee.comes_from("django")]
    # A pattern belongs to its file's list, unless it stands in a list that another pattern includes.
    included = [_included(site.term).origin for site in sites]
    if "urlpatterns" not in source.unit.code.names:  # Its lists are for other files to include.
        included += [value_of(each).origin for each in source.entities(kinds.VARIABLE)]
    homes = {item: _list_name(each) for each in included if _is_list(each) for item in each.items()}
    for site in sites:
        _pattern(source, Router(homes.get(site.term, _file_name(source.unit))), site)
    for site in source.calls(("register",)):
        if site.term.callee.comes_from("rest_framework.routers"):
            _view_set(source, site)
    for urls, _ in source.uses(op.REFERS, ["urls"]):  # As in `urlpatterns += router.urls`.
        if urls not in included and _is_of_router(urls):
            add_mount(source, Router(_file_name(source.unit)), "", _router_name(urls.receiver))


def _is_list(term: Term) -> bool:
    return term.parts[0] in (op.LIST, op.TUPLE)


def _is_of_router(term: Term) -> bool:
    return term.parts[0] == op.MEMBER and term.name == "urls" and term.receiver.comes_from("rest_framework")


def _file_name(unit: Unit) -> str:
    return f"django {unit.path}"


def _list_name(patterns: Term) -> str:
    """By the variable that holds it, where there is one, since other files must arrive at the same name."""
    variable = variable_holding(patterns)
    return f"django {patterns.unit.path}#{variable.definition.name if variable else patterns.index}"


def _router_name(router: Term) -> str:
    return next((f"django {each.id}" for each in router.variables), f"django {router.unit.path}#router")


def _included(pattern: Term) -> Term:
    """What a pattern includes, without the name of an application beside it."""
    view = pattern.argument(1, "view").origin
    if not view.is_call or view.name != "include":
        return view if view.parts[0] == op.MEMBER and view.name == "urls" else view.at(0)
    given = view.argument(0)
    return given.items()[0] if given.parts[0] == op.TUPLE and given.items() else given


def _pattern(source: Source, router: Router, site: Site) -> None:
    call = site.term
    path = shown(call.argument(0, "route").text)
    if call.name != "path":
        path = path.removeprefix("^").removesuffix("$")
    view = call.argument(1, "view")
    if (included := _included(call)).index:
        for child in _children(included):
            add_mount(source, router, path, child)
    elif view.origin.name != "include":
        for verbs, handler in _views(view, 0):
            add_route(source, router, verbs, path, handler, site.line)


def _children(included: Term) -> list[str]:
    unit, origin = included.unit, included.origin
    if _is_of_router(origin):
        return [_router_name(origin.receiver)]
    if _is_list(origin):
        is_files_own = origin.unit is not unit and origin.unit.context.bound(origin.unit, "urlpatterns") is not None
        return [_file_name(origin.unit) if is_files_own else _list_name(origin)]
    named = [unit.rules.module(unit.context, unit, included.literal, "")] if included.literal else included.values
    return [_file_name(each) for each in named if type(each) is Unit]


def _views(view: Term, depth: int) -> Iterator[tuple[list[str], Handler]]:
    origin = view.origin
    if origin.is_call and origin.name == "as_view":
        for owner in origin.receiver.types:
            chosen = {verb.upper(): method_of(owner, name.literal) for verb, name in origin.argument(0).pairs()}
            yield from (([verb], Handler(each or owner.id)) for verb, each in (chosen or _methods(owner)).items())
        if not origin.receiver.types:
            yield _generic_verbs(origin.receiver.name) or [ANY], Handler()
    elif origin.is_call and origin.arguments and depth < DEEPEST:  # A decorator, applied by hand.
        allowed = _allowed(origin.callee if origin.callee.is_call else origin)
        yield from ((allowed or verbs, handler) for verbs, handler in _views(origin.arguments[0], depth + 1))
    else:
        verbs = [verb for each in view.functions for term in decorators(each) for verb in _allowed(term)]
        yield verbs, handler_of(view)


def _allowed(decorator: Term) -> list[str]:
    if not decorator.callee.comes_from(_MODULES):
        return []
    if decorator.name in ("require_http_methods", "api_view"):
        return verbs_in(decorator.argument(0, "request_method_list", "http_method_names")) or ["GET"]
    return _DECORATORS.get(decorator.name, [])


def _generic_verbs(base: str) -> list[str]:
    return ["GET"] if _PAGES.fullmatch(base) else ["GET", "POST"] if _FORMS.fullmatch(base) else []


def _methods(view: Entity) -> dict[str, str]:
    """The verbs that a class answers, each with its method where the repo holds that."""
    found = {verb: "" for base in outside_bases(view, "django") for verb in _generic_verbs(base)}
    found |= {verb: method_of(view, name) for verb, name, _ in _inherited_actions(view)}
    found |= verb_methods_of(view)
    allowed = verbs_in(member(view, "http_method_names"))
    return {verb: method for verb, method in found.items() if verb in allowed or not allowed} or {ANY: ""}


def _inherited_actions(view: Entity) -> list[tuple[str, str, bool]]:
    names = "".join(_VIEW_SETS.get(base, base) for base in outside_bases(view, "rest_framework"))
    return [action for word, actions in _ACTIONS.items() if word in names for action in actions]


def _view_set(source: Source, site: Site) -> None:
    call = site.term
    router = Router(_router_name(call.receiver)).under(shown(call.argument(0, "prefix").text))
    slash = "" if call.receiver.origin.option("trailing_slash").dotted == ".False" else "/"
    for view in call.argument(1, "viewset").types:
        key = f"<{member(view, 'lookup_field').literal or 'pk'}>"
        inherited = _inherited_actions(view)
        for action in (action for actions in _ACTIONS.values() for action in actions):
            verb, name, single = action
            if (method := method_of(view, name)) or action in inherited:
                add_route(
                    source, router, [verb], (key if single else "") + slash, Handler(method or view.id), site.line
                )
        for extra, decorator in _extra_actions(view):
            single = decorator.argument(1, "detail").dotted == ".True"
            ending = decorator.option("url_path").literal or extra.definition.name
            path = join_paths(key if single else "", ending) + slash
            verbs = verbs_in(decorator.option("methods")) or ["GET"]
            add_route(source, router, verbs, path, Handler(extra.id), site.line)


def _extra_actions(view: Entity) -> Iterator[tuple[Entity, Term]]:
    for method in (method for each in lineage(view) for method in decorated_methods(each)):
        for decorator in decorators(method):
            if decorator.name == "action" and decorator.callee.comes_from("rest_framework"):
                yield method, decorator
