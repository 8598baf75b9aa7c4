"""Python's rules for the evaluator."""

import builtins
import re
from collections.abc import Iterable, Sequence
from posixpath import dirname, join

from snapindex.languages.python import modules, objects
from snapindex.languages.rules import Context, Rules
from snapindex.languages.values import (
    BUILT_IN,
    DOUBT,
    HOLE,
    NAMED,
    NULL,
    OPAQUE,
    TYPED,
    UNKNOWN,
    Entity,
    Function,
    Instance,
    Keyword,
    Namespace,
    Outside,
    Super,
    Text,
    This,
    TypeOf,
    Unit,
    Value,
    alternatives,
    either,
)
from snapindex.model import operators as op
from snapindex.model.code import OPTIONAL, VARIADIC, Code

# Standard modules whose generic types and functions the prelude holds.
_STUBBED = frozenset(
    {
        "typing",
        "typing_extensions",
        "collections",
        "collections.abc",
        "contextlib",
        "contextvars",
        "asyncio",
        "queue",
        "copy",
        "dataclasses",
        "functools",
        "itertools",
        "random",
        "weakref",
    }
)
# Annotations that say nothing of a value, which may be one of the repo's own.
_VAGUE = frozenset({"Any", "Callable", "Hashable", "object", "type", "Type"})
_FLAGS = (Outside(BUILT_IN, ".True"), Outside(BUILT_IN, ".False"))


