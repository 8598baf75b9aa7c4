"""Which file an `#include` means, and all that a file sees through its includes."""

from posixpath import basename, dirname, normpath
from typing import NamedTuple

from snapindex.languages.places import beside, nearest
from snapindex.languages.rules import Context
from snapindex.languages.values import UNKNOWN, Outside, Unit, Value

FILE_NAMED = "c/"


class Sight(NamedTuple):
    paths: frozenset[str] = frozenset()  # Of a file and of all that it includes.
    namespaces: frozenset[str] = frozenset()
    usings: tuple[str, ...] = ()  # The namespaces that its headers open for it.


def included_file(context: Context, unit: Unit, specifier: str, form: str) -> Value:
    """Beside the file, else the nearest one whose path ends so: the build's include folders are not known."""
    adjacent = beside(unit.path, specifier)
    if form == '"' and context.exists(adjacent):
        return context.unit(adjacent) or UNKNOWN
    tail = "/" + normpath(specifier).replace("../", "")
    named = context.providers(FILE_NAMED + basename(tail))
    paths = [path for path in named if f"/{path}".endswith(tail)]
    if form == "<" and tail.count("/") == 1:  # The system's, unless it lies where headers are published.
        paths = [path for path in paths if basename(dirname(path)) in ("include", "inc", "")]
    elif form == "<" and not paths and tail[1:2].isupper():  # A framework publishes its headers without their folders.
        framework = dirname(tail)
        paths = [path for path in named if f"{framework}/" in f"/{path}" or tail == f"{framework}{framework}.h"]
    if not paths:
        return Outside(specifier)
    path = nearest(unit.path, [path for path in paths if path != unit.path])
    return (path and context.unit(path)) or UNKNOWN


def sight_of(context: Context, unit: Unit) -> Sight:
    def collect() -> Sight:
        units = [unit]
        for each in units:
            units += [other for other in _includes(context, each) if other not in units]
        namespaces = {name for each in units for name in each.code.data.get("namespaces", ())} - {"std"}
        usings = {name for each in units[1:] for name in each.code.data.get("usings", ())}
        return Sight(frozenset(each.path for each in units), frozenset(namespaces), tuple(sorted(usings & namespaces)))

    return context.remember(("c-included", unit), collect, Sight())


def _includes(context: Context, unit: Unit) -> list[Unit]:
    def resolve() -> list[Unit]:
        context.unit(unit.path)  # Records that the answer rests on its data.
        found = [included_file(context, unit, *include) for include in unit.code.data.get("includes", ())]
        return list(dict.fromkeys(each for each in found if type(each) is Unit and each.rules is unit.rules))

    return context.remember(("c-includes", unit), resolve, [])
