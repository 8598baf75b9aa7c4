import pytest

from snapindex import Index, SnapindexError
from snapindex.views.diff_markdown import diff_markdown
from tests.helpers import SHOP, Repo

PRICES = SHOP["shop/prices.py"]
TOTAL = "function:shop/prices.py#total"


def diff_after(repo, files):
    repo.write(files)
    return Index(repo.path).diff()


def changes(answer):
    return {change.id: change.change for change in answer.results}


def broken(answer):
    return [(each.path, each.line) for each in answer.broken]


def test_shifted_lines_and_comments_between_symbols_change_nothing(shop):
    answer = diff_after(shop, {"shop/prices.py": "\n# Prices.\n" + PRICES + "\n"})

    assert (answer.results, answer.broken, answer.tests) == ([], [], [])


def test_a_top_level_statement_modifies_its_file(shop):
    answer = diff_after(shop, {"shop/mail.py": SHOP["shop/mail.py"] + "print(1)\n"})

    assert (changes(answer), answer.tests) == ({"file:shop/mail.py": "modified"}, ["tests/test_mail.py"])


def test_an_edited_body_is_modified_and_selects_only_the_tests_that_reach_it(shop):
    answer = diff_after(shop, {"shop/prices.py": PRICES.replace("sum(items)", "max(items)")})

    assert changes(answer) == {TOTAL: "modified"}
    assert (answer.tests, answer.widened, answer.broken) == (["tests/test_cart.py"], [], [])


def test_a_changed_signature_lists_its_callers(shop):
    answer = diff_after(shop, {"shop/prices.py": PRICES.replace("total(items)", "total(items, tax)")})

    assert changes(answer) == {TOTAL: "signature"}
    assert [(call.path, call.line) for call in answer.callers] == [("shop/cart.py", 5)]


def test_a_renamed_file_modifies_nothing_but_strands_its_importers(shop):
    answer = diff_after(shop, {"shop/mail.py": None, "shop/post.py": SHOP["shop/mail.py"]})

    assert changes(answer) == {"file:shop/post.py": "moved", "function:shop/post.py#send_receipt": "moved"}
    assert broken(answer) == [("tests/test_mail.py", 1), ("tests/test_mail.py", 5)]
    assert answer.tests == ["tests/test_mail.py"]


def test_a_move_that_keeps_its_old_name_importable_breaks_nothing(shop):
    answer = diff_after(
        shop, {"shop/prices.py": "from shop.mail import total\n", "shop/mail.py": SHOP["shop/mail.py"] + PRICES}
    )

    assert changes(answer)["function:shop/mail.py#total"] == "moved"
    assert answer.broken == []


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        (PRICES.replace("sum(items)", "sum(items) + 1"), [("modified", TOTAL)]),
        (PRICES.replace("total(items)", "total(items, tax)"), [("signature", TOTAL)]),
        ("def total(rows):\n    return len(rows)\n", [("added", None), ("removed", None)]),
    ],
)
def test_a_function_that_is_moved_and_edited_is_one_change_and_a_mere_namesake_two(shop, text, expected):
    answer = diff_after(shop, {"shop/prices.py": "", "shop/mail.py": SHOP["shop/mail.py"] + text})

    assert [(each.change, each.previous) for each in answer.results] == expected
    assert ("shop/cart.py", 5) in broken(answer)
    assert "tests/test_cart.py" in answer.tests


def test_a_commit_is_compared_with_its_parent_and_a_path_is_no_revision(shop):
    commit = shop.commit({"shop/prices.py": PRICES.replace("sum", "max")})
    shop.commit({"shop/mail.py": ""})

    assert changes(Index(shop.path).diff(f"{commit}^!")) == {TOTAL: "modified"}
    with pytest.raises(SnapindexError, match="takes no path"):
        Index(shop.path).diff("shop/prices.py")


def test_a_removed_function_breaks_its_imports_and_calls_even_new_ones(shop):
    new = "from shop.prices import total\n\ntotal([])\n"
    answer = diff_after(shop, {"shop/prices.py": "def other(): ...\n", "new.py": new})

    assert changes(answer)[TOTAL] == "removed"
    assert broken(answer) == [
        *[("new.py", 1), ("new.py", 3)],
        *[("shop/__init__.py", 1), ("shop/cart.py", 1), ("shop/cart.py", 5)],
    ]


def test_a_use_that_loses_its_target_to_an_export_list_selects_its_tests(make_repo):
    core = "def kept(): ...\ndef hidden(): ...\n"
    repo = make_repo({"core.py": core, "test_a.py": "from core import *\ndef test_a(): hidden()\n", "test_b.py": ""})

    assert diff_after(repo, {"core.py": core + "__all__ = ['kept']\n"}).tests == ["test_a.py"]


def test_a_file_that_grows_too_large_to_read_loses_no_symbol(shop):
    answer = diff_after(shop, {"shop/prices.py": PRICES + "# More.\n" * 200_000})

    assert (changes(answer), answer.broken) == ({"file:shop/prices.py": "modified"}, [])
    assert "tests/test_cart.py" in answer.tests


def test_a_table_that_is_used_and_no_longer_defined_is_a_warning(make_repo):
    repo = make_repo({"schema.sql": "CREATE TABLE jobs (id int);\n", "list.sql": "SELECT id FROM jobs;\n"})

    answer = diff_after(repo, {"schema.sql": "CREATE TABLE tasks (id int);\n"})

    assert answer.warnings == ["table:jobs is no longer defined, and still used at list.sql:1."]


