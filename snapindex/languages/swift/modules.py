"""Which Swift module a file belongs to, and which files it sees."""

import posixpath
from collections.abc import Iterator, Sequence
from typing import NamedTuple

from snapindex.languages.places import folders_above, nearest
from snapindex.languages.rules import Context
from snapindex.languages.tests import is_test
from snapindex.languages.values import Unit
from snapindex.model.code import Code

_PARENTS = ("Sources", "Source", "src", "Tests")


class Module(NamedTuple):
    name: str
    folder: str
    is_certain: bool  # A manifest or an import says that it is a module. An Xcode target may span folders.


def _by_layout(path: str) -> tuple[str, str]:
    steps = path.split("/")[:-1]
    end = next((at + 2 for at, step in enumerate(steps[:-1]) if step in _PARENTS), 1)
    return "".join(steps[end - 1 : end]), "/".join(steps[:end])


def module_keys(path: str, code: Code) -> Iterator[str]:
    yield from (f"swift-in:{folder}" for folder in folders_above(path))
    yield from (f"swift-{name}" for name in code.names if name.startswith("import "))
    yield from (f"swift-target:{name}" for name in code.data.get("targets", ()))
    yield f"swift-folder:{_by_layout(path)[0]}"


def _target_folders(manifest: Unit, name: str) -> list[str]:
    home, path = posixpath.dirname(manifest.path), manifest.code.data["targets"][name]
    return [
        posixpath.normpath(posixpath.join(home, each))
        for each in ([path] if path else (f"{parent}/{name}" for parent in _PARENTS))
    ]


def module_of(context: Context, path: str) -> Module:
    def search() -> Module:
        for above in folders_above(path):
            manifest = context.unit(posixpath.join(above, "Package.swift"))
            for name in manifest.code.data.get("targets", ()) if manifest else ():
                for folder in _target_folders(manifest, name) if manifest else ():
                    if path.startswith(f"{folder}/"):
                        return Module(name, folder, True)
        name, folder = _by_layout(path)
        return Module(name, folder, context.is_provided(f"swift-import {name}"))

    return context.remember(("swift-module", posixpath.dirname(path)), search, Module("", "", False))


def folder_named(context: Context, path: str, name: str) -> str | None:
    for manifest in context.providing(f"swift-target:{name}"):
        for folder in _target_folders(manifest, name):
            if context.is_provided(f"swift-in:{folder}"):
                return folder
    folders = {
        module.folder
        for each in context.providers(f"swift-folder:{name}")
        if (module := module_of(context, each)).name == name
    }
    return nearest(path, sorted(folders)) if folders else None


def visible(unit: Unit, paths: Sequence[str]) -> list[list[str]]:
    """Of some files: those in a file's own module, those that it imports, and those that may share its target."""
    context, own = unit.context, module_of(unit.context, unit.path)
    ranks: list[list[str]] = [[], [], []]
    for path in paths:
        module = module_of(context, path)
        if module == own:
            ranks[0].append(path)
        elif context.bound(unit, f"import {module.name}") is not None:
            ranks[1].append(path)
        elif not (module.is_certain or own.is_certain) and (is_test(unit.path) or not is_test(path)):
            ranks[2].append(path)
    return ranks
