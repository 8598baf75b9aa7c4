"""Which interfaces a type satisfies. Go never says so: the method sets do."""

import posixpath
from collections.abc import Iterator, Sequence
from typing import NamedTuple

from snapindex.languages.rules import Context, File
from snapindex.languages.values import (
    UNKNOWN,
    Entity,
    Function,
    Generic,
    Instance,
    Namespace,
    Outside,
    Tuple,
    Value,
    declarations,
)
from snapindex.model import code as kinds
from snapindex.model import operators as op
from snapindex.model.code import Code, Definition
from snapindex.model.graph import EXACT, LIKELY, Edge

_KEY = "go-interface:"
_SAME_TYPES = {".byte": ".uint8", ".rune": ".int32"}


class Satisfied(NamedTuple):
    interface: Entity
    methods: list[tuple[Entity, Entity]]  # Each of the type's, with the interface's.
    confidence: str  # Only likely where the interface embeds one from outside the repo.


def interface_keys(code: Code) -> Iterator[str]:
    return (_KEY + mark for definition in code.definitions if (mark := _mark(code, definition)))


def _mark(code: Code, definition: Definition) -> str:
    """One thing that an interface's types all have: a method, else an interface that it embeds."""
    if not definition.flags & kinds.INTERFACE or not definition.node:
        return ""
    embedded = [op.last_name(code.exprs, base) for base in definition.bases if code.exprs[base][0] != op.MEMBER]
    embedded += [op.last_name(code.exprs, base) for base in definition.bases]
    return max(definition.members, key=len, default="") or next((f"<{name}>" for name in embedded), "")


def satisfaction_edges(context: Context, file: File) -> Iterator[Edge]:
    """`implements` for the types that a file declares, and `overrides` for its methods."""
    unit = file.unit
    modules = [context.evaluate(unit, at) for at, expr in enumerate(unit.code.exprs) if expr[0] == op.MODULE]
    repos = dict.fromkeys([context, *(each.context for each in modules if type(each) is Namespace)])
    for owner in _types_in(context, file):
        for interface, methods, confidence in (each for repo in repos for each in _satisfied(context, repo, owner)):
            line = file.line_of(owner) if owner.unit is unit else 0
            if line:
                yield Edge(owner.id, "implements", interface.id, unit.path, [line], confidence)
            for method, declared in methods:
                if method.unit is unit:
                    yield Edge(method.id, "overrides", declared.id, unit.path, [file.line_of(method)], confidence)
                elif line and _is_borrowed(context, method, owner, interface):
                    yield Edge(method.id, "overrides", declared.id, unit.path, [line], confidence)


def _types_in(context: Context, file: File) -> list[Entity]:
    """The named types that a file declares or gives methods, less the interfaces."""
    found: dict[Entity, None] = {}
    for index, definition in enumerate(file.unit.code.definitions):
        if definition.kind == kinds.EXTENSION:
            found.update(dict.fromkeys(_receivers(context, file.unit.entity(index))))
        elif definition.kind == kinds.TYPE and definition.node and not definition.flags & kinds.INTERFACE:
            found[file.unit.entity(index)] = None
    return list(found)


def _receivers(context: Context, extension: Entity) -> list[Entity]:
    extended = context.extended(extension)
    return [each.entity for each in declarations(extended) if type(each) is Instance and each.entity.id]


def _is_borrowed(context: Context, method: Entity, owner: Entity, interface: Entity) -> bool:
    """Whether a method serves the interface only as part of a type that embeds its own."""
    receivers = _receivers(context, method.parent) if method.parent else []
    return owner not in receivers and not any(
        each.interface is interface
        for receiver in receivers
        for each in _satisfied(context, interface.unit.context, receiver)
    )


def _satisfied(context: Context, repo: Context, owner: Entity) -> list[Satisfied]:
    def search() -> list[Satisfied]:
        methods, found = _method_set(context, owner)[0], []
        marks = list(methods)
        for mark in marks:
            for interface in _marked(repo, mark):
                if match := _match(context, methods, interface):
                    found.append(match)
                    marks += {f"<{interface.definition.name}>"}.difference(marks)
        return found

    return context.remember(("go-satisfies", owner, repo.prefix), search, [])


