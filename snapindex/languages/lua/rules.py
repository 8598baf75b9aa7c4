"""Which file `require` loads, and what that gives."""

import posixpath
from collections.abc import Iterable, Sequence

from snapindex.languages.loading import LoadingRules
from snapindex.languages.places import below_any, closest, folders_above
from snapindex.languages.rules import Context
from snapindex.languages.values import (
    UNKNOWN,
    Function,
    Instance,
    Outside,
    Text,
    Unit,
    Value,
    alternatives,
    either,
    group,
    is_found,
)
from snapindex.model.code import CONSTRUCTOR, Code

RETURNED = "<returned>"  # The name of what a file returns.
CALLED = "<called>"  # The member that calling a table runs.
REQUIRED = "required"  # The tag of the value of a `require`.
SENT = "sent"  # That of a method's result. Its operands are the call, the method and the receiver.
GLOBAL = "<global>"  # The member that holds a global table's name.

_MODULE = "lua-module:"
_ROOTS = ("lua", "src", "lib")


class LuaRules(LoadingRules):
    language = "lua"
    inference = 12  # Every local is a variable.
    call_member = CALLED
    builtins = frozenset({"print", "type", "error", "assert", "pairs", "ipairs", "tostring", "string", "table", "math"})

    def provides(self, path: str, code: Code) -> Iterable[str]:
        yield from super().provides(path, code)
        yield from (_MODULE + name for name in below_any(path.removesuffix(".lua").removesuffix("/init"), _ROOTS))

    def module(self, context: Context, unit: Unit, specifier: str, form: str) -> Value:
        """The search path is unknown. It usually holds the top, a folder such as `src`, or the main script's own."""
        *inner, top = folders_above(unit.path)
        if form:
            return self.first_file(context, (posixpath.join(each, specifier) for each in (top, *inner))) or UNKNOWN
        name = specifier.removeprefix("./").replace(".", "/").lstrip("/")
        # Below such a folder, a file's neighbours go by their full names.
        roots = [at for at, folder in enumerate(inner) if posixpath.basename(folder) == "lua"]
        folders = [*inner[roots[0] if roots else 0 :], top]
        paths = [posixpath.join(folder, name) + end for folder in folders for end in (".lua", "/init.lua")]
        found = self.first_file(context, (path for path in paths if path != unit.path))
        if found is not None:
            return found
        others = closest(unit.path, context.providers(_MODULE + name))
        return either([context.unit(path) or UNKNOWN for path in others]) if others else Outside(specifier)

    def missing(self, context: Context, unit: Unit, receiver: Value, name: str) -> Value | None:
        """A field that another file gives a global table."""
        table = alternatives(receiver)[0]
        holder = context.own_member(table.entity, GLOBAL) if type(table) is Instance else None
        found = context.name(unit, f"{holder.text}.{name}") if type(holder) is Text else None
        return found if is_found(found) else None

    def special(self, context: Context, unit: Unit, tag: str, operands: Sequence[int], text: str) -> Value:
        if tag == SENT:
            result, method, receiver = (context.held(unit, each) for each in operands)
            # What `Dog:new()` makes is a dog, though `new` is written for `Animal`.
            makes_self = type(method) is Function and method.entity.definition.flags & CONSTRUCTOR
            return group([receiver, result]) or result if makes_self else result
        modules = alternatives(context.evaluate(unit, operands[0]))
        return either([context.bound(each, RETURNED) or UNKNOWN if type(each) is Unit else each for each in modules])


RULES = LuaRules()
