"""Dart's names: a library is a file with its parts, and it sees what its imports show."""

from collections.abc import Iterable, Sequence

from snapindex.languages import values
from snapindex.languages.added_members import added_keys, added_member
from snapindex.languages.places import beside, nearest
from snapindex.languages.rules import Context, File, Rules
from snapindex.languages.values import (
    UNKNOWN,
    Declared,
    Entity,
    Function,
    Namespace,
    Outside,
    Unit,
    Value,
    built_in,
    declarations,
)
from snapindex.model import code as kinds
from snapindex.model.code import Code

_BUILTINS = """ArgumentError BigInt Comparable DateTime Deprecated Duration Enum Error Exception FormatException
Function Invocation Never Null Object Pattern RangeError RegExp StackTrace StateError Stopwatch String StringBuffer
Symbol Type UnimplementedError UnsupportedError Uri bool deprecated double identical int num override print"""


def _library_of(unit: Unit) -> Unit:
    owners = unit.context.providers(f"dart-part:{unit.path}")
    return (unit.context.unit(owners[0]) if owners else None) or unit


class DartRules(Rules):
    prelude = ("dart", "dart/prelude.stub")
    builtins = frozenset(_BUILTINS.split())
    extensions_override = False
    constructor = "new"
    call_member = "call"
    index_member = "[]"
    item_members = ("_item",)
    promise = "Future"
    string = "String"

    def provides(self, path: str, code: Code) -> Iterable[str]:
        yield from (f"dart-part:{beside(path, uri)}" for uri in code.data.get("parts", ()))
        yield from added_keys("dart", code)

    def module(self, context: Context, unit: Unit, specifier: str, form: str) -> Value:
        if ":" not in specifier:
            return context.unit(beside(unit.path, specifier)) or UNKNOWN
        return self._in_package(context, unit.path, specifier) or Outside(specifier)

    def published(self, context: Context, specifier: str) -> Value | None:
        return self._in_package(context, "", specifier)

    def _in_package(self, context: Context, importer: str, uri: str) -> Value | None:
        package, _, path = uri.removeprefix("package:").partition("/")
        manifests = context.providers(f"package:pub:{package}")
        if not manifests:
            return None
        manifest = manifests[0] if len(manifests) == 1 else nearest(importer, manifests)
        return (context.unit(beside(manifest, f"lib/{path}")) if manifest else None) or UNKNOWN

    def passes(self, unit: Unit, name: str) -> bool:
        return not name.startswith("_")

    def member(self, context: Context, key: str, name: str) -> Value | None:
        """A name in a library, as `show` and `hide` filter it. The key's lines are the importer, the URI, and those."""
        path, uri, *filters = key.split("\n")
        unit = context.unit(path)
        if unit is None or any((name in words[1:]) != (words[0] == "show") for words in map(str.split, filters)):
            return None
        return context.member(context.module(unit, uri, ""), name)

    def ambient(self, context: Context, unit: Unit, name: str) -> Value | None:
        library = _library_of(unit) if unit.path else unit
        parts = [context.unit(beside(library.path, uri)) for uri in library.code.data.get("parts", ())]
        for part in filter(None, parts):
            if (found := context.bound(part, name)) is not None:
                return found
        if library is unit:
            return None
        return context.remember(("dart-library", unit, name), lambda: context.name(library, name), UNKNOWN)

    def missing(self, context: Context, unit: Unit, receiver: Value, name: str) -> Value | None:
        def sees(extension: Entity) -> bool:
            own_name = extension.unit.code.exprs[extension.definition.decorators[0]][1]
            is_near = _library_of(extension.unit) is _library_of(unit)
            return is_near or (bool(own_name) and context.name(unit, own_name) == Declared(extension))

        found = added_member(unit, receiver, name, sees) if unit.path else None
        is_universal = name in ("toString", "hashCode", "runtimeType")
        return found or (built_in(name, values.METHOD) if is_universal else None)

    def special(self, context: Context, unit: Unit, tag: str, operands: Sequence[int], text: str) -> Value:
        """A filtered import, or a bare name in a class: its own member, else the library's, else an inherited one."""
        if tag == "filtered":
            return Namespace(context, self, f"{unit.path}\n{text}")
        _, this, name = unit.code.exprs[operands[1]]
        own = context.own_member(unit.entity(unit.code.exprs[this][1]), name)
        if own is not None and not _is_constructor(own):
            return own
        free = context.evaluate(unit, operands[0])
        if free is not UNKNOWN and (type(free) is not Outside or not free.trail or name in self.builtins):
            return free
        inherited = context.evaluate(unit, operands[1])
        return free if inherited is UNKNOWN or _is_constructor(inherited) else inherited

    def link(self, context: Context, file: File) -> None:
        """Calling a named constructor makes its type too."""
        for use, kind, _, bits in list(file.links.verdicts):
            callee = context.evaluate(file.unit, file.body.uses[use][1]) if kind == "calls" else None
            if type(callee) is Function and _is_constructor(callee) and (owner := callee.entity.parent) and owner.id:
                file.links.verdicts.append((use, kind, owner.id, bits))


def _is_constructor(value: Value) -> bool:
    return all(
        type(each) is Function and each.entity.definition.flags & kinds.CONSTRUCTOR for each in declarations(value)
    )


RULES = DartRules()
