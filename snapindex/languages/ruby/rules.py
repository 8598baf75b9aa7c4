"""How Ruby finds files, constants and methods."""

import posixpath
from collections.abc import Iterable, Sequence

from snapindex.languages.places import below_any, closest
from snapindex.languages.ruby import constants, methods, tables
from snapindex.languages.rules import Context, Rules
from snapindex.languages.values import (
    BUILT_IN,
    DOUBT,
    UNKNOWN,
    Entity,
    Namespace,
    Outside,
    Unit,
    Value,
    alternatives,
    either,
    is_found,
)
from snapindex.model import operators as op
from snapindex.model.code import Code

_FEATURE = "ruby-feature:"
_LOAD_PATHS = ("lib", "test", "spec")  # Where `require` usually looks.


def _file(context: Context, path: str) -> Unit | None:
    path = posixpath.normpath(path)
    units = (context.unit(each) for each in (f"{path}.rb", path) if context.exists(each))
    return next((unit for unit in units if unit and unit.language == "ruby"), None)


class RubyRules(Rules):
    index_member = tables.INSTANCE + "[]"

    def provides(self, path: str, code: Code) -> Iterable[str]:
        yield from (_FEATURE + feature for feature in below_any(path.removesuffix(".rb"), _LOAD_PATHS))
        declared = {key[1:] for each in code.definitions for key in each.members}
        yield from (methods.OWN + name for name in declared if methods.is_well_known(name))
        names = [name for name in code.exports or () if not name.startswith("<")]
        yield from (constants.DEFINES + name for name in names)
        for name in [*names, *(f"{each}::" for each in code.data.get("namespaces", ()))]:
            steps = name.split("::")
            yield from (constants.SCOPE + "::".join(steps[:end]) for end in range(1, len(steps)))
            yield from (constants.LAST_NAME + step for step in steps[1:] if step)

    def extension_key(self, path: str, name: str) -> str:
        return f"ruby-extension:{name}"

    def module(self, context: Context, unit: Unit, specifier: str, form: str) -> Value:
        folder = posixpath.dirname(unit.path)
        if form or specifier.startswith("."):
            beside = _file(context, posixpath.join(folder, specifier))
            return beside or (None if form else _file(context, specifier)) or UNKNOWN
        paths = context.providers(_FEATURE + specifier.removesuffix(".rb"))
        if not paths:
            return (_file(context, specifier) if "/" in specifier or "." in specifier else None) or Outside(specifier)
        return either([context.unit(path) or UNKNOWN for path in closest(unit.path, paths)])

    def published(self, context: Context, specifier: str) -> Value | None:
        paths = [
            path for path in context.providers(_FEATURE + specifier) if f"/{path}".endswith(f"/lib/{specifier}.rb")
        ]
        return context.unit(paths[0]) if paths else None

    def member(self, context: Context, key: str, name: str) -> Value | None:
        return None

    def parts(self, context: Context, entity: Entity) -> Sequence[Entity]:
        return constants.other_parts(context, entity)

    def element(self, context: Context, collection: Value, position: int | None) -> Value | None:
        return context.instance(collection) if _is_model(context, collection) else None

    def special(self, context: Context, unit: Unit, tag: str, operands: Sequence[int], text: str) -> Value:
        if tag == op.REFINED and len(operands) == 1:
            return constants.lexical(context, unit, op.last_name(unit.code.exprs, operands[0]), text.split()[1:])
        receiver = context.held(unit, operands[1] if tag == op.REFINED else operands[0])
        if tag == tables.VARIABLE:
            return methods.variable(context, unit, receiver, text)
        if tag in (tables.RECORD, tables.RELATION):
            returned = context.evaluate(unit, operands[1])
            if is_found(returned) or not _is_model(context, receiver):
                return returned
            return context.instance(receiver) if tag == tables.RECORD else receiver
        spelled = unit.code.exprs[operands[0]]
        name = op.last_name(unit.code.exprs, operands[0])
        return either([_on(context, unit, each, name, text, spelled[0] == op.NAME) for each in alternatives(receiver)])


def _on(context: Context, unit: Unit, receiver: Value, name: str, sort: str, implicit: bool) -> Value:
    """A method or a constant of one receiver."""
    if receiver is DOUBT:
        return receiver
    if sort == tables.METHOD:
        return methods.method(context, unit, receiver, name, implicit)
    if sort == tables.SUPER:
        return methods.above(context, unit, receiver, name)
    if type(receiver) is Outside:
        return context.member(receiver, name) or UNKNOWN
    found = constants.inside(context, unit, receiver, name)
    if found is None and type(receiver) is Namespace and not context.is_provided(constants.LAST_NAME + name):
        return Outside(BUILT_IN, f".{receiver.key.replace('::', '.')}.{name}")  # A gem's module that the repo adds to.
    return found or UNKNOWN


def _is_model(context: Context, value: Value) -> bool:
    """Whether a class is an Active Record one, whose finders return its instances."""
    above = constants.ancestry(context, value)[1:]
    return any(type(each) is Outside and each.trail in (".ActiveRecord.Base", ".ApplicationRecord") for each in above)


RULES = RubyRules()
