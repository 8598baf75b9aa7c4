"""What a language tells the shared evaluator, and what it may ask in return."""

from __future__ import annotations

from collections.abc import Callable, Hashable, Iterable, Sequence
from dataclasses import dataclass
from functools import cache, cached_property
from importlib import import_module
from typing import Protocol, TypeVar

from snapindex.languages.registry import LANGUAGES
from snapindex.languages.values import (
    UNKNOWN,
    Bindings,
    Entity,
    Function,
    Generic,
    Instance,
    Outside,
    Unit,
    Value,
    built_in,
)
from snapindex.model.code import EXTENSION, NOTHING, Code
from snapindex.model.facts import Body, Symbol
from snapindex.model.graph import Edge
from snapindex.model.links import Links

T = TypeVar("T")


class Context(Protocol):
    """The evaluator. It records each question, so rules must learn of other files through it alone.

    None means that a name is absent, and `UNKNOWN` that it is there but cannot be decided.
    """

    prefix: str  # What makes this repo's paths relative to the workspace; empty in a snapshot.

    def unit(self, path: str) -> Unit | None:
        """An indexed file. The asker is re-linked when its `Code.data`, or a name it asked for, changes."""

    def watch(self, unit: Unit) -> None:
        """Depend on all of a file's names and members, before going through them."""

    def exists(self, path: str) -> bool: ...

    def providers(self, key: str) -> Sequence[str]:
        """The sorted paths of the files that provide a scope key."""

    def providing(self, key: str) -> list[Unit]:
        """The files that provide a scope key, for an asker that goes on to read each."""

    def is_provided(self, key: str) -> bool:
        """Whether any file provides a scope key. A further provider does not re-link the asker."""

    def remember(self, key: Hashable, compute: Callable[[], T], otherwise: T) -> T:
        """Memoise across files, with the lookups made. A question that leads back to itself gives `otherwise`.

        All questions share one table, so a key is a tuple that starts with a topic which no other question has.
        """

    def evaluate(self, unit: Unit, expr: int) -> Value: ...

    def plain(self, value: Value) -> Value:
        """What a variable, field, property or alias holds; any other value as it is."""

    def held(self, unit: Unit, expr: int) -> Value:
        """An expression's value, made `plain`."""

    def name(self, unit: Unit, name: str, within: int = NOTHING) -> Value:
        """A free name, as seen from inside the definition `within`."""

    def module(self, unit: Unit, specifier: str, form: str) -> Value:
        """What an import in that file would name."""

    def bound(self, unit: Unit, name: str) -> Value | None:
        """A name that the top of a file binds, exported or not."""

    def exported(self, unit: Unit, name: str) -> Value | None: ...

    def provided(self, key: str, name: str) -> Value | None:
        """What the providers of a scope key export under a name."""

    def builtin(self, rules: Rules, name: str) -> Value | None:
        """A name in the language's prelude."""

    def member(self, receiver: Value, name: str) -> Value | None: ...

    def own_member(self, entity: Entity, name: str) -> Value | None:
        """A member as one type, extension or namespace declares it."""

    def ancestors(self, entity: Entity) -> Sequence[Value]:
        """A type and its bases, as instances, in the order in which members are sought."""

    def parts(self, entity: Entity) -> Sequence[Entity]:
        """A type with its other declarations and its extensions."""

    def extended(self, extension: Entity) -> Value:
        """An instance of what an extension adds to."""

    def bound_of(self, generic: Generic) -> Value:
        """What is known of a value whose type is a type variable."""

    def instance(self, of: Value) -> Value: ...

    def call(self, callee: Value, arguments: Sequence[Value] = ()) -> Value: ...

    def matched(self, wanted: Value, given: Value) -> Bindings:
        """What the type variables in `wanted` must be, for it to describe `given`."""

    def expected_signatures(self, wanted: Value) -> list[Function]: ...

    def parameter(self, function: Function, place: int | str) -> Value | None: ...

    def item(self, rules: Rules, collection: Value) -> Value: ...

    def awaited(self, rules: Rules, value: Value) -> Value: ...


@dataclass
class File:
    """The file being linked, and the links so far."""

    unit: Unit
    symbols: Sequence[Symbol]
    body: Body
    links: Links

    @cached_property
    def _lines(self) -> dict[str, int]:
        return {f"{symbol.kind}#{symbol.name}": symbol.line for symbol in reversed(self.symbols)}

    def line_of(self, entity: Entity) -> int:
        """Where one of the file's symbols is first declared."""
        return self._lines[entity.definition.node]


