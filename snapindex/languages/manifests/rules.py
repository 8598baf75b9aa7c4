"""What a manifest publishes and depends on.

Scope keys: `manifest:<language>` for every manifest, and `package:<ecosystem>:<name>` for one that publishes.
Notes: `publishes` rows are `[package id, version, line]`; `depends` rows are `[package id, version, group, line]`.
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
        if "language" in code.data:
            yield f"manifest:{code.data['language']}"
        if name := _published_name(path, code):
            yield f"package:{code.data['ecosystem']}:{name}"

    def link(self, context: Context, file: File) -> None:
        unit, notes = file.unit, file.links.notes
        prefix = f"package:{unit.code.data.get('ecosystem')}:"
        if name := _published_name(unit.path, unit.code):
            notes["publishes"] = [[prefix + name, *file.body.notes["version"]]]
        lines: dict[str, set[int]] = {}
        for dependency in map(Dependency._make, file.body.notes.get("depends", ())):
            name, version = _pinned(context, unit, dependency)
            group = _list_group(unit.path) if unit.language == "requirements" else dependency.group
            if name:
                row = [prefix + name, without_credentials(version), group, dependency.line]
                notes.setdefault("depends", []).append(row)
                lines.setdefault(prefix + name, set()).add(dependency.line)
        file.links.edges += [Edge("repo:.", "depends_on", key, unit.path, sorted(at)) for key, at in lines.items()]


def _published_name(path: str, code: Code) -> str:
    name: str = code.data.get("name", "")
    if name or not code.data:
        return name
    # These tools name a package after its file or folder, unless told otherwise.
    folder, filename = posixpath.split(path)
    if filename.endswith("proj"):
        return filename.rpartition(".")[0]
    return f"{code.data['group']}:{posixpath.basename(folder)}" if folder and code.data.get("group") else ""


def _pinned(context: Context, unit: Unit, dependency: Dependency) -> tuple[str, str]:
    for folder in folders_above(unit.path) if dependency.inherits else ():
        above = context.unit(posixpath.join(folder, _PINNING_FILES.get(unit.language, "")))
        if above and (pin := above.code.data.get("pins", {}).get(dependency.name)):
            return pin[0], pin[1]
    is_alias = dependency.inherits and unit.language == "gradle"
    return "" if is_alias else dependency.name, dependency.version


def _list_group(path: str) -> str:
    """`requirements-dev.txt` and `requirements/dev.txt` are both `dev`, and `docs/requirements.txt` is `docs`."""
    folder, filename = posixpath.split(path.lower())
    group = re.sub(r"[-_.]?requirements[-_.]?", "", filename.rpartition(".")[0])
    if not group and posixpath.basename(folder) in ("doc", "docs", "test", "tests"):
        return posixpath.basename(folder)
    return RUNTIME if group in _PLAIN_LISTS else DEVELOPMENT if group == "development" else group


RULES = ManifestRules()
