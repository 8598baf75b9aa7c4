"""Rust's names: paths through the tree of modules, and what the prelude stands in for."""

import re
from collections.abc import Iterable, Sequence

from snapindex.languages import values
from snapindex.languages.rules import Context, Rules
from snapindex.languages.rust import crates, methods, tables
from snapindex.languages.rust.modules import MACRO_KEY, Module
from snapindex.languages.values import (
    NULL,
    UNKNOWN,
    Entity,
    Function,
    Generic,
    Instance,
    Namespace,
    Outside,
    Text,
    Unit,
    Value,
    built_in,
    declarations,
    either,
)
from snapindex.model.code import Code

_LONGEST_TRAIL = 200
_STANDARD = ("std", "core", "alloc")
_BUILTINS = """AsMut AsRef Clone Copy Default Drop Eq Extend From FromIterator Ord PartialEq PartialOrd Send Sized
String Sync ToOwned ToString TryFrom TryInto Unpin bool char drop f32 f64 i128 i16 i32 i64 i8 isize size_of str u128
u16 u32 u64 u8 usize assert! assert_eq! assert_ne! cfg! column! compile_error! concat! dbg! debug_assert!
debug_assert_eq! debug_assert_ne! env! eprint! eprintln! file! format! format_args! include! include_bytes!
include_str! line! matches! module_path! option_env! panic! print! println! stringify! thread_local! todo!
unimplemented! unreachable! vec! write! writeln!"""
# Parts of the standard library that hold nothing of the caller's, and the methods by which something may get in.
_CLOSED = r"(<builtin>\.(String|str|bool|char|[iuf]\d+|[iu]size)|std\W+(env|ffi|fmt|fs|net|path|process|time))\b"
_OPENING = r"map|then|into\b|parse|collect|fold|zip|scan|[._]or\b|_or_|sum|chain|\(\d"


class RustRules(Rules):
    prelude = ("rust", "rust/prelude.stub")
    builtins = frozenset(_BUILTINS.split())
    extensions_override = False
    item_members = ("into_iter", "next", "unwrap")
    promise = "Future"
    string = "String"

    def provides(self, path: str, code: Code) -> Iterable[str]:
        yield from crates.declared_keys(path, code)
        yield from methods.trait_keys(code)
        yield from (MACRO_KEY + each.name for each in code.definitions if each.name.endswith(tables.MACRO))

    def extension_key(self, path: str, name: str) -> str:
        return f"rust-impl:{name}"

    def module(self, context: Context, unit: Unit, specifier: str, form: str) -> Value:
        if form == tables.DECLARATION:
            declared = Module.at(context, crates.declared_file(context, unit.path, specifier))
            return declared.value if declared else UNKNOWN
        purpose, here = form[0], Module(unit, int(form[1:]))
        head, *steps = specifier.removeprefix("::").split("::")
        start = self._crate(context, unit, head) if specifier[:2] == "::" else self._start(context, here, head)
        found = _follow(start, steps[:-1] if purpose == tables.IMPORT_ITEM else steps)
        if purpose == tables.IMPORT_ITEM and type(inner := _follow(found, steps[-1:])) is Namespace:
            found = inner
        module = Module.of(found)
        return NULL if purpose != tables.VALUE and module and module.unit is unit else found

    def _start(self, context: Context, here: Module, name: str) -> Value:
        if name in ("self", "super", "crate"):
            module = here.scopes()[-1] if name == "self" else here.parent() if name == "super" else here.root()
            return module.value if module else UNKNOWN
        found = here.head(name)
        # After `use glob::glob`, a path that starts with `glob` still starts at the crate.
        if found is None or (type(found) is Outside and found.module.partition("::")[0] == name):
            return self._crate(context, here.unit, name)
        return found

    def _crate(self, context: Context, unit: Unit, name: str) -> Value:
        if known := crates.dependency(context, unit.path, name):
            module = Module.at(context, known[1])
            return module.value if module else Outside(known[0])
        if name in _STANDARD:
            return Outside(name)
        if name in self.builtins:
            return built_in(name)
        # Before the 2018 edition, paths in `use` start at the crate's root, where `extern crate` may rename too.
        return Module(unit).root().step(name) or Outside(name)

    def published(self, context: Context, specifier: str) -> Value | None:
        name, *steps = specifier.split("::")
        module = Module.at(context, crates.published_library(context, name))
        return _follow(module.value, steps) if module else None

    def files(self, context: Context, key: str) -> Sequence[str]:
        return [key.partition(":")[2]]

    def namespace(self, context: Context, entity: Entity) -> Value:
        return Module(entity.unit, entity.index).value

    def member(self, context: Context, key: str, name: str) -> Value | None:
        module = Module.of(Namespace(context, self, key))
        return module.member(name) if module else None

    def ambient(self, context: Context, unit: Unit, name: str) -> Value | None:
        if not unit.path:
            return None
        return Module(unit).macro(name) if name.endswith(tables.MACRO) else Module(unit).member(name)

    def unbound(self, context: Context, unit: Unit, name: str) -> Value | None:
        guess = None if name.endswith(tables.MACRO) else _from_outside_glob(Module(unit), name)
        return super().unbound(context, unit, name) or guess

    def missing(self, context: Context, unit: Unit, receiver: Value, name: str) -> Value | None:
        if type(receiver) is Namespace:  # It may pass on all of something outside.
            module = Module.of(receiver)
            return _from_outside_glob(module, name) if module and not module.member(name) else None
        if type(receiver) is Outside and receiver.stage == values.NAMED:
            return self._stand_in(context, receiver, name)
        found = methods.borrowed_member(context, unit, receiver, name)
        if found is None and type(receiver) is Outside:
            way = receiver.module + receiver.trail
            if re.match(_CLOSED, way) and not re.search(_OPENING, receiver.trail):
                return Outside(receiver.module, f"{receiver.trail[:_LONGEST_TRAIL]}.{name}", values.METHOD)
        return found

    def _stand_in(self, context: Context, module: Outside, name: str) -> Value | None:
        """The prelude's model of something outside. Those of other crates than the standard ones start with `_`."""
        if module.trail.rpartition(".")[2][:1].isupper() or module.module == values.BUILT_IN:
            return None
        if module.module.partition("::")[0] in _STANDARD:
            is_type = name[:1].isupper() and not (module.module + module.trail).endswith("fmt")
            return context.builtin(self, name if is_type else f"std_{name}")
        return context.builtin(self, f"_{name}")

    def special(self, context: Context, unit: Unit, tag: str, operands: Sequence[int], text: str) -> Value:
        held = [context.held(unit, each) for each in operands]
        if tag == "field":
            return _field(context, held[0], context.call(held[1]), text)
        if tag == "filled":
            return _filled(context, self, held[0], held[1])
        known = [each for each in held if each is not UNKNOWN and each is not NULL]
        if known and type(known[0]) in (Function, Text):  # Of one type, but not one and the same.
            return either(held)
        return min(known, key=_vagueness, default=UNKNOWN)


