"""Edges between types and their bases that no use spells: overrides, and conformances added by extensions."""

from collections.abc import Iterator

from snapindex.languages.rules import File
from snapindex.languages.values import Declared, Entity, Function, Group, Instance, Outside, This, Value
from snapindex.linking.calls import accepts
from snapindex.linking.evaluator import Evaluator
from snapindex.model import code as kinds
from snapindex.model.graph import Edge

_NEVER_OVERRIDES = kinds.CONSTRUCTOR | kinds.PRIVATE


def inheritance_kind(source_is_interface: bool, base: Value) -> str:
    """A class implements an interface; anything else extends."""
    bases = base.values if type(base) is Group else (base,)
    interface = all(type(each) is Instance and each.entity.definition.flags & kinds.INTERFACE for each in bases)
    return "implements" if interface and not source_is_interface else "extends"


def heritage(evaluator: Evaluator, file: File) -> Iterator[Edge]:
    unit = file.unit
    lines = {f"{symbol.kind}#{symbol.name}": symbol.line for symbol in reversed(file.symbols)}
    for index, expr, line in file.body.notes.get("conforms", ()):
        owner, base = _type_of(evaluator, unit.entity(index)), evaluator.instance(evaluator.evaluate(unit, expr))
        if owner is not None and owner.id and type(base) is Instance and base.entity.id:
            kind = inheritance_kind(bool(owner.definition.flags & kinds.INTERFACE), base)
            yield Edge(owner.id, kind, base.entity.id, unit.path, [line])
    for index, definition in enumerate(unit.code.definitions):
        if definition.members and definition.kind in (kinds.TYPE, kinds.EXTENSION):
            for method, overridden in dict.fromkeys(_overrides(evaluator, unit.entity(index))):
                yield Edge(method.id, "overrides", overridden, unit.path, [lines[method.definition.node]])


def _type_of(evaluator: Evaluator, entity: Entity) -> Entity | None:
    this = evaluator.this(entity.unit, entity.index)
    instance = this.instance if type(this) is This else this
    instance = instance.values[0] if type(instance) is Group else instance
    return instance.entity if type(instance) is Instance else None


def _overrides(evaluator: Evaluator, part: Entity) -> Iterator[tuple[Entity, str]]:
    """Each method of a type or an extension, with the nearest method of that name in each line of bases."""
    if part.definition.kind == kinds.EXTENSION and part.definition.bases:
        bases = [evaluator.instance(evaluator.evaluate(part.unit, expr)) for expr in part.definition.bases]
    else:
        owner = (
            _type_of(evaluator, part)
            if part.unit.rules.extensions_override or part.definition.kind == kinds.TYPE
            else None
        )
        bases = evaluator.bases(owner) if owner else []
    bases = [base for base in bases if type(base) is not Outside]
    for name, expr in part.definition.members.items() if bases else ():
        methods = [
            each
            for each in _methods(evaluator.evaluate(part.unit, expr))
            if each.unit is part.unit and each.definition.parent == part.index
        ]
        for base in bases if methods else ():
            inherited = _methods(evaluator.member(base, name))
            for method in methods:
                alike = (each for each in inherited if not part.unit.rules.overloads or _alike(evaluator, method, each))
                if (nearest := next(alike, None)) is not None and nearest.id != method.id:
                    yield method, nearest.id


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
    found = value.values if type(value) is Group else (value,)
    entities = [each.entity for each in found if type(each) is Function or type(each) is Declared]
    return [
        each for each in entities if each.id.startswith("function:") and not each.definition.flags & _NEVER_OVERRIDES
    ]
