"""Go's names: a package is the files of one folder that share a package clause."""

import posixpath
from collections.abc import Iterable, Iterator, Sequence

from snapindex.languages import values
from snapindex.languages.go import modules
from snapindex.languages.go.interfaces import interface_keys, satisfaction_edges
from snapindex.languages.places import within
from snapindex.languages.rules import Context, File, Rules, distinct
from snapindex.languages.values import (
    NULL,
    UNKNOWN,
    Function,
    Instance,
    Namespace,
    Outside,
    Text,
    Unit,
    Value,
    alternatives,
    declarations,
    either,
    group,
)
from snapindex.model.code import Code
from snapindex.model.graph import EXACT, LIKELY, Edge
from snapindex.model.ids import symbol_id

_BUILTINS = """any bool byte cap clear close comparable complex complex64 complex128 copy delete error float32 float64
imag int int8 int16 int32 int64 len make new panic print println real recover rune string uint uint8 uint16 uint32
uint64 uintptr"""
# What these return may be of the caller's own types. The prelude describes their common functions.
_GENERIC_PACKAGES = ("cmp", "iter", "maps", "slices", "unique", "weak")
_LONGEST_TRAIL = 100


def _package(path: str, code: Code) -> str:
    return f"go:{posixpath.dirname(path)}:{code.data.get('package', '')}"


def _optional(unit: Unit) -> str:
    return str(unit.code.data.get("optional", ""))


def _declared(context: Context, package: str, name: str, constraint: str = "") -> Value | None:
    """A package's name, as built under the asker's constraint, else as built without custom tags."""
    units = context.providing(f"{package}:{name}")
    for wanted in (constraint, ""):
        units = [unit for unit in units if _optional(unit) == wanted] or units
    return group([found for unit in units if (found := context.exported(unit, name)) is not None])


def _stand_ins(context: Context, file: File) -> Iterator[Edge]:
    """A function under a custom tag overrides the one that it replaces, and so has that one's callers."""
    unit = file.unit
    for symbol in file.symbols if _optional(unit) else ():
        if symbol.kind == "function":
            for usual in declarations(_declared(context, _package(unit.path, unit.code), symbol.name) or UNKNOWN):
                if type(usual) is Function and not _optional(usual.entity.unit):
                    source = symbol_id(symbol.kind, context.prefix + unit.path, symbol.name)
                    yield Edge(source, "overrides", usual.entity.id, unit.path, [symbol.line], LIKELY)


def _type_variable(context: Context, generic_type: Value, position: int) -> Value:
    owner = declarations(context.instance(generic_type))[0]
    if type(owner) is not Instance or position >= len(owner.entity.definition.generics):
        return UNKNOWN
    return context.evaluate(owner.entity.unit, owner.entity.definition.generics[position])


class GoRules(Rules):
    prelude = ("go", "go/prelude.stub")
    builtins = frozenset(_BUILTINS.split())
    nearest_base_first = True
    extensions_override = False
    call_member = "_call"
    index_member = "_at"

    def provides(self, path: str, code: Code) -> Iterable[str]:
        package = _package(path, code)
        yield from (f"{package}:{name}" for name in code.exports or ())
        yield from interface_keys(code)
        if not path.endswith("_test.go") and code.data.get("package", "main") != "main":
            yield from (package, f"go-folder:{posixpath.dirname(path)}")

    def extension_key(self, path: str, name: str) -> str:
        return f"go-methods:{posixpath.dirname(path)}:{name}"

    def module(self, context: Context, unit: Unit, specifier: str, form: str) -> Value:
        folder = modules.folder_of(context, unit.path, specifier)
        return Outside(specifier) if folder is None else self._package_in(context, folder) or UNKNOWN

    def published(self, context: Context, specifier: str) -> Value | None:
        for module, rest in modules.splits(specifier):
            for folder in modules.module_folders(context, module):
                return self._package_in(context, within(folder, rest))
        return None

    def _package_in(self, context: Context, folder: str) -> Value | None:
        for unit in context.providing(f"go-folder:{folder}"):
            return Namespace(context, self, _package(unit.path, unit.code))
        return None

    def files(self, context: Context, key: str) -> Sequence[str]:
        return context.providers(key)

    def member(self, context: Context, key: str, name: str) -> Value | None:
        return _declared(context, key, name)

    def ambient(self, context: Context, unit: Unit, name: str) -> Value | None:
        return _declared(context, _package(unit.path, unit.code), name, _optional(unit)) if unit.path else None

    def unbound(self, context: Context, unit: Unit, name: str) -> Value | None:
        """A built-in, or an imported package whose name is not the one that its path suggests."""
        if name in self.builtins:
            return super().unbound(context, unit, name)
        context.watch(unit)
        for quoted, expr in unit.code.names.items():
            package = context.evaluate(unit, expr) if quoted[:1] == '"' else None
            if type(package) is Namespace and package.key.endswith(f":{name}"):
                return package
        return None

    def missing(self, context: Context, unit: Unit, receiver: Value, name: str) -> Value | None:
        """Types are static, so only what is generic can hand one of the repo's own back from outside."""
        if type(receiver) is not Outside:
            return None
        module, trail = receiver.module, receiver.trail
        if "." in module.partition("/")[0] or module in _GENERIC_PACKAGES:
            made = trail.count(".") == 1 and trail.endswith("()") and not trail.startswith((".New", ".Default"))
            if made:
                return Outside(module, f"{trail}.{name}", values.OPAQUE)
        elif receiver.stage != values.NAMED:
            return Outside(module, f"{trail[-_LONGEST_TRAIL:]}.{name}", values.METHOD)
        return None if trail else context.builtin(self, f"{module.rpartition('/')[2]}_{name}")

    def special(self, context: Context, unit: Unit, tag: str, operands: Sequence[int], text: str) -> Value:
        first = context.held(unit, operands[0])
        if tag == "variable":
            return _type_variable(context, first, int(text))
        if tag == "key":
            is_collection = type(context.member(first, self.index_member)) is Function
            return context.evaluate(unit, operands[1]) if is_collection else NULL
        if tag == "sum":
            return context.evaluate(unit, operands[1]) if type(first) is Text else first
        # A local keeps its type when it is reassigned, but not which function or text it holds.
        if type(alternatives(first)[0]) in (Function, Text):
            return either([first, context.held(unit, operands[1])])
        return first

    def link(self, context: Context, file: File) -> None:
        edges = sorted(satisfaction_edges(context, file), key=lambda edge: edge.confidence == EXACT)
        file.links.edges += distinct(edges)
        file.links.edges += _stand_ins(context, file)


RULES = GoRules()
