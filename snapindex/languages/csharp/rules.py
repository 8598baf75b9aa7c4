"""C#'s namespaces, usings, partial types and extension methods.

A type is declared under its name and the number of its type parameters, as in ``Result`1``, and only one that has
none also under its bare name. An extension method is declared in its namespace, under its name after a dot.
Data: `partial` (names of types), `global` (usings for the whole project), `usings_in` (the namespace around them).
"""

import posixpath
from collections.abc import Iterable, Sequence

from snapindex.languages.packages import builds
from snapindex.languages.packages.extensions import Extension, extension_for, extensions_among
from snapindex.languages.packages.rules import WILDCARD, PackageRules, enclosing, entity_of, joined, meanings
from snapindex.languages.places import folders_above
from snapindex.languages.rules import Context
from snapindex.languages.values import (
    UNKNOWN,
    Either,
    Entity,
    Function,
    Namespace,
    Outside,
    TypeOf,
    Unit,
    Value,
    is_found,
)
from snapindex.model import code as kinds
from snapindex.model import operators as op
from snapindex.model.code import Code, Definition

_GLOBAL_USINGS = "csharp:global usings"


def type_key(definition: Definition) -> str:
    return f"{definition.name}`{len(definition.generics)}"


class CSharpRules(PackageRules):
    family = "csharp"
    manifests = ("csproj",)
    prelude = ("csharp", "csharp/prelude.stub")
    roots = frozenset({"System", "Microsoft"})
    universal = frozenset({"ToString", "Equals", "GetHashCode", "GetType", "HasFlag", "CompareTo"})
    primitives = frozenset({"int", "long", "double", "float", "decimal", "bool", "char"})
    extension_functions = True
    call_member = "Invoke"
    index_member = "this[]"
    item_members = ("GetEnumerator", "Next")
    promise = "Task`1"
    string = "String"

    def provides(self, path: str, code: Code) -> Iterable[str]:
        yield from super().provides(path, code)
        yield from (f"csharp:extension:{name}" for name in code.data.get("extensions", ()))
        if "global" in code.data:
            yield _GLOBAL_USINGS

    def module(self, context: Context, unit: Unit, specifier: str, form: str) -> Value:
        for package in enclosing(unit.code.data.get("usings_in", "")):
            if found := self.find(context, unit.path, joined(package, specifier), form):
                return found
        return super().module(context, unit, specifier, form)

    def combined(self, asker: str, found: dict[str, Value]) -> Value:
        entities = [entity_of(each) for each in found.values()]
        if len(found) > 1 and all(entity and _is_partial(entity) for entity in entities):
            # The part in `Board.cs` stands for those in `Board.Input.cs` and `BoardRules.cs`.
            return found[min(found, key=lambda path: (len(posixpath.basename(path)), path))]
        return super().combined(asker, found)

    def parts(self, context: Context, entity: Entity) -> Sequence[Entity]:
        if not _is_partial(entity):
            return ()
        parent, key, path = entity.parent, type_key(entity.definition), entity.unit.path
        if parent and parent.definition.kind == kinds.TYPE:
            found = [context.own_member(part, key) for part in context.parts(parent)]
        else:
            name = joined(parent.definition.name if parent else "", key)
            modules = builds.visible(context, self.manifests, path, context.providers(f"csharp:{name}"))
            found = [context.exported(unit, name) for paths in modules for unit in map(context.unit, paths) if unit]
        others = [entity_of(each) for value in found for each in meanings(value)]
        return [other for other in others if other and other is not entity and _is_partial(other)]

    def overrides(self, context: Context, method: Entity, inherited: Entity) -> bool:
        """Without `override`, a method hides that of a class."""
        in_interface = inherited.parent is not None and inherited.parent.definition.flags & kinds.INTERFACE
        return bool(in_interface or method.definition.flags & kinds.VIRTUAL)

    def missing(self, context: Context, unit: Unit, receiver: Value, name: str) -> Value | None:
        if type(receiver) not in (Namespace, TypeOf):
            candidates: list[Extension] = context.remember(
                ("csharp-extensions", unit, name), lambda: self._extensions(context, unit, name), []
            )
            if candidates and (found := extension_for(context, receiver, candidates)):
                return found
        return super().missing(context, unit, receiver, name)

    def _extensions(self, context: Context, unit: Unit, name: str) -> list[Extension]:
        found: list[Value | None] = []
        if unit.path and context.is_provided(f"csharp:extension:{name}"):
            context.unit(unit.path)  # Records that the answer rests on its data.
            around = dict.fromkeys(each for package in unit.code.data["packages"] for each in (*enclosing(package), ""))
            found += [self.declared(context, unit.path, joined(package, f".{name}")) for package in around]
            opened = [each for expr in unit.code.opened for each in meanings(context.evaluate(unit, expr))]
            found += [context.member(each, f".{name}") for each in opened]
        found.append(context.builtin(self, f".{name}"))
        return extensions_among(each for value in found for each in meanings(value))

    def special(self, context: Context, unit: Unit, tag: str, operands: Sequence[int], text: str) -> Value:
        if tag == op.REFINED:
            return self._type(context, unit, operands[0], f"`{text}")
        return super().special(context, unit, tag, operands, text)

    def _type(self, context: Context, unit: Unit, expr: int, suffix: str) -> Value:
        """What a name means where a type stands."""
        operator, *operands = unit.code.exprs[expr]
        if operator == op.NAME:
            name, found = operands[0], context.name(unit, operands[0] + suffix, operands[1])
        else:
            receiver, name = context.held(unit, operands[0]), operands[1]
            found = context.member(receiver, name + suffix) or super().missing(context, unit, receiver, name) or UNKNOWN
        if type(found) is Outside:  # No base has it, so it comes from a using.
            return Outside(found.module, found.trail.removesuffix(suffix))
        return found if is_found(found) else UNKNOWN

    def usings_of(self, context: Context, unit: Unit) -> Value:
        """The namespaces that a whole project sees."""
        return context.remember(("csharp-usings", unit), lambda: self._global_usings(context, unit), UNKNOWN)

    def _global_usings(self, context: Context, unit: Unit) -> Value:
        module = builds.module_of(context, self.manifests, unit.path)
        paths = context.providers(_GLOBAL_USINGS)
        paths = [path for path in paths if builds.module_of(context, self.manifests, path) == module]
        paths += [module[1], *(posixpath.join(folder, "Directory.Build.props") for folder in folders_above(unit.path))]
        data = [other.code.data for path in paths if path and (other := context.unit(path))]
        specifiers = dict.fromkeys(name for each in data for name in (*each.get("global", ()), *each.get("usings", ())))
        found = (context.module(unit, name, WILDCARD) for name in specifiers)
        return Either((*found, Outside("System")))

    def target_of(self, context: Context, unit: Unit, place: Value) -> Value:
        """The type that `new()` makes: what its place expects."""
        expected = place.entity.definition.bases if type(place) is Function else ()
        return TypeOf(context.awaited(self, context.evaluate(unit, expected[0]))) if expected else UNKNOWN


def _is_partial(entity: Entity) -> bool:
    return entity.definition.kind == kinds.TYPE and entity.definition.name in entity.unit.code.data.get("partial", ())


RULES = CSharpRules()
