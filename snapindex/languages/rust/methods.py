"""Members that a receiver's own type lacks: through `Deref`, traits implemented for it elsewhere, and derives."""

from collections.abc import Iterator

from snapindex.languages.rules import Context
from snapindex.languages.rust import tables
from snapindex.languages.rust.modules import Module
from snapindex.languages.values import (
    DOUBT,
    UNKNOWN,
    Entity,
    Function,
    Generic,
    Instance,
    Outside,
    This,
    Tuple,
    TypeOf,
    Unit,
    Value,
    declarations,
    either,
)
from snapindex.model import code as kinds
from snapindex.model import operators as op
from snapindex.model.code import NOTHING, Code

_DECLARES = "rust-method:"
_IMPLEMENTS = "rust-trait:"
_MOST_DEREFS = 4


def trait_keys(code: Code) -> Iterator[str]:
    for definition in code.definitions:
        if definition.flags & kinds.INTERFACE:
            yield from (_DECLARES + name for name in definition.members)
        elif definition.kind == kinds.EXTENSION:
            yield from (_IMPLEMENTS + op.last_name(code.exprs, base) for base in definition.bases)


def derefs(context: Context, value: Value) -> Iterator[Value]:
    """A value, then what it points to, and so on."""
    for _ in range(_MOST_DEREFS):
        yield value
        deref = context.member(value, "deref") if type(value) in (Instance, This) else None
        if type(deref) is not Function:
            return
        value = context.call(deref)


def borrowed_member(context: Context, unit: Unit, receiver: Value, name: str) -> Value | None:
    is_static = type(receiver) is TypeOf
    instance = receiver.instance if type(receiver) is TypeOf else receiver
    guess = None
    for value in derefs(context, instance):
        if type(value) is Tuple and name[1:].isdigit():
            return value.values[int(name[1:])] if int(name[1:]) < len(value.values) else UNKNOWN
        found = context.member(value, name) if value is not instance else None
        if found is not None and type(found) is not Outside:
            return found
        if not name.startswith(tables.FIELD):
            added = _from_trait(context, unit, value, name) or _derived(context, unit, value, name)
            if added is not None:
                return added
        guess = found or (UNKNOWN if value is not instance else None)
        if is_static:
            break
    return guess


def _derived(context: Context, unit: Unit, value: Value, name: str) -> Value | None:
    """`clone` and its like, which give back the receiver's type."""
    common = context.instance(context.builtin(unit.rules, "_Common") or UNKNOWN)
    found = context.own_member(common.entity, name) if type(common) is Instance else None
    return Function(found.entity, ((None, value),)) if type(found) is Function and type(value) is not Outside else None


def _from_trait(context: Context, unit: Unit, value: Value, name: str) -> Value | None:
    """A method of a trait in scope that is implemented for an outside type, or for all types within a bound."""
    for trait in _traits_with(unit, name):
        for implementation, target in _implementations(trait):
            fits = _fits(context, target, value)
            if fits is not False:
                found = context.own_member(implementation, name) or context.own_member(trait, name)
                if type(found) is Function:
                    pairs = zip(_arguments(target), _arguments(value), strict=False)
                    bound = [(each.entity, given) for each, given in ((target, value), *pairs) if type(each) is Generic]
                    found = Function(found.entity, ((None, value), *bound))
                    return found if fits else either([found, DOUBT])
    return None


def _arguments(value: Value) -> tuple[Value, ...]:
    return value.arguments if type(value) is Instance else ()


def _traits_with(unit: Unit, name: str) -> list[Entity]:
    """The repo's traits that declare a method and that some scope of a file sees."""
    context = unit.context

    def search() -> list[Entity]:
        traits = []
        for home in context.providing(_DECLARES + name):
            context.watch(home)
            for index, definition in enumerate(home.code.definitions):
                if definition.flags & kinds.INTERFACE and name in definition.members:
                    traits.append(home.entity(index))
        return traits

    declaring: list[Entity] = context.remember((_DECLARES, name), search, [])
    return [trait for trait in declaring if _sees(unit, trait)]


def _sees(unit: Unit, trait: Entity) -> bool:
    def search() -> bool:
        unit.context.watch(unit)
        blocks = [index for index, each in enumerate(unit.code.definitions) if each.kind == kinds.NAMESPACE]
        names = (trait.definition.name, f"{trait.definition.name} as _")
        return any(
            Module(unit, at).member(name) == TypeOf(Instance(trait)) for at in (NOTHING, *blocks) for name in names
        )

    return bool(unit.path) and unit.context.remember(("rust-sees", unit, trait), search, False)


def _implementations(trait: Entity) -> list[tuple[Entity, Value]]:
    context = trait.unit.context

    def search() -> list[tuple[Entity, Value]]:
        found = []
        for unit in context.providing(_IMPLEMENTS + trait.definition.name):
            context.watch(unit)
            for index, definition in enumerate(unit.code.definitions):
                for base in definition.bases if definition.kind == kinds.EXTENSION else ():
                    named = context.instance(context.evaluate(unit, base))
                    if type(named) is Instance and named.entity is trait:
                        found.append((unit.entity(index), context.extended(unit.entity(index))))
        return sorted(found, key=lambda each: type(each[1]) is Generic)

    return context.remember((_IMPLEMENTS, trait), search, [])


def _fits(context: Context, target: Value, value: Value) -> bool | None:
    """Whether an `impl` for a target covers a value. None where that cannot be proved."""
    if type(target) is Generic:
        entity = target.entity
        bounds = declarations(context.evaluate(entity.unit, entity.definition.value)) if entity.definition.value else ()
        answers = [_has_trait(context, value, bound) for bound in bounds]
    elif type(target) is Instance and type(value) is Instance and target.entity is value.entity:
        answers = [_fits(context, *pair) for pair in zip(target.arguments, value.arguments, strict=False)]
    elif type(target) is Outside and type(value) is Outside:
        return _last_name(target) == _last_name(value)
    else:
        return None if value is UNKNOWN else False
    return False if False in answers else None if None in answers else True


def _last_name(value: Outside) -> str:
    name = value.trail.rpartition(".")[2]
    return "str" if name == "String" else name


def _has_trait(context: Context, value: Value, trait: Value) -> bool | None:
    if type(value) is Generic:
        value = context.bound_of(value)
    if type(trait) is not Instance or type(value) is not Instance:
        return None
    if any(type(each) is Instance and each.entity is trait.entity for each in context.ancestors(value.entity)):
        return True
    return False if value.entity.unit.path else None
