"""The one evaluator: what each operator of an expression means."""

from collections.abc import Callable, Sequence
from typing import Any

from snapindex.languages import values
from snapindex.languages.rules import Context, Rules
from snapindex.languages.values import (
    HOLE,
    NULL,
    UNKNOWN,
    Declared,
    Either,
    Function,
    Generic,
    Group,
    Instance,
    Keyword,
    Outside,
    Super,
    Text,
    Tuple,
    TypeOf,
    Unit,
    Value,
    alternatives,
    built_in,
    either,
    group,
)
from snapindex.linking.arguments import Arguments, accepts
from snapindex.linking.calls import Calls
from snapindex.linking.members import step_outside
from snapindex.model import code as kinds
from snapindex.model import operators as op

_LONGEST_TEXT = 400
_MOST_ITEMS = 8  # Of a literal collection, whose first items stand for all.


class Evaluator(Calls):
    def neighbours(self, unit: Unit, specifier: str) -> Sequence[Context]:
        """The evaluators of the other repos that may publish a module. A snapshot has none."""
        return ()

    def evaluate(self, unit: Unit, expr: int) -> Value:
        if not expr:
            return UNKNOWN
        known = self.values.get((unit, expr))
        if known is not None:
            return known
        if unit.context is not self and unit.path:
            return unit.context.evaluate(unit, expr)
        frame = self.values
        frame[unit, expr] = UNKNOWN  # An expression that needs itself is unknown.
        operator, *operands = unit.code.exprs[expr]
        value = frame[unit, expr] = _OPERATORS[operator](self, unit, *operands)
        return value

    def held(self, unit: Unit, expr: int) -> Value:
        return self.plain(self.evaluate(unit, expr))

    def instance(self, of: Value) -> Value:
        of = self.plain(of)
        if type(of) is TypeOf:
            return of.instance
        if type(of) is Outside:
            return Outside(of.module, of.trail, values.TYPED if of.stage == values.NAMED else values.OPAQUE)
        if type(of) is Either:
            return either([self.instance(each) for each in of.values])
        if type(of) is Group:
            return group([found for each in of.values if (found := self.instance(each)) is not UNKNOWN]) or UNKNOWN
        if type(of) is Tuple:
            return Tuple(tuple(map(self.instance, of.values)))
        return of if of is NULL or type(of) is Text else UNKNOWN

    def item(self, rules: Rules, collection: Value) -> Value:
        collection = self.plain(collection)
        if type(collection) is Either:
            return either([self.item(rules, each) for each in collection.values])
        if type(collection) is Tuple:
            return either(list(collection.values)) if collection.values else UNKNOWN
        if (element := rules.element(self, collection, None)) is not None:
            return element
        for name in rules.item_members:
            collection = self.call(self.member(collection, name) or UNKNOWN)
        return collection if rules.item_members else UNKNOWN

    def awaited(self, rules: Rules, value: Value) -> Value:
        promise = self.instance(self.builtin(rules, rules.promise) or UNKNOWN)
        results = []
        for each in alternatives(self.plain(value)):
            seen = self.as_ancestor(each, promise.entity) if type(promise) is Instance else None
            results.append(each if seen is None else seen.arguments[-1] if seen.arguments else UNKNOWN)
        return either(results)

    def _member(self, unit: Unit, expr: int, name: str) -> Value:
        receiver = self.held(unit, expr)
        if receiver is UNKNOWN:
            return UNKNOWN
        if type(receiver) is Text and unit.rules.string:
            receiver = self.instance(self._builtin(unit, unit.rules.string))
        found = self.member(receiver, name)
        if found is None or type(found) is Outside:
            return unit.rules.missing(self, unit, receiver, name) or found or UNKNOWN
        return found

    def _call(self, unit: Unit, callee: int, arguments: Sequence[int], label: str = "") -> Value:
        return self.call(self._callee(unit, callee, len(arguments)), Arguments(self, unit, arguments))

    def _expected(self, unit: Unit, call: int, position: int) -> Value:
        callee, arguments = unit.code.exprs[call][1:3]
        return self.expected(self._callee(unit, callee, len(arguments)), Arguments(self, unit, arguments), position)

    def _callee(self, unit: Unit, expr: int, count: int) -> Value:
        """A member, unless it cannot take so many arguments and an extension function has its name."""
        callee, parts = self.evaluate(unit, expr), unit.code.exprs[expr]
        if unit.rules.extension_functions and parts[0] == op.MEMBER and type(callee) in (Function, Group, Declared):
            functions = self.signatures(callee)
            if all(each.entity.unit.path and not accepts(each, count) for each in functions):
                other = unit.rules.missing(self, unit, self.held(unit, parts[1]), parts[2])
                return other if other is not None and self.signatures(other) else callee
        return callee

    def _index(self, unit: Unit, expr: int, arguments: Sequence[int]) -> Value:
        return self._indexed(unit, self.evaluate(unit, expr), Arguments(self, unit, arguments))

    def _indexed(self, unit: Unit, receiver: Value, arguments: Sequence[Value]) -> Value:
        if type(receiver) is Either or type(receiver) is Group:
            each = [self._indexed(unit, value, arguments) for value in receiver.values]
            return either(each) if type(receiver) is Either else group(each) or UNKNOWN
        if type(receiver) is Function or (type(receiver) is Declared and receiver.entity.definition.generics):
            given = zip(self.variables(receiver.entity), map(self.instance, arguments), strict=False)
            return type(receiver)(receiver.entity, (*receiver.bindings, *given))
        if type(receiver) is Declared:
            return self._indexed(unit, self.plain(receiver), arguments)
        if type(receiver) is TypeOf:
            instance = receiver.instance
            if type(instance) is Instance and instance.entity.definition.generics and not instance.arguments:
                return TypeOf(Instance(instance.entity, tuple(map(self.instance, arguments))))
            return receiver
        if type(receiver) is Outside:
            return receiver if receiver.stage == values.NAMED else step_outside(receiver, "[]", values.OPAQUE)
        if type(receiver) is Tuple:
            return self.item(unit.rules, receiver)
        if arguments and type(arguments[0]) is TypeOf and (functions := self.signatures(receiver)):
            return self._indexed(unit, Group(tuple(functions)), arguments)
        return self.call(self.member(receiver, unit.rules.index_member) or UNKNOWN, arguments)

    def _defined(self, unit: Unit, index: int) -> Value:
        entity = unit.entity(index)
        kind = entity.definition.kind
        if kind == kinds.FUNCTION and not entity.definition.flags & kinds.PROPERTY:
            return Function(entity)
        if kind == kinds.TYPE:
            return TypeOf(Instance(entity))
        if kind == kinds.GENERIC:
            return TypeOf(Generic(entity))
        return unit.rules.namespace(self, entity) if kind == kinds.NAMESPACE else Declared(entity)

    def module(self, unit: Unit, specifier: str, form: str) -> Value:
        module = self.remember(
            ("module", unit, specifier, form), lambda: unit.rules.module(self, unit, specifier, form), UNKNOWN
        )
        if type(module) is Outside and module.module != values.BUILT_IN:
            wanted = specifier if module.trail else module.module  # A manifest may have renamed the package.
            for neighbour in self.neighbours(unit, module.module):
                if (found := unit.rules.published(neighbour, wanted)) is not None:
                    return found
        return module

    def _builtin(self, unit: Unit, name: str) -> Value:
        return self.builtin(unit.rules, name) or built_in(name)

    def _closure_parameter(self, unit: Unit, index: int, position: int) -> Value:
        if declared := unit.code.definitions[index].parameters[position][1]:
            return self.evaluate(unit, declared)
        places = unit.code.definitions[index].bases
        wanted = self.held(unit, places[0]) if places else UNKNOWN
        if type(wanted) is Outside:
            return step_outside(wanted, f"({position})", values.OPAQUE)
        found = [self.parameter(function, position) for function in self.expected_signatures(wanted)]
        known = [each for each in found if each is not None]
        return either(known) if known else UNKNOWN

    def _result(self, unit: Unit, expr: int) -> Value:
        functions = self.expected_signatures(self.held(unit, expr))
        return self.result(functions[0]) if functions else UNKNOWN

    def _part(self, unit: Unit, expr: int, position: int) -> Value:
        parts = []
        for whole in alternatives(self.held(unit, expr)):
            if type(whole) is Tuple:
                parts.append(whole.at(position))
            else:
                parts.append(unit.rules.element(self, whole, position) or self.item(unit.rules, whole))
        return either(parts)

    def _joined(self, unit: Unit, exprs: Sequence[int]) -> Value:
        parts = [self.held(unit, expr) for expr in exprs]
        text = "".join(part.text if type(part) is Text else HOLE for part in parts)
        return Text(text if len(text) <= _LONGEST_TEXT else HOLE)

    def _arity(self, unit: Unit, expr: int, count: int, arguments: Sequence[int] = ()) -> Value:
        callee = self.evaluate(unit, expr) if count == op.ANY_ARITY else self._callee(unit, expr, count)
        if type(callee) is not Group:
            return callee
        functions = [each for each in callee.values if type(each) is Function]
        functions = [each for each in functions if count == op.ANY_ARITY or accepts(each, count)]
        if arguments and len({each.entity.id for each in functions}) > 1:
            return self.choose(functions, Arguments(self, unit, arguments)) or callee
        return functions[0] if functions else callee

    def _list(self, unit: Unit, name: str, exprs: Sequence[int]) -> Value:
        collection = self.instance(self._builtin(unit, name))
        if type(collection) is not Instance or not exprs:
            return collection
        return Instance(collection.entity, (either([self.held(unit, expr) for expr in exprs[:_MOST_ITEMS]]),))


