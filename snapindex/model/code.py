"""What the evaluator reads of a file: its names, definitions and expressions. Nothing here holds a line."""

from collections.abc import Sequence
from dataclasses import dataclass, field
from typing import Any, NamedTuple

# An operator from `model.operators` and its operands. Operands that are expressions are indexes into `Code.exprs`.
Expr = Sequence[Any]
NOTHING = -1  # The index of no definition or symbol. Expression 0 is the unknown one.
MOST_ALTERNATIVES = 8  # A value that may be any of more than these is unknown.

# Kinds of definition.
FUNCTION = 0
TYPE = 1
VARIABLE = 2
ALIAS = 3
GENERIC = 4  # A type variable. Its value is its bound, and its one base its default.
NAMESPACE = 5
EXTENSION = 6  # Members added to a type from elsewhere: a Go method, a Rust `impl`, a Swift extension.

# Bits of `Definition.flags` and `Parameter.flags`.
TYPED = 1  # The value is declared, not inferred.
STATIC = 2
PROPERTY = 4  # A function that is read, not called.
ASYNC = 8  # Calling it wraps the value in the language's promise.
INTERFACE = 16
CONSTRUCTOR = 32
ABSTRACT = 64  # No body.
PRIVATE = 128  # It neither overrides nor is overridden.
CLOSURE = 256  # An anonymous function. Its one base, if any, is the function type that its place expects.
OPTIONAL = 512
VARIADIC = 1024  # The parameter's type is that of each argument.
VIRTUAL = 2048  # Declared virtual, or to override.

INTERFACE_FORMS = ("interface", "trait", "protocol")  # Of a symbol.


class Parameter(NamedTuple):
    name: str
    value: int = 0
    flags: int = 0


class Definition(NamedTuple):
    """A function, closure, type, namespace or variable."""

    kind: int
    name: str
    node: str  # `<kind>#<qualified name>` where it is a symbol, else empty.
    parent: int
    flags: int
    value: int  # What a function returns, a variable holds, an alias stands for or an extension extends.
    parameters: list[Sequence[Any]]  # Rows of `Parameter`.
    generics: list[int]  # Expressions for its type variables.
    bases: list[int]
    decorators: list[int]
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
