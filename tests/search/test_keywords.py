import pytest

from snapindex import Index, SnapindexError
from tests.helpers import SHOP, Repo

TOTAL = "function:shop/prices.py#total"


def search(repo, query, **options):
    return Index(repo.path).search(query, mode="keyword", **options)


def ids(repo, query, **options):
    return [hit.id for hit in search(repo, query, **options).results]


def functions(count, body):
    return "".join(f"def step{number}():\n    return '{body}'\n\n\n" for number in range(count))


@pytest.fixture(scope="module")
def store(tmp_path_factory):
    repo = Repo(tmp_path_factory.mktemp("store"))
    repo.commit(
        SHOP
        | {
            "shop/report.py": 'def summary():\n    """Total of the total totals, by day."""\n',
            "shop/orders.py": "import requests\n\n\nclass Order:\n    def cancel(self):\n        return 'refund'\n",
            "app/[id]/page.txt": "A refund form.\n",
            "docs/guide.md": "# Guide\n\nWelcome.\n\n## Returns\n\nA refund takes a week.\n\n## total\n\nSee prices.\n",
            "docs/ja.md": "# 手引き\n\n失敗したアップロードは再試行されます。\n",
            "tests/test_refund.py": "def test_refund():\n    return 'refund refund'\n",
            "requirements.txt": "requests==2.0\ntotal==1.0\n",
            ".env": "MAIL_PASSWORD=swordfish\n",
        }
    )
    return repo


@pytest.mark.parametrize(
    ("query", "first"),
    [
        ("total", TOTAL),
        ("TOTAL", TOTAL),
        ("`total()`", TOTAL),
        ("prices.total", TOTAL),
        (TOTAL, TOTAL),
        ("Order::cancel", "function:shop/orders.py#Order.cancel"),
        ("shop/cart.py", "file:shop/cart.py"),
        ("cart.py", "file:shop/cart.py"),
        ("sending receipts", "function:shop/mail.py#send_receipt"),
        ("sendReceipt", "function:shop/mail.py#send_receipt"),
        ('"send_receipt" AND (*', "function:shop/mail.py#send_receipt"),
        ("what is added up in the basket?", TOTAL),
        ("how long does a refund take", "section:docs/guide.md#Returns"),
        ("再試行", "section:docs/ja.md#手引き"),
    ],
)
def test_the_right_hit_comes_first(store, query, first):
    assert ids(store, query)[0] == first


def test_packages_follow_exact_symbols_and_precede_the_rest(store):
    found = ids(store, "total")

    assert found.index(TOTAL) < found.index("package:pypi:total") < found.index("function:shop/report.py#summary")
    assert ids(store, "request", kinds="package") == ["package:pypi:requests"]


def test_tests_are_demoted_with_a_hint(store):
    demoted, alike = search(store, "refunds"), search(store, "refunds", include_tests=True)

    assert demoted.results[-1].path == alike.results[0].path == "tests/test_refund.py"
    assert "--include-tests" in demoted.hints[0]
    assert not alike.hints


def test_tests_among_rust_code_are_demoted_too(make_repo):
    test = "#[cfg(test)]\nmod tests {\n    #[test]\n    fn rounds_prices() {\n        super::round();\n    }\n}\n"
    repo = make_repo({"src/lib.rs": f"fn round() {{}}\n\n{test}"})

    assert search(repo, "rounding prices").results[0].name == "round"
    assert search(repo, "rounding prices", include_tests=True).results[0].name.endswith("rounds_prices")


def test_a_matching_test_speaks_for_the_code_that_it_uses(make_repo):
    code = "def run():\n    return 'expiry'\n"
    test = "from b import run\n\n\ndef test_expiry_of_tokens():\n    run()\n"
    repo = make_repo({"a.py": code, "b.py": code, "tests/test_it.py": test})

    found = ids(repo, "token expiry")

    assert found.index("function:b.py#run") < found.index("function:a.py#run")


@pytest.mark.parametrize(
    ("glob", "path"),
    [
        ("*.md", "docs/guide.md"),
        ("docs", "docs/guide.md"),
        ("docs/**/*.md", "docs/guide.md"),
        ("orders.py", "shop/orders.py"),
        ("app/[id]", "app/[id]/page.txt"),
    ],
)
def test_a_glob_narrows_the_files(store, glob, path):
    assert {hit.path for hit in search(store, "refund", files=glob).results} == {path}


def test_the_total_counts_what_the_limit_cut(store):
    cut, whole = search(store, "refund", limit=1), search(store, "refund", limit=0)

    assert cut.results == whole.results[:1]
    assert cut.total == len(whole.results) > 1


