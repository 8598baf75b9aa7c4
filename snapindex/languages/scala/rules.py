"""Scala's relative imports, companions and methods that are called without brackets.

An object is a type with the flag `STATIC`. Data: `clauses`, the packages that a file's chained clauses open.
"""

from collections.abc import Sequence

from snapindex.languages.java.extended import ExtendedRules
from snapindex.languages.java.rules import JavaRules
from snapindex.languages.packages.rules import joined, meanings
from snapindex.languages.rules import Context
from snapindex.languages.values import (
    UNKNOWN,
    Declared,
    Function,
    Instance,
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
        for package in reversed(unit.code.data.get("clauses", ())):
            if found := self.find(context, unit.path, joined(package, specifier), form):
                return found
        return super().module(context, unit, specifier, form)

    def ambient(self, context: Context, unit: Unit, name: str) -> Value | None:
        packages = (self.package(context, unit.path, each) for each in reversed(unit.code.data.get("clauses", ("",))))
        return next(filter(None, (context.member(each, name) for each in packages)), None) if unit.path else None

    def special(self, context: Context, unit: Unit, tag: str, operands: Sequence[int], text: str) -> Value:
        if tag != op.REFINED:
            return super().special(context, unit, tag, operands, text)
        is_bare = unit.code.exprs[operands[0]][0] == op.NAME and text != TYPE
        found = (
            self.bare(context, unit, operands[0], (), called=False) if is_bare else context.evaluate(unit, operands[0])
        )
        named = declarations(found)
        objects = [each for each in named if _is_object(each)]
        if text == TYPE:
            return group([each for each in named if each not in objects and type(each) is not Function]) or found
        if text == READ:
            return group(objects) or next((each for each in map(_read, named) if type(each) is Declared), found)
        applied = [each for value in objects for each in meanings(context.member(value, "apply")) if is_found(each)]
        return group([*applied, *(each for each in named if each not in objects)]) or (UNKNOWN if objects else found)

    def matched_of(self, context: Context, unit: Unit, case_class: Value, value: Value) -> Value:
        """A value, once a pattern has found it to be of a case class."""
        instance = context.instance(case_class)
        is_standard = type(instance) is Instance and not instance.entity.unit.path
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
