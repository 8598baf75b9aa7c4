"""What `tsconfig.json` and `jsconfig.json` say about where modules are."""

from collections.abc import Iterator
from posixpath import dirname, join
from typing import Any, NamedTuple

from snapindex.languages.manifests.manifest import list_at, table_at, text_at, texts_at
from snapindex.languages.places import folders_above, within
from snapindex.languages.rules import Context
from snapindex.languages.values import Unit

_FOLDER_OPTIONS = ("baseUrl", "outDir", "rootDir")
_LONGEST_CHAIN = 8


class Options(NamedTuple):
    """Folders and patterns are relative to the repo."""

    folders: dict[str, str]
    paths: dict[str, list[str]]


def settings(content: dict[str, Any]) -> dict[str, Any]:
    """The `Code.data` of a JSON file. One that others extend may have any name, so it is known by its keys."""
    options = table_at(content, "compilerOptions")
    found = {
        **{name: text_at(options, name) for name in _FOLDER_OPTIONS},
        "paths": {pattern: texts_at(options, "paths", pattern) for pattern in table_at(options, "paths")},
        "extends": texts_at(content, "extends"),
        "references": [path for each in list_at(content, "references") if (path := text_at(each, "path"))],
    }
    return {name: value for name, value in found.items() if value}


def options_for(context: Context, folder: str) -> list[Options]:
    """Those of the nearest config, then those of the projects that it refers to."""

    def find() -> list[Options]:
        for above in folders_above(join(folder, "_")):
            config = context.unit(join(above, "tsconfig.json")) or context.unit(join(above, "jsconfig.json"))
            if config is not None:
                paths = config.code.data.get("references", ())
                referred = [unit for path in paths if (unit := _config_at(context, within(above, path)))]
                beside = [unit for unit in referred if dirname(unit.path) == above]
                return [_options(context, each) for each in (config, *beside)]
        return []

    return context.remember(("tsconfig", folder), find, [])


def _options(context: Context, config: Unit) -> Options:
    folders: dict[str, str] = {}
    paths: dict[str, list[str]] = {}
    paths_folder = top = dirname(config.path)
    for each in _chain(context, config, _LONGEST_CHAIN):
        data, folder = each.code.data, dirname(each.path)
        folders.update({name: _placed(data[name], folder, top) for name in _FOLDER_OPTIONS if name in data})
        if "paths" in data:
            paths, paths_folder = data["paths"], folder
    base = folders.get("baseUrl", paths_folder)
    return Options(folders, {key: [_placed(each, base, top) for each in targets] for key, targets in paths.items()})


def _placed(path: str, folder: str, top: str) -> str:
    return within(top, path.replace("${configDir}", ".")) if "${configDir}" in path else within(folder, path)


def _chain(context: Context, config: Unit, depth: int) -> Iterator[Unit]:
    """A config, after those that it extends."""
    for specifier in config.code.data.get("extends", ())[:3] if depth else ():
        if specifier.startswith("."):
            places = [within(dirname(config.path), specifier)]
        else:
            name, subpath = split_specifier(specifier)
            places = [within(dirname(path), subpath) for path in context.providers(package_key(name))]
        base = next(filter(None, (_config_at(context, place) for place in places)), None)
        if base is not None and base is not config:
            yield from _chain(context, base, depth - 1)
    yield config


def _config_at(context: Context, place: str) -> Unit | None:
    return context.unit(place) or context.unit(f"{place}.json") or context.unit(join(place, "tsconfig.json"))


def package_key(name: str) -> str:
    return f"package:npm:{name}"


def split_specifier(specifier: str) -> tuple[str, str]:
    """A package's name, and the path inside it as an `exports` map spells it."""
    parts = specifier.split("/")
    length = 2 if specifier.startswith("@") else 1
    return "/".join(parts[:length]), "/".join((".", *parts[length:]))
