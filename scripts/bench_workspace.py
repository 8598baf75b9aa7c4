#!/usr/bin/env python3
"""Time a query over many repos against the same query over one: bench_workspace.py [COUNT]...

Each workspace holds a library, and services that all call it. The default counts are 50 and 200.
"""

import os
import statistics
import sys
import tempfile
from pathlib import Path

from measuring import ask, git, seconds

MODULES = 20  # In each repo.
RUNS = 9
QUERIES = (("callers", "round_price"), ("callers", "library_step3"), ("search", "round price", "--mode", "keyword"))


def make_repo(top: Path, files: dict[str, str]) -> None:
    name = top.name
    for number in range(1, MODULES):
        files[f"{name}/part{number}.py"] = (
            f"from {name}.part{number - 1} import {name}_step{number - 1}\n\n\n"
            f"def {name}_step{number}(order):\n    return {name}_step{number - 1}(order)\n"
        )
    for path, text in files.items():
        (top / path).parent.mkdir(parents=True, exist_ok=True)
        (top / path).write_text(text)
        os.utime(top / path, (1e9, 1e9))  # Git rereads files as new as its index on every check.
    for arguments in (["init", "-q"], ["add", "-A"], ["commit", "-qm", "start"]):
        git(top, *arguments)


def make_workspace(root: Path, count: int) -> None:
    library = (
        "def round_price(price):\n    return price\n\n\ndef library_step0(order):\n    return round_price(order)\n"
    )
    manifest = '[project]\nname = "{}"\nversion = "1.0.0"\ndependencies = [{}]\n'
    make_repo(root / "library", {"pyproject.toml": manifest.format("library", ""), "library/part0.py": library})
    for name in (f"service{number}" for number in range(1, count)):
        code = f"from library.part0 import round_price\n\n\ndef {name}_step0(order):\n    return round_price(order)\n"
        make_repo(root / name, {"pyproject.toml": manifest.format(name, '"library>=1"'), f"{name}/part0.py": code})


def timed(root: Path, *arguments: str) -> float:
    return seconds(lambda: ask(root, *arguments))


def main(counts: list[int]) -> None:
    with tempfile.TemporaryDirectory() as folder:
        roots = {count: Path(folder, str(count)) for count in (1, *counts)}
        for count, root in roots.items():
            make_workspace(root, count)
            print(f"{count} repos: first index {timed(root, 'index'):.1f} s")
            assert ask(root, *QUERIES[0])["total"] == count, "each repo has one caller"
        for query in QUERIES:
            # In turns, so that a busy moment weighs on all alike.
            rounds = [[timed(root, *query) for root in roots.values()] for _ in range(RUNS)]
            times = [statistics.median(column) for column in zip(*rounds, strict=True)]
            figures = (
                f"{count}: {took:.3f} s ({took / times[0]:.1f}x)" for count, took in zip(roots, times, strict=True)
            )
            print(" ".join(query), *figures, sep="  ")


if __name__ == "__main__":
    main([int(argument) for argument in sys.argv[1:]] or [50, 200])
