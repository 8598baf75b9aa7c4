#!/usr/bin/env python3
"""Time keyword search, hybrid search, `shell` and embedding on a repo, which is left as it is.

Run `snapindex embed --download` once beforehand. Embedding a large repo takes long, so it is stopped after
--embed-seconds, and the texts that remain get random vectors. Those cost a search as much as real ones, so the times
hold, but the rankings mean nothing. The store is a temporary one.
"""

import argparse
import json
import os
import subprocess
import sys
import tempfile
import time
from collections import Counter
from collections.abc import Callable, Sequence
from itertools import cycle
from pathlib import Path
from unittest.mock import patch

import numpy as np
from measuring import SNAPINDEX, ask, seconds

from snapindex import Index
from snapindex.vectors.bert import Floats
from snapindex.vectors.encoder import Encoder

QUESTIONS = ("rationalize the denominator", "where are the roots of a polynomial found", "read the default value")
RUNS = 9


def per_question(answer: Callable[[str], object]) -> float:
    questions = cycle(QUESTIONS)
    answer(next(questions))
    return seconds(lambda: answer(next(questions)), RUNS)


def embed(repo: Path, budget: float) -> None:
    """Each of the two models gets half of the time."""
    texts: Counter[str] = Counter()
    real: Counter[str] = Counter()
    spent: dict[str, float] = {}
    widths: dict[str, int] = {}
    encode, dice = Encoder.encode, np.random.default_rng(0)

    def bounded(encoder: Encoder, batch: Sequence[str], jobs: int = 1) -> Floats:
        role = encoder.model.role
        texts[role] += len(batch)
        if budget and spent.get(role, 0) > budget / 2:
            return dice.standard_normal((len(batch), widths[role]), np.float32) / widths[role] ** 0.5
        start = time.perf_counter()
        vectors = encode(encoder, batch, jobs)
        spent[role] = spent.get(role, 0) + time.perf_counter() - start
        real[role] += len(batch)
        widths[role] = vectors.shape[1]
        return vectors

    with patch.object(Encoder, "encode", bounded):
        Index(repo, progress=sys.stderr.isatty()).embed()
    for role, count in texts.items():
        print(f"{role} model: {real[role]:,} of {count:,} texts embedded, {real[role] / spent[role]:.0f} a second")
    if sys.platform != "win32":
        import resource

        peak = resource.getrusage(resource.RUSAGE_SELF).ru_maxrss * (1 if sys.platform == "darwin" else 1024)
        print(f"embedding, peak memory: {peak / 1e6:,.0f} MB")


def in_new_process(repo: Path, mode: str) -> float:
    def answer(question: str) -> None:
        assert ask(repo, "search", question, "--mode", mode)["mode"] == mode

    return per_question(answer)


def in_shell(repo: Path) -> float:
    with subprocess.Popen([*SNAPINDEX, "shell"], cwd=repo, stdin=subprocess.PIPE, stdout=subprocess.PIPE) as shell:

        def answer(question: str) -> None:
            assert shell.stdin and shell.stdout
            shell.stdin.write(f"{question}\n".encode())
            shell.stdin.flush()
            assert json.loads(shell.stdout.readline())["mode"] == "hybrid"

        return per_question(answer)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("repo", type=Path)
    parser.add_argument("--embed-seconds", type=float, default=60, help="0 embeds everything (default: 60)")
    arguments = parser.parse_args()
    with tempfile.TemporaryDirectory() as store:
        os.environ["SNAPINDEX_STORE"] = store
        ask(arguments.repo, "index")
        embed(arguments.repo, arguments.embed_seconds)
        floor = seconds(lambda: subprocess.run([sys.executable, "-c", "import pygit2"], check=True), RUNS)
        keyword, hybrid = (in_new_process(arguments.repo, mode) for mode in ("keyword", "hybrid"))
        shell = in_shell(arguments.repo)
    print(f"keyword, new process: {keyword:.3f} s, {keyword / floor:.2f} times `import pygit2`")
    print(f"hybrid, new process: {hybrid:.3f} s, {hybrid / keyword:.2f} times keyword")
    print(f"hybrid, in shell: {shell:.3f} s, {shell / keyword:.2f} times keyword")


if __name__ == "__main__":
    main()
