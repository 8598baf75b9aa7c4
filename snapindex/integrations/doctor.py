"""`doctor`: checks what snapindex relies on, and says how to mend each fault. It changes nothing."""

import os
import re
import shutil
from collections.abc import Callable, Iterator
from pathlib import Path

from snapindex.git.command import Command
from snapindex.git.repo import Repo
from snapindex.indexing.current import open_store
from snapindex.indexing.settings import load_settings
from snapindex.integrations.agents import installer
from snapindex.integrations.agents.answers import NOT_ON_PATH, PUT_ON_PATH, project_editor
from snapindex.integrations.agents.records import AGENTS
from snapindex.integrations.hooks.installer import hooks_of
from snapindex.languages import grammars
from snapindex.languages.registry import LANGUAGES
from snapindex.languages.text import Unreadable
from snapindex.model.errors import SnapindexError
from snapindex.query.setup import Check, CheckUp
from snapindex.query.wording import count, size, some
from snapindex.store.repair import damaged_files
from snapindex.workspace.checkouts import Checkouts
from snapindex.workspace.layout import LONE, prefix_for

OK, WARNING, FAILED = "ok", "warning", "failed"
OLDEST_GIT = (2, 30)


def check_up(find_checkouts: Callable[[], Checkouts]) -> CheckUp:
    checks = [_guarded("git", _git), _guarded("grammars", _grammars)]
    try:
        checks += _workspace_checks(find_checkouts())
    except SnapindexError as error:
        checks.append(_failure("workspace", error))
    failed, warned = (sum(check.status == status for check in checks) for status in (FAILED, WARNING))
    message = f"{count(failed, 'failure')} and {count(warned, 'warning')}." if failed or warned else "All is well."
    return CheckUp(message=message, ok=not failed, checks=checks)


def _workspace_checks(checkouts: Checkouts) -> Iterator[Check]:
    for name in checkouts.selected:
        prefix = prefix_for(name)
        try:
            repo = checkouts.require(name)
            repo.status()
        except SnapindexError as error:
            yield _failure(f"{prefix}repo", error)
            continue
        yield _guarded(f"{prefix}settings", _settings, repo)
        yield _guarded(f"{prefix}store", _store, repo)
        yield _guarded(f"{prefix}hooks", _hooks, repo)
    yield from _agents(checkouts)


def _guarded(name: str, check: Callable[..., tuple[str, ...]], *arguments: Repo) -> Check:
    try:
        return Check(name, *check(*arguments))
    except SnapindexError as error:
        return _failure(name, error)
    except OSError as error:
        return Check(name, FAILED, str(error), "Check the path, its rights and the disk.")


def _failure(name: str, error: SnapindexError) -> Check:
    cause, _, advice = error.message.rpartition(". ")
    return Check(name, FAILED, f"{cause}.", advice) if cause else Check(name, FAILED, advice)


def _git() -> tuple[str, ...]:
    version = Command(Path.cwd(), ["--version"]).output().decode(errors="replace").strip()
    if tuple(map(int, re.findall(r"\d+", version)[:2])) < OLDEST_GIT:
        return WARNING, version, f"Upgrade to git {OLDEST_GIT[0]}.{OLDEST_GIT[1]} or later."
    return OK, version


def _grammars() -> tuple[str, ...]:
    names = sorted({language.grammar for language in LANGUAGES.values() if language.grammar})
    broken = []
    for name in names:
        try:
            grammars.parse(name, b"a\n")
        except Unreadable:
            broken.append(name)
    if broken:
        return FAILED, f"Cannot load {some(broken, 30)}.", "Reinstall snapindex with its pinned dependencies."
    return OK, f"All {len(names)} load."


def _settings(repo: Repo) -> tuple[str, ...]:
    return OK, "The defaults." if load_settings(repo).digest == "default" else "Valid."


def _store(repo: Repo) -> tuple[str, ...]:
    store = open_store(repo)
    nearest = next(folder for folder in (store.folder, *store.folder.parents) if os.path.exists(folder))
    if not nearest.is_dir() or not os.access(nearest, os.W_OK):
        fix = "Mend its permissions, or point SNAPINDEX_STORE at another folder."
        return WARNING, f"{store.root} cannot be written, so queries use a temporary store.", fix
    if damaged := damaged_files(store):
        return WARNING, f"{count(len(damaged), 'damaged file')} in {store.root}.", "Run `snapindex index --full`."
    return OK, f"{size(store.size())} in {store.root}."


def _hooks(repo: Repo) -> tuple[str, ...]:
    try:
        hooks = hooks_of(repo)
    except SnapindexError as error:
        return OK, error.message  # Hooks that are switched off cost only time.
    states = hooks.report(LONE).hooks
    if set(states.values()) == {"missing"}:
        return OK, "Not installed; `snapindex hooks install` would index new commits in the background."
    if faults := [f"{event} is {state}" for event, state in states.items() if state != "installed"]:
        fix = hooks.advice() if "inactive" in states.values() else "Run `snapindex hooks install`."
        return WARNING, f"{', '.join(faults)}.", fix
    return OK, f"Installed, through {hooks.manager}."


def _agents(checkouts: Checkouts) -> Iterator[Check]:
    editor = project_editor(checkouts)
    installed = {name: agent for name, agent in AGENTS.items() if installer.is_installed(editor, agent)}
    for name, agent in installed.items():
        if faults := installer.faults(editor, agent):
            yield Check(f"agent {name}", WARNING, f"{'; '.join(faults)}.", f"Run `snapindex install {name}`.")
        else:
            yield Check(f"agent {name}", OK, f"Set up for {agent.title}.")
    if not installed:
        yield Check("agents", OK, "None is set up; see `snapindex install --help`.")
    elif not shutil.which("snapindex"):
        yield Check("agents", WARNING, NOT_ON_PATH, PUT_ON_PATH)
