"""How the store grows over consecutive commits: store_growth.py REPO [--commits 100]

It indexes the last commits of HEAD's first-parent history, oldest first, and collects no garbage.
"""

import argparse
import tempfile
from pathlib import Path

from measuring import ask, clone, git, megabytes


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("repo", type=Path)
    parser.add_argument("--commits", type=int, default=100)
    options = parser.parse_args()
    with tempfile.TemporaryDirectory() as folder:
        repo = clone(options.repo, Path(folder, "repo"))
        first, *rest = git(repo, "rev-list", "--first-parent", "--reverse", f"-{options.commits}", "HEAD").split()
        ask(repo, "index", "--at", first)
        one = megabytes(repo / ".git/snapindex")
        parsed = sum(ask(repo, "index", "--at", commit)["repos"][0]["parsed"] for commit in rest)
        total = megabytes(repo / ".git/snapindex")
        parts = {kind.name: megabytes(kind) for kind in sorted(repo.glob(".git/snapindex/v*/*"))}
    print(f"one commit: {one:.1f} MB")
    print(f"{len(rest) + 1} commits, with {parsed} more blobs: {total:.1f} MB, {total / one:.2f} times one")
    print(", ".join(f"{name} {size:.1f} MB" for name, size in parts.items() if size >= 0.05))


if __name__ == "__main__":
    main()
