"""Which of the functions that share a name a call means: by its labels, then by its arguments' types."""

from collections.abc import Sequence

from snapindex.languages import values
from snapindex.languages.rules import Context
from snapindex.languages.values import (
    UNKNOWN,
    Declared,
    Function,
    Group,
    Instance,
    Outside,
    Text,
    Unit,
    Value,
    built_in,
    declarations,
    group,
    identity,
    is_found,
    without_this,
)
from snapindex.model import code as kinds
from snapindex.model import operators as op

# How well an argument suits a parameter. The overload with the highest sum is chosen.
_UNFIT, _UNDECIDED, _INHERITED, _EXACT = -1, 0, 1, 2


def chosen(context: Context, unit: Unit, operands: Sequence[int], labels: list[str]) -> Value:
    """The operands are the callee, the same name as a member of `self` if it is bare, and the arguments."""
    callee = context.evaluate(unit, operands[0])
    if type(callee) not in (Function, Group, Outside, Declared):
        return callee
    candidates = [each for expr in operands[:2] for each in declarations(context.evaluate(unit, expr))]
    candidates = [each for each in candidates if not _is_hidden(each, unit)]
    fitting = {
        each: types for each in candidates if type(each) is Function and (types := types_for(each, labels)) is not None
    }
    if not fitting:
        return _otherwise(context, callee)
    best = [each for each in fitting if not _is_unmet(each)] or list(fitting)
    if len(best) > 1:
        scores = [
            sum(_score(context, each, *pair, unit) for pair in zip(fitting[each], operands[2:], strict=False))
            for each in best
        ]
        best = [each for each, score in zip(best, scores, strict=True) if score == max(scores)]
    return best[0] if best[0].entity.definition.flags & kinds.ABSTRACT else group(list(best)) or UNKNOWN


def _otherwise(context: Context, callee: Value) -> Value:
    """What is called where no function of the repo takes the labels."""
    if type(callee) is Outside:
        is_bare = callee.trail.count(".") == 1 and callee.stage == values.OPAQUE and "(" not in callee.trail
        return Outside(callee.module, callee.trail) if is_bare else callee
    others = [each for each in declarations(callee) if type(each) is not Function and _is_callable(context, each)]
    is_standard = type(callee) is Function and not callee.entity.unit.path
    return group(others) or (Outside(values.BUILT_IN, "", values.METHOD) if is_standard else UNKNOWN)


def _is_hidden(value: Value, unit: Unit) -> bool:
    return (
        type(value) is Function
        and value.entity.unit is not unit
        and bool(value.entity.definition.flags & kinds.PRIVATE)
    )


def _is_callable(context: Context, value: Value) -> bool:
    """A property may share its name with a case of an outside enum, or with an outside method."""
    is_property = type(value) is Declared and value.entity.definition.flags & kinds.PROPERTY
    return not is_property or type(context.plain(value)) is Function


def types_for(function: Function, labels: list[str]) -> list[int] | None:
    """The type that a function takes for each label, unless it does not take them."""
    if not function.entity.definition.node:  # A closure has no labels.
        return []
    rows = [(label, *rest) for label, *rest in function.entity.definition.parameters if label != op.TRAILING]
    left, types = list(labels), []
    for label, declared, flags in rows:
        is_required = not flags & (kinds.OPTIONAL | kinds.VARIADIC)
        if left[:1] == [label] or (is_required and left[:1] == [op.TRAILING]):
            types.append(declared)
            del left[0]
            while flags & kinds.VARIADIC and left[:1] == [""]:
                types.append(declared)
                del left[0]
        elif is_required:
            return None
    has_optional = any(flags & kinds.OPTIONAL for _, _, flags in rows)
    return types if not left or (left[0] == op.TRAILING and has_optional) else None


def _score(context: Context, function: Function, declared: int, argument: int, unit: Unit) -> int:
    """How well an argument is known to suit a parameter."""
    wanted, spelled = context.evaluate(function.entity.unit, declared), unit.code.exprs[argument]
    if spelled[0] == op.MEMBER and not spelled[1]:  # As in `.member`.
        found = context.member(wanted, spelled[2])
        return _UNFIT if found is None else _EXACT if is_found(found) else _UNDECIDED
    given = without_this(context.held(unit, argument))
    if type(given) is Text:
        given = built_in("String", values.TYPED)
    if type(given) is Outside and given.stage == values.TYPED:
        if type(wanted) is Outside:
            return _EXACT if wanted.trail == given.trail.removesuffix("()") else _UNDECIDED
        is_concrete = type(wanted) is Instance and not wanted.entity.definition.flags & kinds.INTERFACE
        return _UNFIT if is_concrete else _UNDECIDED
    if type(given) is not Instance or type(wanted) is not Instance:
        return _UNDECIDED
    if wanted.entity in map(identity, context.ancestors(given.entity)):
        return _EXACT if given.entity is wanted.entity else _INHERITED
    return _UNFIT if given.entity.unit.path else _UNDECIDED


def _is_unmet(function: Function) -> bool:
    """Whether it is a protocol's requirement, met on a concrete type: a default is what runs there."""
    receiver = without_this(dict(function.bindings).get(None, UNKNOWN))
    is_concrete = type(receiver) is Instance and not receiver.entity.definition.flags & kinds.INTERFACE
    return is_concrete and bool(function.entity.definition.flags & kinds.ABSTRACT)
