"""A repo's own settings: `.snapindex.json` and `.snapindexignore`, as they stand in the working tree."""

import codecs
import os
from typing import Any, NamedTuple

import orjson

from snapindex.git.repo import Repo
from snapindex.git.worktree import Worktree
from snapindex.model.errors import SnapindexError
from snapindex.store import frames

SETTINGS_FILE = ".snapindex.json"
IGNORE_FILE = ".snapindexignore"

_LARGEST_SETTINGS = 1024 * 1024
_RANGES = {"max_file_size": (1, 16 * 1024 * 1024), "window_lines": (1, 10_000)}


class Settings(NamedTuple):
    extensions: dict[str, str]  # From `.ext`, in lower case, to a language.
    max_file_size: int = 512 * 1024
    window_lines: int = 40  # For search, which cuts plain text into windows when asked.
    ignore: tuple[str, ...] = ()

    @property
    def digest(self) -> str:
        """Of all that bears on a snapshot."""
        if self == Settings({}, window_lines=self.window_lines):
            return "default"
        return frames.digest(orjson.dumps([sorted(self.extensions.items()), self.max_file_size, self.ignore]))[:16]


def load_settings(repo: Repo) -> Settings:
    lines = _read(repo, IGNORE_FILE).splitlines()
    ignore = tuple(line for line in lines if line.strip() and not line.startswith("#"))
    text = _read(repo, SETTINGS_FILE)
    try:
        values = orjson.loads(text) if text.strip() else {}
    except orjson.JSONDecodeError as error:
        raise _broken(repo, f"is not valid JSON (line {error.lineno}: {error.msg})") from None
    if not isinstance(values, dict):
        raise _broken(repo, "must hold one JSON object")
    values.pop("$schema", None)
    extensions = _extensions(repo, values.pop("extensions", {}))
    for name, value in values.items():
        if name not in _RANGES:
            raise _broken(repo, f"has the unknown setting {name!r} (known: extensions, {', '.join(_RANGES)})")
        least, most = _RANGES[name]
        if type(value) is not int or not least <= value <= most:
            raise _broken(repo, f"must give {name} as a whole number from {least} to {most}")
    return Settings(extensions, ignore=ignore, **values)


def _extensions(repo: Repo, given: Any) -> dict[str, str]:
    if given == {}:
        return {}
    from snapindex.languages.registry import LANGUAGES

    if not isinstance(given, dict):
        raise _broken(repo, 'must give extensions as an object, such as {".bzl": "python"}')
    extensions = {}
    for written, language in given.items():
        extension = written.lower().removeprefix("*").removeprefix(".")
        if not extension or "." in extension or "/" in extension:
            raise _broken(repo, f'names {written!r}, which is not one extension such as ".bzl"')
        if not isinstance(language, str) or language not in LANGUAGES:
            raise _broken(repo, f"names the unknown language {language!r} (known: {', '.join(sorted(LANGUAGES))})")
        extensions[f".{extension}"] = language
    return extensions


def _read(repo: Repo, name: str) -> str:
    if repo.bare:
        return _text(repo.run("cat-file", "blob", f"HEAD:{name}", check=False))
    if not os.path.lexists(repo.top / name):
        return ""
    worktree = Worktree(repo.top)
    size = worktree.size(name.encode())
    if size is None or size > _LARGEST_SETTINGS:
        raise _broken(repo, "must be a regular file of at most 1 MB, and no symlink", name)
    try:
        return _text(worktree.read(name.encode(), size))
    except OSError as error:
        raise _broken(repo, f"cannot be read ({error.strerror})", name) from None


def _text(content: bytes) -> str:
    if content.startswith((codecs.BOM_UTF16_LE, codecs.BOM_UTF16_BE)):
        return content.decode("utf-16", errors="replace")
    try:
        return content.decode("utf-8-sig")
    except UnicodeDecodeError:
        return content.decode("latin-1")


def _broken(repo: Repo, fault: str, name: str = SETTINGS_FILE) -> SnapindexError:
    return SnapindexError("bad_settings", f"{repo.top / name} {fault}. Mend it, or delete it to use the defaults.")
