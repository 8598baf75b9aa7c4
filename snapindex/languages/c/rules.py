"""A name means what the included files declare. A declaration leads on to the one definition that links with it."""

from collections.abc import Iterable, Sequence
from posixpath import basename, dirname, normpath, splitext

from snapindex.languages.places import beside, nearest
from snapindex.languages.rules import Context, Rules
from snapindex.languages.values import (
    BUILT_IN,
    NAMED,
    UNKNOWN,
    Declared,
    Entity,
    Function,
    Group,
    Instance,
    Namespace,
    Outside,
    This,
    TypeOf,
    Unit,
    Value,
    built_in,
    declarations,
    either,
    group,
)
from snapindex.model import code as kinds
from snapindex.model.code import Code

_DECLARES = "c:"
_NAMES = "c?"  # Provided for the last name of each symbol, in whatever scope.
_FILE_NAMED = "c/"


class CRules(Rules):
    prelude = ("cpp", "c/prelude.stub")
    implicit_self = True
    call_member = "operator()"
    item_members = ("begin", "operator->")

    def provides(self, path: str, code: Code) -> Iterable[str]:
        yield _FILE_NAMED + basename(path)
        yield from (_DECLARES + name for name in code.exports or ())
        yield from (_NAMES + each.name for each in code.definitions if each.node)

    def extension_key(self, path: str, name: str) -> str | None:
        return f"c+{name}"

    def module(self, context: Context, unit: Unit, specifier: str, form: str) -> Value:
        """Beside the file, else the nearest one whose path ends so: the build's include folders are not known."""
        adjacent = beside(unit.path, specifier)
        if form == '"' and context.exists(adjacent):
            return context.unit(adjacent) or UNKNOWN
        tail = "/" + normpath(specifier).replace("../", "")
        paths = [path for path in context.providers(_FILE_NAMED + basename(tail)) if f"/{path}".endswith(tail)]
        if form == "<" and tail.count("/") == 1:  # The system's, unless it lies where headers are published.
            paths = [path for path in paths if basename(dirname(path)) in ("include", "inc", "")]
        if not paths:
            return Outside(specifier)
        path = nearest(unit.path, [path for path in paths if path != unit.path])
        return (path and context.unit(path)) or UNKNOWN

    def _included(self, context: Context, unit: Unit) -> tuple[frozenset[str], frozenset[str]]:
        """The paths of a file and of all that it includes, and the namespaces that they open."""

        def collect() -> tuple[frozenset[str], frozenset[str]]:
            units = [unit]
            for each in units:
                units += [other for other in self._includes(context, each) if other not in units]
            namespaces = {name for each in units for name in each.code.data.get("namespaces", ())} - {"std"}
            return frozenset(each.path for each in units), frozenset(namespaces)

        return context.remember(("c-included", unit), collect, (frozenset[str](), frozenset[str]()))

    def _includes(self, context: Context, unit: Unit) -> list[Unit]:
        def resolve() -> list[Unit]:
            context.unit(unit.path)  # Records that the answer rests on its data.
            found = [self.module(context, unit, *include) for include in unit.code.data.get("includes", ())]
            return list(dict.fromkeys(each for each in found if type(each) is Unit and each.rules is self))

        return context.remember(("c-includes", unit), resolve, [])

    def namespace(self, context: Context, entity: Entity) -> Value:
        names, unit = [], entity.unit
        inner: Entity | None = entity
        while inner is not None:
            names.append(inner.definition.name)
            inner = inner.parent
        return Namespace(context, self, f"{unit.path}\0{'::'.join(reversed(names))}::")

    def member(self, context: Context, key: str, name: str) -> Value | None:
        """A namespace's key holds the file that looks at it, as each file sees only what it includes."""
        path, _, prefix = key.partition("\0")
        unit = context.unit(path)
        return unit and context.remember(
            ("c-member", key, name), lambda: self._seen(context, unit, prefix + name), None
        )

    def ambient(self, context: Context, unit: Unit, name: str) -> Value | None:
        return self.member(context, f"{unit.path}\0", name) if unit.path else None

    def _seen(self, context: Context, unit: Unit, name: str) -> Value | None:
        paths, namespaces = self._included(context, unit)
        if name in namespaces:
            return Namespace(context, self, f"{unit.path}\0{name}::")
        providers = context.providers(_DECLARES + name)
        seen = _declared(context, [path for path in providers if path in paths], name)
        promised = [entity for each in seen if (entity := _entity(each)) and entity.definition.flags & kinds.ABSTRACT]
        defined = [each for each in seen if _entity(each) not in promised]
        if promised and not any(_is_like(each, promised) for each in defined if _is_own_or_type(each, unit)):
            defined += self._linked(context, promised, [path for path in providers if path not in paths], name)
        return group(defined or [each for each in seen if type(each) is not TypeOf]) or (UNKNOWN if seen else None)

    def _linked(self, context: Context, promised: list[Entity], paths: list[str], name: str) -> list[Value]:
        """The definitions of what is only declared: in the header's own source file, else the nearest, else any."""
        by_path = {
            path: [each for each in _declared(context, [path], name) if _is_like(each, promised)] for path in paths
        }
        paths = [path for path in paths if by_path[path]]
        header = promised[0].unit.path
        paths = [path for path in paths if splitext(path)[0] == splitext(header)[0]] or paths
        if chosen := nearest(header, paths):
            return by_path[chosen]
        return [either([by_path[path][0] for path in paths])] if paths else []

    def missing(self, context: Context, unit: Unit, receiver: Value, name: str) -> Value | None:
        if type(receiver) is Namespace and receiver.key.endswith("\0"):
            return self.unbound(context, unit, name)
        is_standard = type(receiver) is Outside and receiver == Outside(BUILT_IN, ".std", NAMED)
        return context.builtin(self, name) if is_standard else None

    def unbound(self, context: Context, unit: Unit, name: str) -> Value | None:
        """What no file of the repo declares comes from a library's header."""
        return None if context.is_provided(_NAMES + name) else built_in(name)

    def special(self, context: Context, unit: Unit, tag: str, operands: Sequence[int], text: str) -> Value:
        if tag == "global":
            return Namespace(context, self, f"{unit.path}\0")
        value = context.held(unit, operands[0]) if operands else UNKNOWN
        if tag == "class":
            return TypeOf(value) if type(value) in (This, Instance) else value
        if type(value) is not Instance:  # A raw pointer stands for what it points at.
            return value if type(value) is not Outside else UNKNOWN
        operator = context.member(value, "operator[]" if tag == "item" else "operator->")
        return context.call(operator) if type(operator) in (Function, Group) and operator else value


def _declared(context: Context, paths: Sequence[str], name: str) -> list[Value]:
    found = [context.exported(unit, name) for unit in map(context.unit, paths) if unit]
    return [each for value in found if value for each in declarations(value)]


def _entity(value: Value) -> Entity | None:
    value = value.instance if type(value) is TypeOf else value
    return value.entity if type(value) is Function or type(value) is Declared or type(value) is Instance else None


def _is_like(value: Value, promised: list[Entity]) -> bool:
    """Whether a value is a definition of the promised kind that other files can link with."""
    entity = _entity(value)
    if entity is None or entity.definition.flags & kinds.ABSTRACT:
        return False
    hidden = entity.definition.flags & kinds.PRIVATE and all(each.unit is not entity.unit for each in promised)
    return not hidden and any(each.definition.kind == entity.definition.kind for each in promised)


def _is_own_or_type(value: Value, unit: Unit) -> bool:
    """In C++, a function in sight may be only one of the overloads that the prototypes promise."""
    entity = _entity(value)
    return entity is not None and (entity.unit is unit or entity.definition.kind != kinds.FUNCTION)


RULES = CRules()
