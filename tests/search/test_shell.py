import json

from prompt_toolkit.application import create_app_session
from prompt_toolkit.input import create_pipe_input
from prompt_toolkit.output import DummyOutput

from snapindex import Index
from snapindex.cli.prompt import typed_lines
from snapindex.query.search.completion import completions


def test_each_line_is_answered_and_a_mistake_ends_nothing(shop):
    lines = (
        "what's in the basket\n\nitems --limit 2\nitems --limit many\n"
        ":show nothing_such\n:callers total\n:quit\ntotal\n"
    )

    done = shop.run("shell", "--limit", "1", "--fast", stdin=lines)
    basket, items, unknown, callers = map(json.loads, done.stdout.splitlines())

    assert done.returncode == 0
    assert [hit["name"] for hit in basket["results"]] == ["total"]
    assert len(items["results"]) == 2
    assert "--limit" in done.stderr
    assert unknown["error"] == "unknown_target"
    assert callers["results"][0]["id"] == "function:shop/cart.py#checkout"


def test_a_wrong_flag_is_refused_at_the_start(shop):
    assert shop.run("shell", "--colour").returncode == 2


def test_names_and_paths_are_completed(shop):
    shop.write({"shop/order.py": "class ShopOrder:\n    pass\n"})

    assert Index(shop.path).ask(completions, "shop")[:2] == ["ShopOrder", "shop/__init__.py"]


def test_typed_lines_are_kept_as_history(shop, tmp_path, monkeypatch):
    monkeypatch.setattr("click.get_app_dir", lambda name: str(tmp_path / name))
    with create_pipe_input() as keys, create_app_session(keys, DummyOutput()):
        keys.send_text("dropped\x03basket\r\x04")

        assert list(typed_lines(Index(shop.path), [])) == ["basket"]
    assert "basket" in (tmp_path / "snapindex" / "history").read_text()
