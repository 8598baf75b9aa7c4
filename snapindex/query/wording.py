"""Phrases that answers share."""

from collections.abc import Sequence

from snapindex.model.graph import Node
from snapindex.workspace.layout import LONE
from snapindex.workspace.workspace import Workspace


def count(number: int, noun: str) -> str:
    return f"{number:,} {noun}" if number == 1 else f"{number:,} {noun}s"


def some(names: Sequence[str], most: int = 5) -> str:
    rest = f" and {len(names) - most:,} more" if len(names) > most else ""
    return ", ".join(names[:most]) + rest


def subject(targets: Sequence[Node]) -> str:
    """What an answer is about."""
    if len(targets) > 1:
        return f"{len(targets):,} targets"
    target = targets[0]
    return target.path if target.kind == "file" and target.path else target.name


def searched(workspace: Workspace, among: Sequence[str] = ()) -> str:
    """Where an empty answer looked: "in ..."."""
    names = among or [member.name for member in workspace.members]
    return f"in {some([workspace.root.name if name == LONE else name for name in names], 10)}"


def size(number_of_bytes: int) -> str:
    return f"{number_of_bytes / 1e6:,.1f} MB" if number_of_bytes >= 1e6 else f"{number_of_bytes / 1e3:.0f} kB"
