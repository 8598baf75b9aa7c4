"""Routes that decorators, annotations or attributes spell on a class and its methods."""

from collections.abc import Iterator

from snapindex.languages.frameworks.entities import decorated_methods, decorators, lineage, outside_bases
from snapindex.languages.frameworks.records import Controllers
from snapindex.languages.frameworks.routes.rows import Handler, Router, add_route, method_of, shown, verbs_in
from snapindex.languages.frameworks.source import Source
from snapindex.languages.frameworks.terms import Term
from snapindex.languages.values import Entity
from snapindex.model import code as kinds
from snapindex.model.routes import ANY, join_paths


def read(source: Source, framework: Controllers) -> None:
    ControllerReader(source, framework).read()


class ControllerReader:
    def __init__(self, source: Source, framework: Controllers) -> None:
        self.source = source
        self.framework = framework

    def read(self) -> None:
        for owner in self.source.entities(kinds.TYPE):
            if self._may_be_controller(owner):
                self._add_routes(owner)

    def routers(self, owner: Entity, method: Entity) -> list[Router]:
        return [Router(self.framework.name)]

    def full_path(self, prefix: str, path: str, owner: Entity, method: Entity) -> str:
        return _expanded(prefix, path, owner, method) if self.framework.tokens else join_paths(prefix, path)

    def marks(self, entity: Entity, names: str) -> list[Term]:
        named = (each for each in decorators(entity) if _name(each) in names.split())
        return [each for each in named if each.callee.comes_from(self.framework.modules)]

    def _may_be_controller(self, owner: Entity) -> bool:
        """A base class lends its routes to its subclasses, and has none of its own."""
        definition, framework = owner.definition, self.framework
        names = [definition.name, *outside_bases(owner, framework.modules)] if framework.tokens else []
        is_marked = definition.decorators or any("Controller" in name for name in names)
        return bool(is_marked) and not self.source.is_abstract(owner) and not self.marks(owner, framework.clients)

    def _add_routes(self, owner: Entity) -> None:
        routed: set[str] = set()  # An override with marks of its own hides those of its bases.
        for base in lineage(owner):
            for method in [each for each in decorated_methods(base) if each.definition.name not in routed]:
                for verbs, path, mark in self._routes(method):
                    routed.add(method.definition.name)
                    self._add_route(owner, method, verbs, path, mark)

    def _add_route(self, owner: Entity, method: Entity, verbs: list[str], path: str, mark: Term) -> None:
        if method.parent is owner:
            handler, line = method.id, self.source.line_of_call(mark, method)
        else:
            handler, line = method_of(owner, method.definition.name), self.source.line_of(owner)
        for prefix in self._prefixes(owner):
            full = self.full_path(prefix, path, owner, method)
            for router in self.routers(owner, method):
                add_route(self.source, router, verbs, full, Handler(handler), line)

    def _prefixes(self, owner: Entity) -> list[str]:
        """Those of the class, else of the nearest base that has any."""
        marks = next(filter(None, (self.marks(each, self.framework.prefixes) for each in lineage(owner))), [])
        return [path for mark in marks for path in self._paths(mark)] or [""]

    def _routes(self, method: Entity) -> Iterator[tuple[list[str], str, Term]]:
        """Where one mark gives only a verb and another only a path, they make one route."""
        marks = self.marks(method, " ".join(self.framework.routes))
        verbless = [mark for mark in marks if self._verbs(mark) == [ANY]]
        lenders = [mark for mark in marks if verbless and mark not in verbless and not self._paths(mark)]
        lent = [verb for mark in lenders for verb in self._verbs(mark)]
        for mark in marks:
            if mark in lenders:
                continue
            verbs = lent if lent and mark in verbless else self._verbs(mark)
            for path in self._paths(mark) or [""]:
                adds_nothing = path == "/" and not self.framework.tokens
                yield verbs, "" if adds_nothing else path, mark

    def _verbs(self, mark: Term) -> list[str]:
        given = mark.arguments if self._lists_verbs(mark) else [mark.option("method")]
        return [verb for each in given for verb in verbs_in(each)] or [self.framework.routes[_name(mark)]]

    def _paths(self, mark: Term) -> list[str]:
        given = mark.option("Route") if self._lists_verbs(mark) else mark.argument(0, "path", "value", "template")
        return [shown(each.text) for each in given.items() if not each.types or each.text is not None]

    def _lists_verbs(self, mark: Term) -> bool:
        return _name(mark) in self.framework.verb_lists.split()


def _name(mark: Term) -> str:
    return mark.name.removesuffix("Attribute")


def _expanded(prefix: str, path: str, owner: Entity, method: Entity) -> str:
    full = path.removeprefix("~") if path.startswith(("/", "~/")) else join_paths(prefix, path)
    full = full.replace("[controller]", owner.definition.name.removesuffix("Controller"))
    return full.replace("[action]", method.definition.name.removesuffix("Async"))
