"""The file that a path in an import stands for."""

from collections.abc import Iterable
from posixpath import join, splitext

from snapindex.languages.rules import Context
from snapindex.languages.values import Unit

_TYPESCRIPT = (".ts", ".tsx")
_JAVASCRIPT = (".js", ".jsx")
_RARE = (".d.ts", ".mjs", ".cjs", ".json", ".vue")
# The sources from which a file with this extension is built.
_SOURCES = {".js": _TYPESCRIPT, ".jsx": (".tsx",), ".mjs": (".mts",), ".cjs": (".cts",)}
_COMPLETE = (".ts", ".tsx", ".mts", ".cts", ".json", ".vue", ".svelte", ".css")


def first_unit(context: Context, paths: Iterable[str]) -> Unit | None:
    return next(filter(None, map(context.unit, paths)), None)


def _extensions(typed: bool) -> tuple[str, ...]:
    return (*_TYPESCRIPT, *_JAVASCRIPT, *_RARE) if typed else (*_JAVASCRIPT, *_TYPESCRIPT, *_RARE)


def file_at(context: Context, place: str, typed: bool) -> Unit | None:
    """The file with or without its extension. `typed` puts TypeScript sources first."""
    stem, extension = splitext(place)
    if extension in _SOURCES:
        sources = [stem + each for each in _SOURCES[extension]]
        paths = [*sources, place] if typed else [place, *sources]
        return first_unit(context, [*paths, f"{stem}.d{_SOURCES[extension][0]}", f"{stem}.jsx"])
    if extension in _COMPLETE and (exact := context.unit(place)):
        return exact
    return first_unit(context, [*(place + each for each in _extensions(typed)), place])


def index_at(context: Context, folder: str, typed: bool) -> Unit | None:
    return first_unit(context, (join(folder, f"index{each}") for each in _extensions(typed)))


def best_match(patterns: Iterable[str], specifier: str) -> tuple[str, str] | None:
    """The pattern that equals a specifier, else the one with most text before its `*`, and what that `*` covers."""
    matches = []
    for pattern in patterns:
        before, star, after = pattern.partition("*")
        if pattern == specifier:
            return pattern, ""
        if star and specifier.startswith(before) and specifier[len(before) :].endswith(after):
            matches.append((len(before), len(after), pattern, specifier[len(before) : len(specifier) - len(after)]))
    return max(matches)[2:] if matches else None
