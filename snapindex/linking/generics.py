"""Putting values in the place of type variables."""

from snapindex.languages.values import (
    UNKNOWN,
    Bindings,
    Declared,
    Either,
    Entity,
    Function,
    Generic,
    Group,
    Instance,
    This,
    Tuple,
    TypeOf,
    Value,
    either,
)

Table = dict[Entity | None, Value]

_DEEPEST = 8  # Recursive types and long builder chains would otherwise grow without end.


def substitute(value: Value, table: Table, depth: int = 0) -> Value:
    if type(value) is Function or type(value) is Declared:
        return type(value)(value.entity, _rebind(value.bindings, table, depth)) if depth < _DEEPEST else UNKNOWN
    if type(value) is Instance:
        if not value.arguments:
            return value
        return Instance(value.entity, _each(value.arguments, table, depth) if depth < _DEEPEST else ())
    if type(value) is Generic:
        return table.get(value.entity, value)
    if type(value) is This:
        return table.get(None, value)
    if type(value) is TypeOf:
        return TypeOf(substitute(value.instance, table, depth))
    if type(value) is Either:
        return either(list(_each(value.values, table, depth)))
    if type(value) is Group or type(value) is Tuple:
        return type(value)(_each(value.values, table, depth)) if depth < _DEEPEST else UNKNOWN
    return value


def _each(values: tuple[Value, ...], table: Table, depth: int) -> tuple[Value, ...]:
    return tuple([substitute(value, table, depth + 1) for value in values])


def _rebind(bindings: Bindings, table: Table, depth: int) -> Bindings:
    if not bindings:
        return tuple(table.items())
    return tuple({**table, **{key: substitute(bound, table, depth + 2) for key, bound in bindings}}.items())


def is_open(value: Value) -> bool:
    """Whether a value may hold a type variable."""
    if type(value) is Instance:
        return any(map(is_open, value.arguments))
    if type(value) is TypeOf:
        return is_open(value.instance)
    if type(value) is Either or type(value) is Group or type(value) is Tuple:
        return any(map(is_open, value.values))
    return type(value) is Generic or type(value) is Function
