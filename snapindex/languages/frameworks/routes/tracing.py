"""Which router an expression stands for."""

from snapindex.languages.frameworks.entities import is_closure, outside_bases, value_of, variable_holding
from snapindex.languages.frameworks.outside import lies_in
from snapindex.languages.frameworks.records import DEEPEST, Routers
from snapindex.languages.frameworks.routes.rows import Router, prefix_in
from snapindex.languages.frameworks.terms import Term
from snapindex.languages.values import UNKNOWN, Entity, Outside, Unit
from snapindex.model import code as kinds
from snapindex.model import operators as op


class Tracer:
    def __init__(self, framework: Routers) -> None:
        self._framework = framework
        self._types = framework.types.split()
        self._known: dict[Term, list[Router]] = {}

    def routers(self, term: Term) -> list[Router]:
        if term not in self._known:
            self._known[term] = []  # For a variable that is defined by itself.
            self._known[term] = list(dict.fromkeys(self._trace(term))) if term.index else []
        return self._known[term]

    def parameter(self, function: Entity, position: int) -> str:
        """The name of the router that a function is given."""
        definition = function.definition
        place = Term(function.unit, definition.bases[0] if definition.bases else 0)
        if definition.node or not is_closure(function):
            return self._name(function.unit, f"{definition.node}:{position}")
        passed_to = place.at(place.parts[1]).parts if place.parts[0] == op.EXPECTED else ()
        label = f"{passed_to[3]}:{place.parts[2]}" if len(passed_to) > 3 else "closure"
        return self._name(function.unit, f"{label}:{position}")

    def fillers(self, term: Term, depth: int = 0) -> list[Entity]:
        """The functions that a mounted value stands for: a plugin, perhaps wrapped, or a module's default."""
        if functions := term.functions:
            return functions
        modules = [each for each in term.values if type(each) is Unit]
        defaults = [each.context.exported(each, "default") for each in modules]
        found = [entity for each in defaults if isinstance(entity := getattr(each, "entity", None), Entity)]
        inner = [value_of(each) for each in found if each.definition.kind == kinds.VARIABLE]
        if (origin := term.origin).is_call:
            inner += origin.arguments[:1]
        wrapped = [function for each in inner if depth < DEEPEST for function in self.fillers(each, depth + 1)]
        return wrapped or [each for each in found if each.definition.kind == kinds.FUNCTION]

    def is_maker(self, call: Term) -> bool:
        modules = self._framework.modules
        if call.callee.types:
            return bool(self.of_class(call))
        # A module that is itself called, as Express is, has no name of its own.
        whole = call.callee.dotted[1:] in (each.replace("/", ".") for each in modules.split())
        return (whole or call.callee.is_named(self._framework.makers)) and call.callee.comes_from(modules)

    def _name(self, unit: Unit, label: str) -> str:
        return f"{self._framework.name} {unit.path}#{label}"

    def _trace(self, term: Term) -> list[Router]:
        operator = term.parts[0]
        if operator == op.CALL:
            return self._result(term)
        if operator == op.PARAMETER:
            name = self.parameter(term.unit.entity(term.parts[1]), term.parts[2])
            if self._is_typed(term):
                return [Router(name)]
            untyped = all(each is UNKNOWN or (type(each) is Outside and "(" in each.trail) for each in term.values)
            return [Router(name, proven=False)] if untyped else self.of_class(term)
        if found := [router for step in term.steps() for router in self.routers(step)]:
            return found
        if self._is_made_elsewhere(term):
            return [Router(self._name(term.unit, term.parts[1]), assumed=True)]
        # All that is known of a field may be its type.
        fields = term.variables if self._is_typed(term) else []
        return [Router(self._name(each.unit, _qualified(each))) for each in fields] or self.of_class(term)

    def of_class(self, term: Term) -> list[Router]:
        """The router to which the methods of a subclass add routes. It stands for any instance that has no name."""
        classes = [each for each in term.types if {*outside_bases(each, self._framework.modules)} & {*self._types}]
        return [Router(self._name(each.unit, _qualified(each))) for each in classes]

    def _is_typed(self, term: Term) -> bool:
        outside = (each for each in term.values if type(each) is Outside and lies_in(each, self._framework.modules))
        return any((each.module + each.trail).rpartition(".")[2] in self._types for each in outside)

    def _is_made_elsewhere(self, term: Term) -> bool:
        """Whether it has a router's usual name, and the repo holds nothing that says what it is."""
        has_name = term.parts[0] == op.NAME and term.parts[1] in self._framework.parameters.split()
        return has_name and not term.variables and all(each is UNKNOWN or type(each) is Outside for each in term.values)

    def _result(self, call: Term) -> list[Router]:
        if call.returned():
            return [router for each in call.returned() for router in self.routers(each)]
        if routers := self.routers(call.receiver):
            return [self._after(router, call) for router in routers] if self._returns_router(call) else []
        if call.callee.types or not self.is_maker(call):
            shared, variable = self.of_class(call), variable_holding(call)
            return [Router(self._name(call.unit, _qualified(variable)))] if shared and variable else shared
        return [Router(self._name(call.unit, call.parts[3] if len(call.parts) > 3 else call.name), path="")]

    def _returns_router(self, call: Term) -> bool:
        reads_setting = call.name == "get" and len(call.arguments) == 1 and bool(call.argument(0).literal)
        return self._framework.chains and not reads_setting

    def _after(self, router: Router, call: Term) -> Router:
        """A router's methods return it, as it is or narrowed."""
        framework, first = self._framework, call.argument(0)
        if call.name in framework.groups.split():
            return router.under(prefix_in(first) if call.arguments and not first.functions else "")
        if call.name in framework.routes and first.text is not None:
            return router._replace(path=first.text)
        return router


def _qualified(entity: Entity) -> str:
    owner = entity.parent
    return entity.definition.node or f"{owner.definition.node if owner else ''}.{entity.definition.name}"