def _marked(context: Context, mark: str) -> list[Entity]:
    def search() -> list[Entity]:
        found = []
        for unit in context.providing(_KEY + mark):
            context.watch(unit)
            found += [
                unit.entity(at) for at, each in enumerate(unit.code.definitions) if _mark(unit.code, each) == mark
            ]
        return found

    return context.remember((_KEY, mark), search, [])


def _method_set(context: Context, owner: Entity) -> tuple[dict[str, Sequence[Entity]], bool]:
    """A type's methods, each with its namesakes under other build tags, and whether that is all of them."""

    def collect() -> tuple[dict[str, Sequence[Entity]], bool]:
        names: dict[str, None] = {}
        ancestors = context.ancestors(owner)
        for ancestor in ancestors:
            if type(ancestor) is Instance:
                for part in context.parts(ancestor.entity):
                    context.watch(part.unit)
                    names.update(dict.fromkeys(part.definition.members))
                if ancestor.entity.definition.flags & kinds.TYPED:  # `type A B` takes none of B's methods.
                    break
        methods = {name: _functions(context.member(Instance(owner), name)) for name in names}
        return {name: each for name, each in methods.items() if each}, all(type(each) is Instance for each in ancestors)

    nothing: dict[str, Sequence[Entity]] = {}
    return context.remember(("go-methods", owner), collect, (nothing, False))


def _functions(value: Value | None) -> Sequence[Entity]:
    return [each.entity for each in declarations(value or UNKNOWN) if type(each) is Function and each.entity.id]


def _match(context: Context, methods: dict[str, Sequence[Entity]], interface: Entity) -> Satisfied | None:
    wanted, complete = _method_set(context, interface)
    if not wanted or not wanted.keys() <= methods.keys():
        return None
    pairs = [(method, declared[0]) for name, declared in wanted.items() for method in methods[name]]
    for method, declared in pairs:
        visible = method.definition.name[:1].isupper() or _folder(method) == _folder(declared)
        if not visible or not _same(context, Function(method), Function(declared)):
            return None
    concrete = [pair for pair in pairs if not pair[0].definition.flags & kinds.ABSTRACT]
    return Satisfied(interface, concrete, EXACT if complete else LIKELY)


def _folder(entity: Entity) -> str:
    return entity.unit.context.prefix + posixpath.dirname(entity.unit.path)


def _same(context: Context, one: Value, other: Value) -> bool:
    """Whether two types may be identical."""
    one, other = declarations(one)[0], declarations(other)[0]
    if one == other or type(one) is Generic or type(other) is Generic:
        return True
    if type(one) is Function and type(other) is Function:
        first, second = _signature(context, one.entity), _signature(context, other.entity)
    elif type(one) is Tuple and type(other) is Tuple:
        first, second = one.values, other.values
    elif type(one) is Instance and type(other) is Instance and one.entity is other.entity:
        first, second = one.arguments, other.arguments
    else:
        return _spelling(one) == _spelling(other)
    return len(first) == len(second) and all(_same(context, *pair) for pair in zip(first, second, strict=True))


def _signature(context: Context, function: Entity) -> tuple[Value, ...]:
    definition = function.definition
    exprs = [*(declared for _, declared, _ in definition.parameters), definition.value]
    return tuple(context.evaluate(function.unit, expr) for expr in exprs)


def _spelling(value: Value) -> object:
    """What is equal for two ways to write one type: `any` and `interface{}`, or one type under two build tags."""
    if type(value) is Outside:
        return "any" if value.trail == ".any" else (value.module, _SAME_TYPES.get(value.trail, value.trail))
    if type(value) is not Instance:
        return value
    definition = value.entity.definition
    if definition.name:
        return _folder(value.entity), definition.name
    return list(definition.members) or ("any" if definition.flags & kinds.INTERFACE else "struct")
