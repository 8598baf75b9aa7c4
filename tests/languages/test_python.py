import pytest

from snapindex.languages.extraction import extract
from snapindex.model.facts import DECORATED, EXPORTED, IMPLICIT
from tests.languages.marks import Project, check

ZOO = """
class Cat:
    def feed(self): ...
    def twin(self):
        return self

class Dog:
    def feed(self): ...

def adopt() -> Cat: ...
def feed(): ...
"""


def app(source, **more):
    return check({"zoo.py": ZOO, "app.py": "from zoo import Cat, Dog, adopt, feed\n" + source, **more})


def test_imports_in_every_form():
    project = check(
        {
            "src/kit/__init__.py": "from .tools import saw as cut\nfrom . import glue\n",
            "src/kit/tools.py": "def saw(): ...\ndef _hidden(): ...\n",
            "src/kit/glue.py": "from .tools import *\nsaw()  # -> src/kit/tools.py#saw\n_hidden()  # -> unresolved\n",
            "loose/deep/part.py": "def fit(): ...\n",
            "tests/use.py": """
import json
import kit.tools
import kit.tools as short
import loose.deep.part
from kit import cut, glue
from loose import deep
kit.tools.saw()  # -> src/kit/tools.py#saw
short.saw()  # -> src/kit/tools.py#saw
cut()  # -> src/kit/tools.py#saw
glue.saw()  # -> src/kit/tools.py#saw
loose.deep.part.fit()  # -> loose/deep/part.py#fit
deep.part.fit()  # -> loose/deep/part.py#fit
json.saw()  # -> nothing
""",
        }
    )

    assert "file:tests/use.py imports file:src/kit/glue.py" in project.edges
    assert "file:tests/use.py imports module:json" in project.edges


def test_a_star_import_keeps_to_the_list_and_survives_a_cycle():
    check(
        {
            "a.py": "from b import *\n__all__ = ['one', 'two']\ndef one(): ...\ndef three(): ...\n",
            "b.py": "from a import *\ndef two(): ...\n",
            "c.py": "from a import *\none()  # -> a.py#one\ntwo()  # -> b.py#two\nthree()  # -> unresolved\n",
        }
    )


def test_each_project_imports_its_own_package_and_none_hides_the_standard_library():
    files = {"helpers/json.py": "def loads(): ...\n", "helpers/__init__.py": ""}
    for name in ("north", "south"):
        files[f"{name}/core/__init__.py"] = "def boot(): ...\n"
        files[f"{name}/main.py"] = f"import core, json\ncore.boot()  # -> {name}/core/__init__.py#boot\n"
        files[f"{name}/main.py"] += "json.loads()  # -> nothing\n"
    check(files)


def test_locals_hide_imports():
    app("""
def by_parameter(feed):
    feed()  # -> nothing
def by_loop(steps):
    [feed() for feed in steps]  # -> nothing
    feed()  # -> zoo.py#feed
def by_closure():
    def inner():
        feed()  # -> app.py#by_closure.feed
    def feed(): ...
def by_pattern(value):
    match value:
        case [feed]:
            feed()  # -> nothing
class Keeper:
    def feed(self):
        feed()  # -> zoo.py#feed
""")


def test_receivers_are_typed_by_what_made_them():
    app("""
import typing as t
from collections.abc import Sequence
class Home:
    def __init__(self, dog: "Dog | None"):
        self.cat, self.dog = Cat(), dog
    @property
    def pet(self):
        return self.cat
    def care(self, cats: Sequence[Cat], dogs: t.Dict[str, t.Optional["Dog"]], other, anything: t.Any):
        self.dog.feed()  # -> zoo.py#Dog.feed
        self.pet.feed()  # -> zoo.py#Cat.feed
        cats[0].feed()  # -> zoo.py#Cat.feed
        for name, dog in dogs.items():
            dog.feed()  # -> zoo.py#Dog.feed
        for _, cat in enumerate(sorted(cats)):
            cat.feed()  # -> zoo.py#Cat.feed
        t.cast(Dog, other).feed()  # -> zoo.py#Dog.feed
        other.feed()  # -> unresolved
        anything.feed()  # -> unresolved
""")


def test_a_local_is_what_its_branches_made_it():
    app("""
def choose(flag, other):
    pet = Cat()
    pet.feed()  # -> zoo.py#Cat.feed
    if flag:
        pet = Dog()
        pet.feed()  # -> zoo.py#Dog.feed
    else:
        pet.feed()  # -> zoo.py#Cat.feed
    pet.feed()  # -> zoo.py#Cat.feed?, zoo.py#Dog.feed?
    if isinstance(other, Dog):
        other.feed()  # -> zoo.py#Dog.feed
    other.feed()  # -> unresolved
    if not isinstance(other, Cat):
        return
    other.feed()  # -> zoo.py#Cat.feed
""")


