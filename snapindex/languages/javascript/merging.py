"""Names that every file sees, and types that several declarations make up."""

from collections.abc import Iterator

from snapindex.languages.javascript.standard import GLOBAL_BLOCK
from snapindex.languages.rules import Context
from snapindex.languages.values import (
    UNKNOWN,
    Entity,
    Instance,
    Unit,
    Value,
    alternatives,
    declarations,
    either,
    group,
    identity,
    type_in,
)
from snapindex.model.code import NAMESPACE, NOTHING, Code

_GLOBAL = "javascript-global:"
_AUGMENTED = "javascript-augmented:"


def _is_ambient(path: str, code: Code) -> bool:
    return path.endswith(".d.ts") and "module" not in code.data


def _is_module_block(name: str) -> bool:
    """`declare module "./a"` is a namespace whose name keeps its quotes."""
    return name.startswith(("'", '"'))


def keys(path: str, code: Code) -> Iterator[str]:
    if _is_ambient(path, code):
        yield from (_GLOBAL + name for name in code.names)
    for block in code.definitions:
        if block.kind == NAMESPACE and (block.name == GLOBAL_BLOCK or _is_module_block(block.name)):
            yield from ((_GLOBAL if block.name == GLOBAL_BLOCK else _AUGMENTED) + name for name in block.members)


def global_named(context: Context, name: str) -> Value | None:
    found = []
    for unit in context.providing(_GLOBAL + name):
        block = context.bound(unit, GLOBAL_BLOCK)
        found.append(block and context.member(block, name))
        found.append(context.bound(unit, name) if _is_ambient(unit.path, unit.code) else None)
    return group(list(filter(None, found)))


def other_parts(context: Context, entity: Entity) -> list[Entity]:
    """The interfaces that merge with a class or an interface: beside it, in the global scope, or augmenting it."""
    unit, name, parent = entity.unit, entity.definition.name, entity.parent
    if not name or not unit.path or unit.language == "javascript":
        return []
    if parent.definition.name == GLOBAL_BLOCK if parent else _is_ambient(unit.path, unit.code):
        found = [global_named(context, name)]
    elif entity.definition.parent == NOTHING:
        found = [context.bound(unit, name), *_augmentations(context, entity)]
    else:
        return []
    types = _types(found)
    return [each for each in types if each is not entity] if entity in types else []


def _types(found: list[Value | None]) -> list[Entity]:
    return [entity for value in found for each in declarations(value or UNKNOWN) if (entity := type_in(each))]


def _augmentations(context: Context, entity: Entity) -> Iterator[Value | None]:
    name = entity.definition.name
    for unit in context.providing(_AUGMENTED + name):
        context.watch(unit)
        for block in filter(_is_module_block, unit.code.names):
            module = context.module(unit, block[1:-1], "")
            if type(module) is Unit and entity in _types([context.exported(module, name)]):
                yield context.member(context.bound(unit, block) or UNKNOWN, name)


def by_type(branches: list[Value]) -> Value:
    """One of some branches. Instances of one generic type become one, lest a chain of calls multiply them."""
    merged: dict[object, Value] = {}
    for value in (each for branch in branches for each in alternatives(branch)):
        earlier = merged.setdefault(identity(value), value)
        if type(earlier) is Instance and type(value) is Instance:
            pairs = zip(earlier.arguments, value.arguments, strict=False)
            merged[value.entity] = Instance(value.entity, tuple(either(list(pair)) for pair in pairs))
    return either(list(merged.values()))
