"""What is left of a value that has passed or failed a test."""

from collections.abc import Callable, Sequence

from snapindex.languages.rules import Context, Rules
from snapindex.languages.values import (
    HOLE,
    UNKNOWN,
    Generic,
    Instance,
    Text,
    Value,
    alternatives,
    declarations,
    either,
    group,
    identity,
    is_found,
    without_this,
)

# Tags of `SPECIAL` expressions, whose first operand is the value.
INSTANCE = "instanceof"
PRIMITIVE = "typeof"
PREDICATE = "is"
DISCRIMINANT = "==="
HAS = "in"

GUARD = "TypeGuard"  # The prelude's type of what a predicate returns: the type, and the position of what has it.


def detail(holds: bool, name: str) -> str:
    return ("+" if holds else "-") + name


def narrow(context: Context, rules: Rules, test: str, operands: Sequence[Value], spelled: str) -> Value:
    (value, *others), holds, name = operands, spelled[0] == "+", spelled[1:]
    if test == HAS:
        return _those(value, lambda each: is_found(context.member(each, name)) == holds or each is UNKNOWN)
    if test == DISCRIMINANT:
        return _those(value, lambda each: _may_compare(context, context.member(each, name), others, holds))
    if test == PREDICATE:
        proved = guarded_type(others[0], name)
    else:
        proved = context.instance(others[0] if others else context.builtin(rules, name) or UNKNOWN)
    if proved is None or (test == PREDICATE and (proved is UNKNOWN or type(proved) is Generic)):
        return value
    return _as_type(context, value, proved) if holds else _those(value, lambda each: not _is_a(context, each, proved))


def guarded_type(result: Value, position: str) -> Value | None:
    """The type that a predicate's result proves of the argument at a position."""
    if type(result) is not Instance or result.entity.definition.name != GUARD or result.entity.unit.path:
        return None
    return result.argument(0) if result.argument(1) == Text(position) else None


def _those(value: Value, fits: Callable[[Value], bool]) -> Value:
    choices = alternatives(value)
    kept = list(filter(fits, choices)) if len(choices) > 1 else []
    return either(kept) if kept else value


def _may_compare(context: Context, member: Value | None, labels: Sequence[Value], holds: bool) -> bool:
    held = alternatives(context.plain(member or UNKNOWN))
    if not all(type(each) is Text and HOLE not in each.text for each in (*held, *labels)):
        return True
    return any((each in labels) == holds for each in held)


def _is_a(context: Context, value: Value, wanted: Value) -> bool:
    parts = declarations(without_this(value))
    lines = (context.ancestors(each.entity) if type(each) is Instance else (each,) for each in parts)
    above = {identity(ancestor) for line in lines for ancestor in line if ancestor is not UNKNOWN}
    return any(identity(declarations(each)[0]) in above for each in alternatives(wanted))


def _as_type(context: Context, value: Value, proved: Value) -> Value:
    """The alternatives that have the type. A lone value of an unrelated type keeps its own members too."""
    choices = alternatives(value)
    if fitting := [each for each in choices if _is_a(context, each, proved)]:
        return either(fitting)
    if len(choices) == len(alternatives(proved)) == 1 and is_found(value) and not _is_a(context, proved, value):
        return group([proved, value]) or proved
    return proved
