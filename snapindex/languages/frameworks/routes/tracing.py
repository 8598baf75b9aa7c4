"""Which router an expression stands for."""

from collections.abc import Iterator

from snapindex.languages.frameworks.entities import is_closure, outside_bases, qualified, value_of, variable_holding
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
        # Each router met that a subclass or a factory made, to the one that holds the routes which all such have.
        self.instances: dict[str, str] = {}

    def routers(self, term: Term) -> list[Router]:
        if term not in self._known:
            self._known[term] = []  # For a variable that is defined by itself.
            self._known[term] = list(dict.fromkeys(self._trace(term))) if term.index else []
        return self._known[term]

    def parameter(self, function: Entity, position: int) -> str:
        """The name of the router that a function is given."""
        definition = function.definition
        if definition.node or not is_closure(function):
            return self._name(function.unit, f"{definition.node}:{position}")
        # A closure goes by the call that it is passed to, and its place among the arguments.
        place = Term(function.unit, definition.bases[0] if definition.bases else 0)
        call = place.at(place.parts[1] if place.parts[0] == op.EXPECTED else 0)
        label = f"{call.label}:{place.parts[2]}" if call.label else "closure"
        return self._name(function.unit, f"{label}:{position}")

    def fillers(self, term: Term) -> list[Entity]:
        """The functions that a mounted value stands for: a plugin, perhaps wrapped, or a module's default."""
        for layer in self.layers(term):
            if functions := layer.functions or [each for each in _defaults(layer) if _is_function(each)]:
                return functions
        return []

    def layers(self, term: Term) -> Iterator[Term]:
        """A mounted value, then whatever it wraps or exports."""
        for _ in range(DEEPEST):
            yield term
            held = [value_of(each) for each in _defaults(term) if not _is_function(each)]
            if term.origin.is_call and not held:
                yield term.origin
                held = term.origin.arguments
            if not held:
                return
            term = held[0]

    def is_maker(self, call: Term) -> bool:
        modules = self._framework.modules
        if call.callee.types:
            return bool(self._of_class(call))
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
            return self._of_parameter(term)
        if found := [router for step in term.steps() for router in self.routers(step)]:
            return found
        if self._is_made_elsewhere(term):
            return [Router(self._name(term.unit, term.parts[1]), assumed=True)]
        # All that is known of a field may be its type.
        fields = term.variables if self._is_typed(term) else []
        return [Router(self._name(each.unit, qualified(each))) for each in fields] or self._of_class(term)

    def _of_parameter(self, term: Term) -> list[Router]:
        """One without a type is a router only if a caller gives it one."""
        name = self.parameter(term.unit.entity(term.parts[1]), term.parts[2])
        if self._is_typed(term):
            return [Router(name)]
        untyped = all(each is UNKNOWN or (type(each) is Outside and "(" in each.trail) for each in term.values)
        return [Router(name, proven=False)] if untyped else self._of_class(term)

    def _of_class(self, term: Term) -> list[Router]:
        """The router to which the methods of a subclass add routes. It stands for any instance that has no name."""
        classes = [each for each in term.types if {*outside_bases(each, self._framework.modules)} & {*self._types}]
        return [Router(self._name(each.unit, qualified(each))) for each in classes]

    def _is_typed(self, term: Term) -> bool:
        outside = (each for each in term.values if type(each) is Outside and lies_in(each, self._framework.modules))
        return any((each.module + each.trail).rpartition(".")[2] in self._types for each in outside)

    def _is_made_elsewhere(self, term: Term) -> bool:
        """Whether it has a router's usual name, and the repo holds nothing that says what it is."""
        has_name = term.parts[0] == op.NAME and term.parts[1] in self._framework.parameters.split()
        return has_name and not term.variables and all(each is UNKNOWN or type(each) is Outside for each in term.values)

    def _result(self, call: Term) -> list[Router]:
        if returned := call.returned():
            made = [router for each in returned for router in self.routers(each)]
            return self._instance(call, made) if all(map(self._is_blank, returned)) else made
        if routers := self.routers(call.receiver):
            return [self._after(router, call) for router in routers] if self._returns_router(call) else []
        if call.callee.types or not self.is_maker(call):
            return self._instance(call, self._of_class(call))
        return [Router(self._name(call.unit, call.label or call.name), path="")]

    def _is_blank(self, made: Term) -> bool:
        """Whether a term makes a new router, without a prefix of its own."""
        framework = self._framework
        has_prefix = framework.prefix_calls or made.option(framework.prefix_option).index
        return made.is_call and not has_prefix and self.is_maker(made)

    def _instance(self, call: Term, shared: list[Router]) -> list[Router]:
        """The router of one call among several that are made alike, where that call can be named."""
        if len(shared) != 1:
            return shared
        variable = variable_holding(call)
        label = qualified(variable) if variable else call.label
        if not label:
            return shared
        name = self._name(call.unit, label)
        self.instances[name] = shared[0].name
        return [shared[0]._replace(name=name)]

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


def _defaults(term: Term) -> list[Entity]:
    exported = (each.context.exported(each, "default") for each in term.values if type(each) is Unit)
    return [entity for each in exported if isinstance(entity := getattr(each, "entity", None), Entity)]


def _is_function(entity: Entity) -> bool:
    """Or a constant that is bound to one, whatever type it declares."""
    return entity.definition.kind == kinds.FUNCTION or entity.id.startswith("function:")
