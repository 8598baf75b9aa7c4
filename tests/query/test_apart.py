import pytest

from snapindex import Index

FILES = {
    "box.h": "class Box {\npublic:\n  Box(int);\n  void seal();\n};\n",
    "box.cc": '#include "box.h"\nint glue() { return 1; }\nBox::Box(int) { glue(); }\nvoid Box::seal() {}\n',
    "pack.cc": '#include "box.h"\nvoid pack() {\n  Box box(1);\n  box.seal();\n}\n',
    "go.mod": "module example.com/m\n",
    "tin/tin.go": "package tin\n\ntype Tin struct{}\n",
    "tin/label.go": 'package tin\n\nfunc ink() string { return "" }\n\nfunc (t Tin) String() string { return ink() }\n',
    "tin/tin_test.go": 'package tin\n\nimport "fmt"\n\nfunc TestLabel() { fmt.Println(Tin{}) }\n',
    "other/tin.go": "package other\n\ntype Tin struct{}\n\nfunc (t Tin) Open() {}\n",
    "Cargo.toml": '[package]\nname = "jar"\n',
    "src/lib.rs": "mod lid;\npub struct Jar;\npub fn wax() {}\npub fn fill() {\n    drop(Jar);\n}\n",
    "src/lid.rs": "use crate::*;\nimpl Drop for Jar {\n    fn drop(&mut self) { wax() }\n}\n",
}


@pytest.fixture(scope="module")
def index(make_lasting_repo):
    return Index(make_lasting_repo(FILES).path)


def ids(answer):
    return [each.id for each in answer.results]


@pytest.mark.parametrize("target", ["box.h::Box.seal", "box.cc::Box.seal", "Box.seal", "box.cc::Box.Box", "Box.Box"])
def test_a_prototype_and_its_definition_have_the_same_callers(index, target):
    assert ids(index.callers(target)) == ["function:pack.cc#pack"]


@pytest.mark.parametrize(
    ("target", "user"),
    [("glue", "pack.cc#pack"), ("ink", "tin/tin_test.go#TestLabel"), ("wax", "src/lib.rs#fill")],
)
def test_impact_passes_from_a_method_that_runs_unnamed_to_its_type_in_another_file(index, target, user):
    assert f"function:{user}" in ids(index.impact(target))


def test_a_type_shows_the_methods_beside_it_and_not_those_of_a_namesake(index):
    (detail,) = index.show("tin/tin.go::Tin").results

    assert [each.id for each in detail.neighbours if each.kind == "defines"] == ["function:tin/label.go#Tin.String"]
