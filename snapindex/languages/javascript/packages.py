"""npm packages in the repo: which one a name means, and the source behind each of its entry points."""

import re
from collections.abc import Iterator
from fnmatch import fnmatchcase
from posixpath import dirname, join
from typing import Any

from snapindex.languages.javascript.files import best_match, file_at, index_at
from snapindex.languages.javascript.tsconfig import options_for, package_key
from snapindex.languages.places import folders_above, nearest, within
from snapindex.languages.rules import Context
from snapindex.languages.values import Unit

_BUILD_FOLDERS = frozenset({"dist", "build", "lib", "out", "output", "es", "esm", "cjs", "mjs", "umd", "types"})
_BUILT_EXTENSION = r"(\.(d|min|esm?|cjs|umd|modern|module|prod|esm-bundler))*\.[cm]?[jt]sx?$"
_ALIAS = r"npm:(@?[^@]+)"
_WORKSPACE_FILES = ("pnpm-workspace.yaml", "lerna.json", "rush.json")
_COMMON_CONDITIONS = ("source", "types", "import", "require", "module", "node", "default")


def manifests_above(context: Context, folder: str) -> list[Unit]:
    """Each `package.json` from a folder up to the top."""
    return [unit for above in folders_above(join(folder, "_")) if (unit := context.unit(join(above, "package.json")))]


def local_package(context: Context, folder: str, name: str) -> Unit | None:
    """The manifest of the package in this repo that a name means in a folder. A namesake alone is not it."""
    above = manifests_above(context, folder)
    for manifest in above:
        if manifest.code.data.get("name") == name:
            return manifest
        protocol, _, rest = manifest.code.data.get("dependencies", {}).get(name, "").partition(":")
        if protocol in ("file", "link", "portal") or (protocol == "workspace" and rest.startswith(".")):
            return context.unit(join(within(dirname(manifest.path), rest), "package.json"))
        if protocol == "npm":
            return None
        if protocol == "workspace":
            return _nearest_of(context, folder, list(context.providers(package_key(name))))
    members = [path for path in context.providers(package_key(name)) if _in_workspace(context, folder, above, path)]
    return _nearest_of(context, folder, members)


def real_name(context: Context, folder: str, name: str) -> str:
    """The package that a name means in a folder, where `"name": "npm:other@1"` may make it an alias."""
    listed = (manifest.code.data.get("dependencies", {}) for manifest in manifests_above(context, folder))
    alias = re.match(_ALIAS, next((each[name] for each in listed if name in each), ""))
    return alias[1] if alias else name


def _nearest_of(context: Context, folder: str, paths: list[str]) -> Unit | None:
    path = nearest(join(folder, "_"), paths)
    return context.unit(path) if path else None


def _in_workspace(context: Context, folder: str, manifests: list[Unit], path: str) -> bool:
    for manifest in manifests:
        globs = manifest.code.data.get("workspaces", ())
        if any(fnmatchcase(dirname(path), within(dirname(manifest.path), glob)) for glob in globs):
            return True
    shared = (above for above in folders_above(join(folder, "_")) if path.startswith(join(above, "")))
    return any(context.exists(join(above, name)) for above in shared for name in _WORKSPACE_FILES)


def entry(context: Context, manifest: Unit, subpath: str, form: str = "") -> Unit | None:
    """The source that a package offers under `.` or `./path`."""
    data, folder = manifest.code.data, dirname(manifest.path)
    exports = data.get("exports")
    if exports is not None:
        is_map = isinstance(exports, dict) and any(key.startswith(".") for key in exports)
        targets = mapped(exports if is_map else {".": exports}, subpath, form)
    elif subpath == ".":
        targets = [*filter(None, (data.get(field) for field in ("source", "main", "module", "types"))), "index"]
    else:
        targets = [subpath]
    for target in targets:
        if found := source_of(context, folder, target):
            return found
    # A bundler names its output freely, so the entry point's own name is all that is left to go by.
    return _module_at(context, within(join(folder, "src"), subpath)) if targets else None


def mapped(table: dict[str, Any], key: str, form: str) -> list[str]:
    """The targets of a key in an `exports` or `imports` map, the likeliest first. Declarations come last."""
    match = best_match(table, key)
    targets = [target.replace("*", match[1]) for target in _targets(table[match[0]], form)] if match else []
    return sorted(targets, key=lambda target: ".d." in target)


def _targets(value: Any, form: str) -> Iterator[str]:
    if isinstance(value, str):
        yield value
    elif isinstance(value, list):
        for each in value:
            yield from _targets(each, form)
    elif isinstance(value, dict):
        other = "import" if form == "require" else "require"
        for condition in sorted(value, key=lambda name: name == other or name not in _COMMON_CONDITIONS):
            yield from _targets(value[condition], form)


def source_of(context: Context, folder: str, target: str) -> Unit | None:
    """The file that a manifest in a folder names, or the source that it is built from."""
    place = within(folder, target)
    if found := _module_at(context, place):
        return found
    stem = re.sub(_BUILT_EXTENSION, "", place)
    places = []
    for options in options_for(context, folder):
        built = options.folders.get("outDir")
        if built and stem.startswith(f"{built}/"):
            places.append(join(options.folders.get("rootDir", join(folder, "src")), stem[len(built) + 1 :]))
    parts = stem.removeprefix(join(folder, "")).split("/")
    while len(parts) > 1 and parts[0] in _BUILD_FOLDERS:
        parts = parts[1:]
        places += [join(folder, root, *parts) for root in ("src", "source", "lib", "")]
    return next(filter(None, (_module_at(context, each) for each in places)), None)


def _module_at(context: Context, place: str) -> Unit | None:
    return file_at(context, place, typed=True) or index_at(context, place, typed=True)
