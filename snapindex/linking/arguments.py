"""The arguments of a call."""

from collections.abc import Sequence
from typing import overload

from snapindex.languages.rules import Context
from snapindex.languages.values import Function, Instance, Keyword, Unit, Value
from snapindex.model import code as kinds


class Arguments(Sequence[Value]):
    """A call's arguments, which most calls never need to evaluate."""

    def __init__(self, context: Context, unit: Unit, exprs: Sequence[int]) -> None:
        self._context, self._unit, self._exprs = context, unit, exprs

    def __len__(self) -> int:
        return len(self._exprs)

    @overload
    def __getitem__(self, at: int) -> Value: ...
    @overload
    def __getitem__(self, at: slice) -> Sequence[Value]: ...
    def __getitem__(self, at: int | slice) -> Value | Sequence[Value]:
        if isinstance(at, slice):
            return Arguments(self._context, self._unit, self._exprs[at])
        return self._context.evaluate(self._unit, self._exprs[at])


def accepts(function: Function, count: int) -> bool:
    """Whether a function takes so many arguments."""
    flags = [flag for _, _, flag in function.entity.definition.parameters]
    required = sum(not flag & (kinds.OPTIONAL | kinds.VARIADIC) for flag in flags)
    return required <= count and (count <= len(flags) or any(flag & kinds.VARIADIC for flag in flags))


def is_closure(value: Value) -> bool:
    """Whether an argument is a closure, or an object literal that holds one."""
    value = value.value if type(value) is Keyword else value
    return (type(value) is Function or type(value) is Instance) and bool(value.entity.definition.flags & kinds.CLOSURE)
