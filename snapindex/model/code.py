"""What the evaluator reads of a file: its names, definitions and expressions. Nothing here holds a line."""

from collections.abc import Sequence
from dataclasses import dataclass, field
from typing import Any, NamedTuple

# An operator from `model.operators` and its operands. Operands that are expressions are indexes into `Code.exprs`.
Expr = Sequence[Any]
NOTHING = -1  # The index of no expression, definition or symbol.


class Parameter(NamedTuple):
    name: str
    type: int = NOTHING
    flags: int = 0


class Definition(NamedTuple):
    """A function, closure, type, namespace or variable."""

    kind: int
    name: str
    node: str  # `<kind>#<qualified name>` where it is a symbol, else empty.
    parent: int
    flags: int
    value: int  # What a function returns, a variable holds, an alias stands for or an extension extends.
    parameters: Sequence[Sequence[Any]]  # Rows of `Parameter`.
    generics: Sequence[Sequence[Any]]  # Rows of `Parameter`, with the bound as the type.
    bases: Sequence[int]
    decorators: Sequence[int]
    members: dict[str, int]


@dataclass(slots=True)
class Code:
    exprs: list[Expr] = field(default_factory=lambda: [(0,)])
    definitions: list[Definition] = field(default_factory=list)
    names: dict[str, int] = field(default_factory=dict)  # Bound at the top of the file.
    # What other files see, where that differs from `names`.
    exports: dict[str, int] | None = None
    opened: list[int] = field(default_factory=list)  # Modules and types whose names the file sees unqualified.
    passed_on: list[int] = field(default_factory=list)  # Modules whose names it exports as its own.
    # JSON that rules read: a package clause, a manifest's content. A change re-links all who looked at the file.
    data: dict[str, Any] = field(default_factory=dict)
