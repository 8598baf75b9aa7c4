"""What the benchmarks share: git, the command, and clocks."""

import json
import statistics
import subprocess
import sys
import time
from collections.abc import Callable
from pathlib import Path

SNAPINDEX = [sys.executable, "-P", "-m", "snapindex"]


def git(repo: Path, *arguments: str) -> str:
    author = ["-c", "user.name=bench", "-c", "user.email=bench@example.com"]
    done = subprocess.run(["git", *author, *arguments], cwd=repo, check=True, capture_output=True, encoding="utf-8")
    return done.stdout.strip()


def settle(repo: Path) -> None:
    """Git rereads files as new as its index on every check, until a later `git status`."""
    time.sleep(1)
    git(repo, "status")


def clone(source: Path, to: Path, *flags: str) -> Path:
    git(to.parent, "clone", "-q", *flags, source.resolve().as_uri() if flags else str(source.resolve()), str(to))
    settle(to)
    return to


def ask(root: Path, *arguments: str) -> dict:
    """The JSON answer of a new snapindex process."""
    return json.loads(subprocess.run([*SNAPINDEX, *arguments], cwd=root, check=True, capture_output=True).stdout)


def seconds(work: Callable[[], object], runs: int = 1, before: Callable[[], object] = lambda: None) -> float:
    """The median wall time of the work."""
    times = []
    for _ in range(runs):
        before()
        start = time.perf_counter()
        work()
        times.append(time.perf_counter() - start)
    return statistics.median(times)


def megabytes(folder: Path) -> float:
    return sum(path.stat().st_size for path in folder.rglob("*") if path.is_file()) / 1e6
