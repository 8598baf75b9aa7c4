"""What every manifest comes to, and the means to read one whose values may be of any type."""

import re
from collections.abc import Callable, Iterable, Sequence
from typing import Any, NamedTuple

from snapindex.languages.documents.keys import Key, key_facts
from snapindex.languages.text import Unreadable
from snapindex.model.facts import Facts

RUNTIME = "runtime"
DEVELOPMENT = "dev"


class Dependency(NamedTuple):
    name: str
    version: str  # As written; empty where any will do.
    group: str
    line: int
    inherits: bool = False  # Its name and version are to be looked up in the `pins` of a manifest above.


class Manifest(NamedTuple):
    ecosystem: str
    name: str = ""  # Of the package that it publishes.
    version: str = ""
    line: int = 1
    dependencies: Iterable[Dependency] = ()
    # What languages need to find modules. Each reader's docstring lists its fields.
    data: dict[str, Any] | None = None


class KeyLines:
    """Where in a file its keys and their values stand."""

    def __init__(self, source: bytes, keys: Sequence[Key]) -> None:
        self._lines = source.decode().split("\n")
        self._keys: dict[tuple[str, ...], Key] = {}
        for key in keys:
            # A table that only dotted keys mention stands where the first of them does.
            for length in range(1, len(key.path)):
                self._keys.setdefault(key.path[:length], key)
        self._keys.update({key.path: key for key in keys})

    def of(self, *path: str) -> int:
        key = self._nearest(path)
        return key.line if key else 1

    def of_item(self, item: str, *path: str) -> int:
        """The line of a string in the list that a key holds."""
        key = self._nearest(path)
        if key is None:
            return 1
        start = item.partition('"')[0]  # The file may have escaped a quote.
        forms = (f'"{item}"', f"'{item}'", f'"{start}\\"')
        for number in range(key.line, key.end_line + 1):
            line = self._lines[number - 1]
            if any(form in line for form in forms) and not line.lstrip().startswith("#"):
                return number
        return key.line

    def _nearest(self, path: tuple[str, ...]) -> Key | None:
        return next((self._keys[path[:end]] for end in range(len(path), 0, -1) if path[:end] in self._keys), None)


def manifest_facts(language: str, manifest: Manifest, facts: Facts | None = None) -> Facts:
    facts = facts or Facts()
    facts.code.data = {
        "language": language,
        "ecosystem": manifest.ecosystem,
        "name": manifest.name,
        **(manifest.data or {}),
    }
    facts.body.notes["version"] = [manifest.version, manifest.line]
    if rows := [list(dependency) for dependency in manifest.dependencies if dependency.name]:
        facts.body.notes["depends"] = rows
    return facts


def keyed_manifest_facts(
    source: bytes,
    language: str,
    keys: Sequence[Key],
    loads: Callable[[bytes], Any],
    read: Callable[[dict[str, Any], KeyLines], Manifest],
) -> Facts:
    """Facts for a manifest in JSON or TOML, whose keys are symbols even where it is broken."""
    facts = key_facts(source, keys)
    try:
        content = loads(source)
        if not isinstance(content, dict):
            raise Unreadable("the manifest holds no object")
    except Unreadable as cause:
        facts.problem = str(cause)
        return facts
    return manifest_facts(language, read(content, KeyLines(source, keys)), facts)


def at(value: Any, *path: str) -> Any:
    for name in path:
        value = value.get(name) if isinstance(value, dict) else None
    return value


def table_at(value: Any, *path: str) -> dict[str, Any]:
    found = at(value, *path)
    return found if isinstance(found, dict) else {}


def text_at(value: Any, *path: str) -> str:
    found = at(value, *path)
    return found if isinstance(found, str) else ""


def list_at(value: Any, *path: str) -> list[Any]:
    """A lone value counts as a list of one."""
    found = at(value, *path)
    return found if isinstance(found, list) else [] if found is None else [found]


def texts_at(value: Any, *path: str) -> list[str]:
    return [item for item in list_at(value, *path) if isinstance(item, str)]


def without_credentials(version: str) -> str:
    """A dependency on a private repo often carries a token in its URL, which answers must not spread."""
    return re.sub(r"(?<=://)[^/@\s]+@", "", version) if "://" in version else version


def expand(text: str, pattern: str, properties: dict[str, str]) -> str:
    """The text with each known property replaced. A property may name another, but only so often."""
    for _ in range(3):
        text = re.sub(pattern, lambda name: properties.get(name[1], name[0]), text)[:300]
    return text
