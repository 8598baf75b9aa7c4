"""What holds for the evaluator in any language."""

from itertools import permutations

import pytest

from snapindex.linking.changes import stale
from snapindex.linking.linker import Linker
from tests.languages.marks import Project

LIBRARY = (
    "class A:\n    def go(self): ...\nclass B:\n    def go(self): ...\ndef make():\n    return A()\ndef other(): ...\n"
)
USER = "from library import make\nmake().go()\n"


def is_relinked(after):
    old, new = (Project({"library.py": source, "user.py": USER}) for source in (LIBRARY, after))
    _, lookups = Linker(old).link("user.py", old.facts["user.py"].symbols, old.facts["user.py"].body)
    found = stale("library.py", ("python", old.code("library.py")), ("python", new.code("library.py")))
    return any(lookup in lookups and (names is None or names & lookups) for lookup, names in found)


@pytest.mark.parametrize(
    ("old", "new", "relinked"),
    [
        ("return A()", "return B()", True),
        ("class A:", "class A(B):", True),
        ("def make", "def build", True),
        ("    return A()", "    print(1)\n\n    return A()", False),
        ("def other(): ...", "def another(x): ...", False),
    ],
)
def test_a_change_relinks_only_those_who_could_see_it(old, new, relinked):
    assert is_relinked(LIBRARY.replace(old, new)) is relinked


def test_links_and_lookups_do_not_depend_on_the_order_of_files():
    files = {
        "a.py": "import b\nclass A(b.B):\n    def one(self): ...\ndef f(x):\n    return b.g(x) or A()\nf(1).two()\n",
        "b.py": "import a\nclass B(a.A):\n    def two(self): ...\ndef g(x):\n    return a.f(x) or B()\ng(1).one()\n",
        "c.py": "from a import *\nfrom b import *\nf(1).one()\ng(1).two()\nA().two()\nB().one()\n",
    }
    project, outcomes = Project(files), []
    for order in permutations(files):
        linker = Linker(project)
        outcomes.append(
            {path: linker.link(path, project.facts[path].symbols, project.facts[path].body) for path in order}
        )

    assert all(outcome == outcomes[0] for outcome in outcomes)
    assert "file:c.py calls function:b.py#B.two" in project.edges


def test_a_very_long_chain_of_calls_is_followed():
    source = "class A:\n    def go(self): return self\n    def end(self): ...\nA()" + ".go()" * 400 + ".end()\n"

    assert "file:a.py calls function:a.py#A.end" in Project({"a.py": source}).edges


def test_a_class_and_an_interface_may_name_one_base():
    edges = Project({"a.cs": "interface IShape {} interface IRound : IShape {} struct Square : IShape {}"}).edges

    assert edges == {"type:a.cs#IRound extends type:a.cs#IShape", "type:a.cs#Square implements type:a.cs#IShape"}


def test_a_literal_does_not_fix_the_type_variable_that_types_its_callbacks():
    source = """class App { start() {} }
interface Action { run(app: App): void }
function register<T extends Action>(action: T): T { return action; }
register({ run: (app) => app.start() });"""

    assert "function:a.ts#App.start" in {edge.rpartition(" ")[2] for edge in Project({"a.ts": source}).edges}