_OPERATORS: dict[Any, Callable[..., Value]] = {
    op.NAME: Evaluator.name,
    op.MEMBER: Evaluator._member,
    op.CALL: Evaluator._call,
    op.INDEX: Evaluator._index,
    op.INSTANCE: lambda self, unit, of: self.instance(self.evaluate(unit, of)),
    op.TYPE_OF: lambda self, unit, value: TypeOf(self.held(unit, value)),
    op.DEFINED: Evaluator._defined,
    op.MODULE: Evaluator.module,
    op.BUILTIN: Evaluator._builtin,
    op.EITHER: lambda self, unit, exprs: either([self.evaluate(unit, expr) for expr in exprs]),
    op.GROUP: lambda self, unit, exprs: group([self.evaluate(unit, expr) for expr in exprs]) or UNKNOWN,
    op.SELF: Evaluator.this,
    op.SUPER: lambda self, unit, index: Super(unit.entity(index)),
    op.PARAMETER: Evaluator._closure_parameter,
    op.EXPECTED: Evaluator._expected,
    op.RESULT: Evaluator._result,
    op.ITEM: lambda self, unit, expr: self.item(unit.rules, self.evaluate(unit, expr)),
    op.AWAITED: lambda self, unit, expr: self.awaited(unit.rules, self.evaluate(unit, expr)),
    op.PART: Evaluator._part,
    op.TUPLE: lambda self, unit, exprs: Tuple(tuple([self.held(unit, expr) for expr in exprs])),
    op.STRING: lambda self, unit, text: Text(text),
    op.JOINED: Evaluator._joined,
    op.KEYWORD: lambda self, unit, name, value: Keyword(name, self.evaluate(unit, value)),
    op.ARITY: Evaluator._arity,
    op.NULL: lambda self, unit: NULL,
    op.SPECIAL: lambda self, unit, tag, exprs, text: unit.rules.special(self, unit, tag, exprs, text),
    op.LIST: Evaluator._list,
    op.HOLDING: lambda self, unit, declared, value: self.evaluate(unit, declared),
}
