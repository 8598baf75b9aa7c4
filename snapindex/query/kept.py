"""Results that need the whole graph are computed when first asked, and kept in the store."""

from collections.abc import Callable
from typing import TypeVar

from snapindex.workspace.workspace import Workspace

Value = TypeVar("Value")


def kept(workspace: Workspace, name: str, compute: Callable[[], Value], digest: str = "") -> Value:
    """`digest` stands for all that the value depends on: by default, every repo's files. Tuples come back as lists."""
    digest = digest or repr([workspace.selected, [(each.name, each.snapshot.digest) for each in workspace.everyone]])
    return workspace.members[0].state.store.derived(name, digest, compute)