class PythonRules(Rules):
    prelude = ("python", "python/prelude.stub")
    builtins = frozenset(name for name in vars(builtins) if name != "_")
    inference = 3
    constructor = "__init__"
    call_member = "__call__"
    index_member = "__getitem__"
    item_members = ("__iter__", "__next__")
    promise = "Awaitable"
    string = "str"

    def provides(self, path: str, code: Code) -> Iterable[str]:
        yield modules.MODULE_KEY + modules.stem(path).rpartition("/")[2]
        yield from (modules.FOLDER_KEY + folder for folder in path.split("/")[:-1])

    def module(self, context: Context, unit: Unit, specifier: str, form: str) -> Value:
        folder, name = dirname(unit.path), specifier.lstrip(".")
        if name == specifier:
            return context.remember(
                (self, folder, name, form), lambda: self._absolute(context, folder, name, form), UNKNOWN
            )
        for _ in range(len(specifier) - len(name) - 1):
            if not folder:
                return UNKNOWN
            folder = dirname(folder)
        return self._at(context, join(folder, *name.split(".")).rstrip("/")) or UNKNOWN

    def _absolute(self, context: Context, folder: str, name: str, form: str) -> Value:
        top = name.partition(".")[0]
        wanted = top if form == "top" else name  # `import a.b` binds `a`.
        roots, sure = modules.search(context, folder, name)
        found = [module for root in roots if (module := self._at(context, join(root, *wanted.split("."))))]
        if found:
            return either(found if sure else [*found, DOUBT])
        if (place := modules.mapped(context, folder, wanted)) and (module := self._at(context, place)):
            return module
        if top != name and type(package := self._absolute(context, folder, top, "")) is Unit:
            return package if form == "top" else UNKNOWN
        return Outside(wanted)

    def published(self, context: Context, specifier: str) -> Value | None:
        roots = [root for root in modules.roots_holding(context, specifier) if modules.is_project_root(context, root)]
        return self._at(context, join(roots[0], *specifier.split("."))) if roots else None

    def _at(self, context: Context, place: str) -> Value | None:
        path = modules.file_at(context, place)
        if path is not None:
            return context.unit(path)
        return Namespace(context, self, place) if modules.is_folder(context, place) else None

    def member(self, context: Context, key: str, name: str) -> Value | None:
        return self._at(context, join(key, name))

    def submodule(self, context: Context, unit: Unit, name: str) -> Value | None:
        is_package = unit.path.rpartition("/")[2].startswith("__init__.")
        return self._at(context, join(dirname(unit.path), name)) if is_package else None

    def passes(self, unit: Unit, name: str) -> bool:
        listed = unit.code.data.get("all")
        return not name.startswith("_") if listed is None else name in listed

    def unbound(self, context: Context, unit: Unit, name: str) -> Value | None:
        found = super().unbound(context, unit, name)
        return _vague(found) if name in _VAGUE and type(found) is Outside else found

    def missing(self, context: Context, unit: Unit, receiver: Value, name: str) -> Value | None:
        if type(receiver) is Function:
            return objects.decorated_member(context, receiver, name)
        if name == "_replace" and objects.descends_from(context, receiver, "NamedTuple"):
            method = context.member(context.instance(context.builtin(self, "_Record") or UNKNOWN), name)
            return Function(method.entity, ((None, receiver),)) if type(method) is Function else None
        if type(receiver) is This and not name.startswith("assert"):  # Those are surely `unittest`'s.
            found = context.member(receiver, name)  # An outside base may have it, or only a subclass.
            return Outside(found.module, found.trail, OPAQUE) if type(found) is Outside else None
        if type(receiver) is not Outside or receiver.stage != NAMED or receiver.module not in _STUBBED:
            return None
        if name in _VAGUE:
            return _vague(receiver)
        return context.builtin(self, f"{receiver.module}_{name}") or context.builtin(self, name)

    def element(self, context: Context, collection: Value, position: int | None) -> Value | None:
        return objects.element(context, collection, position)

    def takes(self, function: Function, arguments: Sequence[Value]) -> bool:
        named = {each.name for each in arguments if type(each) is Keyword}
        left = function.entity.definition.parameters[len(arguments) - len(named) :]
        return all(name in named or flags & (OPTIONAL | VARIADIC) for name, _, flags in left)

    def excludes(self, context: Context, wanted: Value, given: Value) -> bool:
        if all(type(each) is Text for each in alternatives(wanted)):
            return not all(type(each) is Text for each in alternatives(given))  # A literal type takes only literals.
        if wanted in _FLAGS and given in _FLAGS:
            return wanted != given
        return wanted is NULL and type(given) in (Instance, This, Function, TypeOf, Text)

    def special(self, context: Context, unit: Unit, tag: str, operands: Sequence[int], text: str) -> Value:
        if tag == op.REFINED:
            return context.evaluate(unit, operands[1])
        found = [context.plain(context.evaluate(unit, operand)) for operand in operands]
        if tag == "dict":
            return objects.dict_of(context.instance(context.builtin(self, "dict") or UNKNOWN), found[0])
        if tag == "at":
            return either([objects.at(context, each, int(text)) for each in alternatives(found[0])])
        if tag == "attribute":
            return objects.attribute(context, *found)
        if tag in ("only", "except"):
            return objects.narrowed(context, found[1], found[0], tag == "only")
        if tag == "inherited" and type(found[0]) is Function:
            return objects.inherited_parameter(context, found[0].entity, text)
        if tag == "super":
            named = objects.entity_of(context.instance(found[0]))
            return Super(named) if named else UNKNOWN
        if tag == "union":  # `|` joins types only where its sides are types.
            is_type = any(type(each) is TypeOf or each is NULL for each in found)
            return TypeOf(either([context.instance(each) for each in found])) if is_type else UNKNOWN
        if tag == "fixture" and type(found[0]) is Function:
            return _fixture(context, found[0].entity, text)
        if tag == "formatted":
            return Text(re.sub(r"%(\(\w+\))?[sdr]", HOLE, found[0].text) if type(found[0]) is Text else HOLE)
        if tag == "provided":
            value = context.awaited(self, context.call(found[0]))
            return either([context.item(self, value) if _is_iterator(value) else value, DOUBT])
        return either([self._entered(context, each) for each in alternatives(found[0])])

    def _entered(self, context: Context, manager: Value) -> Value:
        if manager is DOUBT or type(manager) is Outside:
            return manager
        if _is_iterator(manager):  # From a function under `@contextmanager`.
            return context.item(self, manager)
        method = context.member(manager, "__enter__") or context.member(manager, "__aenter__") or UNKNOWN
        return context.awaited(self, context.call(method))


def _vague(outside: Outside) -> Value:
    """A type that is outside the repo, and whose instances may be anything."""
    return Outside(outside.module, outside.trail, TYPED)


def _is_iterator(value: Value) -> bool:
    return (
        type(value) is Instance
        and not value.entity.unit.path
        and value.entity.definition.name.startswith(("Itera", "Generator"))
    )


def _fixture(context: Context, user: Entity, name: str) -> Value:
    """The pytest fixture that a parameter asks for: of the class, the file, or the nearest `conftest.py`."""
    unit, folder = user.unit, user.unit.path
    places = [user.parent and context.member(Instance(user.parent), name), context.bound(unit, name)]
    while True:
        for found in places:
            if type(found) is Function and found.entity is not user and _is_fixture(found.entity):
                return found
        if not folder:
            return UNKNOWN
        folder = dirname(folder)
        conftest = context.unit(join(folder, "conftest.py"))
        places = [conftest and context.exported(conftest, name)]


def _is_fixture(function: Entity) -> bool:
    exprs = function.unit.code.exprs
    calls = (exprs[decorator] for decorator in function.definition.decorators)
    return any(call[0] == op.CALL and op.last_name(exprs, call[1]) == "fixture" for call in calls)


RULES = PythonRules()
