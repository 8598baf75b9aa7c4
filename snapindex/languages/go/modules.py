"""From an import path to a folder of the repo, by go.mod and go.work."""

import posixpath
from collections.abc import Iterator
from typing import Any

from snapindex.languages.places import beside, folders_above, within
from snapindex.languages.rules import Context
from snapindex.languages.tests import is_test


def splits(specifier: str) -> Iterator[tuple[str, str]]:
    """Each way to read an import path as a module and a folder in it, the longest module first."""
    steps = specifier.split("/")
    for length in range(len(steps), 0, -1):
        yield "/".join(steps[:length]), "/".join(steps[length:])


def module_folders(context: Context, module: str) -> list[str]:
    return [posixpath.dirname(path) for path in context.providers(f"package:go:{module}")]


def folder_of(context: Context, path: str, specifier: str) -> str | None:
    """The folder that a file means by an import path. None where its module is not in the repo."""
    if specifier.startswith("."):
        return beside(path, specifier)
    home, manifest = _nearest(context, path, "go.mod")
    top, work = _nearest(context, path, "go.work")
    used = {within(top, folder) for folder in work.get("use", ())}
    for module, rest in splits(specifier):
        if module == manifest.get("module"):
            return within(home, rest)
        for base, data in ((top, work), (home, manifest)):
            if (replacement := data.get("replace", {}).get(module, "")).startswith("."):
                folder = within(base, replacement, rest)
                return None if folder.startswith("..") else folder
        folders = module_folders(context, module)
        required = module in manifest.get("require", ())
        found = [each for each in folders if each in used] or [
            each for each in folders if (required or "." in module) and not is_test(f"{each}/")
        ]
        if len(found) == 1:
            return within(found[0], rest)
        if required:
            break
    return None


def _nearest(context: Context, path: str, filename: str) -> tuple[str, dict[str, Any]]:
    for folder in folders_above(path):
        if unit := context.unit(posixpath.join(folder, filename)):
            return folder, unit.code.data
    return "", {}