def test_a_dropped_re_export_breaks_its_users(shop):
    assert broken(diff_after(shop, {"shop/__init__.py": ""})) == [("shop/cart.py", 1), ("shop/cart.py", 5)]


def test_replacing_a_function_by_a_library_breaks_nothing(shop):
    cart = SHOP["shop/cart.py"].replace("from shop import", "from maths import")

    assert diff_after(shop, {"shop/prices.py": None, "shop/__init__.py": "", "shop/cart.py": cart}).broken == []


def test_a_name_that_lives_on_as_an_import_or_a_field_breaks_nothing(make_repo):
    use = "from box import Box, dumps\nBox().seal()\ndumps(1)\n"
    repo = make_repo({"box.py": "class Box:\n    def seal(self): ...\ndef dumps(x): ...\n", "use.py": use})

    assert diff_after(repo, {"box.py": "from json import dumps\nclass Box:\n    seal = None\n"}).broken == []


def test_a_lost_path_alias_breaks_its_imports(make_repo):
    repo = make_repo(
        {
            "tsconfig.json": '{"compilerOptions": {"paths": {"app-src/*": ["./src/*"]}}}',
            "src/nav.ts": "export function go() {}\n",
            "main.ts": "import { go } from 'app-src/nav'\ngo()\n",
        }
    )

    assert broken(diff_after(repo, {"tsconfig.json": "{}"})) == [("main.ts", 1), ("main.ts", 2)]


def test_a_removed_method_breaks_its_calls_but_a_lost_annotation_does_not(make_repo):
    box = "class Box:\n    def seal(self): ...\n    def open(self): ...\ndef make() -> Box: ...\n"
    repo = make_repo({"box.py": box, "use.py": "from box import Box, make\nBox().seal()\nmake().open()\n"})

    answer = diff_after(repo, {"box.py": box.replace("seal", "close").replace(" -> Box", "")})

    assert broken(answer) == [("use.py", 2)]


def test_three_dots_compare_from_the_merge_base(shop):
    shop.git("checkout", "-qb", "side")
    shop.commit({"side.py": "def side(): ...\n"})
    shop.git("checkout", "-q", "main")
    shop.commit({"main.py": "def main(): ...\n"})
    index = Index(shop.path)

    assert {change.path for change in index.diff("main...side").results} == {"side.py"}
    assert {change.path for change in index.diff("main..side").results} == {"side.py", "main.py"}
    with pytest.raises(SnapindexError, match="nowhere"):
        index.diff("nowhere..side")


def test_before_the_first_commit_everything_is_added(tmp_path):
    repo = Repo(tmp_path)
    repo.git("init", "-q")

    assert changes(diff_after(repo, {"a.py": "def a(): ...\n"})) == {"file:a.py": "added", "function:a.py#a": "added"}


def test_markdown_keeps_names_as_text(shop):
    page = diff_markdown(diff_after(shop, {"notes.md": "# @everyone `x` <img src=x>\n"}))

    (line,) = [line for line in page.splitlines() if "@everyone" in line]
    assert line.startswith("- **added** `") and line.index("`") < line.index("@everyone")


def test_a_request_to_an_endpoint_that_is_gone_is_broken(tmp_path, make_repo):
    routes = 'from flask import Flask\napp = Flask("a")\n@app.get("/orders/<id>")\ndef order(id): ...\n'
    api = make_repo({"app.py": routes}, "api")
    make_repo({"load.js": "export function load(id) {\n  return fetch(`/orders/${id}`)\n}\n"}, "web")

    api.write({"app.py": routes.replace("<id>", "<int:id>")})
    assert broken(Index(tmp_path).diff()) == []
    api.write({"app.py": routes.replace("orders", "sales")})
    assert broken(Index(tmp_path).diff()) == [("web/load.js", 2)]


def test_two_revisions_may_be_given_apart(shop):
    shop.commit({"shop/prices.py": PRICES.replace("sum(items)", "max(items)")})

    assert shop.ids("diff", "HEAD~1", "HEAD") == {TOTAL}


def test_a_side_that_cannot_be_read_is_a_failure_and_not_an_empty_diff(shop, tmp_path):
    shop.git("config", "uploadpack.allowFilter", "true")
    shop.commit({"shop/prices.py": ""})
    shop.git("clone", "-q", "--filter=blob:none", shop.path.as_uri(), tmp_path / "partial")
    shop.path.rename(tmp_path / "gone")

    with pytest.raises(SnapindexError):
        Index(tmp_path / "partial").diff("HEAD~1")


def test_a_syntax_error_that_hides_symbols_is_a_warning(make_repo):
    source = "export function a() {\n}\nexport function z() {}\n"
    repo = make_repo({"a.ts": source})

    assert "syntax error" in diff_after(repo, {"a.ts": source.replace("{\n", "{\nif (x) {\n")}).warnings[0]
    assert not diff_after(repo, {"a.ts": "export function a() {}\n"}).warnings


def test_a_test_that_patches_a_removed_name_is_selected(shop):
    shop.commit({"tests/test_patch.py": 'from unittest import mock\ndef test_it(): mock.patch("shop.prices.total")\n'})

    assert "tests/test_patch.py" in diff_after(shop, {"shop/prices.py": PRICES.replace("total", "sum_up")}).tests
