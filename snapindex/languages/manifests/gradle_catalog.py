"""Gradle's version catalog. Data: `pins`, and `bundles` of their keys, named as build scripts name them."""

import re
from typing import Any

from snapindex.languages.documents import toml
from snapindex.languages.manifests.manifest import KeyLines, Manifest, keyed_manifest_facts, table_at, text_at, texts_at
from snapindex.model.facts import Facts


def extract(source: bytes, language: str) -> Facts:
    return keyed_manifest_facts(source, language, toml.toml_keys(source), toml.loads, _read)


def _read(catalog: dict[str, Any], lines: KeyLines) -> Manifest:
    pins = {}
    for alias, library in table_at(catalog, "libraries").items():
        written = text_at(library) or text_at(library, "module")
        group, artifact, version, *_ = [*written.split(":"), "", ""]
        group, artifact = group or text_at(library, "group"), artifact or text_at(library, "name")
        shared = text_at(catalog, "versions", text_at(library, "version", "ref"))
        if group and artifact:
            pin = [f"{group}:{artifact}", version or text_at(library, "version") or shared]
            pins[_accessor(alias)] = pin
    bundles = {
        _accessor(f"bundles.{name}"): [_accessor(alias) for alias in texts_at(catalog, "bundles", name)]
        for name in table_at(catalog, "bundles")
    }
    return Manifest("maven", data={"pins": pins, "bundles": bundles})


def _accessor(alias: str) -> str:
    return "libs." + re.sub("[-_]", ".", alias)
