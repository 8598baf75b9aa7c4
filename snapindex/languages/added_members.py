"""Members that extensions add, found by the member's name. This reaches types outside the repo too."""

from collections.abc import Callable, Iterator

from snapindex.languages.rules import Context
from snapindex.languages.values import (
    UNKNOWN,
    Declared,
    Entity,
    Function,
    Generic,
    Instance,
    Outside,
    TypeOf,
    Unit,
    Value,
    declarations,
    group,
    identity,
    without_this,
)
from snapindex.model.code import EXTENSION, Code


def added_keys(language: str, code: Code) -> Iterator[str]:
    return (f"{language}-added:{name}" for each in code.definitions if each.kind == EXTENSION for name in each.members)


def added_member(unit: Unit, receiver: Value, name: str, sees: Callable[[Entity], bool]) -> Value | None:
    """It is unknown where an extension of an outside type adds the name: the receiver may be a subtype of that."""
    context, is_possible = unit.context, False
    found: list[Value] = []
    receiver = receiver.instance if type(receiver) is TypeOf else receiver
    for extension in filter(sees, _adding(context, unit.language, name)):
        target = context.extended(extension)
        if _is_a(context, receiver, target):
            bindings = ((None, receiver), *context.matched(target, receiver))
            for member in declarations(context.own_member(extension, name) or UNKNOWN):
                if type(member) is Function or type(member) is Declared:
                    found.append(type(member)(member.entity, bindings))
                else:
                    found.append(member)
        else:
            is_possible |= type(target) is not Instance or not target.entity.unit.path
    return group(found) or (UNKNOWN if is_possible else None)


def _adding(context: Context, language: str, name: str) -> Iterator[Entity]:
    for unit in context.providing(f"{language}-added:{name}"):
        for index, definition in enumerate(unit.code.definitions):
            if definition.kind == EXTENSION and context.own_member(unit.entity(index), name) is not None:
                yield unit.entity(index)


def _is_a(context: Context, value: Value, target: Value) -> bool:
    value = without_this(value)
    if type(value) is Generic:
        value = context.bound_of(value)
    ancestors = context.ancestors(value.entity) if type(value) is Instance else (value,)
    return type(target) is Generic or (target is not UNKNOWN and _identity(target) in map(_identity, ancestors))


def _identity(value: Value) -> object:
    return value.trail.removesuffix("()") if type(value) is Outside else identity(value)
