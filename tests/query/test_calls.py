import pytest

from snapindex import Index

ZOO = {
    "base.py": ("class Animal:\n    def __init__(self, name):\n        self.name = name\n    def speak(self): ...\n"),
    "kinds.py": (
        "from base import Animal\n"
        "class Dog(Animal):\n"
        "    def speak(self):\n"
        "        super().speak()\n"
        "class Cat(Animal):\n"
        "    def __init__(self):\n"
        "        super().__init__('cat')\n"
        "    def speak(self): ...\n"
        "class Echo(Animal):\n"
        "    def speak(self, other: Animal = None):\n"
        "        other.speak()\n"
    ),
    "show.py": (
        "from base import Animal\n"
        "from kinds import Cat, Dog\n"
        "def any_one(animal: Animal):\n"
        "    animal.speak()\n"
        "def a_cat():\n"
        "    Cat().speak()\n"
        "def a_dog():\n"
        "    return Dog('rex')\n"
        "def guess(thing):\n"
        "    thing.speak()\n"
        "def main():\n"
        "    a_cat()\n"
        "    return sorted([], key=guess)\n"
    ),
    "other.js": "export function talk(thing) { thing.speak() }\n",
}


@pytest.fixture(scope="module")
def zoo(make_lasting_repo):
    return Index(make_lasting_repo(ZOO).path)


def sites(answer):
    return [(each.path, each.line) for each in answer.results]


def test_callers_of_an_override_include_calls_through_its_base_but_not_super_calls(zoo):
    answer = zoo.callers("Cat.speak")

    assert [(call.path, call.line, call.confidence, call.through) for call in answer.results] == [
        ("show.py", 6, "exact", None),
        ("kinds.py", 11, "likely", "function:base.py#Animal.speak"),
        ("show.py", 4, "likely", "function:base.py#Animal.speak"),
    ]
    assert "through Animal.speak" in answer.message


def test_undecided_sites_are_listed_for_the_targets_language_alone(zoo):
    assert [(site.path, site.line) for site in zoo.callers("Cat.speak").unresolved] == [("show.py", 10)]


def test_a_constructor_is_called_by_constructing_a_type_that_inherits_it(zoo):
    assert sorted(sites(zoo.callers("Animal.__init__"))) == [("kinds.py", 7), ("show.py", 8)]


def test_no_caller_is_not_passed_off_as_no_use(zoo):
    answer = zoo.callers("guess")

    assert answer.results == []
    assert "references" in answer.message
    assert [repo.repo for repo in answer.repos] == ["."]


def test_depth_follows_callers_of_callers(zoo):
    answer = zoo.callers("Cat", depth=2)

    assert [(call.id, call.depth) for call in answer.results] == [
        ("function:show.py#a_cat", 1),
        ("function:show.py#main", 2),
    ]


def test_callees_name_the_other_end_and_the_call_site(zoo):
    assert [(call.id, call.path, call.line) for call in zoo.callees("a_cat").results] == [
        ("function:kinds.py#Cat.speak", "show.py", 6),
        ("type:kinds.py#Cat", "show.py", 6),
    ]


def test_refs_list_imports_subtypes_and_annotations(zoo):
    uses = {(use.kind, use.path, use.line) for use in zoo.refs("Animal").results}

    assert uses >= {("imports", "kinds.py", 1), ("extends", "kinds.py", 2), ("references", "show.py", 3)}


def test_the_limit_cuts_results_but_not_the_total(zoo):
    answer = zoo.callers("Cat.speak", limit=1)

    assert (len(answer.results), answer.total) == (1, 3)


def test_a_walk_follows_one_kind_in_one_direction(zoo):
    answer = zoo.graph("Animal", direction="in", kinds="extends")

    assert [(node.name, node.depth) for node in answer.results] == [("Animal", 0), ("Cat", 1), ("Dog", 1), ("Echo", 1)]
    assert len(answer.edges) == 3


def test_a_shortest_path_lists_its_nodes_in_order(zoo):
    assert [node.name for node in zoo.graph("main", to="Cat.speak").results] == ["main", "a_cat", "Cat.speak"]
    assert zoo.graph("main", to="other.js").results == []


def test_show_gives_source_and_neighbours_of_a_symbol_and_the_outline_of_a_file(zoo):
    (symbol,) = zoo.show("a_cat").results
    (file,) = zoo.show("base.py").results

    assert symbol.source == "def a_cat():\n    Cat().speak()"
    assert ("in", "function:show.py#main") in {(each.direction, each.id) for each in symbol.neighbours}
    assert [(each.name, each.level) for each in file.outline] == [
        ("Animal", 0),
        ("Animal.__init__", 1),
        ("Animal.speak", 1),
    ]


def test_an_export_is_sorted_and_has_both_ends_of_every_edge(zoo):
    graph = zoo.export()
    ids = [node.id for node in graph.nodes]
    keys = [(edge.source, edge.target, edge.kind) for edge in graph.edges]

    assert ids == sorted(set(ids))
    assert keys == sorted(set(keys))
    assert {end for key in keys for end in key[:2]} <= set(ids)
    assert ("type:base.py#Animal", "function:base.py#Animal.speak", "defines") in keys
    assert ("file:base.py", "type:base.py#Animal", "defines") in keys


def test_a_skipped_file_that_could_hold_a_use_is_named(make_repo):
    files = {"a.py": "def lone(): ...\n", "a.go": "package a\nfunc Solo() {}\n", "big.py": "lone()\n" * 100_000}
    repo = make_repo(files)
    index = Index(repo.path)

    for answer in (index.callers("lone"), index.refs("lone"), index.impact("lone")):
        assert "big.py (larger than" in answer.warnings[0]
    assert not index.callers("Solo").warnings
    repo.write({"big.py": None})
    assert not index.callers("lone").warnings


def test_no_call_is_qualified_where_something_unseen_may_call_it(make_repo):
    source = "import threading\nclass Job(threading.Thread):\n    def run(self): ...\n"
    source += "class Bag:\n    def __len__(self): ...\n    def empty(self): ...\n"
    index = Index(make_repo({"a.py": source}).path)

    assert "code outside" in index.callers("Job.run").message
    assert "without naming it" in index.refs("Bag.__len__").message
    assert "but" not in index.callers("Bag.empty").message
