"""Cargo.toml.

Data: `edition`; `lib` (`name` and `path`, with Cargo's defaults); `targets` (the declared bins, tests, examples and
benches, each with `kind`, `name` and a `path` that may be empty); `dependencies` and `workspace_dependencies` (the key
as written, to `package`, `path` and `workspace`); `workspace` (whether it is a root); `members`; `pins`.
"""

from collections.abc import Iterator
from typing import Any

from snapindex.languages.documents import toml
from snapindex.languages.manifests.manifest import (
    DEVELOPMENT,
    RUNTIME,
    Dependency,
    KeyLines,
    Manifest,
    at,
    keyed_manifest_facts,
    list_at,
    table_at,
    text_at,
    texts_at,
)
from snapindex.model.facts import Facts

_GROUPS = {"dependencies": RUNTIME, "dev-dependencies": DEVELOPMENT, "build-dependencies": "build"}
_SHARED = ("workspace", "dependencies")


def extract(source: bytes, language: str) -> Facts:
    return keyed_manifest_facts(source, language, toml.toml_keys(source), toml.loads, _read)


def _read(content: dict[str, Any], lines: KeyLines) -> Manifest:
    name = text_at(content, "package", "name")
    own = [(path, group, key, how) for path, group in _tables(content) for key, how in table_at(content, *path).items()]
    shared = table_at(content, *_SHARED)
    data = {
        "edition": text_at(content, "package", "edition"),
        "lib": {
            "name": text_at(content, "lib", "name") or name.replace("-", "_"),
            "path": text_at(content, "lib", "path") or "src/lib.rs",
        },
        "targets": [
            {"kind": kind, "name": text_at(target, "name"), "path": text_at(target, "path")}
            for kind in ("bin", "test", "example", "bench")
            for target in list_at(content, kind)
        ],
        "dependencies": {key: _crate(key, how) for _, _, key, how in own},
        "workspace_dependencies": {key: _crate(key, how) for key, how in shared.items()},
        "workspace": "workspace" in content,
        "members": texts_at(content, "workspace", "members"),
        "pins": {key: [text_at(how, "package") or key, _version(how)] for key, how in shared.items()},
    }
    dependencies = [
        Dependency(text_at(how, "package") or key, _version(how), group, lines.of(*path, key), _inherits(how))
        for path, group, key, how in [*own, *((_SHARED, "workspace", key, how) for key, how in shared.items())]
    ]
    version = text_at(content, "package", "version")
    return Manifest("cargo", name, version, lines.of("package", "name"), dependencies, data)


def _tables(content: dict[str, Any]) -> Iterator[tuple[tuple[str, ...], str]]:
    for platform in [(), *(("target", name) for name in table_at(content, "target"))]:
        for table, group in _GROUPS.items():
            yield (*platform, table), group


def _crate(key: str, how: Any) -> dict[str, Any]:
    return {"package": text_at(how, "package") or key, "path": text_at(how, "path"), "workspace": _inherits(how)}


def _version(how: Any) -> str:
    return text_at(how) or text_at(how, "version")


def _inherits(how: Any) -> bool:
    return at(how, "workspace") is True
