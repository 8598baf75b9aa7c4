"""From the specifier of an import to its file."""

from posixpath import dirname, join

from snapindex.languages.javascript import packages
from snapindex.languages.javascript.files import best_match, file_at, index_at
from snapindex.languages.javascript.standard import NODE_MODULES
from snapindex.languages.javascript.tsconfig import options_for, split_specifier
from snapindex.languages.places import within
from snapindex.languages.rules import Context
from snapindex.languages.values import DOUBT, UNKNOWN, Outside, Unit, Value, either

# Aliases that bundlers and frameworks set up in code, or in a config that is generated, and where they usually lead.
_USUAL_ALIASES = {"@": ("src", ""), "~": ("src", "app", ""), "$lib": ("src/lib",)}


def resolve(context: Context, folder: str, specifier: str, form: str, typed: bool) -> Value:
    if specifier in (".", "..") or specifier.startswith(("./", "../")):
        path = specifier.partition("?")[0]
        is_folder = path.rpartition("/")[2] in ("", ".", "..")
        return _module_at(context, within(folder, path), typed, is_folder) or UNKNOWN
    if not specifier or specifier.startswith("/"):
        return UNKNOWN
    if ":" in specifier:
        return Outside(specifier)
    return _by_config(context, folder, specifier, typed) or _by_package(context, folder, specifier, form, typed)


def _module_at(context: Context, place: str, typed: bool, is_folder: bool = False) -> Unit | None:
    if not is_folder and (found := file_at(context, place, typed)):
        return found
    manifest = context.unit(join(place, "package.json"))
    return (manifest and packages.entry(context, manifest, ".")) or index_at(context, place, typed)


def _by_config(context: Context, folder: str, specifier: str, typed: bool) -> Unit | None:
    for options in options_for(context, folder):
        match = best_match(options.paths, specifier)
        places = [target.replace("*", match[1]) for target in options.paths[match[0]]] if match else []
        if "baseUrl" in options.folders and specifier not in NODE_MODULES:
            places.append(join(options.folders["baseUrl"], specifier))
        for place in places:
            if found := _module_at(context, within("", place), typed):
                return found
    return None


def _by_package(context: Context, folder: str, specifier: str, form: str, typed: bool) -> Value:
    head, _, rest = specifier.partition("/")
    if head in NODE_MODULES:
        return Outside(specifier)
    if head in _USUAL_ALIASES or head.startswith("#"):
        manifests = packages.manifests_above(context, folder)
        top = dirname(manifests[0].path) if manifests else ""
        if head.startswith("#"):
            return _private(context, manifests[0], specifier, form) if manifests else UNKNOWN
        places = (within(join(top, root), rest) for root in _USUAL_ALIASES[head])
        found = next(filter(None, (_module_at(context, place, typed) for place in places)), None)
        return UNKNOWN if found is None else found if head == "$lib" else either([found, DOUBT])
    name, subpath = split_specifier(specifier)
    manifest = packages.local_package(context, folder, name)
    if manifest is None:
        return Outside(packages.real_name(context, folder, name) + specifier.removeprefix(name))
    return packages.entry(context, manifest, subpath, form) or UNKNOWN


def _private(context: Context, manifest: Unit, specifier: str, form: str) -> Value:
    """A specifier from a package's `imports` map."""
    table = manifest.code.data.get("imports")
    for target in packages.mapped(table, specifier, form) if isinstance(table, dict) else ():
        if not target.startswith("."):
            return Outside(target)
        if found := packages.source_of(context, dirname(manifest.path), target):
            return found
    return UNKNOWN
