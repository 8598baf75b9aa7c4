"""Swift's names: a module's files share them, and labels choose among overloads."""

from collections.abc import Iterable, Sequence

from snapindex.languages import values
from snapindex.languages.added_members import added_keys, added_member
from snapindex.languages.places import nearest
from snapindex.languages.rules import Context, File, Rules
from snapindex.languages.swift import modules, overloads
from snapindex.languages.values import (
    UNKNOWN,
    Entity,
    Function,
    Instance,
    Keyword,
    Namespace,
    Outside,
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
from snapindex.model.graph import Edge

_MOST_IMPORTED = 40  # Files. Importing a larger module makes no edge to each; the uses of its symbols tell more.


class SwiftRules(Rules):
    prelude = ("swift", "swift/prelude.stub")
    implicit_self = True
    overloads = True
    constructor = "init"
    call_member = "callAsFunction"
    index_member = "subscript"
    item_members = ("makeIterator", "next")
    string = "String"

    def provides(self, path: str, code: Code) -> Iterable[str]:
        yield from (f"swift:{name}" for name in code.exports or ())
        yield from modules.module_keys(path, code)
        yield from added_keys("swift", code)

    def extension_key(self, path: str, name: str) -> str:
        return f"swift-extension:{name}"

    def module(self, context: Context, unit: Unit, specifier: str, form: str) -> Value:
        folder = modules.folder_named(context, unit.path, specifier)
        return Outside(specifier) if folder is None else Namespace(context, self, folder)

    def files(self, context: Context, key: str) -> Sequence[str]:
        paths = context.providers(f"swift-in:{key}")
        return paths if len(paths) <= _MOST_IMPORTED else ()

    def member(self, context: Context, key: str, name: str) -> Value | None:
        paths = [path for path in context.providers(f"swift:{name}") if path.startswith(f"{key}/")]
        return group(_declared(context, paths, name))

    def ambient(self, context: Context, unit: Unit, name: str) -> Value | None:
        providers = context.providers(f"swift:{name}") if unit.path else ()
        paths = next(filter(None, modules.visible(unit, providers)), []) if providers else []
        found = _declared(context, paths, name)
        if len(found) > 1 and type(found[0]) is TypeOf:  # Functions may be overloads, but types are rivals.
            closest = nearest(unit.path, paths)
            return either(_declared(context, [closest], name) if closest else found)
        return group(found)

    def unbound(self, context: Context, unit: Unit, name: str) -> Value | None:
        """Every import brings all of a module's names, so what the repo does not declare comes from outside."""
        return built_in(name, values.NAMED if name[:1].isupper() else values.OPAQUE)

    def missing(self, context: Context, unit: Unit, receiver: Value, name: str) -> Value | None:
        if type(receiver) is Instance and not receiver.entity.unit.path and name in ("success.0", "failure.0"):
            return receiver.argument(1 if name == "failure.0" else 0)
        if not unit.path:
            return None
        added = added_member(unit, receiver, name, lambda each: any(modules.visible(unit, [each.unit.path])))
        if added is None and type(receiver) is Instance and name in ("map", "flatMap"):  # So it was an optional.
            optional = context.instance(context.builtin(self, "_Optional") or UNKNOWN)
            return context.member(Instance(optional.entity, (receiver,)), name) if type(optional) is Instance else None
        return added

    def takes(self, function: Function, arguments: Sequence[Value]) -> bool:
        labels = [each.name if type(each) is Keyword else "" for each in arguments]
        return overloads.types_for(function, labels) is not None

    def overrides(self, context: Context, method: Entity, inherited: Entity) -> bool:
        """Labels are part of a name."""
        own, other = ([row[0] for row in each.definition.parameters] for each in (method, inherited))
        return own == other

    def special(self, context: Context, unit: Unit, tag: str, operands: Sequence[int], text: str) -> Value:
        return overloads.chosen(context, unit, operands, text.split(":")[:-1])

    def link(self, context: Context, file: File) -> None:
        """A default in a protocol's extension overrides the requirement."""
        unit = file.unit
        edges = {}
        for method in map(unit.entity, range(len(unit.code.definitions))):
            extension = method.parent
            if method.definition.node and extension and extension.definition.kind == kinds.EXTENSION:
                protocol = context.extended(extension)
                if type(protocol) is Instance and protocol.entity.definition.flags & kinds.INTERFACE:
                    required = declarations(context.own_member(protocol.entity, method.definition.name) or UNKNOWN)[0]
                    if type(required) is Function and required.entity.id not in ("", method.id):
                        line = file.line_of(method)
                        edges[method.id] = Edge(method.id, "overrides", required.entity.id, unit.path, [line])
        file.links.edges += edges.values()


def _declared(context: Context, paths: Sequence[str], name: str) -> list[Value]:
    return [found for unit in map(context.unit, paths) if unit and (found := context.exported(unit, name))]


RULES = SwiftRules()
