import pytest

from snapindex.query.api import Index
from snapindex.query.ranking import ranks
from snapindex.query.ranking.order import dependencies_first
from snapindex.query.ranking.pagerank import TOTAL, pagerank
from snapindex.views.repo_map import repo_map
from snapindex.views.tokens import estimate_tokens

LIBRARY = {
    "core.py": "class Engine:\n    def start(self, fuel):\n        def inner(): ...\n\n\ndef forgotten(): ...\n",
    **{f"app{n}.py": f"from core import Engine\n\n\ndef drive{n}():\n    Engine().start({n})\n" for n in range(8)},
    "island/shore.py": "def sand(): ...\n",
    "island/boat.py": "from island.shore import sand\n\n\ndef land():\n    sand()\n",
    "data/rows.py": "ROWS = [1, 2]\n\n\ndef all_rows(): ...\n",
    "settings.json": '{"colour": "red"}',
    "README.md": "# Heading\n",
}


def ask(folder, **options):
    return Index(folder.path).ask(repo_map, **options)


@pytest.fixture
def library(make_repo):
    return make_repo(LIBRARY)


def test_dependencies_come_before_their_users_and_only_code_is_shown(library):
    text = ask(library).map

    assert text.startswith("core.py:\n  class Engine\n    def start(self, fuel)\n  def forgotten()\napp0.py:\n")
    assert text.index("shore.py") < text.index("boat.py")
    assert not any(word in text for word in ("inner", "rows", "colour", "Heading"))


def test_a_small_map_keeps_what_is_used_most_and_never_runs_over(library):
    assert "class Engine" in ask(library, tokens=25).map and "drive" not in ask(library, tokens=25).map
    for tokens in (1, 10, 40, 90):
        answer = ask(library, tokens=tokens)
        assert estimate_tokens(answer.map) == answer.tokens <= tokens


def test_focus_brings_a_symbol_and_what_it_uses_forward(library):
    text = ask(library, limit=2, focus=["land"]).map

    assert text == "island/shore.py:\n  def sand()\nisland/boat.py:\n  def land()\n"


def test_unranked_symbols_can_be_left_out(library):
    text = ask(library, exclude_unranked=True).map

    assert "def start" in text and "forgotten" not in text


def test_an_edit_that_keeps_the_graph_keeps_the_bytes_and_the_ranks(library, monkeypatch):
    before = ask(library).map
    monkeypatch.setattr(ranks, "pagerank", None)
    library.write({"core.py": "def forgotten():\n    return 1\n\n\n# Moved.\n" + LIBRARY["core.py"].split("\n\n\n")[0]})
    library.write({"app1.py": LIBRARY["app1.py"] + "    Engine().start(0)\n"})

    assert ask(library).map == before


def test_the_map_follows_edits_as_a_fresh_index_would(library, tmp_path, monkeypatch):
    library.write({"core.py": "def replaced(): ...\n"})
    assert "replaced" in ask(library).map
    library.git("checkout", "core.py")
    library.write({"island/shore.py": "def sand(grains): ...\n"})
    text = ask(library).map
    monkeypatch.setenv("SNAPINDEX_STORE", str(tmp_path / "fresh"))

    assert "sand(grains)" in text and "Engine" in text and text == ask(library).map


def test_a_workspace_is_mapped_from_its_root_into_a_file(library, shop):
    workspace = type(shop)(shop.path.parent)
    workspace.ask("map", "--focus", "shop/shop/cart.py", "sand", "-o", "out/map.txt")
    text = (workspace.path / "out/map.txt").read_text()

    assert "repo/core.py:" in text and "shop/shop/prices.py:" in text


def test_pagerank_agrees_with_the_closed_form():
    found = pagerank({"a": {"b": 1}, "b": {}}, {"a": 1, "b": 1})

    assert found["b"] / TOTAL == pytest.approx(0.6)


@pytest.mark.parametrize("text", ["購入する", "9184026571", "🙂"])
def test_text_that_no_vocabulary_need_hold_counts_a_token_for_each_byte(text):
    assert estimate_tokens(text) == len(text.encode())


def test_a_cycle_stays_together_with_its_most_used_file_first():
    links = {"app": ["z"], "x": ["z"], "z": ["x", "zero"], "zero": []}

    assert dependencies_first(links) == ["zero", "z", "x", "app"]
