"""The two states that a diff compares."""

import os
from typing import NamedTuple

from snapindex.git.command import path_text
from snapindex.model.errors import SnapindexError
from snapindex.workspace.member import Member
from snapindex.workspace.revisions import resolve_everywhere
from snapindex.workspace.workspace import NOTHING_YET, Workspace


class Sides(NamedTuple):
    """Both hold every repo, since a change in one can break another. Only those in `names` differ."""

    old: Workspace
    new: Workspace
    names: list[str]

    def pairs(self) -> list[tuple[Member, Member]]:
        before = {member.name: member for member in self.old.open(self.names)}
        return [(before[member.name], member) for member in self.new.open(self.names) if member.name in before]


def sides_of(workspace: Workspace, revisions: str | None) -> Sides:
    """`revisions` is `A`, `A..B` or `A...B`, as for git. Without `B` the new side is the workspace as it is."""
    old, new = _ends(workspace, revisions) if revisions else (_heads(workspace), {})
    after = workspace.elsewhen(new)
    if not any(member.name in workspace.selected for member in after.members):
        raise after.checkouts.failure()
    sides = Sides(after.elsewhen(old), after, sorted(old))
    if sides.names and not sides.pairs():
        raise after.checkouts.failure()
    return sides


def _heads(workspace: Workspace) -> dict[str, str]:
    return {
        member.name: member.repo.resolve("HEAD")
        if member.name in workspace.revisions
        else member.state.commit or NOTHING_YET
        for member in workspace.members
    }


def _ends(workspace: Workspace, revisions: str) -> tuple[dict[str, str], dict[str, str]]:
    start, dots, end = revisions.partition("..." if "..." in revisions else "..")
    if not dots and revisions.endswith("^!"):
        start, dots, end = revisions.removesuffix("!"), "..", revisions.removesuffix("^!")
    checkouts = workspace.checkouts
    old = _resolve(workspace, start, workspace.selected)
    new = _resolve(workspace, end, list(old)) if dots else {}
    if dots:
        old = {name: old[name] for name in new}
    for name in workspace.selected:
        if name not in old and checkouts.repo(name):
            workspace.warn(f"{name} has no '{revisions}', so it counts as unchanged.")
    if dots == "...":
        old = {name: _merge_base(workspace, name, old[name], new[name]) for name in old}
    return old, new


def _resolve(workspace: Workspace, revision: str, names: list[str]) -> dict[str, str]:
    try:
        return resolve_everywhere(workspace.checkouts, revision or "HEAD", names)
    except SnapindexError as error:
        if revision and any(os.path.lexists(workspace.root / path) for path in workspace.paths_for(revision)):
            advice = f"`snapindex impact {revision}` lists what depends on it"
            raise SnapindexError(
                error.code, f"'{revision}' is no revision, and diff takes no path. {advice}."
            ) from error
        raise


def _merge_base(workspace: Workspace, name: str, one: str, other: str) -> str:
    repo = workspace.checkouts.require(name)
    if base := repo.run("merge-base", one, other, check=False).decode().strip():
        return base
    advice = "In a shallow clone, run `git fetch --unshallow`; or compare them directly with A..B"
    raise SnapindexError("no_merge_base", f"{one[:10]} and {other[:10]} share no commit in {repo.top}. {advice}.")


def unindexed_changes(old: Member, new: Member) -> list[str]:
    """The changed paths that neither snapshot holds, such as lockfiles."""
    paths = set(new.repo.status().changes) if new.state.dirty else set()
    if old.state.commit and new.state.commit and old.state.commit != new.state.commit:
        listed = new.repo.run(
            "diff-tree", "-r", "--name-only", "--no-renames", "-z", old.state.commit, new.state.commit
        )
        paths.update(path_text(path) for path in listed.split(b"\0") if path)
    return [new.rooted(path) for path in sorted(paths) if not (old.snapshot.file(path) or new.snapshot.file(path))]
