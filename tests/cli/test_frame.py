import json
import os
import subprocess

import pytest

from snapindex.cli.app import run
from snapindex.query import calls
from tests.helpers import COMMAND, Folder


@pytest.fixture
def cli(shop, monkeypatch, capsys):
    """Runs a command line in this process, inside the shop; gives its status, output and log."""
    monkeypatch.chdir(shop.path)
    monkeypatch.delenv("SNAPINDEX_DEBUG", raising=False)
    return lambda *arguments: (run(list(arguments)), *capsys.readouterr())


def test_a_pipe_gets_one_json_object(shop):
    answer = Folder(shop.path / "tests").ask("callers", "total")

    assert answer["results"] == [
        {
            "id": "function:shop/cart.py#checkout",
            "path": "shop/cart.py",
            "line": 5,
            "target": "function:shop/prices.py#total",
            "confidence": "exact",
            "kind": "calls",
            "depth": 1,
        }
    ]
    assert answer["repos"] == [{"repo": ".", "commit": shop.git("rev-parse", "HEAD"), "dirty": 0}]
    assert (answer["total"], answer["warnings"], answer["unresolved"]) == (1, [], [])


def test_every_answer_reads_as_text(cli, shop):
    shop.write({"shop/mail.py": "def send_receipt(address, copy):\n    return address\n"})
    expected = {
        "callers total": "shop/cart.py:5  checkout",
        "callees checkout": "shop/cart.py:5  total",
        "refs total": "imports",
        "impact total": "Tests:\n  tests/test_cart.py",
        "show total": "3      return sum(items)",
        "show shop/prices.py": "def total(items)",
        "graph test_checkout --to total": "in 2 edges",
        "grep basket": "shop/prices.py:2  total",
        "diff": "Callers of changed signatures:",
        "status": "6 python",
        "scan": "1 uncommitted",
        "index": "6 files",
    }
    for line, text in expected.items():
        status, output, _ = cli(*line.split(), "--text")
        assert (status, text in output) == (0, True), output


def test_control_characters_from_a_repo_reach_no_terminal(cli, shop):
    shop.write({"evil.py": "def evil():\n    return '\x1b]0;title\x07\u202e'\n"})

    output = cli("show", "evil", "--text")[1]

    assert "\\x1b]0;title\\x07\\u202e" in output


def test_a_failure_has_a_code_and_wrong_usage_exits_with_two(cli):
    status, output, _ = cli("callers", "chekout\udcff")
    assert (status, json.loads(output)["error"]) == (1, "unknown_target")
    assert cli("callers", "total", "--at", "nowhere", "--text")[::2][0] == 1
    assert cli("callers")[0] == cli("callers", "total", "--limit", "-1")[0] == 2
    assert "Did you mean 'callers'" in cli("calers")[2]


def test_a_bug_shows_no_traceback_unless_asked(cli, monkeypatch):
    monkeypatch.setattr(calls, "callers", lambda *_: 1 / 0)
    status, output, _ = cli("callers", "total")
    assert (status, json.loads(output)["error"]) == (1, "internal_error")

    monkeypatch.setenv("SNAPINDEX_DEBUG", "1")

    with pytest.raises(ZeroDivisionError):
        cli("callers", "total")


def test_a_closed_pipe_ends_quietly(shop):
    reader, writer = os.pipe()
    os.close(reader)

    done = subprocess.run([*COMMAND, "export"], cwd=shop.path, stdout=writer, stderr=subprocess.PIPE)

    os.close(writer)
    assert (done.returncode, done.stderr) == (0, b"")


def test_diff_checks_and_prints_tests_from_the_current_folder(cli, shop, monkeypatch):
    assert cli("diff", "--check")[0] == 0
    shop.write({"shop/mail.py": ""})
    monkeypatch.chdir(shop.path / "tests")

    assert cli("diff", "--check", "--format", "tests")[:2] == (1, "test_mail.py\n")


def test_clean_deletes_the_store_and_nothing_beside_it(cli, tmp_path, monkeypatch):
    store = Folder(tmp_path / "store")
    store.write({"vectors/notes.txt": "keep"})
    monkeypatch.setenv("SNAPINDEX_STORE", str(store.path))
    cli("index")

    assert json.loads(cli("clean")[1])["freed_bytes"] > 0
    assert os.listdir(store.path) == ["vectors"]


@pytest.mark.skipif(not os.path.exists("/dev/full"), reason="needs a device that is always full")
@pytest.mark.parametrize(("redirection", "status"), [(">/dev/full", 1), (">&-", 0), ("2>&-", 0)])
def test_a_full_or_closed_output_gives_no_traceback(shop, redirection, status):
    command = ["sh", "-c", f'"$@" callers total {redirection}', "sh", *COMMAND]

    done = subprocess.run(command, cwd=shop.path, capture_output=True, text=True, timeout=600)

    assert done.returncode == status
    assert "Traceback" not in done.stderr


def test_help_and_version_are_words_too_and_no_summary_is_cut(cli):
    assert cli("help", "cache", "push") == cli("cache", "push", "--help")
    assert cli("version") == cli("--version")
    assert "Commands:" in cli("help")[1]
    assert "..." not in cli("help")[1].partition("Commands:")[2]


def test_the_shared_flags_may_come_before_the_command(cli, shop, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)

    assert "  shop/cart.py:5" in cli("--root", "shop", "--at=HEAD", "--text", "callers", "total")[1]
    assert cli("--text", "--root", "shop", "cache", "key")[1].startswith("snapindex-")
    assert cli("--root")[0] == cli("--json")[0] == 2


def test_an_output_path_chooses_the_format_and_a_dash_prints(cli, shop):
    cli("export", "-o", "graph.graphml")

    assert (shop.path / "graph.graphml").read_text().startswith("<?xml")
    assert "## Layout" in cli("wiki", "-o", "-")[1]
    assert not (shop.path / "-").exists()