class Rules:
    """The link-time half of a language. The defaults suit one whose files stand alone."""

    # A stub of the standard library's generic types, in the language itself: its name, and a path in this package.
    prelude: tuple[str, str] | None = None
    builtins: frozenset[str] = frozenset()  # Names that need no import and no type.
    implicit_self = False  # Members are in scope inside their type.
    overloads = False  # A method hides only the inherited ones that take as many arguments.
    extension_functions = False  # `missing` may know a function that takes the arguments which a member does not.
    nearest_base_first = False  # Members are sought level by level, not base by base.
    extensions_override = True  # A method in an extension that names no base may override one of the type's bases.
    inference = 6  # How many undeclared variables and results in a row are followed.
    constructor = ""  # The member from whose parameters type arguments are inferred.
    call_member = ""  # The member that calling an instance runs.
    index_member = ""  # The member whose result is that of a subscript.
    item_members: tuple[str, ...] = ()  # Members called in turn to get what a loop yields.
    promise = ""  # The prelude's type of an async call. Awaiting any instance of it gives its last argument.
    string = ""  # The prelude's type of a string.

    def provides(self, path: str, code: Code) -> Iterable[str]:
        """The scope keys under which other files find this one."""
        return ()

    def extension_key(self, path: str, name: str) -> str | None:
        """The scope key that a type shares with its extensions, given the file and the name of either."""
        return None

    def module(self, context: Context, unit: Unit, specifier: str, form: str) -> Value:
        """What an import names: a unit, a namespace, `Outside`, or `UNKNOWN` for one that should be in the repo."""
        return Outside(specifier)

    def published(self, context: Context, specifier: str) -> Value | None:
        """The module that another repo gets by importing a specifier, if this repo publishes it."""
        return None

    def files(self, context: Context, key: str) -> Sequence[str]:
        """The files that importing a namespace imports."""
        return ()

    def member(self, context: Context, key: str, name: str) -> Value | None:
        """A member of a namespace."""
        return context.provided(f"{key}:{name}", name)

    def submodule(self, context: Context, unit: Unit, name: str) -> Value | None:
        """A member of a module that its file does not export."""
        return None

    def passes(self, unit: Unit, name: str) -> bool:
        """Whether a star import of the file brings this name."""
        return True

    def namespace(self, context: Context, entity: Entity) -> Value:
        """The value of a namespace block."""
        return Instance(entity)

    def ambient(self, context: Context, unit: Unit, name: str) -> Value | None:
        """A name that the file sees without an import, ahead of star imports: that of its own package."""
        return None

    def unbound(self, context: Context, unit: Unit, name: str) -> Value | None:
        """A name that nothing else explains."""
        return built_in(name) if name in self.builtins else None

    def parts(self, context: Context, entity: Entity) -> Sequence[Entity]:
        """Other declarations of the same type, whose members and bases it shares. Extensions are found anyway."""
        return ()

    def missing(self, context: Context, unit: Unit, receiver: Value, name: str) -> Value | None:
        """A member that `unit` sees on a receiver that lacks it or lies outside: an extension function, a stub."""
        return None

    def element(self, context: Context, collection: Value, position: int | None) -> Value | None:
        """What unpacking finds at a position, or a loop at any, where no member of the collection says so."""
        return None

    def takes(self, function: Function, arguments: Sequence[Value]) -> bool:
        """Whether the names of the arguments suit an overload that takes as many."""
        return True

    def excludes(self, context: Context, wanted: Value, given: Value) -> bool:
        """Whether an argument rules out an overload, for a reason of the language's own."""
        return False

    def overrides(self, context: Context, method: Entity, inherited: Entity) -> bool:
        """Whether a method replaces an inherited one that is like it, and does not just hide it."""
        return True

    def special(self, context: Context, unit: Unit, tag: str, operands: Sequence[int], text: str) -> Value:
        """The value of a `SPECIAL` expression."""
        return UNKNOWN

    def link(self, context: Context, file: File) -> None:
        """Add the edges and notes that come from no use."""


def distinct(edges: Iterable[Edge]) -> list[Edge]:
    """The last edge of each kind between two nodes: overloads share a node, and so repeat its edges."""
    return list({(edge.source, edge.kind, edge.target): edge for edge in edges}.values())


@cache
def rules_for(language: str) -> Rules:
    module = LANGUAGES[language].rules
    rules: Rules = import_module(f"snapindex.languages.{module}").RULES if module else Rules()
    return rules


def provided_keys(path: str, language: str, code: Code) -> set[str]:
    rules = rules_for(language)
    keys = set(rules.provides(path, code))
    for definition in code.definitions:
        if definition.kind == EXTENSION and (key := rules.extension_key(path, definition.name)):
            keys.add(key)
    return keys
