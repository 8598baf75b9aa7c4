"""`install` and `uninstall`."""

import json
import shutil

from snapindex.integrations.agents import installer
from snapindex.integrations.agents.installer import Refusal
from snapindex.integrations.agents.records import AGENTS, GENERIC
from snapindex.integrations.edits.editor import Editor
from snapindex.model.errors import SnapindexError
from snapindex.query.setup import Change, Changes, Snippet
from snapindex.query.wording import count
from snapindex.workspace.checkouts import Checkouts
from snapindex.workspace.layout import LONE

NOT_ON_PATH = "Agents start `snapindex` from the PATH, where it is missing."
PUT_ON_PATH = "Install it with `uv tool` or `pipx`."


def project_editor(checkouts: Checkouts) -> Editor:
    repo = checkouts.repo(LONE) if LONE in checkouts.names else None
    receipt = repo.git_dir / "snapindex-agents.json" if repo else checkouts.root / ".snapindex/agents.json"
    return Editor(checkouts.root, receipt)


def install_agent(checkouts: Checkouts, name: str, dry_run: bool = False) -> Changes:
    agent, editor = AGENTS[name], project_editor(checkouts)
    refusals = installer.install(editor, agent)
    changes = _finish(editor, dry_run, refusals, "add this to it by hand")
    if not changes:
        message = f"snapindex is already set up for {agent.title}."
    else:
        message = (
            f"{'Would set' if dry_run else 'Set'} up snapindex for {agent.title} in {count(len(changes), 'file')}."
        )
    notes = [agent.next_step.replace("ROOT", json.dumps(str(editor.root)))] if agent.next_step else []
    warnings = [] if shutil.which("snapindex") else [f"{NOT_ON_PATH} {PUT_ON_PATH}"]
    return Changes(message=message, warnings=warnings, changes=changes, notes=notes)


def uninstall_agent(checkouts: Checkouts, name: str, dry_run: bool = False) -> Changes:
    agent, editor = AGENTS[name], project_editor(checkouts)
    refusals, kept = installer.uninstall(editor, agent)
    changes = _finish(editor, dry_run, refusals, "take this out of it by hand")
    if not changes:
        message = f"Nothing of snapindex is left to remove for {agent.title}."
    else:
        verb = "Would take" if dry_run else "Took"
        message = f"{verb} snapindex out of {count(len(changes), 'file')} of {agent.title}."
    return Changes(message=message, changes=changes, notes=kept)


def generic_snippets() -> Changes:
    snippets = [Snippet(part.role, part.path, part.edit.snippet()) for part in GENERIC]
    return Changes(message="Add these to any agent; nothing was written.", changes=[], notes=[], snippets=snippets)


def _finish(editor: Editor, dry_run: bool, refusals: list[Refusal], by_hand: str) -> list[Change]:
    """Save what can be done, and only then fail for what cannot."""
    changes = editor.changes(with_diffs=dry_run)
    if not dry_run:
        editor.save()
    if refusals:
        problems = [
            f"{each.path} {each.reason}, and was left alone. Mend it and try again, or {by_hand}:\n{each.snippet}"
            for each in refusals
        ]
        done = f"\nThe other files were changed: {', '.join(change.path for change in changes)}."
        raise SnapindexError("file_refused", "\n".join(problems) + (done if changes and not dry_run else ""))
    return changes
