#!/usr/bin/env python3
"""Measure how safe and how small the test selection of `diff` is, on a Python repo that uses pytest.

In a private clone it makes one function at a time raise, runs the whole suite, and compares the test files that fail
with those that `diff` named. Functions are drawn at random; one that fails no test is counted, and another is drawn.
"""

import argparse
import ast
import os
import random
import re
import subprocess
import tempfile
from pathlib import Path

from measuring import clone

from snapindex import Index

Place = tuple[Path, str, int, int]  # File, function, and the line and column of its first statement.


def functions(folder: Path) -> list[Place]:
    found = []
    for path in sorted(folder.rglob("*.py")):
        for node in ast.walk(ast.parse(path.read_bytes())):
            if isinstance(node, ast.FunctionDef | ast.AsyncFunctionDef):
                first = node.body[0]
                line = min(each.lineno for each in (first, *getattr(first, "decorator_list", ())))
                if line > node.lineno:
                    found.append((path, node.name, line, first.col_offset))
    return found


def failing_files(repo: Path, python: str, source: str, suite: list[str]) -> set[str]:
    environment = {**os.environ, "PYTHONPATH": str(repo / source), "PYTHONDONTWRITEBYTECODE": "1"}
    options = ["-q", "--tb=no", "-rfE", "--continue-on-collection-errors", "-p", "no:cacheprovider"]
    done = subprocess.run([python, "-m", "pytest", *options], cwd=repo, env=environment, capture_output=True, text=True)
    if done.returncode > 1:  # Not even the conftest could be loaded.
        return set(suite)
    return set(re.findall(r"^(?:FAILED|ERROR) ([^\s:]+)", done.stdout, re.MULTILINE))


def measure(repo: Path, options: argparse.Namespace) -> None:
    suite = [path.relative_to(repo).as_posix() for path in (repo / "tests").rglob("test_*.py")]
    if broken := failing_files(repo, options.python, options.source, suite):
        print("Left out, as they fail anyway:", *sorted(broken))
    places = functions(repo / options.source)
    random.Random(options.seed).shuffle(places)
    rows, untested = [], 0
    for path, name, line, column in places:
        original = path.read_bytes()
        lines = original.splitlines(keepends=True)
        path.write_bytes(b"".join([*lines[: line - 1], b" " * column + b"raise RuntimeError\n", *lines[line - 1 :]]))
        named = set(Index(repo).diff().tests)
        failed = failing_files(repo, options.python, options.source, suite) - broken
        path.write_bytes(original)
        if not failed:
            untested += 1
            continue
        rows.append((len(failed), len(failed & named), len(named.intersection(suite))))
        print(
            f"{path.name} {name}: {len(failed)} fail, {rows[-1][2]} chosen, missed {sorted(failed - named)}", flush=True
        )
        if len(rows) == options.count:
            break
    failures, caught, chosen = map(sum, zip(*rows, strict=True))
    whole = len(rows) * len(suite)
    print(f"{len(rows)} functions ({untested} more failed no test): named {caught} of {failures} failing test files;")
    print(f"chose {chosen / whole:.0%} of the {len(suite)} test files on average, and {failures / whole:.0%} failed")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("repo", type=Path)
    parser.add_argument("--python", required=True, help="an interpreter that has pytest and the repo's dependencies")
    parser.add_argument("--source", default="src", help="the folder to break functions in, which is put on the path")
    parser.add_argument("--count", type=int, default=20)
    parser.add_argument("--seed", type=int, default=1)
    options = parser.parse_args()
    with tempfile.TemporaryDirectory() as folder:
        measure(clone(options.repo, Path(folder, "repo")), options)


if __name__ == "__main__":
    main()
