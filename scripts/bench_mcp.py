"""Times warm MCP calls over stdio against the same queries as new processes: bench_mcp.py REPO FUNCTION...

Each figure is the median over the functions. "First" is the first such call about a function to a running server, and
"again" the later ones. Every call checks the working tree, and no answer is kept.
"""

import statistics
import sys
import time
from functools import partial
from pathlib import Path

import anyio
from mcp import Client, StdioServerParameters
from measuring import SNAPINDEX, ask, seconds

RUNS = 5


def queries(name: str) -> list[tuple[list[str], str, dict[str, str]]]:
    """Each command with its tool and arguments."""
    return [
        (["callers", name, "--limit", "50"], "graph", {"target": name, "direction": "callers"}),
        (["show", name, "--limit", "12"], "show", {"target": name}),
        (["search", name], "search", {"query": name}),
        (["map", "--json", "--focus", name], "repo_map", {"focus": name}),
    ]


async def call_seconds(client: Client, tool: str, arguments: dict[str, str]) -> float:
    start = time.perf_counter()
    result = await client.call_tool(tool, arguments)
    if result.is_error:
        sys.exit(f"{tool} failed: {result.content}")
    return time.perf_counter() - start


async def main(repo: Path, names: list[str]) -> None:
    ask(repo, "index")
    server = StdioServerParameters(command=SNAPINDEX[0], args=[*SNAPINDEX[1:], "mcp"], cwd=repo)
    print(f"{'query':8} {'process':>10} {'first':>17} {'again':>17}")
    for of_one_kind in zip(*map(queries, names), strict=True):
        rows = []
        async with Client(server) as client:  # A new server, which has read nothing for another kind of query.
            await call_seconds(client, "index", {})
            for words, tool, arguments in of_one_kind:
                process = seconds(partial(ask, repo, *words), RUNS)
                first, *again = [await call_seconds(client, tool, arguments) for _ in range(1 + RUNS)]
                rows.append((process, first, statistics.median(again)))
        process, *calls = map(statistics.median, zip(*rows, strict=True))
        cells = [f"{call * 1000:7.0f} ms ({call / process:.2f})" for call in calls]
        print(f"{words[0]:8} {process * 1000:7.0f} ms", *cells)


if __name__ == "__main__":
    if len(sys.argv) < 3:
        sys.exit(__doc__)
    anyio.run(main, Path(sys.argv[1]), sys.argv[2:])
