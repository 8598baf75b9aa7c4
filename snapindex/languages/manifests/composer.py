"""composer.json. Data: `psr-4` and `psr-0` (namespace prefix to folders), `classmap`, `files`, `entry_files`."""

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
)
from snapindex.model.facts import Facts


def extract(source: bytes, language: str) -> Facts:
    return keyed_manifest_facts(source, language, json_keys(source), jsonc.loads, _read)


def _read(package: dict[str, Any], lines: KeyLines) -> Manifest:
    dependencies = [
        Dependency(name.lower(), text_at(package, field, name), group, lines.of(field, name))
        for field, group in (("require", RUNTIME), ("require-dev", DEVELOPMENT))
        for name in table_at(package, field)
        if "/" in name  # The rest, such as `php` and `ext-json`, ask for a platform.
    ]
    data: dict[str, Any] = {"psr-4": {}, "psr-0": {}, "classmap": [], "files": []}
    for autoload in (table_at(package, "autoload"), table_at(package, "autoload-dev")):
        for standard in ("psr-4", "psr-0"):
            for prefix in table_at(autoload, standard):
                data[standard].setdefault(prefix, []).extend(texts_at(autoload, standard, prefix))
        for listing in ("classmap", "files"):
            data[listing] += texts_at(autoload, listing)
    data["entry_files"] = texts_at(package, "bin")
    name, version = text_at(package, "name").lower(), text_at(package, "version")
    return Manifest("composer", name, version, lines.of("name"), dependencies, data)
