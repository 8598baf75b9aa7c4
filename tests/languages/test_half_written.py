import pytest

from tests.languages import test_dart, test_rust, test_swift
from tests.languages.marks import Project

SOURCES = {
    "a.go": 'package a\nimport "b"\ntype T[X any] struct{ b.B; f func() }\n'
    "func (t *T[X]) M() { for _, v := range []T{{f: g}} { v.M() } }\n",
    "a.rs": "use a::{b, c::*};" + test_rust.PETS + "fn f() { if let Some(x) = g!(h(1), [2]) { x.0.i::<T>(|_| 1)? } }",
    "a.swift": test_swift.PETS + "func f() { guard let a = g(.b, c: [1]) { $0.d } else { return } }",
    "a.dart": "import 'b.dart' as b show c;" + test_dart.PETS + "void f() { if (a is B) a..c<D>(e: (f) => '$f'); }",
}


@pytest.mark.parametrize("path", SOURCES)
def test_a_file_with_a_gap_or_cut_short_is_still_read(path):
    source = SOURCES[path]

    for at in range(1, len(source), 3):
        for broken in (source[:at], source[:at] + source[at + 4 :]):
            assert not Project({path: broken}).facts[path].problem


def test_both_sides_of_a_merge_conflict_belong_to_their_function():
    sides = ["<" * 7 + " HEAD", "    return ours()", "=" * 7, "    return theirs()", ">" * 7 + " side"]
    project = Project({"a.py": "\n".join(["def ours(): ...", "def theirs(): ...", "def use():", *sides])})

    assert project.edges == {f"function:a.py#use calls function:a.py#{name}" for name in ("ours", "theirs")}
