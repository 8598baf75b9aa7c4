"""Names by their full dotted path.

A file exports each top-level name under its full path, and lists its packages in `Code.data`. Scope keys:
`<family>:<full name>` for each export, `<family>:in:<package>` for each package, and `<family>:below:<package>` for
that and the packages around it.
"""

from collections.abc import Iterable, Iterator, Sequence

from snapindex.languages import values
from snapindex.languages.packages import builds
from snapindex.languages.places import closest
from snapindex.languages.rules import Context, File, Rules
from snapindex.languages.values import (
    UNKNOWN,
    Declared,
    Either,
    Entity,
    Function,
    Generic,
    Group,
    Instance,
    Namespace,
    Outside,
    Text,
    TypeOf,
    Unit,
    Value,
    built_in,
    either,
    group,
    without_this,
)
from snapindex.model import operators as op
from snapindex.model.code import Code
from snapindex.model.graph import Edge
from snapindex.model.ids import file_id

CONSTRUCTOR = "<init>"
WILDCARD = "*"  # The form of an import of all that a package or a type holds.


def joined(package: str, name: str) -> str:
    return f"{package}.{name}" if package else name


def enclosing(package: str) -> Iterator[str]:
    """A package, then each around it."""
    while package:
        yield package
        package = package.rpartition(".")[0]


def meanings(value: Value | None) -> list[Value]:
    """All that a name may stand for, through overloads and alternatives alike."""
    if type(value) is Group or type(value) is Either:
        return [found for each in value.values for found in meanings(each)]
    return [] if value is None else [value]


def entity_of(value: Value) -> Entity | None:
    """The definition that a value names."""
    if type(value) is TypeOf:
        return value.instance.entity if type(value.instance) is Instance else None
    return value.entity if type(value) is Function or type(value) is Declared else None


def files_of(value: Value | None) -> list[Unit]:
    entities = filter(None, map(entity_of, meanings(value)))
    return list(dict.fromkeys(entity.unit for entity in entities if entity.unit.path))


