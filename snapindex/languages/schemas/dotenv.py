"""The names that a `.env` file sets. Its values and comments are dropped before anything else sees the text."""

import re

from snapindex.model.facts import Body, Facts

# A value runs to its closing quote, over many lines too; an unclosed quote hides the rest of the file. A key that
# was pasted without quotes is passed over whole, as its last line of base64 would look like a name.
_ENTRY = re.compile(
    r"""^[^\n]*-----BEGIN[ ](?:.*?-----END[^\n]*|.*)
      | ^[ \t]*(?:export[ \t]+)?(?P<name>[A-Za-z_][\w.-]*)[ \t]*(?:=|:[ ])[ \t]*
        (?P<value>(?:"(?:\\.|[^"\\])*"?|'[^']*'?|`[^`]*`?)?(?:\\\n|[^\n])*)""",
    re.MULTILINE | re.DOTALL | re.VERBOSE,
)
_NAME_BEFORE_KEY = re.compile(r"[ \t]*(?:export[ \t]+)?([A-Za-z_][\w.-]*)[ \t]*=")
_BASE64_LETTERS = 16


def names_only(text: str) -> str:
    """The text with `NAME=` on each line that sets a name, and every other line empty."""
    lines = [""] * (text.count("\n") + 1)
    line = position = 0
    for entry in _ENTRY.finditer(text):
        line += text.count("\n", position, entry.start())
        position = entry.start()
        if name := _name(entry):
            lines[line] = f"{name}="
    return "\n".join(lines)


def extract(source: bytes, language: str) -> Facts:
    names = [[line.removesuffix("="), number] for number, line in enumerate(source.decode().split("\n"), 1) if line]
    return Facts(body=Body(notes={"env_names": names} if names else {}))


def _name(entry: re.Match[str]) -> str:
    name = entry["name"]
    if name is None:
        named = _NAME_BEFORE_KEY.match(entry[0])
        return named[1] if named else ""
    is_base64 = entry["value"] in ("", "=") and len(name) >= _BASE64_LETTERS and name.isalnum() and not name.isupper()
    return "" if is_base64 or entry["value"] == "=" else name
