"""Where a workspace's root is, and which repos lie in it."""

import os
from collections.abc import Iterator
from pathlib import Path
from typing import NamedTuple

from snapindex.git.repo import Repo, is_repo
from snapindex.model.errors import SnapindexError

MARKER = ".snapindex/workspace.json"
DEFAULT_DEPTH = 4
LONE = "."  # The name of a repo whose top is the root.
_NEVER_ENTERED = ("node_modules", "__pycache__", "site-packages")


class Layout(NamedTuple):
    root: Path
    names: list[str]  # The repos' paths from the root, sorted.
    warnings: list[str]


def prefix_for(name: str) -> str:
    """What a message about one repo starts with."""
    return "" if name == LONE else f"{name}: "


def find_layout(folder: Path, root: Path | None = None) -> Layout:
    """The workspace that `folder` lies in, or the one at `root`."""
    start = (root or folder).resolve()
    if not start.is_dir():
        raise SnapindexError("bad_root", f"{start} is not a folder. Pass --root a git repo or a folder of repos.")
    upward = (start, *start.parents)
    enclosing = next((each for each in upward if is_repo(each)), None)
    if root is None:
        marked = next((each for each in upward if os.path.isfile(each / MARKER)), None)
        top = marked or enclosing or start
    else:
        top = start
    names = repos_in(top, read_depth(top))
    if not names and enclosing and not os.path.isfile(top / MARKER):
        top, names = enclosing, repos_in(enclosing, 0)
    if not names:
        raise SnapindexError(
            "no_repo", f"{top} is not in a git repo and has none below it. Run `git init`, or pass --root DIR."
        )
    warnings = []
    if enclosing and top in enclosing.parents and (name := enclosing.relative_to(top).as_posix()) not in names:
        warnings.append(f"The repo {name} is not part of the workspace at {top}; pass `--root {enclosing}` to ask it.")
    return Layout(top, names, warnings)


def mark_workspace(folder: Path, depth: int | None = None) -> Layout:
    """Write the marker, keeping the settings that it holds. Inside a repo, that repo is the workspace."""
    import json

    root = folder.resolve()
    if not root.is_dir():
        raise SnapindexError("bad_root", f"{root} is not a folder. Create it, or pass --root another.")
    if not repos_in(root, depth or read_depth(root)):
        root = next((each for each in root.parents if is_repo(each)), root)
    before = read_settings(root)
    settings = {**before, "depth": depth or read_depth(root)}
    if settings != before:
        marker = root / MARKER
        if marker.is_symlink() or marker.parent.is_symlink():
            raise SnapindexError("bad_settings", f"{marker} is behind a symlink, which is not followed. Remove it.")
        marker.parent.mkdir(exist_ok=True)
        marker.write_text(json.dumps(settings, indent=2) + "\n", encoding="utf-8")
    return Layout(root, repos_in(root, read_depth(root)), [])


def read_settings(root: Path) -> dict[str, object]:
    """The workspace's settings; empty where it has no marker."""
    path = root / MARKER
    if not os.path.isfile(path):
        return {}
    import json

    try:
        settings = json.loads(path.read_bytes().strip() or b"{}")
    except (OSError, ValueError, RecursionError) as error:
        raise SnapindexError("bad_settings", f"Cannot read {path}: {error}. Mend it or delete it.") from error
    if not isinstance(settings, dict):
        raise SnapindexError("bad_settings", f'{path} must hold an object, such as {{"depth": {DEFAULT_DEPTH}}}.')
    return settings


def read_depth(root: Path) -> int:
    depth = read_settings(root).get("depth", DEFAULT_DEPTH)
    if type(depth) is not int or depth < 1:
        raise SnapindexError("bad_settings", f'"depth" in {root / MARKER} must be a whole number of 1 or more.')
    return depth


def repos_in(root: Path, depth: int) -> list[str]:
    if is_repo(root) and not _is_checkout(root):
        return [LONE]  # A bare repo answers when asked itself; below a root it is a remote or a mirror.
    return sorted(Path(top).relative_to(root).as_posix() for top in _tops(str(root), depth))


def _is_checkout(folder: str | Path) -> bool:
    return os.path.lexists(os.path.join(folder, ".git"))


def _tops(folder: str, depth: int) -> Iterator[str]:
    if _is_checkout(folder):
        yield folder
        for submodule in _submodules(folder):
            yield from _tops(submodule, 0)
    elif depth:
        try:
            with os.scandir(folder) as entries:
                inner = [entry for entry in entries if entry.is_dir(follow_symlinks=False)]
        except OSError:
            return
        for entry in inner:
            if entry.name not in _NEVER_ENTERED:
                # A hidden folder may be a repo (.github), but those inside it belong to tools.
                yield from _tops(entry.path, 0 if entry.name.startswith(".") else depth - 1)


def _submodules(top: str) -> list[str]:
    listing = os.path.join(top, ".gitmodules")
    if not os.path.isfile(listing) or os.path.islink(listing):
        return []
    try:
        rows = Repo(Path(top)).run("config", "-z", "--file", listing, "--get-regexp", r"^submodule\..*\.path$")
    except SnapindexError:
        return []
    paths = {os.path.normpath(os.path.join(top, os.fsdecode(row.partition(b"\n")[2]))) for row in rows.split(b"\0")}
    # The listing is the repo's data: it may not lead out of the repo, by `..` or by a symlink.
    return [path for path in paths if Path(top) in Path(path).parents and os.path.realpath(path) == path]
