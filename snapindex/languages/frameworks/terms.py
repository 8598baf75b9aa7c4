"""Expressions, followed through variables and imports to where their values were written.

The evaluator says what sort of thing a value is. A framework also needs to know which one: the call that made this
router, the literal behind that prefix. Every step to another file goes through the evaluator, which records it.
"""

from __future__ import annotations

from collections.abc import Iterator
from typing import NamedTuple

from snapindex.languages.frameworks.outside import is_within, lies_in, with_dots
from snapindex.languages.frameworks.records import DEEPEST
from snapindex.languages.frameworks.texts import text_of
from snapindex.languages.values import (
    BUILT_IN,
    HOLE,
    UNKNOWN,
    Declared,
    Either,
    Entity,
    Function,
    Group,
    Instance,
    Outside,
    This,
    TypeOf,
    Unit,
    Value,
)
from snapindex.model import code as kinds
from snapindex.model import operators as op
from snapindex.model.code import Expr

# The special expressions whose value is that of their last operand: Python's `with`, and Go's `=` and `+`.
_TRANSPARENT = ("entered", "reassigned", "sum")
_PASSING = ("freeze", "createRoute")  # Calls that return the object that they are given.


def spread(value: Value) -> list[Value]:
    if type(value) is Either or type(value) is Group:
        return [inner for each in value.values for inner in spread(each)]
    return [value]


