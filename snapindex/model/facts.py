"""What extraction learns from one blob: a function of its bytes and its language alone."""

from collections.abc import Sequence
from dataclasses import dataclass, field
from typing import Any, NamedTuple

from snapindex.model.code import Code

# Bits of `Symbol.flags`.
EXPORTED = 1  # Code outside the repo may use it.
DECORATED = 2  # It carries a decorator, annotation or attribute, through which a framework may call it.
IMPLICIT = 4  # The language or a runner calls it without naming it: constructors, operators, `main`, test callbacks.
PROTOTYPE = 8  # A declaration without a body. Another symbol with the same id, if any, is the one to show.

DOC_LIMIT = 240
SIGNATURE_LIMIT = 300


class Symbol(NamedTuple):
    """A named part of a file. Overloads are separate symbols that share an id."""

    kind: str  # One of `ids.SYMBOL_KINDS`.
    name: str  # Qualified by enclosing types and functions.
    line: int  # Of the name.
    start_line: int  # Of the first decorator or keyword.
    end_line: int
    form: str = ""  # The language's word for it: method, class, interface, key, heading, page.
    signature: str = ""
    doc: str = ""  # Its first paragraph; the rest is read from git.
    body: int = 0  # A checksum of its own text, less that of the symbols inside it.
    parent: int = -1  # Index of the enclosing symbol.
    flags: int = 0


# A role from `model.operators`, an index into `Code.exprs`, and the places: symbol, line, symbol, line...
# The symbol is an index into `Facts.symbols`, or -1 for the file.
Use = tuple[int, int, Sequence[int]]


@dataclass(slots=True)
class Body:
    """What only the file's own linking reads."""

    uses: list[Use] = field(default_factory=list)
    # Topic to JSON rows, for the steps that link more than names: watched calls, SQL, links in documents.
    notes: dict[str, list[Any]] = field(default_factory=dict)


@dataclass(slots=True)
class Facts:
    """The parts are stored apart, as most readers need one of them."""

    symbols: list[Symbol] = field(default_factory=list)
    code: Code = field(default_factory=Code)
    body: Body = field(default_factory=Body)
    terms: dict[str, int] = field(default_factory=dict)  # Search term to weighted count.
    lines: int = 0
    rest: int = 0  # A checksum of the text that lies in no symbol.
    skipped: str = ""  # Why nothing was extracted.
    problem: str = ""  # Why less was extracted than the file holds.
