import json
import os
import subprocess
import threading

import anyio
import pytest
from mcp import Client, StdioServerParameters

from snapindex.mcp.budget import cut
from snapindex.mcp.server import Server
from snapindex.mcp.tools import Tools
from snapindex.query.api import Index
from tests.helpers import COMMAND


def call(folder, name, **arguments):
    """Whether a call failed, and its text; in this process, which is quicker than stdio."""

    async def run():
        async with Client(Server(Index(folder.path))) as client:
            return await client.call_tool(name, arguments)

    result = anyio.run(run)
    return result.is_error, "\n".join(each.text for each in result.content)


@pytest.mark.parametrize("mode", ["auto", "legacy"])
def test_both_protocol_generations_get_progress_and_the_live_tree_over_stdio(shop, mode, monkeypatch):
    # The client would fall back to the handshake if a busy machine were slow to start the server.
    monkeypatch.setattr("mcp.client.session.DISCOVER_TIMEOUT_SECONDS", 600)
    server = StdioServerParameters(command=COMMAND[0], args=[*COMMAND[1:], "mcp"], cwd=shop.path, env=dict(os.environ))

    async def run():
        reported = anyio.Event()

        async def on_progress(progress, total, message):
            reported.set()

        async with Client(server, mode=mode) as client:
            assert (client.protocol_version >= "2026") == (mode == "auto")
            tools = (await client.list_tools()).tools
            assert all(tool.description and tool.annotations.read_only_hint for tool in tools)
            first = await client.call_tool("search", {"query": "total"}, progress_callback=on_progress)
            assert "shop/prices.py:1" in first.content[0].text and first.structured_content is None
            with anyio.fail_after(600):
                await reported.wait()
            shop.write({"shop/tax.py": "from shop import total\n\n\ndef tax(items):\n    return total(items)\n"})
            second = await client.call_tool("graph", {"target": "total", "direction": "callers"})
            assert "shop/tax.py:5" in second.content[0].text

    anyio.run(run)


def test_the_server_ends_with_its_client_even_in_mid_call(shop):
    program = "import time; from snapindex import cli; from snapindex.query.api import Index\n"
    program += "Index.status = lambda *_, **__: time.sleep(9999); cli.main()"
    hello = {"protocolVersion": "2025-06-18", "capabilities": {}, "clientInfo": {"name": "test", "version": "1"}}
    messages = [
        {"id": 1, "method": "initialize", "params": hello},
        {"method": "notifications/initialized"},
        {"id": 2, "method": "tools/call", "params": {"name": "status"}},
        {"id": 3, "method": "tools/call", "params": {"name": "index"}},
    ]
    pipes = {"stdin": subprocess.PIPE, "stdout": subprocess.PIPE}
    with subprocess.Popen([COMMAND[0], "-c", program, "mcp"], cwd=shop.path, text=True, **pipes) as server:
        deadline = threading.Timer(600, server.kill)
        deadline.start()
        for message in messages:
            print(json.dumps({"jsonrpc": "2.0", **message}), file=server.stdin, flush=True)
            if message.get("id") in (1, 3):  # The third is answered while the second is still at work.
                assert json.loads(server.stdout.readline())["id"] == message["id"]
        server.stdin.close()
        status = server.wait()
        deadline.cancel()

    assert status == 0


def test_one_call_explains_a_function(shop):
    _, text = call(shop, "show", target="checkout")

    assert "return total(items)" in text and "shop/prices.py" in text and "Tests: tests/test_cart.py" in text


@pytest.mark.parametrize(
    ("name", "arguments", "expected"),
    [
        ("search_identifiers", {"query": "total"}, ":5 checkout  return total(items)"),
        ("grep", {"pattern": "basket"}, "shop/prices.py:2"),
        ("graph", {"target": "test_checkout", "to": "total"}, "checkout"),
        ("graph", {"target": "checkout", "direction": "callees"}, "total"),
        ("impact", {"target": "total"}, "tests/test_cart.py"),
        ("repo_map", {"project_root": "shop", "token_limit": 100, "verbose": True}, "def total(items)"),
        ("diff", {"revisions": "HEAD"}, "changed"),
        ("show", {"target": "shop/cart.py:1"}, "1  from shop import total"),
        ("show", {"target": "total", "at": None, "limit": None}, "Called by"),
        ("graph", {"target": "total", "kind": "imports"}, "graph has no argument kind. It takes: target, "),
        ("wiki", {}, "## Layout"),
        ("index", {}, "6 files"),
        ("status", {}, "6 python"),
    ],
)
def test_each_tool_answers_in_text(shop, name, arguments, expected):
    failed, text = call(shop, name, **arguments)

    assert not failed and expected in text


def test_a_failure_reaches_the_model_with_its_way_out(shop):
    failed, text = call(shop, "show", target="chekout")

    assert failed and "Did you mean checkout" in text


def test_nothing_outside_the_root_is_read(shop, make_repo):
    other = make_repo({"secret.py": "def hidden(): ...\n"}, "other")
    for name, arguments in [
        ("repo_map", {"project_root": str(other.path)}),
        ("show", {"target": "../other/secret.py"}),
        ("wiki", {"repo": "../other"}),
    ]:
        failed, text = call(shop, name, **arguments)
        assert failed and "hidden" not in text


def test_a_long_answer_is_cut_and_says_how_to_get_the_rest(shop):
    shop.write({"long.py": "def long():\n" + "".join(f"    print({'é' * 150!r}, {n})\n" for n in range(150))})
    _, text = call(shop, "show", target="long.py::long")
    _, whole = call(shop, "show", target="long.py::long", max_bytes=200_000)

    assert len(text.encode()) < 10_000 and "max_bytes" in text
    assert ", 149)" in whole and ", 149)" in call(shop, "show", target="long.py::long", from_line=150)[1]


def test_a_cut_spares_the_warnings_at_the_end():
    text = cut("\n".join(["x" * 5000, *["row"] * 1000, "warning: incomplete"]), 1000)

    assert len(text) <= 1000 and text.endswith("warning: incomplete")


def test_missing_vectors_are_mentioned_in_the_first_search_only(shop):
    tools = Tools(Index(shop.path))

    assert ["keyword only" in tools.search("total") for _ in range(2)] == [True, False]
