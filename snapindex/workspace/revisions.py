"""What `--at REV` and `--at REPO=REV` mean for each repo."""

from collections.abc import Sequence
from contextlib import suppress
from pathlib import PurePosixPath

from snapindex.model.errors import SnapindexError
from snapindex.workspace.checkouts import Checkouts
from snapindex.workspace.layout import LONE


def chosen_revisions(checkouts: Checkouts, at: Sequence[str]) -> dict[str, str]:
    """The commit for each repo that is not to be read from its working tree."""
    own, common = {}, []
    for argument in at:
        repo, equals, revision = argument.partition("=")
        if equals and (name := checkouts.match(repo)):
            own[name] = checkouts.require(name).resolve(revision)
        else:
            common.append(argument)
    if len(common) > 1:
        raise SnapindexError("bad_revision", "Give --at one REV for all repos, and REPO=REV for those that differ.")
    if not common:
        return own
    others = [name for name in checkouts.names if name not in own]
    found = resolve_everywhere(checkouts, common[0], others)
    for name in others:
        if name not in found and (checkout := checkouts.repo(name)):
            with suppress(SnapindexError):  # With no commit there is only the working tree.
                found[name] = checkout.resolve("HEAD")
            used = f"its HEAD ({found[name][:10]})" if name in found else "its working tree"
            checkouts.warn(f"{name} has no revision '{common[0]}'; used {used}.")
    return found | own


def resolve_everywhere(checkouts: Checkouts, revision: str, names: Sequence[str]) -> dict[str, str]:
    """The commit that a revision names in each repo that has it. It is a failure if no selected repo does.

    A submodule that is asked along with its superproject stands at the commit that the latter records for it.
    """
    found, failures = {}, []
    for name in sorted(names, key=lambda name: (name != LONE, name)):  # A repo comes before its submodules.
        if repo := checkouts.repo(name):
            try:
                if (outer := _superproject(checkouts, name)) is None or outer not in found:
                    found[name] = repo.resolve(revision)
                elif commit := checkouts.require(outer).recorded_commit(found[outer], repo):
                    found[name] = commit
            except SnapindexError as error:
                if name in checkouts.selected:
                    failures.append(error)
    if failures and not any(name in found for name in checkouts.selected):
        if len(checkouts.names) == 1:
            raise failures[0]
        advice = "Give a commit, branch or tag that one has, or REPO=REV with a name from `snapindex scan`."
        raise SnapindexError(failures[0].code, f"No repo searched has the revision '{revision}'. {advice}")
    return found


def _superproject(checkouts: Checkouts, name: str) -> str | None:
    """The repo around this one, which can only be its submodule; none where `--repo` chose it without that."""
    folders = (folder.as_posix() for folder in PurePosixPath(name).parents)
    outer = next((folder for folder in folders if folder in checkouts.names), None)
    return None if name in checkouts.selected and outer not in checkouts.selected else outer
