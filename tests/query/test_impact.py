import pytest

from snapindex import Index, SnapindexError
from tests.helpers import SHOP


def test_a_symbol_is_followed_by_its_uses(shop):
    answer = Index(shop.path).impact("total")

    assert [(each.id, each.depth, each.via, each.test) for each in answer.results] == [
        ("function:shop/cart.py#checkout", 1, "function:shop/prices.py#total", False),
        ("function:tests/test_cart.py#test_checkout", 2, "function:shop/cart.py#checkout", True),
    ]
    assert answer.tests == ["tests/test_cart.py"]


@pytest.mark.parametrize(("autouse", "reached"), [(True, ["tests/slow/test_sum.py"]), (False, [])])
def test_an_automatic_fixture_leads_to_the_tests_below_it(shop, autouse, reached):
    imports = "import pytest\n\nfrom shop.mail import send_receipt\n\n\n"
    fixture = f"@pytest.fixture(\n    autouse={autouse},\n)\ndef greet():\n    send_receipt(1)\n"
    shop.write({"tests/slow/conftest.py": imports + fixture, "tests/slow/test_sum.py": "def test_sum(): ...\n"})

    answer = Index(shop.path).impact("send_receipt")

    assert answer.tests == ["tests/slow/conftest.py", *reached, "tests/test_mail.py"]


def test_a_file_is_followed_by_its_imports_too(shop):
    answer = Index(shop.path).impact("shop/prices.py", depth=1)

    assert {each.id for each in answer.results} == {"file:shop/__init__.py", "function:shop/cart.py#checkout"}


def test_a_package_is_followed_by_the_imports_of_its_modules(make_repo):
    repo = make_repo(
        {"requirements.txt": "httpx\n", "get.py": "from httpx.auth import Basic\n", "run.py": "import get\n"}
    )

    answer = Index(repo.path).impact("package:pypi:httpx")

    assert {each.id for each in answer.results} == {"repo:.", "file:get.py", "file:run.py"}


def test_an_empty_impact_is_unknown_where_few_calls_are_resolved(make_repo):
    murky = make_repo({"a.py": "def lone(): ...\ndef run(x):\n" + "".join(f"    x.step{n}()\n" for n in range(9))})
    clear = make_repo({"a.py": "def lone(): ...\ndef run():\n    run()\n"}, "clear")

    assert "unknown" in Index(murky.path).impact("lone").message
    assert "unknown" not in Index(clear.path).impact("lone").message


def test_files_that_change_together_are_mentioned_and_bulk_commits_do_not_count(make_repo):
    repo = make_repo(SHOP)
    for round_ in range(4):
        repo.commit({"shop/mail.py": f"def send_receipt(): return {round_}\n", "mail.txt": f"{round_}\n"})
        repo.commit({"shop/cart.py": f"x = {round_}\n", **{f"bulk/{n}.txt": f"{round_}\n" for n in range(30)}})
    index = Index(repo.path)

    assert index.impact("shop/mail.py").co_change == [("mail.txt", 4, 4)]
    assert index.show("send_receipt").results[0].co_change == [("mail.txt", 4, 4)]
    assert index.impact("shop/cart.py").co_change == []
    assert [edge.target for edge in index.graph("mail.txt", direction="out", kinds="co_change").edges] == [
        "file:shop/mail.py"
    ]


def test_a_variable_depends_on_what_fills_it(make_repo):
    repo = make_repo(
        {
            "go.mod": "module example.com/m\n",
            "a.go": "package m\n\nfunc seed() int { return 1 }\n\nvar Start = seed()\n",
            "test_helpers.go": "package m\n\nfunc first() int { return Start }\n",
            "a_test.go": "package m\n\nfunc TestFirst() { first() }\n",
        }
    )

    answer = Index(repo.path).impact("seed")

    assert "value:a.go#Start" in {each.id for each in answer.results}
    assert answer.tests == ["a_test.go"]


def test_a_function_depends_on_its_decorator(make_repo):
    repo = make_repo({"a.py": "def timed(f): return f\n@timed\ndef work(): ...\ndef boss(): work()\n"})

    assert "function:a.py#boss" in {each.id for each in Index(repo.path).impact("timed").results}


def test_rust_tests_beside_the_code_are_tests(make_repo):
    source = "fn core() {}\n#[tokio::main]\nfn main() { core() }\n#[test]\nfn works() { core() }\n"
    index = Index(make_repo({"src/main.rs": source}).path)

    assert [each.id for each in index.impact("core").results if each.test] == ["function:src/main.rs#works"]
    assert index.show("core").results[0].tests == ["src/main.rs"]


def test_doubt_about_a_dependent_is_doubt_about_the_impact(make_repo):
    box = "def glue(): ...\nclass Box:\n    def seal(self): glue()\n"
    index = Index(make_repo({"box.py": box, "test_box.py": "def test_it(thing):\n    thing.seal()\n"}).path)

    answer = index.impact("glue")

    assert [(site.path, site.line) for site in answer.unresolved] == [("test_box.py", 2)]
    assert answer.warnings
    assert not index.impact("glue", depth=1).unresolved


def test_a_package_file_that_nothing_names_has_an_unknown_impact(make_repo):
    repo = make_repo({"p/__init__.py": "print(1)\n", "p/a.py": "x = 1\n", "b.py": "from p.a import x\n"})

    assert "unknown" in Index(repo.path).impact("p/__init__.py").message


def test_a_test_class_may_be_named_after_an_acronym(make_repo):
    repo = make_repo({"API.java": "class API {}\n", "APITest.java": "class APITest { void t() { new API(); } }\n"})

    assert Index(repo.path).impact("API").tests == ["APITest.java"]


def test_no_target_at_all_is_a_clean_failure(shop):
    with pytest.raises(SnapindexError, match="empty"):
        Index(shop.path).impact()


def test_a_limit_is_spent_on_code_before_tests_and_documents(make_repo):
    use = "from core import run\ndef go(): run()\n"
    repo = make_repo({"core.py": "def run(): ...\n", "a_test.py": use, "z.py": use, "README.md": "[It](core.py)\n"})
    index = Index(repo.path)

    paths = [each.path for each in index.impact("core.py").results]

    assert list(dict.fromkeys(paths)) == ["z.py", "a_test.py", "README.md"]
    assert [each.path for each in index.show("run", limit=1).results[0].neighbours] == ["z.py", "z.py"]
