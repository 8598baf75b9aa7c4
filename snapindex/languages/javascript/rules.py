"""The rules of JavaScript and TypeScript for the evaluator."""

from collections.abc import Iterable, Sequence
from posixpath import dirname, splitext

from snapindex.languages.javascript import guards, merging, modules, packages, standard
from snapindex.languages.javascript.standard import CALL_MEMBER, GLOBAL_PREFIXES, GLOBALS, INDEX_MEMBER, WHOLE_MODULE
from snapindex.languages.javascript.tsconfig import package_key, split_specifier
from snapindex.languages.rules import Context, File, Rules
from snapindex.languages.values import (
    BUILT_IN,
    UNKNOWN,
    Entity,
    Function,
    Generic,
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
    is_found,
)
from snapindex.model.code import ABSTRACT, CLOSURE, Code
from snapindex.model.graph import Edge
from snapindex.model.operators import MEMBER, REFINED

_GLOBAL_OBJECTS = (".window", ".globalThis", ".self", ".global")
# Packages, and the names in them, that the prelude stands in for.
_STUBBED = {
    **dict.fromkeys(("vitest", "@jest/globals", "bun:test", "@playwright/test"), ("expect", "expectTypeOf")),
    **dict.fromkeys(
        ("react", "preact/hooks"),
        ("useState", "useRef", "useMemo", "useCallback", "useContext", "createContext", "FC", "PropsWithChildren"),
    ),
    "vue": ("ref", "shallowRef", "computed", "reactive", "Ref", "ComputedRef"),
    "@angular/core": ("inject",),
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
        return merging.keys(path, code)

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
        if name == "exports":
            return _own_exports(context, unit)
        if name in GLOBALS or name.startswith(GLOBAL_PREFIXES):
            return built_in(name)
        return merging.global_named(context, name)

    def parts(self, context: Context, entity: Entity) -> Sequence[Entity]:
        return merging.other_parts(context, entity)

    def missing(self, context: Context, unit: Unit, receiver: Value, name: str) -> Value | None:
        if type(receiver) is Outside:
            if receiver.trail:
                return _of_runtime(context, unit, receiver.trail, name) if receiver.module == BUILT_IN else None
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
        if tag == REFINED:
            keyed = context.member(context.held(unit, operands[1]), text)
            return keyed if is_found(keyed) else context.evaluate(unit, operands[0])
        found = [context.held(unit, each) for each in operands]
        if tag == standard.CONDITIONAL:
            return TypeOf(merging.by_type([context.instance(each) for each in found]))
        if tag == standard.REQUIRED:
            loaded = alternatives(found[0])
            return either([(_whole(context, each) if type(each) is Unit else None) or each for each in loaded])
        if tag == standard.SELECTED:
            item = guards.guarded_type(found[1], "0")
            if not is_found(item) or type(item) is Generic or not _is_on_array(context, unit, operands[0]):
                return found[0]
            return item if text == "find" else self._instance(context, "Array", item)
        return guards.narrow(context, self, tag, found, text)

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


def _own_exports(context: Context, unit: Unit) -> Value:
    return _whole(context, unit) or unit


def _of_runtime(context: Context, unit: Unit, trail: str, name: str) -> Value | None:
    """What the repo puts on one of the runtime's own objects."""
    if (trail, name) == (".module", "exports"):
        return _own_exports(context, unit)
    if trail not in _GLOBAL_OBJECTS:
        return None
    window = merging.global_named(context, "Window")
    found = window and context.member(context.instance(window), name)
    return found if is_found(found) else merging.global_named(context, name)


def _is_on_array(context: Context, unit: Unit, call: int) -> bool:
    method = context.evaluate(unit, unit.code.exprs[call][1])
    return type(method) is Function and not method.entity.unit.path


RULES = JavaScriptRules()
