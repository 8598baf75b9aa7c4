"""Which of the extension functions in scope a receiver takes. The one base of each is the type that it extends."""

from collections.abc import Iterable

from snapindex.languages import values
from snapindex.languages.rules import Context
from snapindex.languages.values import (
    DOUBT,
    UNKNOWN,
    Declared,
    Entity,
    Function,
    Generic,
    Group,
    Instance,
    Outside,
    TypeOf,
    Value,
    alternatives,
    either,
    group,
    without_this,
)
from snapindex.model import code as kinds

Extension = Function | Declared

# How well a receiver fits, beyond the distance to the base that is extended.
_ANYTHING = 100
_PERHAPS = 101  # A library may have made it a subtype.
_UNDECIDED = 102
_NEVER = 103
_TOP_TYPES = ("object", "Object", "Any", "AnyRef")


def extensions_among(declared: Iterable[Value]) -> list[Extension]:
    found = [each for each in declared if type(each) is Function or type(each) is Declared]
    return [each for each in found if each.entity.definition.bases and not each.entity.definition.flags & kinds.CLOSURE]


def extension_for(context: Context, receiver: Value, candidates: Iterable[Extension]) -> Value | None:
    """Those that fit, the closest first, with their type variables filled from the receiver."""
    receiver = without_this(receiver)
    fitting: list[tuple[int, Extension]] = []
    for each in candidates:
        wanted = context.held(each.entity.unit, each.entity.definition.bases[0])
        fit = min(_fit(context, wanted, given) for given in alternatives(receiver))
        if fit < _PERHAPS or (fit < _NEVER and each.entity.unit.path):
            fitting.append((fit, type(each)(each.entity, (*each.bindings, *context.matched(wanted, receiver)))))
    fitting.sort(key=lambda pair: pair[0])
    if not fitting or fitting[0][0] < _PERHAPS:
        return group([each for fit, each in fitting if fit < _PERHAPS])
    possible = {each.entity.id: each for fit, each in fitting if fit == _PERHAPS}
    return either([*possible.values(), DOUBT]) if len(possible) == 1 else UNKNOWN


def _fit(context: Context, wanted: Value, given: Value) -> int:
    if type(wanted) is Generic:
        bound = context.bound_of(wanted)
        return _ANYTHING if bound is UNKNOWN else max(_ANYTHING, _fit(context, bound, given))
    if type(wanted) is Group:
        return max(_fit(context, each, given) for each in wanted.values)
    if type(wanted) is Outside and _name(wanted) in _TOP_TYPES:
        return _ANYTHING
    if type(given) is Generic:
        given = context.evaluate(given.entity.unit, given.entity.definition.value)
    if type(given) is Group:
        return min(_fit(context, wanted, each) for each in given.values)
    given = given.instance if type(given) is TypeOf else given
    line = context.ancestors(given.entity) if type(given) is Instance else (given,)
    fits = (_likeness(wanted, ancestor, at > 0) or min(at, _ANYTHING - 1) for at, ancestor in enumerate(line))
    return max(min(fits), _argument_fit(context, wanted, given))


def _argument_fit(context: Context, wanted: Value, given: Value) -> int:
    """An extension of `List<Order>` is none of `List<User>`."""
    if type(wanted) is Instance and type(given) is Instance and len(wanted.arguments) == len(given.arguments) == 1:
        item, other = wanted.arguments[0], given.arguments[0]
        if type(item) is Instance and type(other) is Instance and _fit(context, item, other) == _NEVER:
            return _NEVER
    return 0


def _likeness(wanted: Value, given: Value, is_base: bool) -> int:
    """0 for the same type."""
    if type(given) is Instance:
        return 0 if type(wanted) is Instance and _is_same(wanted.entity, given.entity) else _NEVER
    if type(given) is not Outside:
        return _UNDECIDED if given is UNKNOWN or wanted is UNKNOWN else _NEVER
    is_named = given.stage == values.TYPED and not given.trail.endswith(")")
    if type(wanted) is Outside:
        name = _name(wanted)
        if name == _name(given):
            return 0
        is_interface = name[:1] == "I" and name[1:2].isupper()
        if is_named and values.BUILT_IN in (wanted.module, given.module):
            return _NEVER
        return _PERHAPS if is_base or is_interface or not is_named else _UNDECIDED
    if type(wanted) is Instance and is_named and wanted.entity.unit.path:
        return _NEVER
    return _UNDECIDED if is_named or type(wanted) is not Instance or wanted.entity.unit.path else _PERHAPS


def _is_same(one: Entity, other: Entity) -> bool:
    """Kotlin's `expect` and `actual` declare one type several times."""
    if one is other or one.unit.language != "kotlin" or not one.id or one.definition.node != other.definition.node:
        return one is other
    return bool(one.unit.code.data.get("package") == other.unit.code.data.get("package"))


def _name(value: Outside) -> str:
    return (value.trail or value.module).removesuffix("()").rpartition(".")[2]
