"""package.json.

Data: `version`, `type`, `main`, `module`, `types`, `source` (empty where absent); `exports` and `imports` as written
(None where absent); `workspaces` (globs); `dependencies` (name to a specifier such as `workspace:*`, `file:../a` or
`npm:other`, or to "" for a plain version); `entry_files` (paths named by `bin` and `scripts`).
"""

import re
from collections.abc import Iterator
from typing import Any

from snapindex.languages.documents import jsonc
from snapindex.languages.documents.json import json_keys
from snapindex.languages.manifests.manifest import (
    DEVELOPMENT,
    RUNTIME,
    Dependency,
    KeyLines,
    Manifest,
    keyed_manifest_facts,
    table_at,
    text_at,
    texts_at,
    without_credentials,
)
from snapindex.model.facts import Facts

_GROUPS = {
    "dependencies": RUNTIME,
    "devDependencies": DEVELOPMENT,
    "peerDependencies": "peer",
    "optionalDependencies": "optional",
}
_ALIAS = re.compile(r"npm:(@?[^@]+)@?(.*)")
_SCRIPT_FILE = re.compile(r"[\w./-]+\.[cm]?[jt]sx?")
_EXPORTS_DEPTH = 10


def extract(source: bytes, language: str) -> Facts:
    return keyed_manifest_facts(source, language, json_keys(source), jsonc.loads, _read)


def _read(package: dict[str, Any], lines: KeyLines) -> Manifest:
    declared = {name: text_at(package, field, name) for field in _GROUPS for name in table_at(package, field)}
    data = {
        **{field: text_at(package, field) for field in ("version", "type", "main", "module", "source")},
        "types": text_at(package, "types") or text_at(package, "typings"),
        "exports": _targets(package.get("exports"), _EXPORTS_DEPTH),
        "imports": _targets(package.get("imports"), _EXPORTS_DEPTH),
        "workspaces": texts_at(package, "workspaces") or texts_at(package, "workspaces", "packages"),
        "dependencies": {name: without_credentials(how) if ":" in how else "" for name, how in declared.items()},
        "entry_files": _entry_files(package),
    }
    name, version = text_at(package, "name"), text_at(package, "version")
    return Manifest("npm", name, version, lines.of("name"), _dependencies(package, lines), data)


def _dependencies(package: dict[str, Any], lines: KeyLines) -> Iterator[Dependency]:
    for field, group in _GROUPS.items():
        for key in table_at(package, field):
            written = text_at(package, field, key)
            name, version = alias.groups() if (alias := _ALIAS.fullmatch(written)) else (key, written)
            yield Dependency(name, version, group, lines.of(field, key))


def _targets(value: Any, depth: int) -> Any:
    """An `exports` map with nothing in it but paths, and shallow enough to store."""
    if depth and isinstance(value, dict):
        return {key: _targets(inner, depth - 1) for key, inner in value.items()}
    if depth and isinstance(value, list):
        return [_targets(inner, depth - 1) for inner in value]
    return value if isinstance(value, str) else None


def _entry_files(package: dict[str, Any]) -> list[str]:
    programs = [text_at(package, "bin"), *(text_at(package, "bin", name) for name in table_at(package, "bin"))]
    commands = " ".join(text_at(package, "scripts", name) for name in table_at(package, "scripts"))
    scripts = filter(_SCRIPT_FILE.fullmatch, re.split(r"""[\s"'=;&|]+""", commands))
    return sorted({path.removeprefix("./") for path in (*programs, *scripts) if path})
