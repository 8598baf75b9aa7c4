"""Routes that decorators, annotations or attributes spell on a class and its methods."""

from collections.abc import Iterator

from snapindex.languages.frameworks.entities import decorated_methods, decorators, lineage
from snapindex.languages.frameworks.records import Controllers
from snapindex.languages.frameworks.routes.rows import Handler, Router, add_route, method_of, prefix_in, shown, verbs_in
from snapindex.languages.frameworks.source import Source
from snapindex.languages.frameworks.terms import Term
from snapindex.languages.values import Entity
from snapindex.model import code as kinds
from snapindex.model.routes import ANY, PREFIXES, join_paths


def read(source: Source, framework: Controllers) -> None:
    if source.is_test:
        return
    # The applications of one repo each have a `src` of their own.
    application, inside, _ = f"/{source.path}".partition("/src/")
    router = Router(f"{framework.name} {application if inside else ''}")
    for call, _, _ in source.calls(framework.global_prefix.split()):
        if call.callee.comes_from(framework.modules):
            source.note(PREFIXES, (router.name, prefix_in(call.argument(0))))
    for owner in source.entities(kinds.TYPE):
        if _may_be_controller(source, owner, framework):
            _add_routes(source, router, owner, framework)


def _may_be_controller(source: Source, owner: Entity, framework: Controllers) -> bool:
    """A base class lends its routes to its subclasses, and has none of its own."""
    is_marked = owner.definition.decorators or (framework.tokens and owner.definition.name.endswith("Controller"))
    return bool(is_marked) and not source.is_abstract(owner) and not _marks(owner, framework.clients, framework)


def _add_routes(source: Source, router: Router, owner: Entity, framework: Controllers) -> None:
    routed: set[str] = set()  # An override with marks of its own hides those of its bases.
    for base in lineage(owner):
        methods = [each for each in decorated_methods(base) if each.definition.name not in routed]
        for method, (verbs, path, mark) in ((each, route) for each in methods for route in _routes(each, framework)):
            routed.add(method.definition.name)
            handler = method.id if base is owner else method_of(owner, method.definition.name)
            line = source.line_of_call(mark, method) if base is owner else source.line_of(owner)
            for prefix in _prefixes(owner, framework):
                full = _expanded(prefix, path, owner, method) if framework.tokens else join_paths(prefix, path)
                add_route(source, router, verbs, full, Handler(handler), line)


def _name(mark: Term) -> str:
    return mark.name.removesuffix("Attribute")


def _marks(entity: Entity, names: str, framework: Controllers) -> list[Term]:
    named = (each for each in decorators(entity) if _name(each) in names.split())
    return [each for each in named if each.callee.comes_from(framework.modules)]


def _paths(mark: Term) -> list[str]:
    given = mark.argument(0, "path", "value", "template")
    return [shown(each.text) for each in given.items() if not each.types or each.text is not None]


def _prefixes(owner: Entity, framework: Controllers) -> list[str]:
    """Those of the class, else of the nearest base that has any."""
    marks = next(filter(None, (_marks(each, framework.prefixes, framework) for each in lineage(owner))), [])
    return [path for mark in marks for path in _paths(mark)] or [""]


def _routes(method: Entity, framework: Controllers) -> Iterator[tuple[list[str], str, Term]]:
    """Where one mark gives only a verb and another only a path, they make one route."""
    marks = _marks(method, " ".join(framework.routes), framework)
    verbs = {mark: verbs_in(mark.option("method")) or [framework.routes[_name(mark)]] for mark in marks}
    open_marks = [mark for mark in marks if verbs[mark] == [ANY]]
    bare = [mark for mark in marks if mark not in open_marks and not _paths(mark)] if open_marks else []
    for mark in (mark for mark in marks if mark not in bare):
        chosen = [verb for each in bare for verb in verbs[each]] if mark in open_marks else []
        for path in _paths(mark) or [""]:
            adds_nothing = path == "/" and not framework.tokens
            yield chosen or verbs[mark], "" if adds_nothing else path, mark


def _expanded(prefix: str, path: str, owner: Entity, method: Entity) -> str:
    full = path.removeprefix("~") if path.startswith(("/", "~/")) else join_paths(prefix, path)
    full = full.replace("[controller]", owner.definition.name.removesuffix("Controller"))
    return full.replace("[action]", method.definition.name.removesuffix("Async"))
