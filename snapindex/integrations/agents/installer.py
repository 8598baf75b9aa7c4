"""Puts an agent's parts into a project, takes them out again, and tells which are there."""

from dataclasses import dataclass

from snapindex.integrations.agents.records import AGENTS, SERVER, Agent, Part
from snapindex.integrations.edits.edit import Refused
from snapindex.integrations.edits.editor import Editor

# Noted of a file in which the user had registered the server by hand.
USERS_SERVER = "server"


@dataclass(frozen=True)
class Refusal:
    """A part that could not be put in or taken out."""

    path: str
    reason: str
    snippet: str


def install(editor: Editor, agent: Agent) -> list[Refusal]:
    is_new = not is_installed(editor, agent)
    refusals = []
    for part in agent.parts:
        path = place_of(editor, part)
        try:
            if is_new and part.role == SERVER and editor.holds(path, part.edit):
                editor.found(editor.locate(path))[USERS_SERVER] = ""
            editor.add(path, part.edit)
        except Refused as refusal:
            refusals.append(Refusal(path, str(refusal), part.edit.snippet()))
    return refusals


def uninstall(editor: Editor, agent: Agent) -> tuple[list[Refusal], list[str]]:
    """Returns what could not be done, and a sentence on each part that stays on purpose."""
    needed = {
        (editor.locate(place_of(editor, part)), part.role): other.title
        for other in AGENTS.values()
        if other is not agent and is_installed(editor, other)
        for part in other.parts
    }
    refusals, kept = [], []
    for part, path in [(each, path) for each in reversed(agent.parts) for path in each.paths]:
        file = editor.locate(path)
        try:
            if not file.is_file() or not file.is_relative_to(editor.root) or not editor.holds(path, part.edit):
                continue
            if user := needed.get((file, part.role)):
                kept.append(f"Kept the {part.role} in {path}, which {user} uses too.")
            elif part.role == SERVER and editor.found(file).pop(USERS_SERVER, None) is not None:
                kept.append(f"Kept the {part.role} in {path}, which was there before the install.")
            else:
                editor.remove(path, part.edit)
                if editor.holds(path, part.edit):
                    kept.append(f"Kept the {part.role} in {path}, which was edited; delete it by hand.")
        except Refused as refusal:
            refusals.append(Refusal(path, str(refusal), part.edit.snippet()))
    return refusals, list(dict.fromkeys(kept))


def place_of(editor: Editor, part: Part) -> str:
    """The file that holds a part, else the one that should."""
    candidates = [path for path in part.paths if _holds(editor, path, part)]
    candidates += [path for path in part.rather if editor.locate(path).is_file()]
    if part.fallback and editor.locate(part.path.partition("/")[0]).is_file():
        candidates.append(part.fallback)
    return candidates[0] if candidates else part.path


def is_installed(editor: Editor, agent: Agent) -> bool:
    """Judged by the files, as a teammate may have committed them; but not by those that others could have written."""
    shared = {path for other in AGENTS.values() if other is not agent for part in other.parts for path in part.paths}
    return any(
        _holds(editor, path, part)
        for part in agent.parts
        for path in part.paths
        if part.role != SERVER and path not in shared and not (editor.root / path).is_symlink()
    )


def faults(editor: Editor, agent: Agent) -> list[str]:
    """What is wrong with an install."""
    found = []
    for part in agent.parts:
        path = place_of(editor, part)
        try:
            if not editor.holds(path, part.edit):
                found.append(f"{path} lacks the {part.role}")
            elif not editor.is_current(path, part.edit):
                found.append(f"{path} holds an outdated {part.role}")
        except Refused as refusal:
            found.append(f"{path} {refusal}")
    return list(dict.fromkeys(found))


def _holds(editor: Editor, path: str, part: Part) -> bool:
    try:
        return editor.holds(path, part.edit)
    except Refused:
        return False