def _from_outside_glob(module: Module, name: str) -> Value | None:
    """A name that can only come from the one star import of something outside."""
    outside = [each for each in module.globs() if type(each) is Outside]
    return module.unit.context.member(outside[0], name) if len(outside) == 1 else None


def _follow(start: Value, steps: Sequence[str]) -> Value:
    for step in steps:
        if type(start) is Outside:
            start = Outside("::".join([start.module, *start.trail.split(".")[1:], step]))
        elif module := next(filter(None, map(Module.of, declarations(start))), None):
            parent = module.parent() if step == "super" else None
            start = (parent.value if parent else module.step(step)) or UNKNOWN
        else:
            return UNKNOWN
    return start


def _vagueness(value: Value) -> int:
    if type(value) is Instance:
        return sum(map(_vagueness, value.arguments[:1]))
    return value is UNKNOWN or type(value) is Generic or (type(value) is Outside and value.stage == values.OPAQUE)


def _field(context: Context, matched: Value, owner: Value, path: str) -> Value:
    """What a pattern binds, where `path` is the last name of its type or variant, a dot, and the field."""
    if type(owner) is not Instance:
        return UNKNOWN
    same = (each for each in methods.derefs(context, matched) if type(each) is Instance and each.entity is owner.entity)
    instance = next(same, owner)
    if not instance.entity.unit.path:  # `Some`, `Ok`, `Err`, or a wrapper.
        return instance.argument(1 if path.startswith("Err.") else 0)
    for name in (path, path.partition(".")[2]):
        if (found := context.member(instance, tables.FIELD + name)) is not None and type(found) is not Outside:
            return context.plain(found)
    return UNKNOWN


def _filled(context: Context, rules: Rules, declared: Value, value: Value) -> Value:
    if type(declared) is not Instance or declared.arguments[:1] != (UNKNOWN,):
        return declared
    if len(declared.arguments) == 1 and type(value) is Instance:
        return Instance(declared.entity, value.arguments[:1])
    item = context.item(rules, value)
    if type(item) is values.Tuple:  # A map.
        return Instance(declared.entity, item.values)
    return value if type(value) is Instance and value.entity is declared.entity else declared


RULES = RustRules()
