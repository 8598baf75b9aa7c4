"""Ruby's constants, and the chain of classes and modules in which constants and methods are sought."""

import posixpath
from collections.abc import Sequence

from snapindex.languages.places import folders_above
from snapindex.languages.ruby import tables
from snapindex.languages.rules import Context
from snapindex.languages.tests import is_test
from snapindex.languages.values import (
    UNKNOWN,
    Entity,
    Namespace,
    Outside,
    Text,
    Tuple,
    TypeOf,
    Unit,
    Value,
    built_in,
    declarations,
    either,
    type_in,
    without_this,
)
from snapindex.model.code import INTERFACE

# Prefixes of scope keys.
DEFINES = "ruby:"
SCOPE = "ruby-scope:"  # A module that only holds others, or that a loader makes from a folder.
LAST_NAME = "ruby-name:"

_CORE = frozenset({"Array", "Class", "Date", "Dir", "File", "Hash", "IO", "Integer", "JSON", "Set", "String", "Time"})


def full_name(context: Context, entity: Entity) -> str:
    name = context.own_member(entity, tables.FULL_NAME)
    return name.text if type(name) is Text else ""


def required(context: Context, unit: Unit) -> Sequence[Value]:
    listed = context.exported(unit, tables.REQUIRES)
    return listed.values if type(listed) is Tuple else ()


def loaded(context: Context, unit: Unit) -> Sequence[Unit]:
    """A file and all that it requires, nearest first."""

    def collect() -> list[Unit]:
        found = [unit]
        for each in found:
            found += [other for other in required(context, each) if type(other) is Unit and other not in found]
        return found

    return context.remember(("ruby-loaded", unit), collect, [unit])


def _project(context: Context, path: str) -> str:
    """The nearest folder with a Gemfile."""
    return next(folder for folder in folders_above(path) if not folder or context.exists(f"{folder}/Gemfile"))


def _visible(context: Context, unit: Unit, full: str) -> list[str]:
    """The files that define a constant: those of the unit's own project if there are any, and tests only for tests."""
    paths = [path for path in context.providers(DEFINES + full) if is_test(unit.path) or not is_test(path)]
    if len(paths) < 2:
        return paths
    project = _project(context, unit.path)
    return [path for path in paths if _project(context, path) == project] or paths


def _is_named_after(path: str, full: str) -> bool:
    return posixpath.basename(path).removesuffix(".rb").replace("_", "") == full.rpartition("::")[2].lower()


def _declared(context: Context, path: str, full: str) -> Sequence[Value]:
    unit = context.unit(path)
    found = unit and context.exported(unit, full)
    return declarations(found) if found else ()


def by_full_name(context: Context, unit: Unit, full: str) -> Value | None:
    """Of the files that open a class, the one named after it is its home, else the nearest that is loaded."""
    paths = _visible(context, unit, full)
    if len(paths) > 1:
        near = [each.path for each in loaded(context, unit) if each.path in paths]
        homes = [path for path in paths if _is_named_after(path, full)]
        # Files of a library reopen a class, where scripts and tests each have their own.
        is_library = not {"lib", "app"}.isdisjoint(unit.path.split("/")) and not is_test(unit.path)
        preferred = [path for path in near if path in homes][:1] or (homes if is_library else [])
        paths = preferred or near[:1] or homes or paths
    if not paths:
        return Namespace(context, unit.rules, full) if context.is_provided(SCOPE + full) else None
    return either([value for path in paths for value in _declared(context, path, full)[:1]])


def other_parts(context: Context, entity: Entity) -> list[Entity]:
    """The other places that open a class. A class that a test defines is not merged with those of other tests."""
    full, own = full_name(context, entity), entity.unit.path
    paths = [path for path in _visible(context, entity.unit, full) if path == own or not is_test(path)]
    found = [type_in(value) for path in paths for value in _declared(context, path, full)]
    return [each for each in found if each is not None and each is not entity]


def listed(context: Context, entity: Entity, how: str) -> list[Value]:
    """The superclass, or the modules mixed in one way."""
    lists = [context.own_member(part, how) for part in context.parts(entity)]
    return [value for each in lists if type(each) is Tuple for value in each.values]


def ancestry(context: Context, value: Value) -> Sequence[Value]:
    """A class with its mixins and superclasses, in the order in which Ruby asks them."""
    value = TypeOf(without_this(value.instance)) if type(value) is TypeOf else value
    entity = type_in(value)
    if entity is None:
        return [value]

    def collect() -> list[Value]:
        def through(how: str) -> list[Value]:
            return [each for module in listed(context, entity, how) for each in ancestry(context, module)]

        above = through(tables.SUPERCLASS)
        own = [*through(tables.PREPEND), value, *through(tables.INCLUDE)]
        return list(dict.fromkeys([each for each in own if each not in above] + above))

    return context.remember(("ruby-ancestry", entity), collect, [value])


def inside(context: Context, unit: Unit, scope: Value, name: str) -> Value | None:
    """`Scope::Name`, which may be inherited."""
    for each in ancestry(context, scope):
        entity = type_in(each)
        if entity is not None:
            home, outer = entity.unit.context, full_name(context, entity)
        elif type(each) is Namespace:
            home, outer = each.context, each.key
        else:
            continue
        if outer and (found := by_full_name(home, unit, f"{outer}::{name}")) is not None:
            return found
    return None


def lexical(context: Context, unit: Unit, name: str, nesting: Sequence[str]) -> Value:
    """A bare constant: in the enclosing modules, then above the innermost one, then at the top."""
    for outer in nesting:
        if (found := by_full_name(context, unit, f"{outer}::{name}")) is not None:
            return found
    top = by_full_name(context, unit, name)
    if nesting and context.is_provided(LAST_NAME + name):
        innermost = by_full_name(context, unit, nesting[0]) or UNKNOWN
        if (found := inside(context, unit, innermost, name)) is not None:
            return found
    if top is None and context.is_provided(LAST_NAME + name):
        top = next(filter(None, (inside(context, unit, each, name) for each in included_at_top(context, unit))), None)
    return top or _from_gem(context, unit, name)


def included_at_top(context: Context, unit: Unit) -> Sequence[Value]:
    """The modules that a file, or one that it loads, includes in every object."""

    def collect() -> list[Value]:
        lists = (context.exported(each, tables.INCLUDE) for each in loaded(context, unit))
        return [module for each in lists if type(each) is Tuple for module in each.values]

    return context.remember(("ruby-included", unit), collect, [])


def _from_gem(context: Context, unit: Unit, name: str) -> Value:
    for module in required(context, unit):
        if type(module) is Unit and module.context is not context:
            if (found := by_full_name(module.context, module, name)) is not None:
                return found
        elif type(module) is Outside and _is_named_after(module.module.partition("/")[0], name):
            return Outside(module.module, f".{name}")
    # The repo's own constant of that name may be reached in a way that is not followed.
    return UNKNOWN if name not in _CORE and context.is_provided(LAST_NAME + name) else built_in(name)


def is_module(entity: Entity) -> bool:
    return bool(entity.definition.flags & INTERFACE)
