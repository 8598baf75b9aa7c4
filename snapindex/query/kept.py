"""Results that need the whole graph are computed when first asked, and kept in the store."""

from collections.abc import Callable
from typing import TypeVar

import orjson

from snapindex.store import frames
from snapindex.workspace.workspace import Workspace

Value = TypeVar("Value")


def kept(workspace: Workspace, name: str, compute: Callable[[], Value], about: object = None) -> Value:
    """`about` is all that the value depends on: by default, every repo's files. Tuples come back as lists."""
    if about is None:
        about = [workspace.selected, [(each.name, each.snapshot.digest) for each in workspace.everyone]]
    digest = frames.digest(orjson.dumps(about, default=list))
    return workspace.members[0].state.store.derived(name, digest, compute)
