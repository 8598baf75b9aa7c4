"""Where Python's object model changes what a value is: decorators, descriptors, enums, records and class tests."""

import sys

from snapindex.languages.rules import Context
from snapindex.languages.values import (
    BUILT_IN,
    DOUBT,
    NULL,
    OPAQUE,
    TYPED,
    UNKNOWN,
    Entity,
    Function,
    Instance,
    Outside,
    Super,
    Text,
    This,
    Tuple,
    TypeOf,
    Value,
    alternatives,
    either,
)

_ENUMS = ("Enum", "Flag", "Choices")  # How the names of the standard bases and of Django's end.


def entity_of(value: Value) -> Entity | None:
    """The class of an instance."""
    value = value.instance if type(value) is This else value
    return value.entity if type(value) is Instance else None


def descends_from(context: Context, value: Value, endings: str | tuple[str, ...]) -> bool:
    """Whether an instance has a base outside the repo whose name ends so."""
    entity = entity_of(value)
    if entity is None or not entity.definition.bases:
        return False
    return any(type(base) is Outside and base.trail.endswith(endings) for base in context.ancestors(entity))


def attribute(context: Context, value: Value, owner: Value) -> Value:
    """What reading a class attribute gives."""
    if type(value) is Outside and value.stage == TYPED and not _is_standard(value):
        return Outside(value.module, value.trail, OPAQUE)  # It may be a descriptor, as a foreign key is.
    got = _got(context, value, owner)
    if got is None and type(owner) is This and descends_from(context, owner, _ENUMS):
        return owner.instance
    return got or value


def _is_standard(value: Outside) -> bool:
    return value.module == BUILT_IN or value.module.partition(".")[0] in sys.stdlib_module_names


def _got(context: Context, value: Value, owner: Value) -> Value | None:
    """What a descriptor gets; None for any other value."""
    method = context.member(value, "__get__") if type(value) is Instance else None
    if method is None or method is UNKNOWN or type(method) is Outside:
        return None
    return context.call(method, (owner, TypeOf(owner)))


def element(context: Context, collection: Value, position: int | None) -> Value | None:
    """A member of an enum, or a field of a named tuple."""
    if type(collection) is TypeOf:
        return collection.instance if descends_from(context, collection.instance, _ENUMS) else None
    entity = entity_of(collection)
    if position is None or entity is None or not descends_from(context, collection, "NamedTuple"):
        return None
    context.unit(entity.unit.path)  # The order of the fields is in its data.
    fields = entity.unit.code.data.get("fields", {}).get(entity.definition.node, ())
    if not -len(fields) <= position < len(fields):
        return None
    return context.plain(context.member(collection, fields[position]) or UNKNOWN)


def at(context: Context, collection: Value, position: int) -> Value:
    """What a subscript by a number gives."""
    if type(collection) is Tuple:
        return collection.at(position)
    if collection is NULL:
        return collection
    return element(context, collection, position) or context.call(context.member(collection, "__getitem__") or UNKNOWN)


def dict_of(empty: Value, given: Value) -> Value:
    """A literal's values stand for all that a dict holds only where they are objects, not assorted data."""
    are_objects = all(type(each) in (Function, TypeOf, Instance, This) for each in alternatives(given))
    return Instance(empty.entity, (UNKNOWN, given)) if are_objects and type(empty) is Instance else empty


def decorated_member(context: Context, function: Function, name: str) -> Value | None:
    """A member of the object that a decorator put in a function's place."""
    unit = function.entity.unit
    for decorator in function.entity.definition.decorators:
        made = context.plain(context.evaluate(unit, decorator))
        for each in (made, context.call(made, (function,))):  # With arguments, a decorator first makes a decorator.
            if type(each) is not Instance:
                continue
            if (got := _got(context, each, UNKNOWN)) is not None and function.entity.parent:
                return context.member(either([context.call(function), DOUBT]) if got is UNKNOWN else got, name)
            if (found := context.member(each, name)) is not None and type(found) is not Outside:
                return found
    return None


def inherited_parameter(context: Context, method: Entity, name: str) -> Value:
    """What a parameter without a type likely is: that which the overridden method declares."""
    above = context.member(Super(method.parent), method.definition.name) if method.parent else None
    declared = context.parameter(above, name) if type(above) is Function else None
    return UNKNOWN if declared is None or declared is UNKNOWN else either([declared, DOUBT])


def narrowed(context: Context, value: Value, tested: Value, holds: bool) -> Value:
    """What is left of a value where `isinstance` holds, or where it does not."""
    classes = alternatives(tested)
    if not holds:
        left = [each for each in alternatives(value) if not any(_is_a(context, each, other) for other in classes)]
        return either(left) if left else UNKNOWN
    found: list[Value] = []
    for other in classes:
        found += [each for each in alternatives(value) if _is_a(context, each, other)] or [other]
    return either(found)


def _is_a(context: Context, value: Value, other: Value) -> bool:
    entity, wanted = entity_of(value), entity_of(other)
    if wanted is None:
        is_tuple = type(value) is Tuple and type(other) is Outside and other.trail == ".tuple"
        return is_tuple or (type(other) is Outside and value == other)
    if entity is None:
        return type(value) is Text and not wanted.unit.path and wanted.definition.name == "str"
    return any(entity_of(ancestor) is wanted for ancestor in context.ancestors(entity))
