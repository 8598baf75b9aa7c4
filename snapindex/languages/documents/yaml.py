"""The keys of a YAML file, found by indentation, which also reads templates that no YAML parser accepts."""

import re

from snapindex.languages.documents.keys import Key, key_facts
from snapindex.model.facts import Facts

_KEY = re.compile(r"""("[^"]*"|'[^']*'|[^\s#"'{\[&*!|>%?](?:[^:#]|:(?=\S)|(?<=\S)\#)*+)[ \t]*:(?:\s+(.*))?$""")
# What may follow the colon of a key that opens a mapping: an anchor, a tag, a comment.
_NO_VALUE = re.compile(r"(?:[&!]\S*\s*)*+(?:#.*)?")
_DOCUMENT_MARK = re.compile(r"(?:---|\.\.\.)(?:\s|$)")


def extract(source: bytes, language: str) -> Facts:
    return key_facts(source, yaml_keys(source))


def yaml_keys(source: bytes) -> list[Key]:
    keys: list[Key] = []
    unfinished: list[tuple[int, int]] = []  # The indentation and index of each key that encloses the line.
    inside = None  # The indentation beyond which lines continue a scalar or a list item.
    last_line = 0

    def finish(indentation: int) -> None:
        while unfinished and unfinished[-1][0] >= indentation:
            index = unfinished.pop()[1]
            keys[index] = keys[index]._replace(end_line=last_line)

    for number, line in enumerate(source.decode().split("\n"), 1):
        content = line.strip()
        indentation = len(line) - len(line.lstrip())
        if not content or content.startswith("#"):
            continue
        if inside is not None and indentation > inside:
            pass
        elif _DOCUMENT_MARK.match(line):
            finish(0)
            inside = None
        elif content == "-" or content.startswith(("- ", "? ", ": ")):
            inside = indentation
        elif found := _KEY.match(content):
            finish(indentation)
            inside = None if _NO_VALUE.fullmatch(found[2] or "") else indentation
            if found[1] != "<<":
                above = keys[unfinished[-1][1]].path if unfinished else ()
                unfinished.append((indentation, len(keys)))
                keys.append(Key((*above, found[1].strip().strip("\"'")), number, number))
        last_line = number
    finish(0)
    return keys
