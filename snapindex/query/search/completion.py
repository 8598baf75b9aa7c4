"""The names and paths that a half-typed word may become."""

from snapindex.model.links import NAMED, last_name
from snapindex.workspace.workspace import Workspace

_MOST = 30


def completions(workspace: Workspace, start: str) -> list[str]:
    """Symbols' names in their own case, the shortest first, then paths."""
    keys = {key for member in workspace.members for key in member.snapshot.keys(NAMED + start.lower())}
    names = [
        last_name(symbol)
        for key in sorted(keys, key=lambda key: (len(key), key))[:_MOST]
        for symbol in next(workspace.graph.files_with(key)).symbols
        if NAMED + last_name(symbol).lower() == key
    ]
    paths = (member.rooted(local) for member in workspace.members for local in member.snapshot.files())
    return list(dict.fromkeys([*names, *(path for path in paths if path.startswith(start))]))[:_MOST]
