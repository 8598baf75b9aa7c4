"""What calls return and what they expect: overloads, inferred type arguments and the parameters of closures."""

from collections.abc import Iterator, Sequence

from snapindex.languages import values
from snapindex.languages.values import (
    DOUBT,
    HOLE,
    UNKNOWN,
    Declared,
    Either,
    Entity,
    Function,
    Generic,
    Group,
    Instance,
    Keyword,
    Outside,
    Text,
    Tuple,
    TypeOf,
    Value,
    alternatives,
    either,
    group,
    without_this,
)
from snapindex.linking.arguments import accepts, is_closure
from snapindex.linking.generics import Table, is_open, substitute
from snapindex.linking.matching import Matching
from snapindex.linking.members import step_outside
from snapindex.model import code as kinds
from snapindex.model.operators import TRAILING

_DEEPEST = 5  # Unions, bounds and callable members that a callee is followed through.
_UNMETERED = -1  # The fuel of a declared value, which is followed however far inference has gone.


class Calls(Matching):
    def plain(self, value: Value) -> Value:
        if type(value) is Declared:
            content = self.content(value.entity)
            return substitute(content, dict(value.bindings)) if value.bindings else content
        if type(value) is Either:
            return either([self.plain(each) for each in value.values])
        if type(value) is Group:
            return group([self.plain(each) for each in value.values]) or UNKNOWN
        return value

    def content(self, entity: Entity) -> Value:
        """What a variable holds or a function returns, in terms of the type variables around it."""
        definition = entity.definition
        if not definition.value:
            return UNKNOWN
        if definition.flags & kinds.CLOSURE:
            return self.held(entity.unit, definition.value)
        # Inference spends fuel, which is part of the question. So recursive code ends without a cycle.
        fuel = _UNMETERED if definition.flags & kinds.TYPED else self.fuel
        if not fuel:
            return UNKNOWN

        def compute() -> Value:
            if fuel != _UNMETERED:
                self.fuel = fuel - 1
            return self.held(entity.unit, definition.value)

        return self.remember(("content", entity, fuel), compute, UNKNOWN)

    def result(self, function: Function) -> Value:
        """What a function returns, less what its arguments would tell."""
        entity = function.entity
        result = self.content(entity)
        if entity.definition.flags & kinds.ASYNC:
            promise = self.instance(self.builtin(entity.unit.rules, entity.unit.rules.promise) or UNKNOWN)
            if type(promise) is Instance:
                result = Instance(promise.entity, (self.awaited(entity.unit.rules, result),))
        return substitute(result, dict(function.bindings)) if function.bindings else result

    def call(self, callee: Value, arguments: Sequence[Value] = ()) -> Value:
        callee = self.plain(callee)
        if type(callee) is Either:
            return either([each if each is DOUBT else self.call(each, arguments) for each in callee.values])
        if type(callee) is Outside:
            name = (callee.trail or callee.module).rpartition(".")[2]
            constructs = callee.stage == values.NAMED and name[:1].isupper()
            return step_outside(callee, "()", values.TYPED if constructs else values.OPAQUE)
        if type(callee) is Group and not self.signatures(callee):
            callee = next((each for each in callee.values if type(each) is TypeOf), UNKNOWN)
        if type(callee) is TypeOf:
            return self._construct(callee.instance, arguments)
        function = self.choose(self.signatures(callee), arguments)
        if function is None:
            return UNKNOWN
        result = self.result(function)
        return substitute(result, self.infer(function, arguments)) if arguments and is_open(result) else result

    def _construct(self, instance: Value, arguments: Sequence[Value]) -> Value:
        if type(instance) is not Instance or instance.arguments or not instance.entity.definition.generics:
            return instance
        constructor = self.choose(self._constructors(instance), arguments) if arguments else None
        table = self.infer(constructor, arguments) if constructor else {}
        known = [table.get(variable) for variable in self.variables(instance.entity)]
        while known and known[-1] is None:
            known.pop()
        return Instance(instance.entity, tuple(each or UNKNOWN for each in known))

    def _constructors(self, instance: Instance) -> list[Function]:
        name = instance.entity.unit.rules.constructor or instance.entity.definition.name
        receiver = instance if instance.arguments else self.own_instance(instance.entity)
        return self.signatures(self.member(receiver, name) or UNKNOWN)

    def signatures(self, callee: Value, depth: int = 0) -> list[Function]:
        """The functions that calling a value may run."""
        callee = self.plain(callee)
        if type(callee) is Function:
            return [callee]
        if depth > _DEEPEST:
            return []
        if type(callee) is Group or type(callee) is Either:
            return [function for each in callee.values for function in self.signatures(each, depth + 1)]
        if type(callee) is Generic:
            return self.signatures(self.bound_of(callee), depth + 1)
        instance = without_this(callee)
        if type(instance) is Instance and (name := instance.entity.unit.rules.call_member):
            return self.signatures(self.member(callee, name) or UNKNOWN, depth + 1)
        return []

    def choose(self, functions: list[Function], arguments: Sequence[Value]) -> Function | None:
        """The first overload that the arguments do not rule out."""
        if len(functions) > 1:
            functions = [function for function in functions if accepts(function, len(arguments))] or functions
        if len(functions) > 1:
            for function in functions:
                rules, pairs = function.entity.unit.rules, self._pairs(function, arguments)
                fitting = (self._fits(*pair) and not rules.excludes(self, *pair) for pair in pairs)
                if rules.takes(function, arguments) and all(fitting):
                    return function
        return functions[0] if functions else None

    def _fits(self, wanted: Value, given: Value) -> bool:
        if type(wanted) is Generic:
            wanted = self.bound_of(wanted)
        if type(wanted) is Either:
            return any(self._fits(each, given) for each in wanted.values)
        if type(wanted) is Function:
            return type(given) not in (Text, Tuple) and (type(given) is not Instance or bool(self.signatures(given)))
        if type(wanted) is Text:
            return type(given) is not Function and (type(given) is not Text or HOLE in given.text or given == wanted)
        if type(wanted) is not Instance:
            return True
        entity = wanted.entity
        if type(given) is Text:
            return entity.definition.name == entity.unit.rules.string or not entity.unit.rules.string
        if type(given) is Function:
            return bool(self.expected_signatures(wanted))
        structural = entity.definition.flags & kinds.INTERFACE or not entity.definition.name
        if type(given) is not Instance or (structural and entity.unit.path):
            return True
        return any(type(each) is not Instance or each.entity is entity for each in self.ancestors(given.entity))

    def parameter(self, function: Function, place: int | str) -> Value | None:
        """The value of the parameter at a position or of a name."""
        rows = function.entity.definition.parameters
        place = len(rows) - 1 if place == TRAILING else place
        for position, (name, expr, flags) in enumerate(rows):
            if place in (position, name) or (flags & kinds.VARIADIC and isinstance(place, int) and place > position):
                value = self.held(function.entity.unit, expr)
                return substitute(value, dict(function.bindings)) if function.bindings else value
        return None

    def _pairs(self, function: Function, arguments: Sequence[Value]) -> Iterator[tuple[Value, Value]]:
        for position, given in enumerate(arguments):
            wanted = self.parameter(function, given.name if type(given) is Keyword else position)
            if wanted is not None and wanted is not UNKNOWN:
                yield wanted, self.plain(given.value if type(given) is Keyword else given)

    def infer(self, function: Function, arguments: Sequence[Value]) -> Table:
        table: Table = {}
        for wanted, given in self._pairs(function, arguments):
            self.match(wanted, given, table)
        return table

    def expected(self, callee: Value, arguments: Sequence[Value], position: int) -> Value:
        """The type that a call takes at a position."""
        callee = self.plain(callee)
        if type(callee) is Outside:
            return step_outside(callee, f"({position})", values.OPAQUE)
        constructed = callee.instance if type(callee) is TypeOf else None
        functions = self._constructors(constructed) if type(constructed) is Instance else self.signatures(callee)
        function, given = self.choose(functions, arguments), arguments[position]
        wanted = function and self.parameter(function, given.name if type(given) is Keyword else position)
        if function is None or wanted is None:
            return UNKNOWN
        # What a closure returns may depend on this very answer.
        known = [UNKNOWN if at >= position and is_closure(each) else each for at, each in enumerate(arguments)]
        return substitute(wanted, self.infer(function, known))

    def expected_signatures(self, wanted: Value) -> list[Function]:
        """The functions that a closure must look like, to stand where this type is expected."""
        return self.signatures(wanted) or [
            method for each in alternatives(wanted) if (method := self._sole_method(each))
        ]

    def _sole_method(self, value: Value) -> Function | None:
        """The one abstract method of an interface, for which a closure may stand as in Java."""
        if type(value) is not Instance:
            return None
        interface = value.entity
        if not (interface.definition.flags & kinds.INTERFACE and interface.unit.rules.overloads):
            return None
        line = [above.entity for above in self.ancestors(interface) if type(above) is Instance]
        declaring = next((entity for entity in line if self._declares_members(entity)), interface)
        methods = [each for name in declaring.definition.members if type(each := self.member(value, name)) is Function]
        abstract = [each for each in methods if each.entity.definition.flags & kinds.ABSTRACT]
        return abstract[0] if len(abstract) == 1 else None

    def _declares_members(self, entity: Entity) -> bool:
        self.watch(entity.unit)
        return bool(entity.definition.members)
