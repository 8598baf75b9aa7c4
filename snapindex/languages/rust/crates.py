"""Which file is which module of which crate, by `mod` declarations and Cargo.toml."""

import posixpath
from collections.abc import Iterator
from typing import Any

from snapindex.languages.places import folders_above, within
from snapindex.languages.rules import Context
from snapindex.languages.tests import is_test
from snapindex.languages.values import Unit
from snapindex.model.code import Code

_DECLARES = "rust-mod:"
_FOLDER_OWNERS = ("mod", "lib", "main")
DEEPEST = 30  # `#[path]` can make modules each other's parents.


def _candidates(path: str, specifier: str) -> Iterator[str]:
    """The files that a `mod` may mean. `a.rs` keeps its modules in `a/`, unless it is a crate's root."""
    folder, stem = posixpath.split(path.removesuffix(".rs"))
    for base in (folder,) if stem in _FOLDER_OWNERS else (posixpath.join(folder, stem), folder):
        for file in specifier.split("\n"):
            yield within(folder if file.startswith("./") else base, file)


def declared_keys(path: str, code: Code) -> Iterator[str]:
    for specifier, _ in code.data.get("modules", ()):
        yield from (_DECLARES + each for each in _candidates(path, specifier))


def declared_file(context: Context, path: str, specifier: str) -> str | None:
    return next(filter(context.exists, _candidates(path, specifier)), None)


def parent_of(context: Context, path: str) -> tuple[Unit, list[str]] | None:
    """The file that declares a module, a library first, with the `mod` blocks around the declaration."""

    def search() -> tuple[Unit, list[str]] | None:
        paths = sorted(context.providers(_DECLARES + path), key=lambda each: not each.endswith("lib.rs"))
        for unit in filter(None, map(context.unit, paths)):
            for specifier, inline in unit.code.data["modules"]:
                if path in _candidates(unit.path, specifier) and declared_file(context, unit.path, specifier) == path:
                    return unit, inline
        return None

    return context.remember((_DECLARES, path), search, None)


def root_of(context: Context, path: str) -> str:
    for _ in range(DEEPEST):
        if (parent := parent_of(context, path)) is None:
            break
        path = parent[0].path
    # A file under src/ that is no target is declared in a way that is not seen here, as by a macro.
    folder, manifest = package_of(context, path)
    inside = posixpath.relpath(path, folder or ".")
    targets = ("src/main.rs", "src/lib.rs", *(each["path"] for each in manifest.get("targets", ())))
    if inside.startswith("src/") and not inside.startswith("src/bin/") and inside not in targets:
        main = within(folder, "src/main.rs")
        return library_in(context, folder) or (main if context.exists(main) else path)
    return path


def _manifest(context: Context, folder: str) -> dict[str, Any]:
    unit = context.unit(within(folder, "Cargo.toml"))
    return unit.code.data if unit else {}


def package_of(context: Context, path: str) -> tuple[str, dict[str, Any]]:
    return next(((folder, data) for folder in folders_above(path) if (data := _manifest(context, folder))), ("", {}))


def library_in(context: Context, folder: str) -> str | None:
    root = within(folder, _manifest(context, folder).get("lib", {}).get("path", "src/lib.rs"))
    return root if context.exists(root) else None


def published_library(context: Context, name: str) -> str | None:
    for key in (f"package:cargo:{name}", f"package:cargo:{name.replace('_', '-')}", f"crate:{name}"):
        for path in context.providers(key):
            return library_in(context, posixpath.dirname(path))
    return None


def dependency(context: Context, path: str, name: str) -> tuple[str, str | None] | None:
    """The crate that a file knows by a name: its own name, and its root if that is in the repo."""
    folder, _ = package_of(context, path)
    known: dict[str, tuple[str, str | None]]
    known = context.remember(("rust-crates", folder), lambda: _dependencies(context, folder), {})
    return known.get(name)


def _dependencies(context: Context, folder: str) -> dict[str, tuple[str, str | None]]:
    manifest, found = _manifest(context, folder), {}
    if name := manifest.get("lib", {}).get("name"):
        found[name] = (name, library_in(context, folder))
    for key, declared in manifest.get("dependencies", {}).items():
        base, crate = _inherited(context, folder, key, declared) if declared["workspace"] else (folder, declared)
        name, root = key.replace("-", "_"), None
        if crate["path"]:
            root = library_in(context, within(base, crate["path"]))
            if root and crate["package"] == key:  # A library may take another name than its package's.
                name = _manifest(context, within(base, crate["path"])).get("lib", {}).get("name") or name
        elif len(own := context.providers(f"package:cargo:{crate['package']}")) == 1 and not is_test(own[0]):
            root = library_in(context, posixpath.dirname(own[0]))  # As `[patch]` or a release makes it.
        found[name] = (crate["package"].replace("-", "_"), root)
    return found


def _inherited(context: Context, folder: str, key: str, otherwise: dict[str, Any]) -> tuple[str, dict[str, Any]]:
    for above in folders_above(posixpath.join(folder, "Cargo.toml")):
        if (manifest := _manifest(context, above)).get("workspace"):
            return above, manifest["workspace_dependencies"].get(key, otherwise)
    return folder, otherwise