class Term(NamedTuple):
    """An expression in its file. Where a part is asked for that it lacks, the answer is the unknown term."""

    unit: Unit
    index: int  # type: ignore[assignment]

    def at(self, index: int) -> Term:
        return Term(self.unit, index)

    @property
    def parts(self) -> Expr:
        parts = self.unit.code.exprs[self.index]
        return self.at(parts[2][0]).parts if parts[0] == op.SPECIAL and parts[1] == op.REFINED else parts

    @property
    def is_call(self) -> bool:
        return bool(self.parts[0] == op.CALL)

    @property
    def label(self) -> str:
        """What tells a call from others that are spelled alike, where the walker gave it that."""
        return self.parts[3] if self.is_call and len(self.parts) > 3 else ""

    @property
    def value(self) -> Value:
        return self.unit.context.evaluate(self.unit, self.index)

    @property
    def values(self) -> list[Value]:
        """All that it may hold."""
        return spread(self.unit.context.plain(self.value))

    @property
    def callee(self) -> Term:
        """Of a call, without type arguments. Any other term is its own."""
        term = self.at(self.parts[1]) if self.is_call else self
        while term.parts[0] in (op.INDEX, op.ARITY):
            term = term.at(term.parts[1])
        return term

    @property
    def receiver(self) -> Term:
        """Of a member, or of a call to one."""
        parts = self.callee.parts
        return self.at(parts[1] if parts[0] == op.MEMBER else 0)

    @property
    def name(self) -> str:
        """The last name of a term or of its callee. For an import, that which its module gives it."""
        callee = self.callee
        value = callee.value if callee.parts[0] == op.NAME else UNKNOWN
        if type(value) is Outside and value.trail not in ("", ".default"):
            return value.trail.rpartition(".")[2]
        return op.last_name(self.unit.code.exprs, callee.index)

    @property
    def dotted(self) -> str:
        """The whole name of something outside the repo, with a dot before each part; else empty."""
        values = self.values
        for value in values:
            if type(value) is Outside:
                return with_dots(f".{'' if value.module == BUILT_IN else value.module}{value.trail}")
        if values != [UNKNOWN] or self.parts[0] not in (op.NAME, op.MEMBER) or self.value is not UNKNOWN:
            return ""
        if self.parts[0] == op.NAME:
            return "" if self.parts[1] in self.unit.code.names else f".{self.parts[1]}"
        return (outer := self.receiver.dotted) and f"{outer}.{self.parts[2]}"

    def is_named(self, names: str) -> bool:
        """Whether it lies outside the repo, and its dotted name ends in one of these."""
        return self.dotted.endswith(tuple(f".{name}" for name in names.split()))

    def comes_from(self, modules: str) -> bool:
        """Whether it was reached from one of these modules, as a name that nothing binds may have been."""
        if any(lies_in(each, modules) for each in self.values):
            return True
        if self.parts[0] != op.NAME:  # It may be a member of a global, such as `axios`.
            return bool(self.dotted) and is_within(self.dotted, modules)
        if self.parts[1] in self.unit.code.names or self.is_in_repo or self.variables:
            return False
        # Where the file opens libraries whole, the name is from one of those.
        opened = [each for expr in self.unit.code.opened for each in self.at(expr).values if type(each) is Outside]
        return not opened or any(lies_in(each, modules) for each in opened)

    @property
    def is_in_repo(self) -> bool:
        return any(entity.unit.path for entity in (*self.functions, *self.types))

    @property
    def functions(self) -> list[Entity]:
        """With the constants that are bound to a function, whatever type they declare."""
        variables = [each for each in self.variables if each.definition.kind == kinds.VARIABLE]
        constants = [each for each in variables if each.id.startswith("function:")]
        return constants or [each.entity for each in self.values if type(each) is Function]

    @property
    def types(self) -> list[Entity]:
        """The types that it is, or is an instance of."""
        inner = [each.instance if type(each) is TypeOf else each for each in self.values]
        inner = [each.instance if type(each) is This else each for each in inner]
        return [each.entity for value in inner for each in spread(value) if type(each) is Instance]

    @property
    def variables(self) -> list[Entity]:
        """The variables or fields that a name stands for."""
        return [each.entity for each in spread(self.value) if type(each) is Declared]

    def steps(self) -> list[Term]:
        """What it stands for, one step nearer to where that was written."""
        operator, *operands = self.parts
        if operator in (op.EITHER, op.GROUP):
            return [self.at(each) for each in operands[0] if each]
        if operator in (op.AWAITED, op.KEYWORD, op.HOLDING):
            return [self.at(operands[-1])]
        if operator == op.ITEM:  # Of a loop over a literal, or over a variable that holds one.
            collection = self.at(operands[0])
            literals = [each for each in (collection, *collection.steps()) if each.parts[0] in (op.LIST, op.TUPLE)]
            return [each.at(item) for each in literals for item in each.parts[-1] if item]
        if operator == op.SPECIAL and operands[0] in _TRANSPARENT:
            return [self.at(operands[1][-1])]
        return [Term(each.unit, each.definition.value) for each in self.variables if each.definition.value]

    def origins(self) -> list[Term]:
        """Where the steps end. A variable that is only defined by itself is its own origin."""
        found: list[Term] = []
        pending, seen = [self], set[Term]()
        while pending:
            if (term := pending.pop()) not in seen:
                seen.add(term)
                steps = term.steps()
                pending += reversed(steps)
                if not steps:
                    found.append(term)
        return found or [self]

    @property
    def origin(self) -> Term:
        return self.origins()[0]

    def returned(self) -> list[Term]:
        """What the functions in the repo that a call runs return."""
        functions = self.callee.functions if self.is_call else []
        return [Term(each.unit, each.definition.value) for each in functions if each.unit.path]

    @property
    def arguments(self) -> list[Term]:
        """The positional ones of a call or a subscript."""
        given = map(self.at, self.parts[2] if self.parts[0] in (op.CALL, op.INDEX) else ())
        return [each for each in given if each.parts[0] != op.KEYWORD]

    def argument(self, position: int | None, *names: str) -> Term:
        """The argument of one of these names, else the one at this position."""
        named, given = self.option(*names), self.arguments
        if named.index or position is None or not -len(given) <= position < len(given):
            return named
        return given[position]

    def option(self, *names: str) -> Term:
        """A named argument of a call, or a field of a literal that it is given."""
        named = (value for name, value in self.keywords() if name in names)
        fields = (found for name in names if name for each in self.arguments if (found := each.field(name)).index)
        return next(named, None) or next(fields, self.at(0))

    def field(self, name: str, depth: int = 0) -> Term:
        """The value under a key of a literal object or map, or of one that is spread into it."""
        origin = self.origin
        if origin.is_call and origin.name in _PASSING:
            origin = origin.argument(0).origin
        if origin.parts[0] == op.INSTANCE and (literal := origin.at(origin.parts[1])).parts[0] == op.DEFINED:
            definition = origin.unit.code.definitions[literal.parts[1]]
            if definition.node or name in definition.members or depth > DEEPEST:
                return origin.at(0 if definition.node else definition.members.get(name, 0))
            copied = (origin.at(origin.at(base).parts[1]).field(name, depth + 1) for base in definition.bases if base)
            return next((each for each in copied if each.index), self.at(0))
        return next((value for key, value in origin.pairs() if key == name), self.at(0))

    def pairs(self) -> Iterator[tuple[str, Term]]:
        """The keys and values of a literal map."""
        return ((each.parts[1], each.at(each.parts[2])) for each in self.items() if each.parts[0] == op.KEYWORD)

    def keywords(self) -> Iterator[tuple[str, Term]]:
        """The named arguments of a call."""
        given = (self.at(each).parts for each in (self.parts[2] if self.is_call else ()))
        return ((each[1], self.at(each[2])) for each in given if each[0] == op.KEYWORD)

    def items(self) -> list[Term]:
        """Those of a literal collection; none of the unknown term; else the term itself."""
        origin = self.origin
        if origin.parts[0] in (op.LIST, op.TUPLE):
            return [origin.at(each) for each in origin.parts[-1]]
        return [self] if self.index else []

    @property
    def text(self) -> str | None:
        """The string that it is, with `HOLE` for each part that is not known. None where it may be no string."""
        return text_of(self, {})

    @property
    def literal(self) -> str:
        """The string that it is, where all of it is known; else empty."""
        text = self.text
        return text if text and HOLE not in text else ""

    @property
    def is_on(self) -> bool:
        """Whether an option is given, and not as `False`."""
        return bool(self.index) and self.origin.dotted != ".False"

    def spelled(self) -> list[str]:
        """Each item as a word: a string, or the last name of a constant such as `RequestMethod.GET`."""
        return [word for item in self.items() if (word := item.literal or item.name)]
