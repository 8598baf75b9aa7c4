"""`hooks install`, `uninstall` and `status`, for every repo of a workspace."""

from pathlib import Path

from snapindex.integrations.edits.edit import Refused
from snapindex.integrations.hooks.installer import hooks_of
from snapindex.model.errors import SnapindexError
from snapindex.query.setup import HookStates
from snapindex.query.wording import count
from snapindex.workspace.checkouts import Checkouts
from snapindex.workspace.layout import prefix_for


def manage_hooks(checkouts: Checkouts, action: str) -> HookStates:
    """A repo that fails is a warning, unless all do."""
    reports, failures, removed = [], [], 0
    for name, repo in checkouts:
        try:
            hooks = hooks_of(repo)
            if action == "install":
                hooks.install()
            elif action == "uninstall":
                removed += set(hooks.report(name).hooks.values()) != {"missing"}
                hooks.uninstall()
            reports.append(hooks.report(name))
        except (SnapindexError, Refused, OSError) as error:
            advice = "" if isinstance(error, SnapindexError) else ". Mend that and try again."
            failures.append(
                SnapindexError(getattr(error, "code", "hooks_failed"), f"{prefix_for(name)}{error}{advice}")
            )
            continue
        if "inactive" in reports[-1].hooks.values():
            checkouts.warn(prefix_for(name) + hooks.advice())
        if action == "install" and not any(map(Path(reports[-1].folder).is_relative_to, (repo.top, repo.common_dir))):
            checkouts.warn(f"{hooks.folder} lies outside the repo: every repo that uses it will be indexed.")
    if not reports:
        raise failures[0]
    having = sum("missing" not in report.hooks.values() for report in reports)
    messages = {
        "install": f"Installed the hooks in {count(having, 'repo')}.",
        "uninstall": f"Removed the hooks from {count(removed, 'repo')}." if removed else "No hooks were installed.",
        "status": f"The hooks are installed in {having} of {count(len(reports), 'repo')}.",
    }
    return HookStates(message=messages[action], warnings=[*checkouts.warnings, *map(str, failures)], repos=reports)
