"""From the declarations that a file sees to the definitions that link with them."""

from collections.abc import Sequence
from posixpath import splitext
from typing import NamedTuple

from snapindex.languages.c.includes import sight_of
from snapindex.languages.places import nearest
from snapindex.languages.rules import Context
from snapindex.languages.values import (
    UNKNOWN,
    Declared,
    Entity,
    Function,
    Instance,
    Namespace,
    TypeOf,
    Unit,
    Value,
    declarations,
    either,
    group,
)
from snapindex.model import code as kinds

DECLARES = "c:"


class Promise(NamedTuple):
    declared: list[Entity]
    takes: int | None  # The number of parameters, where the prototypes differ in it.


def seen_as(context: Context, unit: Unit, name: str) -> Value | None:
    paths, namespaces, _ = sight_of(context, unit)
    if name in namespaces:
        return Namespace(context, unit.rules, f"{unit.path}\0{name}::")
    providers = context.providers(DECLARES + name)
    seen = _declared(context, [path for path in providers if path in paths], name)
    promised = [entity for each in seen if (entity := _entity(each)) and entity.definition.flags & kinds.ABSTRACT]
    defined = [each for each in seen if _entity(each) not in promised]
    near = [each for each in defined if _is_own_or_type(each, unit)]
    for promise in _promises(promised):
        if not any(_is_like(each, promise) for each in near):
            defined += _linked(context, promise, [path for path in providers if path not in paths], name)
    return group(defined or [each for each in seen if type(each) is not TypeOf]) or (UNKNOWN if seen else None)


def body_of(context: Context, callee: Value) -> Entity | None:
    """The definition of a method, where its file took the class for a namespace or the reverse, so the ids differ."""
    if type(callee) is not Function or not callee.entity.definition.flags & kinds.ABSTRACT:
        return None
    owner, declared = callee.entity.parent, callee.entity.definition
    for part in context.parts(owner)[1:] if owner and owner.definition.kind == kinds.TYPE else ():
        for each in declarations(context.own_member(part, declared.name) or UNKNOWN):
            if type(each) is Function and each.entity.id and not each.entity.definition.flags & kinds.ABSTRACT:
                return each.entity
    return None


def _linked(context: Context, promise: Promise, paths: list[str], name: str) -> list[Value]:
    """The definitions of what is only declared: in the header's own source file, else the nearest, else any."""
    by_path = {path: [each for each in _declared(context, [path], name) if _is_like(each, promise)] for path in paths}
    paths = [path for path in paths if by_path[path]]
    header = promise.declared[0].unit.path
    paths = [path for path in paths if splitext(path)[0] == splitext(header)[0]] or paths
    if chosen := nearest(header, paths):
        return by_path[chosen]
    return [either([by_path[path][0] for path in paths])] if paths else []


def _promises(promised: list[Entity]) -> list[Promise]:
    """Overloads may be defined in different files, and are told apart by how much they take."""
    counts = sorted({len(each.definition.parameters) for each in promised})
    return [Promise(promised, count if counts[1:] else None) for count in counts]


def _declared(context: Context, paths: Sequence[str], name: str) -> list[Value]:
    found = [context.exported(unit, name) for unit in map(context.unit, paths) if unit]
    return [each for value in found if value for each in declarations(value)]


def _entity(value: Value) -> Entity | None:
    value = value.instance if type(value) is TypeOf else value
    return value.entity if type(value) is Function or type(value) is Declared or type(value) is Instance else None


def _is_like(value: Value, promise: Promise) -> bool:
    """Whether a value is a definition of the promised kind that other files can link with."""
    entity, promised = _entity(value), promise.declared
    if entity is None or entity.definition.flags & kinds.ABSTRACT:
        return False
    if promise.takes not in (None, len(entity.definition.parameters)):
        return False
    hidden = entity.definition.flags & kinds.PRIVATE and all(each.unit is not entity.unit for each in promised)
    return not hidden and any(each.definition.kind == entity.definition.kind for each in promised)


def _is_own_or_type(value: Value, unit: Unit) -> bool:
    """In C++, a function in sight may be only one of the overloads that the prototypes promise."""
    entity = _entity(value)
    return entity is not None and (entity.unit is unit or entity.definition.kind != kinds.FUNCTION)
