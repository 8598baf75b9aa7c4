"""Which lookups a change to one file makes stale."""

from collections.abc import Sequence
from typing import Any

from snapindex.languages.rules import provided_keys
from snapindex.languages.values import READ
from snapindex.linking.memory import EXISTS, KEY, NAME, PROVIDES, WATCH
from snapindex.model import code as kinds
from snapindex.model import operators as op
from snapindex.model.code import Code

Version = tuple[str, Code]  # A file's language and code.


def stale(path: str, old: Version | None, new: Version | None) -> list[tuple[str, set[str] | None]]:
    """Pairs of a lookup and, unless None, further ones. A file that made the first and one of those is re-linked."""
    keys_before, keys_after = (provided_keys(path, *version) if version else set() for version in (old, new))
    found: list[tuple[str, set[str] | None]] = [(KEY + key, None) for key in sorted(keys_before ^ keys_after)]
    if keys_before - keys_after:
        found.append((PROVIDES + path, None))
    if old is None or new is None:
        return [*found, (EXISTS + path, None), (READ + path, None)]
    if old[0] != new[0] or _frame(old[1]) != _frame(new[1]):
        return [*found, (READ + path, None)]
    before, after = _interface(old[1]), _interface(new[1])
    changed = {NAME + name for name in before.keys() | after.keys() if before.get(name) != after.get(name)}
    return [*found, (READ + path, changed), (WATCH + path, None)] if changed else found


def _frame(code: Code) -> object:
    """What bears on every name in a file."""
    return code.data, code.exports is None, _spell(code, code.opened), _spell(code, code.passed_on)


def _interface(code: Code) -> dict[str, list[object]]:
    """For each name that can be looked up in a file, all that a lookup of it can reach without another."""
    found: dict[str, list[object]] = {}
    tables: list[tuple[object, dict[str, int]]] = [("names", code.names), ("exports", code.exports or {})]
    for index, definition in enumerate(code.definitions):
        if definition.kind == kinds.EXTENSION:
            found.setdefault(definition.name, []).append(_spell(code, [~index]))
        if definition.members and not _is_literal(definition):
            tables.append((_spell(code, [~index]), definition.members))
    for owner, table in tables:
        for name, expr in table.items():
            found.setdefault(name, []).append((owner, _spell(code, [expr])))
    return found


def _is_literal(definition: kinds.Definition) -> bool:
    return definition.kind == kinds.TYPE and not definition.node


def _spell(code: Code, roots: Sequence[int]) -> list[object]:
    """Expressions and definitions (as `~index`), with all that they point at, numbered in the order they are met."""
    numbers: dict[int, int] = {}
    queue: list[int] = []

    def number(item: int) -> int:
        if item not in numbers:
            numbers[item] = len(queue)
            queue.append(item)
        return numbers[item]

    def operand(sort: str, value: Any) -> object:
        if sort == "l":
            return [number(each) for each in value]
        return number(value) if sort == "e" else number(~value) if sort == "d" and value >= 0 else value

    spelled: list[object] = [operand("l", roots)]
    for item in queue:
        if item >= 0:
            operator, *operands = code.exprs[item]
            spelled.append([operator, *map(operand, op.OPERANDS.get(operator, ".."), operands)])
            continue
        definition = code.definitions[~item]
        parent = definition.parent
        # A function around it bears on nothing but the name, which the node holds.
        while parent >= 0 and code.definitions[parent].kind == kinds.FUNCTION:
            parent = code.definitions[parent].parent
        members = definition.members if _is_literal(definition) else {}
        spelled += [
            (*definition[:3], operand("d", parent), definition.flags, number(definition.value)),
            [(name, number(value), flags) for name, value, flags in definition.parameters],
            [operand("l", exprs) for exprs in (definition.generics, definition.bases, definition.decorators)],
            [(name, number(expr)) for name, expr in members.items()],
        ]
    return spelled
