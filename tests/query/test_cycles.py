from snapindex import Index
from snapindex.views.text import render


def cycles(repo):
    return Index(repo.path).cycles().results


def test_a_group_of_files_comes_with_its_shortest_round_trip(make_repo):
    repo = make_repo(
        {"a.py": "import b\n", "b.py": "import c\n", "c.py": "import a\nimport b\n", "bystander.py": "import a\n"}
    )

    [cycle] = cycles(repo)

    assert cycle.files == ["a.py", "b.py", "c.py"]
    assert cycle.imports == [("b.py", 1, "c.py", False), ("c.py", 2, "b.py", False)]
    assert "also a.py" in render(Index(repo.path).cycles())


def test_type_only_imports_do_not_count(make_repo):
    repo = make_repo(
        {
            "a.py": "import b\nclass A: ...\n",
            "b.py": "from typing import TYPE_CHECKING\nif TYPE_CHECKING:\n    from a import A\n",
            "x.ts": "import { y } from './y'\nexport interface X {}\ny()\n",
            "y.ts": "import type { X } from './x'\nexport function y(x?: X) {}\n",
        }
    )

    assert repo.ask("cycles")["results"] == []


def test_a_cycle_that_needs_an_import_inside_a_function_says_so(make_repo):
    [cycle] = cycles(make_repo({"a.py": "import b\n", "b.py": "def late():\n    import a\n"}))

    assert cycle.deferred
    assert [step.deferred for step in cycle.imports] == [False, True]


def test_taking_a_module_from_its_package_is_no_cycle_but_taking_a_name_is(make_repo):
    repo = make_repo(
        {"p/__init__.py": "from .a import f\nX = 1\n", "p/a.py": "from . import b\ndef f(): ...\n", "p/b.py": ""}
    )
    assert cycles(repo) == []

    repo.write({"p/b.py": "from . import X\n"})

    assert [cycle.files for cycle in cycles(repo)] == [["p/__init__.py", "p/a.py", "p/b.py"]]


def test_declaring_a_rust_module_is_no_import(make_repo):
    files = {"src/lib.rs": "mod part;\npub struct Top;\n", "src/part.rs": "use crate::Top;\n"}

    assert cycles(make_repo({"Cargo.toml": '[package]\nname = "x"\n', **files})) == []
