"""What a manifest publishes and depends on.

Scope keys: `manifest:<language>` for a project's manifest, `package:<ecosystem>:<name>` for one that publishes, and
`crate:<name>` for one that publishes a Rust library.
Notes: `publishes` rows are `[package id, version, line]`; `depends` rows are `[package id, version, group, line]`;
`requires_folder` rows are `[path from the top of the repo]`; `library` rows are `[package id, name of its crate]`.
"""

import posixpath
import re
from collections.abc import Iterable

from snapindex.languages.manifests.manifest import DEVELOPMENT, RUNTIME, Dependency, without_credentials
from snapindex.languages.places import folders_above
from snapindex.languages.rules import Context, File, Rules
from snapindex.languages.values import Unit
from snapindex.model.code import Code
from snapindex.model.graph import Edge

# The file, in a manifest's folder or above, from which its dependencies may take their names and versions.
_PINNING_FILES = {
    "cargo": "Cargo.toml",
    "maven": "pom.xml",
    "gradle": "gradle/libs.versions.toml",
    "csproj": "Directory.Packages.props",
}
_PLAIN_LISTS = ("", "base", "main", "common", "prod", "production")


class ManifestRules(Rules):
    def provides(self, path: str, code: Code) -> Iterable[str]:
        if "language" in code.data and not posixpath.basename(path).startswith("settings.gradle"):
            yield f"manifest:{code.data['language']}"
        if name := _published_name(path, code):
            yield f"package:{code.data['ecosystem']}:{name}"
            if library := code.data.get("lib"):
                yield f"crate:{library['name']}"

    def link(self, context: Context, file: File) -> None:
        unit, ecosystem = file.unit, file.unit.code.data.get("ecosystem", "")
        if name := _published_name(unit.path, unit.code) or _gradle_name(context, unit):
            file.links.notes["publishes"] = [[f"package:{ecosystem}:{name}", *file.body.notes["version"]]]
            if library := unit.code.data.get("lib"):
                file.links.notes["library"] = [[f"package:{ecosystem}:{name}", library["name"]]]
        if unit.language == "requirements":
            _note_folders(file)
        dependencies = []
        for dependency in map(Dependency._make, file.body.notes.get("depends", ())):
            group = _list_group(unit.path) if unit.language == "requirements" else dependency.group
            pins = _pinned(context, unit, dependency)
            dependencies += [Dependency(name, version, group, dependency.line) for name, version in pins]
        note_dependencies(file, ecosystem, dependencies)


def note_dependencies(file: File, ecosystem: str, dependencies: Iterable[Dependency]) -> None:
    lines: dict[str, set[int]] = {}
    for name, version, group, line, _ in dependencies:
        package = f"package:{ecosystem}:{name}"
        file.links.notes.setdefault("depends", []).append([package, without_credentials(version), group, line])
        lines.setdefault(package, set()).add(line)
    file.links.edges += [Edge("repo:.", "depends_on", key, file.unit.path, sorted(at)) for key, at in lines.items()]


def _note_folders(file: File) -> None:
    """pip reads a path from where it is run: beside the list, or above a `requirements` folder."""
    start = re.sub(r"(^|/)requirements$", "", posixpath.dirname(file.unit.path))
    for folder in file.unit.code.data.get("folders", ()):
        file.links.notes.setdefault("requires_folder", []).append([posixpath.join(start, folder)])


def _published_name(path: str, code: Code) -> str:
    name: str = code.data.get("name", "")
    if name or not code.data:
        return name
    filename = posixpath.basename(path)  # .NET names a package after its file, unless told otherwise.
    return filename.rpartition(".")[0] if filename.endswith("proj") else ""


def _gradle_name(context: Context, unit: Unit) -> str:
    """A project takes its group from the scripts above it, and its name from the settings or its folder."""
    folder, filename = posixpath.split(unit.path)
    if not filename.startswith("build.gradle"):
        return ""

    def setting(folders: Iterable[str], script: str, field: str) -> str:
        paths = (posixpath.join(each, script + ending) for each in folders for ending in ("", ".kts"))
        values = (found.code.data.get(field, "") for found in map(context.unit, paths) if found)
        return next(filter(None, values), "")

    group = setting(folders_above(unit.path), "build.gradle", "group")
    name = setting([folder], "settings.gradle", "root") or posixpath.basename(folder)
    return f"{group}:{name}" if group and name else ""


def _pinned(context: Context, unit: Unit, dependency: Dependency) -> list[tuple[str, str]]:
    """The name and version of each package that a dependency stands for."""
    for folder in folders_above(unit.path) if dependency.inherits else ():
        above = context.unit(posixpath.join(folder, _PINNING_FILES.get(unit.language, "")))
        data = above.code.data if above else {}
        keys = data.get("bundles", {}).get(dependency.name, [dependency.name])
        if pins := [data["pins"][key] for key in keys if key in data.get("pins", ())]:
            return [(name, version) for name, version in pins]
    is_alias = dependency.inherits and unit.language == "gradle"
    return [] if is_alias else [(dependency.name, dependency.version)]


def _list_group(path: str) -> str:
    """`requirements-dev.txt` and `requirements/dev.txt` are both `dev`, and `docs/requirements.txt` is `docs`."""
    folder, filename = posixpath.split(path.lower())
    group = re.sub(r"[-_.]?requirements[-_.]?", "", filename.rpartition(".")[0])
    if not group and posixpath.basename(folder) in ("doc", "docs", "test", "tests"):
        return posixpath.basename(folder)
    return RUNTIME if group in _PLAIN_LISTS else DEVELOPMENT if group == "development" else group


RULES = ManifestRules()
