"""How costs grow with the repo: bench_scale.py REPO PACKAGE TARGET [--copies 10] [--dirty 5000]

The large repo holds copies of REPO's Python PACKAGE, each under a name of its own and with no two files alike. The
small one holds one such copy. TARGET is a function in it: sympy/simplify/radsimp.py::radsimp.
"""

import argparse
import subprocess
import tempfile
import time
from collections import Counter
from contextlib import suppress
from pathlib import Path

from measuring import SNAPINDEX, ask, git, megabytes, seconds, settle

RUNS = 7


def multiply(source: Path, package: str, copies: int, repo: Path) -> Path:
    """All of the repo is copied, its docs too. A copy's imports lead to its own package."""
    paths = [path for path in git(source, "ls-files", "-z").split("\0") if (source / path).is_file()]
    for copy in range(copies):
        name = f"{package}{copy}"
        for path in paths:
            target = repo / name / path.replace(package, name)
            target.parent.mkdir(parents=True, exist_ok=True)
            content = (source / path).read_bytes().replace(package.encode(), name.encode())
            target.write_bytes(content + f"\n# {name} {path}\n".encode())
    git(repo, "init", "-q")
    git(repo, "add", "-Af")
    git(repo, "-c", "gc.auto=0", "commit", "-qm", "copies")
    git(repo, "gc", "-q")
    settle(repo)
    return repo


def full_index(repo: Path) -> tuple[float, float]:
    """Seconds, and the most megabytes that all of its processes held at once; shared pages count for each."""
    start, peak = time.perf_counter(), 0
    with subprocess.Popen([*SNAPINDEX, "index"], cwd=repo, stdout=subprocess.DEVNULL, start_new_session=True) as job:
        while True:
            listed = subprocess.run(["ps", "-A", "-o", "pgid=,rss="], capture_output=True, check=True).stdout
            rows = (line.split() for line in listed.splitlines())
            peak = max(peak, sum(int(size) for group, size in rows if int(group) == job.pid))
            with suppress(subprocess.TimeoutExpired):
                if job.wait(0.5):
                    raise SystemExit("The index failed.")
                return time.perf_counter() - start, peak / 1000


def append(path: Path, text: str) -> None:
    with path.open("a", encoding="utf-8") as file:
        file.write(text)


def most_imported(repo: Path) -> str:
    edges = ask(repo, "export", "--format", "json")["edges"]
    targets = Counter(edge["target"] for edge in edges if edge["kind"] == "imports" and edge["target"].endswith(".py"))
    return next(target for target, _ in targets.most_common() if target.startswith("file:")).removeprefix("file:")


def measure(repo: Path, target: str, popular: str | None, dirty: int) -> tuple[dict[str, float], str]:
    def query() -> None:
        assert ask(repo, "callers", target)["results"]

    def commit(path: str, text: str) -> None:
        append(repo / path, text.format(time.time_ns()))
        git(repo, "commit", "-qam", "edit")

    figures = dict(zip(("full index, s", "peak memory, MB"), full_index(repo), strict=True))
    figures["store, MB"] = megabytes(repo / ".git/snapindex")
    figures["git status, s"] = seconds(lambda: git(repo, "status", "--porcelain=v2", "-uall"), RUNS)
    figures["query, s"] = seconds(query, RUNS)
    edited, hub = target.partition("::")[0], popular or most_imported(repo)
    figures["commit and query, s"] = seconds(query, RUNS, lambda: commit(edited, "print({})\n"))
    figures["most imported file gains a function, s"] = seconds(query, 3, lambda: commit(hub, "def added{}(): ...\n"))
    figures["most imported file is deleted, s"] = seconds(lambda: ask(repo, "index"), 1, (repo / hub).unlink)
    git(repo, "checkout", "-q", hub)
    paths = git(repo, "ls-files", "*.py").splitlines()[:dirty]
    for path in paths:
        append(repo / path, "# dirty\n")
    figures["dirty files"] = len(paths)
    figures["dirty: first query, s"] = seconds(query)
    figures["dirty: next query, s"] = seconds(query, 3)
    figures["dirty: one more edit, s"] = seconds(query, 3, lambda: append(repo / edited, "print()\n"))
    return figures, hub


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("repo", type=Path)
    parser.add_argument("package")
    parser.add_argument("target")
    parser.add_argument("--copies", type=int, default=10)
    parser.add_argument("--dirty", type=int, default=5000)
    options = parser.parse_args()
    first = f"{options.package}0"
    target = f"{first}/{options.target.replace(options.package, first)}"
    columns, hub = [], None
    for copies in (1, options.copies):
        with tempfile.TemporaryDirectory() as folder:
            repo = multiply(options.repo, options.package, copies, Path(folder))
            files = len(git(repo, "ls-files").splitlines())
            figures, hub = measure(repo, target, hub, options.dirty)
            columns.append({"files": files, **figures})
    print(f"| | one copy | {options.copies} copies | ratio |\n|---|---:|---:|---:|")
    for name, small in columns[0].items():
        print(f"| {name} | {round(small, 3):g} | {round(columns[1][name], 3):g} | {columns[1][name] / small:.1f} |")
    print(f"\nThe most imported file is {hub}.")


if __name__ == "__main__":
    main()
