"""A table at the end of a TOML file."""

import json
import re
import tomllib
from contextlib import suppress
from dataclasses import dataclass
from typing import Any

from snapindex.integrations.edits.edit import Edit, Found, Refused, append, cut

COMMENTS = r"(?:\s*\n[ \t]*#[^\r\n]*)*+"
KEY_LINE = r"\s*\n[ \t]*[^\s#[][^\r\n]*"


@dataclass(frozen=True)
class TomlTable(Edit):
    """The table `[<parent>.snapindex]`. It has no markers, as programs that edit the file move comments about."""

    parent: str
    value: dict[str, Any]

    def is_in(self, text: str) -> bool:
        tables = _parse(text).get(self.parent)
        return isinstance(tables, dict) and "snapindex" in tables

    def add(self, text: str, found: Found) -> str:
        if self.is_in(text):
            return text
        lines = [f"{key} = {json.dumps(value)}" for key, value in self.value.items()]
        return self._checked(text, append(text, "\n".join([f"[{self.parent}.snapindex]", *lines])))

    def remove(self, text: str, found: Found) -> str:
        header = rf"^\[{self.parent}\.snapindex[].][^\r\n]*"
        edited = text
        while match := re.search(f"{header}(?:{COMMENTS}{KEY_LINE})*", edited, re.MULTILINE):
            edited = cut(edited, *match.span())
        return self._checked(text, edited)

    def _checked(self, text: str, edited: str) -> str:
        with suppress(Refused):
            if self._others(edited) == self._others(text):
                return edited
        raise Refused(f"writes `{self.parent}` in a form that cannot be edited safely")

    def _others(self, text: str) -> dict[str, Any]:
        document = _parse(text)
        if isinstance(tables := document.setdefault(self.parent, {}), dict):
            tables.pop("snapindex", None)
        return document


def _parse(text: str) -> dict[str, Any]:
    try:
        return tomllib.loads(text)
    except tomllib.TOMLDecodeError as error:
        raise Refused(f"is not valid TOML ({error})") from error
