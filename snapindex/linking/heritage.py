"""Edges between types and their bases that no use spells: overrides, and conformances added by extensions."""

from collections.abc import Iterator

from snapindex.languages.rules import File
from snapindex.languages.values import (
    UNKNOWN,
    Declared,
    Entity,
    Function,
    Instance,
    Outside,
    Value,
    declarations,
    without_this,
)
from snapindex.linking.arguments import accepts
from snapindex.linking.evaluator import Evaluator
from snapindex.model import code as kinds
from snapindex.model.graph import Edge

_NEVER_OVERRIDES = kinds.CONSTRUCTOR | kinds.PRIVATE


def inheritance_kind(source_is_interface: bool, base: Value) -> str:
    """A class implements an interface; anything else extends."""
    bases = declarations(base)
    interface = all(type(each) is Instance and each.entity.definition.flags & kinds.INTERFACE for each in bases)
    return "implements" if interface and not source_is_interface else "extends"


def heritage(evaluator: Evaluator, file: File) -> Iterator[Edge]:
    unit = file.unit
    for index, expr, line in file.body.notes.get("conforms", ()):
        owner, base = _type_of(evaluator, unit.entity(index)), evaluator.instance(evaluator.evaluate(unit, expr))
        if owner is not None and owner.id and type(base) is Instance and base.entity.id:
            kind = inheritance_kind(bool(owner.definition.flags & kinds.INTERFACE), base)
            yield Edge(owner.id, kind, base.entity.id, unit.path, [line])
    for index, definition in enumerate(unit.code.definitions):
        if definition.members and definition.kind in (kinds.TYPE, kinds.EXTENSION):
            for method, overridden in dict.fromkeys(_overrides(evaluator, unit.entity(index))):
                yield Edge(method.id, "overrides", overridden, unit.path, [file.line_of(method)])


def _type_of(evaluator: Evaluator, entity: Entity) -> Entity | None:
    instance = declarations(without_this(evaluator.this(entity.unit, entity.index)))[0]
    return instance.entity if type(instance) is Instance else None


def _overrides(evaluator: Evaluator, part: Entity) -> Iterator[tuple[Entity, str]]:
    """Each method of a type or an extension, with the nearest method of that name in each line of bases."""
    bases = [base for base in _overridable(evaluator, part) if type(base) is not Outside]
    for name, expr in part.definition.members.items() if bases else ():
        methods = [
            each
            for each in _methods(evaluator.evaluate(part.unit, expr))
            if each.unit is part.unit and each.definition.parent == part.index
        ]
        for base in bases if methods else ():
            inherited = _methods(evaluator.member(base, name))
            for method in methods:
                replaced = (each for each in inherited if _replaces(evaluator, method, each))
                if (nearest := next(replaced, None)) is not None and nearest.id != method.id:
                    yield method, nearest.id


def _overridable(evaluator: Evaluator, part: Entity) -> list[Value]:
    """The bases whose methods those of a type or an extension may override."""
    is_extension = part.definition.kind == kinds.EXTENSION
    if is_extension and part.definition.bases:
        return [evaluator.instance(evaluator.evaluate(part.unit, expr)) for expr in part.definition.bases]
    if is_extension and not part.unit.rules.extensions_override:
        return []
    owner = _type_of(evaluator, part)
    return evaluator.bases(owner) if owner else []


def _replaces(evaluator: Evaluator, method: Entity, inherited: Entity) -> bool:
    rules = method.unit.rules
    if rules.overloads and not _alike(evaluator, method, inherited):
        return False
    return rules.overrides(evaluator, method, inherited)


def _alike(evaluator: Evaluator, method: Entity, inherited: Entity) -> bool:
    """Whether nothing shows that a method only overloads the inherited one."""
    count = len(method.definition.parameters)
    for at in range(count if method.unit.language == inherited.unit.language else 0):
        own, other = (evaluator.parameter(Function(each), at) for each in (method, inherited))
        differ = type(own) is Instance and type(other) is Instance and own.entity is not other.entity
        if differ or {type(own), type(other)} == {Instance, Outside}:
            return False
    return accepts(Function(inherited), count)


def _methods(value: Value | None) -> list[Entity]:
    entities = [
        each.entity for each in declarations(value or UNKNOWN) if type(each) is Function or type(each) is Declared
    ]
    return [
        each for each in entities if each.id.startswith("function:") and not each.definition.flags & _NEVER_OVERRIDES
    ]
