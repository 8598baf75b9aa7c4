"""pyproject.toml, in the standard's terms and in those of the usual tools, and Pipfile.

Data: `roots` (folders that the build tool says hold top-level packages; "" is the manifest's own), `package_folders`
(a package to its folder, where the tool maps them), `entry_points` (each `module:name`).
"""

import posixpath
from collections.abc import Iterator
from typing import Any

from snapindex.languages.documents import toml
from snapindex.languages.manifests.manifest import (
    DEVELOPMENT,
    RUNTIME,
    Dependency,
    KeyLines,
    Manifest,
    keyed_manifest_facts,
    list_at,
    table_at,
    text_at,
    texts_at,
)
from snapindex.languages.manifests.requirements import normalised, required
from snapindex.model.facts import Facts

_POETRY = ("tool", "poetry")
_HATCH = ("tool", "hatch", "envs")
_LISTS = {
    ("project", "dependencies"): RUNTIME,
    ("build-system", "requires"): "build",
    ("tool", "uv", "dev-dependencies"): DEVELOPMENT,
}
_GROUPS_OF_LISTS = (("project", "optional-dependencies"), ("dependency-groups",), ("tool", "pdm", "dev-dependencies"))
_TABLES = {
    (*_POETRY, "dependencies"): RUNTIME,
    (*_POETRY, "dev-dependencies"): DEVELOPMENT,
    ("packages",): RUNTIME,
    ("dev-packages",): DEVELOPMENT,
}


def extract(source: bytes, language: str) -> Facts:
    return keyed_manifest_facts(source, language, toml.toml_keys(source), toml.loads, _read)


def _read(content: dict[str, Any], lines: KeyLines) -> Manifest:
    table = ("project",) if text_at(content, "project", "name") else _POETRY
    name = normalised(text_at(content, *table, "name"))
    mapped = ("tool", "setuptools", "package-dir")
    data = {
        "roots": _roots(table_at(content, "tool")),
        "package_folders": {key: text_at(content, *mapped, key) for key in table_at(content, *mapped) if key},
        "entry_points": _entry_points(content),
    }
    # An extra may gather the project's other extras.
    dependencies = [dependency for dependency in _dependencies(content, lines) if dependency.name != name]
    return Manifest("pypi", name, text_at(content, *table, "version"), lines.of(*table, "name"), dependencies, data)


def _dependencies(content: dict[str, Any], lines: KeyLines) -> Iterator[Dependency]:
    grouped = {(*path, group): group for path in _GROUPS_OF_LISTS for group in table_at(content, *path)}
    grouped |= {(*_HATCH, group, "dependencies"): group for group in table_at(content, *_HATCH)}
    for path, group in (_LISTS | grouped).items():
        for requirement in texts_at(content, *path):
            yield from required(requirement, group, lines.of_item(requirement, *path))
    grouped = {(*_POETRY, "group", group, "dependencies"): group for group in table_at(content, *_POETRY, "group")}
    for path, group in (_TABLES | grouped).items():
        for name, how in table_at(content, *path).items():
            if name.lower() != "python":
                yield Dependency(
                    normalised(name), text_at(how) or text_at(how, "version"), group, lines.of(*path, name)
                )


def _roots(tools: dict[str, Any]) -> list[str]:
    hatch = table_at(tools, "hatch", "build")
    packages = texts_at(hatch, "packages") + texts_at(hatch, "targets", "wheel", "packages")
    roots = [
        *texts_at(tools, "setuptools", "package-dir", ""),
        *texts_at(tools, "setuptools", "packages", "find", "where"),
        *(text_at(package, "from") for package in list_at(tools, "poetry", "packages")),
        *(posixpath.dirname(package.rstrip("/")) for package in packages),
        *texts_at(hatch, "sources"),
        *texts_at(hatch, "targets", "wheel", "sources"),
        *texts_at(tools, "pdm", "build", "package-dir"),
        *texts_at(tools, "maturin", "python-source"),
        *texts_at(tools, "uv", "build-backend", "module-root"),
        *texts_at(tools, "pytest", "ini_options", "pythonpath"),
        *texts_at(tools, "pytest", "pythonpath"),
    ]
    return tidy_roots(roots)


def tidy_roots(roots: list[str]) -> list[str]:
    return list(dict.fromkeys("" if root == "." else root for root in map(posixpath.normpath, roots)))


def _entry_points(content: dict[str, Any]) -> list[str]:
    tables = [
        table_at(content, "project", "scripts"),
        table_at(content, "project", "gui-scripts"),
        table_at(content, *_POETRY, "scripts"),
        *table_at(content, "project", "entry-points").values(),
        *table_at(content, *_POETRY, "plugins").values(),
    ]
    targets = (text_at(table, name) for table in tables for name in table_at(table))
    return sorted({target.partition("[")[0].replace(" ", "") for target in targets if target})