def test_an_empty_answer_names_the_repo(store):
    answer = search(store, "zeppelin")

    assert (answer.results, answer.total) == ([], 0)
    assert store.path.name in answer.message


def test_no_value_of_an_env_file_is_found_or_shown(store):
    named = search(store, "MAIL_PASSWORD", snippets=10)

    assert ".env" in {hit.path for hit in named.results}
    assert "swordfish" not in str(named.to_json()) + str(search(store, ".env").to_json())
    assert not ids(store, "swordfish")


@pytest.mark.parametrize(("query", "options"), [(" ", {}), ("total", {"kinds": "method"}), ("total", {"mode": "x"})])
def test_bad_input_is_explained(store, query, options):
    with pytest.raises(SnapindexError):
        Index(store.path).search(query, **options)


def test_filters_find_hits_behind_many_better_files(make_repo):
    loud = {f"notes/{number}.txt": "lantern " * 20 for number in range(80)}
    repo = make_repo(loud | {"quiet.py": "def glow():\n    return 'a lantern'\n" + functions(20, "other words")})

    assert ids(repo, "lantern", kinds="function") == ids(repo, "lantern", files="*.py") == ["function:quiet.py#glow"]
    assert not search(repo, "lantern").total_is_exact
    assert len(ids(repo, "lantern", limit=70)) == 70


def test_one_function_in_a_very_large_file_is_found(make_repo):
    decoys = {f"notes/{word}{number}.txt": f"{word} " * 3 for word in ("rotate", "keys") for number in range(40)}
    large = functions(1500, "filler of several more words") + "def rotate_keys():\n    pass\n"
    repo = make_repo(decoys | {"large.py": large})

    assert ids(repo, "rotating keys")[0] == "function:large.py#rotate_keys"


def test_a_snippet_shows_the_matching_lines(make_repo):
    body = "".join(f"    value = {number}\n" for number in range(30))
    repo = make_repo({"long.py": f"def run():\n{body}    warn('disk quota exceeded')\n{body}", "b.txt": "disk\n"})

    first, second = search(repo, "quota of the disk", snippets=1).results

    assert (first.line, first.snippet_line, first.snippet.count("\n")) == (1, 31, 4)
    assert "quota exceeded" in first.snippet
    assert second.snippet is None


def test_plain_text_is_cut_into_windows_of_the_size_in_the_settings(make_repo):
    text = "".join("beacon\n" if line in (3, 25) else "other\n" for line in range(1, 41))
    repo = make_repo({"log.txt": text, ".snapindex.json": '{"window_lines": 10}'})

    assert [(hit.line, hit.end_line) for hit in search(repo, "beacon").results] == [(3, 10), (25, 30)]


def test_ranking_does_not_depend_on_how_the_files_came_about(make_repo):
    repo = make_repo(SHOP | {"old.txt": "items in a basket\n"})
    edits = {"shop/cart.py": "def checkout(basket, items):\n    pass\n", "new.txt": "basket of items\n"}
    search(repo, "basket items")
    repo.write(edits | {"old.txt": None})
    uncommitted = search(repo, "basket items").results
    repo.commit({})

    assert uncommitted == search(repo, "basket items").results
    assert uncommitted == search(make_repo(SHOP | edits, "fresh"), "basket items").results


def test_repos_are_ranked_together_or_chosen(make_repo, tmp_path):
    make_repo({"pay.py": "def refund():\n    pass\n"}, "all/api")
    make_repo({"notes.txt": "ask for a refund\n"}, "all/tests")
    index = Index(tmp_path / "all")

    together = index.search("refund", mode="keyword")

    assert [hit.path for hit in together.results] == ["api/pay.py", "tests/notes.txt"]
    assert not together.hints
    assert [hit.path for hit in index.select(repo="tests").search("refund").results] == ["tests/notes.txt"]


def test_the_command_prints_citations_and_snippets(store):
    text = store.run("search", "basket", "items", "--fast", "--text").stdout

    assert "shop/prices.py:1" in text
    assert "return sum(items)" in text
    assert "warning" not in text


def test_a_tests_title_is_no_exact_name(make_repo):
    test = 'import { parse } from "./cookie";\ntest("parse cookie", () => parse(""));\n'
    repo = make_repo({"cookie.ts": "export function parse(cookie: string) {}\n", "cookie.test.ts": test})

    assert ids(repo, "parse cookie")[0] == "function:cookie.ts#parse"
    assert ids(repo, "parse cookie", include_tests=True)[0] == "function:cookie.test.ts#parse cookie"