def test_generics_context_managers_and_coroutines_carry_types():
    app("""
from contextlib import contextmanager
from typing import Callable, Generic, TypeVar
T = TypeVar("T")
class Box(Generic[T]):
    def __init__(self, item: T): self.item = item
    def open(self) -> T: ...
class Kennel(Box[Dog]): ...
def build(kind: type[T]) -> T: ...
def each(visit: Callable[[Cat], None]): ...
@contextmanager
def borrowed():
    yield Dog()
async def later() -> Cat: ...
async def main(kennel: Kennel, cat: Cat):
    boxed, built, waited = Box(cat).open(), build(Dog), await later()
    boxed.feed()  # -> zoo.py#Cat.feed
    built.feed()  # -> zoo.py#Dog.feed
    waited.feed()  # -> zoo.py#Cat.feed
    kennel.item.feed()  # -> zoo.py#Dog.feed
    each(lambda one:
        one.feed())  # -> zoo.py#Cat.feed
    with borrowed() as dog:
        dog.feed()  # -> zoo.py#Dog.feed
""")


def test_members_are_found_in_the_order_of_the_bases():
    project = app("""
class Left(Cat): ...
class Right(Cat):
    def feed(self):
        super().feed()  # -> zoo.py#Cat.feed
class Both(Left, Right):
    @classmethod
    def make(cls):
        return cls()  # -> app.py#Both
def use(both: Both):
    twin = both.twin()
    twin.feed()  # -> app.py#Right.feed
""")

    assert "function:app.py#Right.feed overrides function:zoo.py#Cat.feed" in project.edges
    assert "type:app.py#Both extends type:app.py#Left" in project.edges


def test_a_fixture_is_likely_evidence():
    conftest = "import pytest, zoo\n@pytest.fixture\ndef pet():\n    yield zoo.Dog()\ndef stray(): return zoo.Cat()\n"
    test = "def test_it(pet, stray):\n    pet.feed()  # -> zoo.py#Dog.feed?\n    stray.feed()  # -> unresolved\n"
    project = check({"zoo.py": ZOO, "tests/conftest.py": conftest, "tests/unit/test_a.py": test})

    assert "function:tests/unit/test_a.py#test_it references function:tests/conftest.py#pet" in project.edges


def test_what_comes_back_from_a_library_is_undecided():
    app("import pickle\npet = pickle.loads(b'')\npet.feed()  # -> unresolved\n")


def test_calls_belong_to_the_innermost_named_function():
    source = "def mark(f=None): ...\nclass A:\n    x = mark()\n@mark\ndef f():\n    return lambda: f'{A()}'\n"

    assert Project({"a.py": source}).edges == {
        "file:a.py calls function:a.py#mark",
        "type:a.py#A references function:a.py#mark",
        "function:a.py#f references function:a.py#mark",
        "function:a.py#f calls type:a.py#A",
    }


def test_an_import_for_the_type_checker_is_marked():
    source = "import typing\nif typing.TYPE_CHECKING:\n    import zoo\nelse:\n    import park\n"
    edges = Project({"a.py": source, "zoo.py": "", "park.py": ""}).edges_in("a.py")

    assert {edge.target for edge in edges if edge.type_only} == {"file:zoo.py"}


def test_symbols_carry_signature_doc_and_flags():
    source = '__all__ = ["A"]\n@register\nclass A(B):\n    """One.\n\n    Two."""\n'
    source += "    def __len__(\n  self, # Me.\n) -> int: ...\n"
    symbols = Project({"a.py": source}).symbols

    assert symbols["type:a.py#A"][2:8] == (3, 2, 9, "class", "class A(B)", "One.")
    assert symbols["type:a.py#A"].flags == EXPORTED | DECORATED
    assert symbols["function:a.py#A.__len__"].signature == "def __len__(self) -> int"
    assert symbols["function:a.py#A.__len__"].flags == IMPLICIT


@pytest.mark.parametrize("step", [7, 11])
def test_half_typed_code_gives_fewer_facts_and_no_failure(step):
    with open(__file__, "rb") as file:
        source = file.read().replace(b'"""', b"")[:4000]
    for cut in range(0, len(source), step * 5):
        assert not extract(source[:cut] + source[cut + step :], "python").problem, cut
