"""Which declaration of a name a file sees, where several modules of a build declare it."""

import posixpath
from collections.abc import Sequence

from snapindex.languages.places import closest, folders_above
from snapindex.languages.rules import Context


def module_of(context: Context, manifests: Sequence[str], path: str) -> tuple[str, str]:
    """The folder of the build module that holds a file, and its manifest, if it has one."""

    def by_folder() -> dict[str, str]:
        paths = [path for language in manifests for path in context.providers(f"manifest:{language}")]
        return {posixpath.dirname(path): path for path in paths if not path.endswith(".props")}

    known: dict[str, str] = context.remember(("modules", *manifests), by_folder, {})
    for folder in folders_above(path):
        if folder in known or f"/{path}".startswith(posixpath.join("/", folder, "src/main/")):
            return folder, known.get(folder, "")
    return "", ""


def visible(context: Context, manifests: Sequence[str], asker: str, paths: Sequence[str]) -> list[list[str]]:
    """The paths in the asker's own module, else in those it depends on, else in the nearest; a list for each module."""
    if len(paths) < 2:
        return [[path] for path in paths]
    modules: dict[tuple[str, str], list[str]] = {}
    for path in paths:
        modules.setdefault(module_of(context, manifests, path), []).append(path)
    own = module_of(context, manifests, asker)
    if own in modules:
        return [modules[own]]
    wanted = [inside for module, inside in modules.items() if _depends(context, own[1], module[1])]
    choices = wanted or list(modules.values())
    near = closest(asker, [path for inside in choices for path in inside])
    return [inside for inside in choices if not set(near).isdisjoint(inside)]


def _depends(context: Context, manifest: str, other: str) -> bool:
    source, target = (context.unit(path) if path else None for path in (manifest, other))
    if source is None or target is None:
        return False
    projects = source.code.data.get("projects", ())
    return (
        target.code.data.get("name") in source.code.data.get("dependencies", ())
        or any(f"/{posixpath.dirname(other)}".endswith(project.replace(":", "/")) for project in projects)
        or any(posixpath.basename(project) == posixpath.basename(other) for project in projects)
    )
