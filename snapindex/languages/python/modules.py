"""Which file a Python import means, without knowing `sys.path`."""

import sys
from posixpath import commonpath, dirname, join, normpath

from snapindex.languages.rules import Context

MODULE_KEY = "py:"  # Provided by a module's file, under its last name.
FOLDER_KEY = "py/"  # Provided by each file below a folder, under the folder's name.

_ENDINGS = ("/__init__.py", ".py", "/__init__.pyi", ".pyi")
_PROJECT_FILES = ("pyproject.toml", "setup.py", "setup.cfg")
_SOURCE_FOLDERS = ("src", "lib", "python")


def stem(path: str) -> str:
    """A module's place: its path without the ending."""
    return next((path.removesuffix(ending) for ending in _ENDINGS if path.endswith(ending)), path)


def file_at(context: Context, place: str) -> str | None:
    """The file of the module at a place."""
    if not place:
        return "__init__.py" if context.exists("__init__.py") else None
    paths = context.providers(MODULE_KEY + place.rpartition("/")[2])
    return next((place + ending for ending in _ENDINGS if place + ending in paths), None)


def is_folder(context: Context, place: str) -> bool:
    return not place or any(
        path.startswith(f"{place}/") for path in context.providers(FOLDER_KEY + place.rpartition("/")[2])
    )


def roots_holding(context: Context, name: str) -> list[str]:
    """The folders from which a dotted name leads to a module or, failing that, to a namespace package."""
    tail, last = "/" + name.replace(".", "/"), name.rpartition(".")[2]
    places = ["/" + stem(path) for path in context.providers(MODULE_KEY + last)]
    roots = [place.removesuffix(tail) for place in places if place.endswith(tail)]
    if not roots:
        roots = [
            f"/{path}".partition(f"{tail}/")[0]
            for path in context.providers(FOLDER_KEY + last)
            if f"{tail}/" in f"/{path}"
        ]
    return list(dict.fromkeys(root[1:] for root in roots))


def search(context: Context, folder: str, name: str) -> tuple[list[str], bool]:
    """The roots from which a file in `folder` may import a name, and whether one of them surely is on its path."""
    roots = [root for root in roots_holding(context, name) if not root or not context.exists(join(root, "__init__.py"))]
    top = name.partition(".")[0]
    if top in sys.stdlib_module_names:  # Only a script's neighbour hides the standard library.
        return [root for root in roots if root == folder and file_at(context, join(root, top))], True
    above = [
        root for root in roots if _holds(root, folder) or (_is_source_folder(root) and _holds(dirname(root), folder))
    ]
    if above:
        return [max(above, key=lambda root: len(root if _holds(root, folder) else dirname(root)))], True
    projects = [root for root in roots if is_project_root(context, root)]
    if projects:
        nearest = max(len(commonpath((root, folder))) for root in projects)
        return [root for root in projects if len(commonpath((root, folder))) == nearest], True
    return [root for root in roots if context.exists(join(root, top, "__init__.py"))], False


def is_project_root(context: Context, root: str) -> bool:
    """Whether installing a project in this repo puts a folder on the path."""
    projects = [root, dirname(root)] if _is_source_folder(root) else [root]
    if any(not project or context.exists(join(project, name)) for project in projects for name in _PROJECT_FILES):
        return True
    project = root
    while project:
        project = dirname(project)
        for manifest in filter(None, (context.unit(join(project, name)) for name in _PROJECT_FILES[::2])):
            if root in (join(project, each) for each in manifest.code.data.get("roots", ())):
                return True
    return False


def mapped(context: Context, folder: str, name: str) -> str | None:
    """The place of a module whose package a manifest above `folder` maps to a folder of another name."""
    if name.partition(".")[0] in sys.stdlib_module_names:
        return None
    while True:
        for manifest in filter(None, (context.unit(join(folder, each)) for each in _PROJECT_FILES[::2])):
            for package, place in sorted(manifest.code.data.get("package_folders", {}).items(), reverse=True):
                if f"{name}.".startswith(f"{package}."):
                    return normpath(join(folder, place, *name[len(package) :].split(".")))
        if not folder:
            return None
        folder = dirname(folder)


def _is_source_folder(root: str) -> bool:
    return root.rpartition("/")[2] in _SOURCE_FOLDERS


def _holds(root: str, folder: str) -> bool:
    return not root or f"{folder}/".startswith(f"{root}/")
