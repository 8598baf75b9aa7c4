"""The refresh that git's and agents' hooks set off."""

import os
import subprocess
import sys
from pathlib import Path

from snapindex.git.repo import Repo
from snapindex.workspace.checkouts import Checkouts
from snapindex.workspace.layout import LONE

_NICENESS = 10


def start_refresh(event: str) -> None:
    """Refresh in a process that outlives this one and holds none of its streams."""
    no_window = getattr(subprocess, "CREATE_NO_WINDOW", 0)
    subprocess.Popen(
        [sys.executable, "-P", "-m", "snapindex", "hook", event, "--wait"],
        stdin=subprocess.DEVNULL,
        stdout=subprocess.DEVNULL,
        stderr=subprocess.DEVNULL,
        start_new_session=True,
        creationflags=no_window,
    )


def refresh(whole_workspace: bool) -> None:
    """Index the repo around the current folder, or its workspace.

    One refresh runs and at most one waits; any more end at once, as the one that waits will see their commits.
    """
    from filelock import FileLock, Timeout

    checkouts = Checkouts.find() if whole_workspace else Checkouts.find(Repo.find(Path.cwd()).top, [LONE])
    _, repo = next(iter(checkouts))
    locks = repo.git_dir / "snapindex" / ("workspace" if whole_workspace else "repo")
    waiting = FileLock(locks.with_suffix(".waiting"), blocking=False)
    try:
        waiting.acquire()
    except Timeout:
        return
    with FileLock(locks.with_suffix(".running")):
        waiting.release()
        if hasattr(os, "nice"):
            os.nice(_NICENESS)
        from snapindex.query.api import Index

        Index(checkouts.root, repo=checkouts.selected).index()
