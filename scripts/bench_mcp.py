"""Times warm MCP calls over stdio against the same queries as new processes: bench_mcp.py REPO NAME [ROUNDS]

NAME is a function of the repo. Both sides check the working tree on every call.
"""

import statistics
import subprocess
import sys
import time

import anyio
from mcp import Client, StdioServerParameters

PROGRAM = [sys.executable, "-P", "-m", "snapindex"]


def queries(name: str) -> list[tuple[list[str], str, dict[str, object]]]:
    """Each command with its tool and arguments."""
    return [
        (["search", name], "search", {"query": name}),
        (["show", name, "--limit", "12"], "show", {"target": name}),
        (["callers", name, "--limit", "50"], "graph", {"target": name, "direction": "callers"}),
        (["map"], "repo_map", {}),
    ]


async def main(repo: str, name: str, rounds: str = "15") -> None:
    server = StdioServerParameters(command=PROGRAM[0], args=[*PROGRAM[1:], "mcp"], cwd=repo)
    print(f"{'query':10} {'process':>10} {'MCP':>10} {'ratio':>7}")
    async with Client(server) as client:
        for words, tool, arguments in queries(name):
            processes, calls = [], []
            # Taking turns spreads the machine's other load over both. The first round only warms up.
            for _ in range(int(rounds) + 1):
                start = time.perf_counter()
                subprocess.run([*PROGRAM, *words, "--text"], cwd=repo, check=True, capture_output=True)
                middle = time.perf_counter()
                result = await client.call_tool(tool, arguments)
                processes.append(middle - start)
                calls.append(time.perf_counter() - middle)
                if result.is_error:
                    sys.exit(f"{tool} failed: {result.content}")
            process, call = statistics.median(processes[1:]), statistics.median(calls[1:])
            print(f"{words[0]:10} {process * 1000:7.0f} ms {call * 1000:7.0f} ms {call / process:7.2f}")


if __name__ == "__main__":
    if len(sys.argv) not in (3, 4):
        sys.exit(__doc__)
    anyio.run(main, *sys.argv[1:])
