"""What expressions evaluate to."""

from __future__ import annotations

from dataclasses import dataclass
from typing import TYPE_CHECKING, TypeGuard

from snapindex.model.code import MOST_ALTERNATIVES, Code, Definition

if TYPE_CHECKING:
    from snapindex.languages.rules import Context, Rules


READ = "f"  # The prefix of the lookup that reading a file makes.


class Value:
    __slots__ = ()


UNKNOWN = Value()
NULL = Value()
DOUBT = Value()  # As an alternative: the others rest on evidence that leaves room, so their edges are only likely.


class Unit(Value):
    """A file. As a value, it is that file as a module."""

    __slots__ = ("_entities", "code", "context", "language", "lookup", "path", "rules")

    def __init__(self, context: Context, path: str, language: str, code: Code, rules: Rules) -> None:
        self.context = context  # The evaluator of its repo.
        self.lookup = READ + path
        self.path = path  # Empty for a prelude.
        self.language = language
        self.code = code
        self.rules = rules
        self._entities: dict[int, Entity] = {}

    def entity(self, index: int) -> Entity:
        found = self._entities.get(index)
        if found is None:
            found = self._entities[index] = Entity(self, index)
        return found

    def release(self) -> None:
        """Let go of the entities, which point back here, so that memory is freed without the collector."""
        self._entities = {}


class Entity:
    """A definition in its file. There is one object for each, so they compare by identity."""

    __slots__ = ("definition", "id", "index", "unit")

    def __init__(self, unit: Unit, index: int) -> None:
        self.unit = unit
        self.index = index
        self.definition: Definition = unit.code.definitions[index]
        node = self.definition.node
        self.id = node.replace("#", f":{unit.context.prefix}{unit.path}#", 1) if node and unit.path else ""

    @property
    def parent(self) -> Entity | None:
        return self.unit.entity(self.definition.parent) if self.definition.parent >= 0 else None


# What type variables stand for. The key None is the receiver.
Bindings = tuple[tuple[Entity | None, Value], ...]


@dataclass(slots=True, unsafe_hash=True)
class Namespace(Value):
    """A scope that spans files: a package, a namespace, a folder. Its rules know its members."""

    context: Context
    rules: Rules
    key: str


@dataclass(slots=True, unsafe_hash=True)
class Instance(Value):
    entity: Entity
    arguments: tuple[Value, ...] = ()

    def argument(self, position: int) -> Value:
        return self.arguments[position] if position < len(self.arguments) else UNKNOWN


@dataclass(slots=True, unsafe_hash=True)
class TypeOf(Value):
    """A type, known by its instance."""

    instance: Value


@dataclass(slots=True, unsafe_hash=True)
class Function(Value):
    entity: Entity
    bindings: Bindings = ()


@dataclass(slots=True, unsafe_hash=True)
class Declared(Value):
    """A variable, field, property or alias. What it holds is worked out only when asked."""

    entity: Entity
    bindings: Bindings = ()


@dataclass(slots=True, unsafe_hash=True)
class Generic(Value):
    """A value whose type is a type variable."""

    entity: Entity


@dataclass(slots=True, unsafe_hash=True)
class This(Value):
    """The receiver inside a method, which a caller replaces with its own."""

    instance: Value


@dataclass(slots=True, unsafe_hash=True)
class Super(Value):
    entity: Entity


@dataclass(slots=True, unsafe_hash=True)
class Either(Value):
    values: tuple[Value, ...]


@dataclass(slots=True, unsafe_hash=True)
class Group(Value):
    values: tuple[Value, ...]


@dataclass(slots=True, unsafe_hash=True)
class Tuple(Value):
    values: tuple[Value, ...]

    def at(self, position: int) -> Value:
        return self.values[position] if -len(self.values) <= position < len(self.values) else UNKNOWN


@dataclass(slots=True, unsafe_hash=True)
class Keyword(Value):
    name: str
    value: Value


@dataclass(slots=True, unsafe_hash=True)
class Text(Value):
    """A string. `HOLE` stands for each part that is not known."""

    text: str


HOLE = "\0"

# How much is known of something outside the repo.
NAMED = 0  # A module, or something reached from one by names alone.
TYPED = 1  # An instance of such a type.
METHOD = 2  # A member of that instance.
OPAQUE = 3  # What it returned or holds, which may be anything, one of the repo's own objects too.
BUILT_IN = "<builtin>"  # The module of a language's own names.


@dataclass(slots=True, unsafe_hash=True)
class Outside(Value):
    module: str  # The specifier, as imported.
    trail: str = ""  # The way from there, as in `.Flask().route`.
    stage: int = NAMED


def built_in(name: str, stage: int = NAMED) -> Outside:
    """One of the language's own names, or a member of one of its own types."""
    return Outside(BUILT_IN, f".{name}", stage)


def is_found(value: Value | None) -> TypeGuard[Value]:
    """Whether a name is known to be there. What is unknown or outside seems to have every name."""
    return value is not None and value is not UNKNOWN and type(value) is not Outside


def either(values: list[Value]) -> Value:
    """One of these. Nulls drop out, and too many alternatives are as good as none."""
    flat: list[Value] = []
    for value in values:
        for each in value.values if type(value) is Either else (value,):
            if each is not NULL and each not in flat:
                flat.append(each)
    if len(flat) < 2:
        return NULL if not flat else UNKNOWN if flat[0] is DOUBT else flat[0]
    if len(flat) > MOST_ALTERNATIVES:
        return Text(HOLE) if all(type(each) is Text for each in flat) else UNKNOWN
    return Either(tuple(flat))


def group(values: list[Value]) -> Value | None:
    """All of these at once; None where there are none."""
    flat = dict.fromkeys(each for value in values for each in (value.values if type(value) is Group else (value,)))
    return Group(tuple(flat)) if len(flat) > 1 else next(iter(flat), None)


def alternatives(value: Value) -> tuple[Value, ...]:
    return value.values if type(value) is Either else (value,)


def declarations(value: Value) -> tuple[Value, ...]:
    return value.values if type(value) is Group else (value,)


def without_this(value: Value) -> Value:
    """A method's receiver as an ordinary instance; any other value as it is."""
    return value.instance if type(value) is This else value


def identity(value: Value) -> object:
    """What is equal for two instances of one type, whatever their type arguments."""
    return value.entity if type(value) is Instance else value


def type_in(value: Value | None) -> Entity | None:
    """The type that a value is."""
    instance = value.instance if type(value) is TypeOf else None
    return instance.entity if type(instance) is Instance else None
