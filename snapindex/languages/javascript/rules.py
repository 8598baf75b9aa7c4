"""The rules of JavaScript and TypeScript for the evaluator."""

from collections.abc import Iterable, Sequence
from posixpath import dirname, splitext

from snapindex.languages.javascript import modules, packages
from snapindex.languages.javascript.standard import CALL_MEMBER, GLOBAL_PREFIXES, GLOBALS, INDEX_MEMBER, WHOLE_MODULE
from snapindex.languages.javascript.tsconfig import package_key, split_specifier
from snapindex.languages.rules import Context, File, Rules
from snapindex.languages.values import (
    BUILT_IN,
    UNKNOWN,
    Function,
    Instance,
    Outside,
    Tuple,
    TypeOf,
    Unit,
    Value,
    alternatives,
    built_in,
    declarations,
    either,
    group,
)
from snapindex.model.code import ABSTRACT, CLOSURE, Code
from snapindex.model.graph import Edge
from snapindex.model.operators import MEMBER

_GLOBAL_KEY = "javascript-global:"
# Packages, and the names in them, that the prelude stands in for.
_STUBBED = {
    **dict.fromkeys(("vitest", "@jest/globals", "bun:test", "@playwright/test"), ("expect", "expectTypeOf")),
    **dict.fromkeys(
        ("react", "preact/hooks"),
        ("useState", "useRef", "useMemo", "useCallback", "useContext", "createContext", "FC", "PropsWithChildren"),
    ),
}


class JavaScriptRules(Rules):
    prelude = ("typescript", "javascript/prelude.stub")
    constructor = "constructor"
    call_member = CALL_MEMBER
    index_member = INDEX_MEMBER
    item_members = ("[Symbol.iterator]", "item")
    promise = "Promise"
    string = "String"

    def provides(self, path: str, code: Code) -> Iterable[str]:
        is_ambient = path.endswith(".d.ts") and "module" not in code.data
        return [_GLOBAL_KEY + name for name in (code.names if is_ambient else code.data.get("globals", ()))]

    def module(self, context: Context, unit: Unit, specifier: str, form: str) -> Value:
        question = (dirname(unit.path), specifier, form, unit.language != "javascript")
        return context.remember(("javascript-module", *question), lambda: modules.resolve(context, *question), UNKNOWN)

    def published(self, context: Context, specifier: str) -> Value | None:
        name, subpath = split_specifier(specifier)
        paths = sorted(context.providers(package_key(name)), key=lambda path: path.count("/"))
        manifest = context.unit(paths[0]) if paths else None
        return manifest and packages.entry(context, manifest, subpath)

    def passes(self, unit: Unit, name: str) -> bool:
        return name not in ("default", WHOLE_MODULE)

    def submodule(self, context: Context, unit: Unit, name: str) -> Value | None:
        """What `import` finds in a CommonJS module, or in the declarations beside a JavaScript file."""
        if unit.code.exports is None:  # Data or a style sheet.
            return Outside(BUILT_IN)
        whole = _whole(context, unit)
        if name == "default":
            return whole or (None if "module" in unit.code.data else unit)
        if whole is not None and (found := context.member(whole, name)):
            return found
        typings = context.unit(f"{splitext(unit.path)[0]}.d.ts") if unit.language == "javascript" else None
        return typings and context.exported(typings, name)

    def unbound(self, context: Context, unit: Unit, name: str) -> Value | None:
        if name in GLOBALS or name.startswith(GLOBAL_PREFIXES):
            return built_in(name)
        units = context.providing(_GLOBAL_KEY + name)
        return group([found for each in units if (found := context.bound(each, name))])

    def missing(self, context: Context, unit: Unit, receiver: Value, name: str) -> Value | None:
        if type(receiver) is Outside:
            if receiver.trail:
                return None
            is_stubbed = name in _STUBBED.get(receiver.module, ())
            return receiver if name == "default" else context.builtin(self, name) if is_stubbed else None
        if type(receiver) is Tuple:
            return context.member(self._instance(context, "Array", context.item(self, receiver)), name)
        if name in ("bind", "call", "apply") and any(type(each) is Function for each in declarations(receiver)):
            return context.member(self._instance(context, "Callable", receiver), name)
        if type(receiver) is TypeOf and name == "prototype":
            return receiver.instance
        if type(receiver) is Instance and receiver.entity.definition.name != "Array":
            index = context.member(receiver, INDEX_MEMBER)
            return context.call(index) if type(index) is Function else None
        return None

    def _instance(self, context: Context, name: str, argument: Value) -> Value:
        bare = context.instance(context.builtin(self, name) or UNKNOWN)
        return Instance(bare.entity, (argument,)) if type(bare) is Instance else UNKNOWN

    def special(self, context: Context, unit: Unit, tag: str, operands: Sequence[int], text: str) -> Value:
        """The one special expression is `require`."""
        found = alternatives(context.evaluate(unit, operands[0]))
        return either([(_whole(context, each) if type(each) is Unit else None) or each for each in found])

    def link(self, context: Context, file: File) -> None:
        """A method of an object literal overrides that of the type which the literal is given as."""
        unit = file.unit
        found: dict[tuple[str, str], int] = {}
        for index, function in enumerate(unit.code.definitions):
            if function.node and function.flags & CLOSURE and function.bases:
                place = function.bases[0]
                wanted = context.evaluate(unit, place) if unit.code.exprs[place][0] == MEMBER else UNKNOWN
                for each in declarations(wanted):
                    if type(each) is Function and each.entity.id and each.entity.definition.flags & ABSTRACT:
                        found[unit.entity(index).id, each.entity.id] = file.line_of(unit.entity(index))
        file.links.edges += [Edge(own, "overrides", other, unit.path, [at]) for (own, other), at in found.items()]


def _whole(context: Context, unit: Unit) -> Value | None:
    """What a module assigns to `module.exports`."""
    found = context.exported(unit, WHOLE_MODULE)
    return found if WHOLE_MODULE in (unit.code.exports or ()) else None


RULES = JavaScriptRules()
