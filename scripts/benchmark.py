"""Time everyday work on any repo, beside other tools in the same run, and print a Markdown table.

    benchmark.py REPO --target PATH::NAME --words "some words" [--tools scripts/rivals.toml]

Each tool works in a clone of its own. The target is a function that has callers.
"""

import argparse
import os
import subprocess
import sys
import tempfile
import tomllib
from dataclasses import dataclass, field
from pathlib import Path

from measuring import SNAPINDEX, ask, clone, git, megabytes, seconds, settle

RUNS = 7
SLOW_RUNS = 3
ROWS = {
    "commit": "commit one edited function, then ask for its callers",
    "switch": "return to a branch seen before, {distance} commits away, then ask",
    "worktree": "first answer in a new worktree",
    "cache": "first answer in CI, with a cache",
    "query": "callers, as a new process",
    "search": "search, as a new process",
    "full": "a full index",
    "disk": "one snapshot on disk",
}


@dataclass
class Tool:
    index: list[str]
    callers: list[str]
    search: list[str]
    store: str
    refresh: list[str] = field(default_factory=list)
    environment: dict[str, str] = field(default_factory=dict)


OURS = Tool(
    index=[*SNAPINDEX, "index"],
    callers=[*SNAPINDEX, "callers", "{path}::{name}"],
    search=[*SNAPINDEX, "search", "{words}", "--mode", "keyword"],
    store=".git/snapindex",
)


@dataclass
class Trial:
    """One tool in its clone."""

    tool: Tool
    repo: Path
    options: argparse.Namespace

    def run(self, *commands: list[str], where: Path | None = None) -> None:
        path, name = self.options.target.split("::")
        for command in filter(None, commands):
            filled = [word.format(path=path, name=name, words=self.options.words) for word in command]
            environment = {**os.environ, **self.tool.environment}
            subprocess.run(filled, cwd=where or self.repo, env=environment, check=True, capture_output=True)

    def fresh_answer(self) -> None:
        self.run(self.tool.refresh, self.tool.callers)

    def edit_and_commit(self) -> None:
        """Add a statement before the first `return` of the target."""
        path, name = self.options.target.split("::")
        file = self.repo / path
        lines = file.read_text("utf-8").split("\n")
        at = next(n for n in range(self.options.line, len(lines)) if lines[n].lstrip().startswith("return "))
        lines.insert(at, lines[at].partition("return ")[0] + f"{name.rpartition('.')[2]}();")
        file.write_text("\n".join(lines), "utf-8")
        git(self.repo, "commit", "-qm", "edit", path)

    def measure(self) -> dict[str, float]:
        tool = self.tool
        figures = {"full": seconds(lambda: self.run(tool.index)), "disk": megabytes(self.repo / tool.store)}
        figures["query"] = seconds(lambda: self.run(tool.callers), RUNS)
        figures["search"] = seconds(lambda: self.run(tool.search), RUNS)
        if tool is OURS:
            figures |= self.elsewhere()
        else:  # A tool that shares no index builds one wherever it is new.
            figures["worktree"] = figures["cache"] = figures["full"] + figures["query"]
        figures["commit"] = seconds(self.fresh_answer, RUNS if tool is OURS else SLOW_RUNS, self.edit_and_commit)
        if self.options.distance:
            git(self.repo, "checkout", "-q", "--detach", f"HEAD~{self.options.distance}")
            self.run(tool.refresh or tool.index)
            git(self.repo, "checkout", "-q", "-")
            settle(self.repo)
            figures["switch"] = seconds(self.fresh_answer)
        return figures

    def elsewhere(self) -> dict[str, float]:
        scratch = self.repo.parent
        git(self.repo, "worktree", "add", "-q", "--detach", str(scratch / "worktree"))
        worktree = seconds(lambda: self.run(OURS.callers, where=scratch / "worktree"))
        ask(self.repo, "cache", "push", str(scratch / "cache"))
        git(scratch, "clone", "-q", "--depth", "1", self.repo.as_uri(), "runner")
        pull = [*SNAPINDEX, "cache", "pull", str(scratch / "cache")]
        return {"worktree": worktree, "cache": seconds(lambda: self.run(pull, OURS.callers, where=scratch / "runner"))}


def table(figures: dict[str, dict[str, float]], distance: int) -> str:
    ours, *others = figures.values()
    heads = ["work", *figures, *(["best other over ours"] if others else [])]
    lines = [heads, ["---"] * len(heads)]
    for row in (row for row in ROWS if row in ours):
        cells = [f"{each[row]:.3g} {'MB' if row == 'disk' else 's'}" for each in figures.values()]
        ratio = [f"{min(each[row] for each in others) / ours[row]:.1f}"] if others else []
        lines.append([ROWS[row].format(distance=distance), *cells, *ratio])
    return "\n".join(f"| {' | '.join(cells)} |" for cells in lines)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("repo", type=Path)
    parser.add_argument("--target", required=True, metavar="PATH::NAME")
    parser.add_argument("--words", default="read the default value", help="what to search for")
    parser.add_argument("--distance", type=int, default=200, help="commits between the branches; 0 leaves that out")
    parser.add_argument("--tools", type=Path, help="a TOML file of other tools' commands")
    parser.add_argument("--only", action="append", metavar="TOOL", help="time only these of the other tools")
    options = parser.parse_args()
    listed = tomllib.loads(options.tools.read_text("utf-8")) if options.tools else {}
    tools = {name: Tool(**record) for name, record in listed.items() if not options.only or name in options.only}
    figures = {}
    for name, tool in {"snapindex": OURS, **tools}.items():
        with tempfile.TemporaryDirectory() as folder:
            repo = clone(options.repo, Path(folder, "repo"))
            if tool is OURS:
                options.line = line_of_target(repo, options.target)
            figures[name] = Trial(tool, repo, options).measure()
        print(name, figures[name], file=sys.stderr)
    print(table(figures, options.distance))


def line_of_target(repo: Path, target: str) -> int:
    """Asked of a copy of the target's file, so that the timed index starts from nothing."""
    path = target.split("::")[0]
    copy = repo.parent / "target"
    (copy / path).parent.mkdir(parents=True)
    (copy / path).write_bytes((repo / path).read_bytes())
    git(copy, "init", "-q")
    return ask(copy, "show", target)["results"][0]["line"]


if __name__ == "__main__":
    main()
