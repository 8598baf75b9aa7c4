import pytest

from snapindex import Index
from snapindex.views.text import render

FORGOTTEN = {"spare.py": "def forgotten(n):\n    return forgotten(n - 1)\n\n\n# forgotten is only spoken of.\n"}
USED_UNSEEN = {
    "export": {"a.py": "__all__ = ['api']\ndef api(): ...\n", "b.ts": "export function shown() {}\n"},
    "member of a published class": {
        "p/__init__.py": "from .a import Client\n",
        "p/a.py": "class Base:\n    def fetch(self): ...\nclass Client(Base): ...\n",
    },
    "entry point": {
        "pyproject.toml": '[project]\nname = "x"\n[project.scripts]\nx = "tool:launch"\n',
        "tool.py": "def launch(): ...\n",
        "main.go": "package main\nfunc main() {}\nfunc init() {}\n",
    },
    "handler": {"a.js": "const app = require('express')()\nfunction list() {}\napp.get('/x', list)\n"},
    "decorator": {"a.py": "import lib\n@lib.task\ndef nightly(): ...\n"},
    "override": {"a.py": "class A:\n    def step(self): ...\nclass B(A):\n    def step(self): ...\nB()\n"},
    "foreign base": {
        "a.py": "import lib\nclass Mixin:\n    def do_GET(self): ...\nclass View(Mixin, lib.View):\n"
        "    def on_close(self): ...\n"
    },
    "listener": {"a.py": "import lib\nclass Keys:\n    def on_press(self): ...\nlib.listen(Keys())\n"},
    "doctest": {"a.py": 'def shown():\n    """\n    >>> shown()\n    """\n'},
    "constructor": {"a.py": "class A:\n    def __init__(self): ...\n    def __len__(self): ...\nA()\n"},
    "prototype": {"a.h": "int twice(int);\n", "a.c": '#include "a.h"\nint main() { return 0; }\n'},
    "test": {"tests/test_a.py": "def helper(): ...\ndef test_it(): ...\n"},
    "undecided call": {"a.py": "class A:\n    def spin(self): ...\nA()\nlist(map(lambda x: x.spin(), input()))\n"},
    "name in a string": {"a.py": "def hook(): ...\nglobals()['hook']()\n"},
    "built name": {"a.py": "class A:\n    def visit_leaf(self): ...\ngetattr(A(), f'visit_{input()}')\n"},
    "template": {"a.py": "class A:\n    def title(self): ...\nA()\n", "page.html": "<p>{{ a.title() }}</p>\n"},
    "setting": {"local.py": "DEBUG = True\n"},
}


def names(repo, **options):
    return [each.name for each in Index(repo.path).unused(**options).results]


@pytest.mark.parametrize("reason", USED_UNSEEN)
def test_what_may_be_used_unseen_is_left_out(make_repo, reason):
    assert names(make_repo(FORGOTTEN | USED_UNSEEN[reason])) == ["forgotten"]


def test_the_answer_claims_no_more_than_was_found(make_repo):
    text = render(Index(make_repo(FORGOTTEN).path).unused())

    assert "No use found for 1 symbol" in text and "spare.py:1" in text
    assert "dead" not in text.lower()


def test_a_type_stands_for_its_members_and_a_used_one_has_them_judged(make_repo):
    repo = make_repo({"a.py": "class Old:\n    def one(self): ...\nclass New:\n    def two(self): ...\nNew()\n"})

    assert names(repo) == ["Old", "New.two"]


def test_a_use_of_a_namesake_hides_nothing(make_repo):
    repo = make_repo({"a.py": "def tidy(): ...\n", "b.py": "def tidy(): ...\n", "c.py": "from b import tidy\ntidy()\n"})

    assert repo.ids("unused") == {"function:a.py#tidy"}


def test_exports_are_listed_on_request_and_an_edit_shows_at_once(make_repo):
    repo = make_repo({"a.ts": "export function shown() {}\nfunction hidden() {}\n"})
    assert names(repo) == ["hidden"]
    assert names(repo, include_exported=True) == ["shown", "hidden"]

    repo.write({"b.ts": "import { shown } from './a'\nshown()\n"})

    assert names(repo, include_exported=True) == ["hidden"]


def test_a_use_in_a_repo_that_is_not_selected_counts(make_repo, tmp_path):
    library = {"pyproject.toml": '[project]\nname = "kit"\n', "kit/__init__.py": "def used(): ...\ndef idle(): ...\n"}
    make_repo(library, "kit")
    make_repo({"run.py": "from kit import used\nused()\n", **FORGOTTEN}, "site")

    assert [each.name for each in Index(tmp_path, repo="kit").unused().results] == ["idle"]
