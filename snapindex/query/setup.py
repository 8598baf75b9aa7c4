"""The answers of the commands that set a project up and check it: `install`, `hooks` and `doctor`."""

from dataclasses import dataclass
from typing import NamedTuple

from snapindex.query.answers import Answer


class Change(NamedTuple):
    path: str
    action: str  # `created`, `edited` or `removed`.
    diff: str | None = None


class Snippet(NamedTuple):
    role: str
    path: str
    text: str


class RepoHooks(NamedTuple):
    repo: str
    manager: str
    folder: str
    hooks: dict[str, str]  # Event to `installed`, `missing`, `outdated` or `inactive`.


class Check(NamedTuple):
    name: str
    status: str  # `ok`, `warning` or `failed`.
    detail: str
    fix: str | None = None


@dataclass(kw_only=True)
class Changes(Answer):
    changes: list[Change]
    notes: list[str]
    snippets: list[Snippet] | None = None


@dataclass(kw_only=True)
class HookStates(Answer):
    repos: list[RepoHooks]


@dataclass(kw_only=True)
class CheckUp(Answer):
    ok: bool
    checks: list[Check]
