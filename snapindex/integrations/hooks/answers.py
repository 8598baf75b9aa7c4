"""`hooks install`, `uninstall` and `status`, for every repo of a workspace."""

from pathlib import Path

from snapindex.integrations.edits.edit import Refused
from snapindex.integrations.hooks.installer import hooks_of
from snapindex.model.errors import SnapindexError
from snapindex.query.setup import HookStates
from snapindex.query.wording import count
from snapindex.workspace.checkouts import Checkouts


def manage_hooks(checkouts: Checkouts, action: str) -> HookStates:
    """A repo that fails is a warning, unless all do."""
    reports, failures = [], []
    for name, repo in checkouts:
        try:
            hooks = hooks_of(repo)
            if action == "install":
                hooks.install()
            elif action == "uninstall":
                hooks.uninstall()
            reports.append(hooks.report(name))
        except (SnapindexError, Refused, OSError) as error:
            advice = "" if isinstance(error, SnapindexError) else ". Mend that and try again."
            failures.append(SnapindexError(getattr(error, "code", "hooks_failed"), f"Hooks of {name}: {error}{advice}"))
            continue
        if "inactive" in reports[-1].hooks.values():
            checkouts.warn(f"{name}: {hooks.advice()}")
        if action == "install" and not any(map(Path(reports[-1].folder).is_relative_to, (repo.top, repo.common_dir))):
            checkouts.warn(f"{hooks.folder} lies outside the repo: every repo that uses it will be indexed.")
    if not reports:
        raise failures[0]
    having = sum("missing" not in report.hooks.values() for report in reports)
    messages = {
        "install": f"Installed the hooks in {count(having, 'repo')}.",
        "uninstall": f"Removed the hooks from {count(len(reports), 'repo')}.",
        "status": f"The hooks are installed in {having} of {count(len(reports), 'repo')}.",
    }
    return HookStates(message=messages[action], warnings=[*checkouts.warnings, *map(str, failures)], repos=reports)