class PackageRules(Rules):
    family = ""  # The languages that see each other's names.
    manifests: tuple[str, ...] = ()  # The languages of the files that mark a build module.
    separator = "."  # Between the parts of a name, as the language writes it.
    roots: frozenset[str] = frozenset()  # First parts of the names of libraries.
    universal: frozenset[str] = frozenset()  # Members that every object has.
    primitives: frozenset[str] = frozenset()  # Built-in types that no class can stand for.
    implicit_self = True
    overloads = True
    constructor = CONSTRUCTOR

    def provides(self, path: str, code: Code) -> Iterable[str]:
        yield from (f"{self.family}:{name}" for name in code.exports or ())
        for package in code.data.get("packages", ()):
            yield f"{self.family}:in:{package}"
            yield from (f"{self.family}:below:{each}" for each in enclosing(package))

    def package(self, context: Context, asker: str, name: str, nests: bool = True) -> Namespace:
        """A package as one file sees it. Unless it `nests`, the packages inside it are no members."""
        return Namespace(context, self, "\0".join((name, asker, "nests" * nests)))

    def declared(self, context: Context, asker: str, name: str) -> Value | None:
        """What has this full name."""
        choices = []
        for paths in builds.visible(context, self.manifests, asker, context.providers(f"{self.family}:{name}")):
            found = {path: context.exported(unit, name) for path in paths if (unit := context.unit(path))}
            choices.append(self.combined(asker, {path: value for path, value in found.items() if value}))
        return either(choices) if choices else None

    def combined(self, asker: str, found: dict[str, Value]) -> Value:
        """One module's declarations of a name: functions overload each other, and of types the nearest counts."""
        if len(found) > 1 and all(type(each) is TypeOf for each in found.values()):
            return either([found[path] for path in closest(asker, list(found))])
        return group(list(found.values())) or UNKNOWN

    def member(self, context: Context, key: str, name: str) -> Value | None:
        package, asker, nests = key.split("\0")
        found = self.declared(context, asker, joined(package, name))
        if found is None and nests and context.is_provided(f"{self.family}:below:{joined(package, name)}"):
            return self.package(context, asker, joined(package, name))
        return found

    def dotted(self, context: Context, asker: str, specifier: str) -> Value | None:
        """What a full name stands for, be it a member of a type."""
        for prefix in enclosing(specifier):
            if (found := self.declared(context, asker, prefix)) is not None:
                for name in specifier[len(prefix) :].split(".")[1:]:
                    found = context.member(found, name) or UNKNOWN
                return found
        return None

    def find(self, context: Context, asker: str, specifier: str, form: str) -> Value | None:
        found = self.dotted(context, asker, specifier)
        if found is None and context.is_provided(f"{self.family}:{'in' if form == WILDCARD else 'below'}:{specifier}"):
            return self.package(context, asker, specifier, nests=form != WILDCARD)
        return found

    def module(self, context: Context, unit: Unit, specifier: str, form: str) -> Value:
        return self.find(context, unit.path, specifier.replace(self.separator, "."), form) or Outside(specifier)

    def published(self, context: Context, specifier: str) -> Value | None:
        return self.find(context, "", specifier.replace(self.separator, "."), WILDCARD)

    def namespace(self, context: Context, entity: Entity) -> Value:
        return self.package(context, entity.unit.path, entity.definition.name)

    def ambient(self, context: Context, unit: Unit, name: str) -> Value | None:
        return self.declared(context, unit.path, joined(unit.code.data.get("package", ""), name)) if unit.path else None

    def unbound(self, context: Context, unit: Unit, name: str) -> Value | None:
        if name in self.builtins:
            return built_in(name)
        if unit.path and context.is_provided(f"{self.family}:below:{name}"):
            return self.package(context, unit.path, name)
        return Outside(name) if name in self.roots else None

    def missing(self, context: Context, unit: Unit, receiver: Value, name: str) -> Value | None:
        if type(receiver) is Namespace:
            return Outside(receiver.key.partition("\0")[0].replace(".", self.separator), f".{name}")
        return built_in(name, values.METHOD) if name in self.universal else None

    def excludes(self, context: Context, wanted: Value, given: Value) -> bool:
        """A number is no object, and a type has only the interfaces that it names."""
        given = without_this(given)
        if self._is_primitive(wanted):
            return type(given) in (Instance, Text, Function, Generic) or given == built_in("Object", values.TYPED)
        if type(wanted) is Instance and type(given) is Instance and wanted.entity.unit.path:
            line = context.ancestors(given.entity)
            return not any(
                each is UNKNOWN or (type(each) is Instance and each.entity is wanted.entity) for each in line
            )
        return type(wanted) is Instance and self._is_primitive(given)

    def _is_primitive(self, value: Value) -> bool:
        return type(value) is Outside and value.module == values.BUILT_IN and value.trail[1:] in self.primitives

    def special(self, context: Context, unit: Unit, tag: str, operands: Sequence[int], text: str) -> Value:
        """The tag names a method `<tag>_of`, which gets the operands' values."""
        found: Value = getattr(self, f"{tag}_of")(context, unit, *(context.evaluate(unit, each) for each in operands))
        return found

    def sources_of(self, context: Context, unit: Unit, imported: Value) -> Value:
        """The files that declare what an import names."""
        return group(list(files_of(imported))) or imported

    def link(self, context: Context, file: File) -> None:
        """A wildcard imports those files of its package that the file uses."""
        unit, wildcards, used = file.unit, {}, {}
        for role, expr, sites in file.body.uses:
            value = context.evaluate(unit, expr)
            if role != op.IMPORTS:
                used.update(dict.fromkeys(files_of(value)))
            elif type(value) is Namespace:
                wildcards[value.key.partition("\0")[0]] = sites[1]
        imported = {target for _, kind, target, _ in file.links.verdicts if kind == "imports"}
        for other in used if wildcards else ():
            lines = [wildcards[package] for package in other.code.data.get("packages", ()) if package in wildcards]
            target = file_id(other.context.prefix + other.path)
            if lines and other is not unit and target not in imported:
                file.links.edges.append(Edge(file_id(context.prefix + unit.path), "imports", target, unit.path, lines))
