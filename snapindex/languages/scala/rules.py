"""Scala's relative imports, companions and methods that are called without brackets.

An object is a type with the flag `STATIC`. Data: `clauses`, the packages that a file's chained clauses open, and
`wildcards`, those that its imports do.
"""

from collections.abc import Sequence

from snapindex.languages.java.extended import ExtendedRules
from snapindex.languages.java.rules import JavaRules
from snapindex.languages.packages.extensions import extensions_among
from snapindex.languages.packages.rules import files_of, joined, meanings
from snapindex.languages.rules import Context
from snapindex.languages.values import (
    UNKNOWN,
    Declared,
    Function,
    Instance,
    Tuple,
    Unit,
    Value,
    declarations,
    group,
    is_found,
    type_in,
)
from snapindex.model import code as kinds
from snapindex.model import operators as op

# Where a name stands.
TYPE, CALLED, READ = "type", "call", "read"

_STANDARD = "Any AnyRef AnyVal Unit Nothing Int Char Product Serializable None Nil ??? assert print println require"


class ScalaRules(ExtendedRules):
    prelude = ("scala", "scala/prelude.stub")
    builtins = JavaRules.builtins | frozenset(_STANDARD.split())
    universal = JavaRules.universal | {"isInstanceOf", "eq", "ne", "synchronized"}
    call_member = "apply"

    def module(self, context: Context, unit: Unit, specifier: str, form: str) -> Value:
        if specifier.startswith("_root_."):
            return super().module(context, unit, specifier.removeprefix("_root_."), form)
        for package in reversed([*unit.code.data.get("wildcards", ()), *unit.code.data.get("clauses", ())]):
            if is_found(found := self.find(context, unit.path, joined(package, specifier), form)):
                return found
        return super().module(context, unit, specifier, form)

    def ambient(self, context: Context, unit: Unit, name: str) -> Value | None:
        packages = (self.package(context, unit.path, each) for each in reversed(unit.code.data.get("clauses", ("",))))
        return next(filter(None, (context.member(each, name) for each in packages)), None) if unit.path else None

    def missing(self, context: Context, unit: Unit, receiver: Value, name: str) -> Value | None:
        if type(receiver) is Tuple and name[:1] == "_" and name[1:].isdecimal():
            return dict(enumerate(receiver.values, 1)).get(int(name[1:]), UNKNOWN)
        return super().missing(context, unit, receiver, name)

    def special(self, context: Context, unit: Unit, tag: str, operands: Sequence[int], text: str) -> Value:
        if tag != op.REFINED:
            return super().special(context, unit, tag, operands, text)
        found = self._meant(context, unit, operands, text)
        named = declarations(found)
        objects = [each for each in named if _is_object(each)]
        if text == TYPE:
            return group([each for each in named if each not in objects and type(each) is not Function]) or found
        if text == READ:
            return group(objects) or next((each for each in map(_read, named) if type(each) is Declared), found)
        applied = [each for value in objects for each in meanings(context.member(value, "apply")) if is_found(each)]
        return group([*applied, *(each for each in named if each not in objects)]) or (UNKNOWN if objects else found)

    def _meant(self, context: Context, unit: Unit, operands: Sequence[int], how: str) -> Value:
        """A name or a selection. A bare name may come with what the imports of the blocks around it open."""
        spelled = unit.code.exprs[operands[0]]
        if spelled[0] != op.NAME:
            return context.evaluate(unit, operands[0])
        is_own = bool(operands[1:]) and unit in files_of(context.evaluate(unit, operands[0]))
        for source in unit.code.exprs[operands[1]][1] if operands[1:] and not is_own else ():
            found = context.member(context.evaluate(unit, source), spelled[1])
            if is_found(found) and not extensions_among(meanings(found)):
                return found
        if how == TYPE:
            return context.evaluate(unit, operands[0])
        return self.bare(context, unit, operands[0], (), called=False)

    def matched_of(self, context: Context, unit: Unit, extractor: Value, case_class: Value, value: Value) -> Value:
        """What a pattern takes apart: the result of an `unapply`, else the value as one of a case class."""
        unapply = context.member(extractor, "unapply")
        if type(unapply) is Function:
            inner = context.item(self, result := context.call(unapply))
            return inner if type(inner) is Tuple else result
        instance = context.instance(case_class)
        is_standard = type(instance) is Instance and not instance.entity.unit.path
        if type(instance) is Instance and is_standard and instance.entity.definition.name == "Left":
            given = context.plain(value)
            return Instance(instance.entity, given.arguments[:1]) if type(given) is Instance else instance
        return value if is_standard else instance


def _is_object(value: Value) -> bool:
    entity = type_in(value)
    return entity is not None and bool(entity.definition.flags & kinds.STATIC)


def _read(value: Value) -> Value:
    """Naming a method that takes nothing runs it."""
    if type(value) is Function and all(flags & kinds.OPTIONAL for _, _, flags in value.entity.definition.parameters):
        return Declared(value.entity, value.bindings)
    return value


RULES = ScalaRules()
