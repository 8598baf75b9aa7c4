"""What the store raises."""

from collections.abc import Callable
from functools import wraps
from typing import ParamSpec, TypeVar

from snapindex.model.errors import SnapindexError

Arguments = ParamSpec("Arguments")
Value = TypeVar("Value")

# What decoding raises on data of the wrong shape.
MALFORMED = (AttributeError, LookupError, TypeError, ValueError, OverflowError)


class Damaged(SnapindexError):
    """Something stored is missing or unreadable. `indexing.current.heal` rebuilds it."""

    def __init__(self, cause: str) -> None:
        super().__init__("store_damaged", f"The stored index is damaged ({cause}). Run `snapindex index --full`.")
        self.cause = cause

    def __reduce__(self) -> tuple[type["Damaged"], tuple[str]]:
        return Damaged, (self.cause,)


def guarded(read: Callable[Arguments, Value]) -> Callable[Arguments, Value]:
    """Report data of the wrong shape as damage. Checksums do not catch what a faulty cache wrote."""

    @wraps(read)
    def guarded_read(*arguments: Arguments.args, **named: Arguments.kwargs) -> Value:
        try:
            return read(*arguments, **named)
        except MALFORMED as error:
            raise Damaged("a table is malformed") from error

    return guarded_read
