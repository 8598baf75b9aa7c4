"""pubspec.yaml, whose name a Dart `package:` import starts with."""

from snapindex.languages.documents.keys import Key, key_facts
from snapindex.languages.documents.yaml import yaml_keys
from snapindex.languages.manifests.manifest import DEVELOPMENT, RUNTIME, Dependency, Manifest, manifest_facts
from snapindex.model.facts import Facts

_GROUPS = {"dependencies": RUNTIME, "dev_dependencies": DEVELOPMENT}


def extract(source: bytes, language: str) -> Facts:
    lines = source.decode().split("\n")
    keys = yaml_keys(source)
    by_path = {key.path: key for key in keys}

    def value(key: Key | None) -> str:
        return lines[key.line - 1].partition(":")[2].partition(" #")[0].strip().strip("\"'") if key else ""

    dependencies = [
        Dependency(key.path[1], value(key) or value(by_path.get((*key.path, "version"))), group, key.line)
        for key in keys
        if len(key.path) == 2 and (group := _GROUPS.get(key.path[0])) and (*key.path, "sdk") not in by_path
    ]
    name, version = by_path.get(("name",)), by_path.get(("version",))
    manifest = Manifest("pub", value(name), value(version), name.line if name else 1, dependencies)
    return manifest_facts(language, manifest, key_facts(source, keys))
