"""Which module a name means, and which function a call runs."""

from collections.abc import Iterable, Iterator, Sequence

from snapindex.languages.elixir import tables
from snapindex.languages.places import closest
from snapindex.languages.rules import Context, Rules
from snapindex.languages.values import (
    UNKNOWN,
    Entity,
    Function,
    Keyword,
    Outside,
    Text,
    Tuple,
    Unit,
    Value,
    alternatives,
    built_in,
    either,
    type_in,
)
from snapindex.model import operators as op
from snapindex.model.code import FUNCTION, PRIVATE, Code

_MODULE = "elixir:"
_FUNCTION = "elixir-function:"


def _entries(opened: Value | None) -> Iterator[tuple[str, list[str], Value]]:
    for entry in opened.values if type(opened) is Tuple else ():
        if type(entry) is Keyword:
            how, *names = entry.name.split()
            yield how, names, entry.value


def _quotes(context: Context, opened: Value | None) -> list[tuple[Entity, str]]:
    """The quotes that some uses run, directly or not: each one's module, and the prefix of its members."""
    found: list[tuple[Entity, str]] = []
    lists = [opened]
    for each in lists:
        for how, names, module in _entries(each):
            entity = type_in(module)
            for name in names if how == "use" else ():
                if entity is not None and (entity, f"{name}:") not in found:
                    found.append((entity, f"{name}:"))
                    lists.append(context.own_member(entity, f"{name}:{tables.OPENED}"))
    return found


def _of_module(context: Context, module: Value, key: str) -> Value | None:
    """A function that a module defines, or gets from a `use`."""
    entity = type_in(module)
    if entity is None:
        return None
    return context.own_member(entity, key) or _quoted(context, context.own_member(entity, tables.OPENED), key)


def _quoted(context: Context, opened: Value | None, key: str) -> Value | None:
    found = (context.own_member(entity, prefix + key) for entity, prefix in _quotes(context, opened))
    return next(filter(None, found), None)


def _imported(context: Context, opened: Value, key: str) -> Value | None:
    lists = [
        opened,
        *(context.own_member(entity, prefix + tables.OPENED) for entity, prefix in _quotes(context, opened)),
    ]
    for how, names, module in (entry for each in lists for entry in _entries(each)):
        if how == "only" and key in names and type(module) is Outside:
            return context.member(module, key.partition("/")[0])
        is_brought = key in names if how == "only" else how != "use" and key not in names and key[0] != "_"
        if is_brought and (found := _of_module(context, module, key)) and not _is_private(found):
            return found
    return None


def _is_private(value: Value) -> bool:
    return type(value) is Function and bool(value.entity.definition.flags & PRIVATE)


class ElixirRules(Rules):
    def provides(self, path: str, code: Code) -> Iterable[str]:
        yield from (_MODULE + name for name in code.names)
        yield from (_FUNCTION + each.name for each in code.definitions if each.kind == FUNCTION)

    def module(self, context: Context, unit: Unit, specifier: str, form: str) -> Value:
        paths = [unit.path] if context.bound(unit, specifier) else context.providers(_MODULE + specifier)
        units = [context.unit(path) or UNKNOWN for path in closest(unit.path, paths)]
        return either(units) if units else Outside(specifier)

    def published(self, context: Context, specifier: str) -> Value | None:
        paths = context.providers(_MODULE + specifier)
        return context.unit(paths[0]) if paths else None

    def special(self, context: Context, unit: Unit, tag: str, operands: Sequence[int], text: str) -> Value:
        name = op.last_name(unit.code.exprs, operands[0])
        first, *others = (context.evaluate(unit, each) for each in operands[1:])
        if text == tables.MODULE:
            return self._module_named(context, unit, name, first)
        if not others:
            return either([_remote(context, each, name, text) for each in alternatives(first)])
        key = text.rpartition(":")[2]
        found = (
            _of_module(context, first, text) or _imported(context, others[0], key) or _of_module(context, first, key)
        )
        # What is left comes from `Kernel` or a library, unless a macro brings in one of the repo's own.
        return found or (UNKNOWN if context.is_provided(_FUNCTION + name) else built_in(name))

    def _module_named(self, context: Context, unit: Unit, name: str, uses: Value) -> Value:
        head, dot, rest = name.partition(".")
        if type(alias := _quoted(context, uses, head)) is Text:
            name = alias.text + dot + rest
        files = alternatives(context.module(unit, name, ""))
        return either([each.context.exported(each, name) or UNKNOWN if type(each) is Unit else each for each in files])


def _remote(context: Context, module: Value, name: str, key: str) -> Value:
    found = context.member(module, name) if type(module) is Outside else _of_module(context, module, key)
    return UNKNOWN if found is None or _is_private(found) else found


RULES = ElixirRules()
