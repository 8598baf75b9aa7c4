"""The corners of ordinary Python: rebinding, decorators, descriptors, dynamic modules and broken text."""

import pytest

from tests.languages.marks import Project, check
from tests.languages.test_python import ZOO, app


def test_the_last_binding_of_a_top_level_name_holds():
    app("""
def adopt(): ...
def old(): ...
def new(): ...
old = new
def Dog(): ...
from zoo import Dog
pet = Cat()
pet.feed()  # -> zoo.py#Cat.feed
pet = Dog()
pet.feed()  # -> zoo.py#Dog.feed
def use():
    adopt()  # -> app.py#adopt
    old()  # -> app.py#new
    Dog()  # -> zoo.py#Dog
    pet.feed()  # -> zoo.py#Dog.feed
""")


def test_what_came_before_a_rebinding_keeps_the_earlier_meaning():
    project = app("""
feed()  # -> zoo.py#feed
def feed(): ...
feed()  # -> app.py#feed
class Cat(Cat):
    def feed(self):
        super().feed()  # -> zoo.py#Cat.feed
def use():
    Cat()  # -> app.py#Cat
""")

    assert "type:app.py#Cat extends type:zoo.py#Cat" in project.edges


def test_a_function_wrapped_by_assignment_is_still_called():
    app("""
import functools
def slow(): ...
slow = functools.lru_cache()(slow)
class Old:
    def make(): ...
    make = staticmethod(make)
def use():
    slow()  # -> app.py#slow
    Old.make()  # -> app.py#Old.make
""")


def test_conditional_definitions_are_alternatives():
    app("""
import sys
if sys.platform == "win32":
    def clear(): ...
    from zoo import Cat as Pet
else:
    def clear(): ...
    from zoo import Dog as Pet
try:
    from zoo import adopt as take
except ImportError:
    def take(): ...
def use():
    clear()  # -> app.py#clear
    Pet()  # -> zoo.py#Cat?, zoo.py#Dog?
    take()  # -> zoo.py#adopt?, app.py#take?
""")


def test_a_local_hides_a_global_before_its_assignment_and_after_del():
    app("""
def early(steps):
    for step in steps:
        if step.ready:
            feed()  # -> unresolved
        feed = step
def deleted():
    pet = Cat()
    del pet
    pet.feed()  # -> unresolved
def declared():
    global feed
    feed()  # -> zoo.py#feed
def leaked(pets: list[Cat]):
    if any((found := pet) for pet in pets):
        found.feed()  # -> zoo.py#Cat.feed
""")


def test_a_loop_carries_a_local_round():
    app("""
def walk(steps):
    last = None
    for step in steps:
        if last:
            last.feed()  # -> unresolved
        last = step
""")


def test_augmented_assignment_keeps_a_collection_and_its_calls():
    app("""
def grow(cats: list[Cat], home):
    cats += [adopt()]  # -> zoo.py#adopt
    cats[0].feed()  # -> zoo.py#Cat.feed
    home[feed()] += 1  # -> zoo.py#feed
""")


def test_a_decorator_may_replace_a_function_with_an_object():
    app("""
class Task:
    def __init__(self, function): ...
    def delay(self): ...
def task(function) -> Task: ...
def options(**given):
    return task
@task
def send(): ...
@Task
def sweep(): ...
@options(retry=1)
def poll(): ...
send.delay()  # -> app.py#Task.delay
sweep.delay()  # -> app.py#Task.delay
poll.delay()  # -> app.py#Task.delay
send()  # -> app.py#send
send.other()  # -> unresolved
""")


def test_a_descriptor_gives_what_it_gets():
    app("""
class Slot:
    def __get__(self, owner, kind) -> Cat: ...
    def feed(self): ...
class lazy:
    def __init__(self, function): ...
    def __get__(self, owner, kind): ...
class Home:
    pet = Slot()
    @lazy
    def dog(self) -> Dog: ...
def use(home: Home):
    home.pet.feed()  # -> zoo.py#Cat.feed
    home.dog.feed()  # -> zoo.py#Dog.feed?
""")


def test_the_members_of_an_enum_are_its_instances():
    app("""
import enum
class Base(enum.Enum): ...
class Size(enum.IntEnum):
    SMALL = 1
    LARGE = enum.auto()
    def label(self): ...
class Mood(Base):
    CALM = "calm"
    def label(self): ...
Size.SMALL.label()  # -> app.py#Size.label
Size.LARGE.label()  # -> app.py#Size.label
Size["SMALL"].label()  # -> app.py#Size.label
Mood.CALM.label()  # -> app.py#Mood.label
for size in Size:
    size.label()  # -> app.py#Size.label
""")


def test_records_type_their_fields():
    app("""
from dataclasses import dataclass, field, replace
from typing import NamedTuple
@dataclass
class Home:
    cats: list[Cat] = field(default_factory=list)
    def open(self): ...
class Pair(NamedTuple):
    cat: Cat
    dog: Dog
    def swap(self): ...
def use(home: Home, pair: Pair):
    home.cats[0].feed()  # -> zoo.py#Cat.feed
    replace(home).open()  # -> app.py#Home.open
    pair.dog.feed()  # -> zoo.py#Dog.feed
    pair._replace().swap()  # -> app.py#Pair.swap
    cat, dog = pair
    dog.feed()  # -> zoo.py#Dog.feed
""")


def test_nested_classes_and_attributes_that_hold_classes():
    app("""
class Outer:
    kind = Cat
    other: type[Dog]
    class Inner:
        def run(self): ...
    class Deeper(Inner): ...
    def use(self):
        inner = self.Deeper()  # -> app.py#Outer.Deeper
        inner.run()  # -> app.py#Outer.Inner.run
        pet = self.kind()  # -> zoo.py#Cat
        pet.feed()  # -> zoo.py#Cat.feed
        self.other.feed(pet)  # -> zoo.py#Dog.feed
""")


def test_super_starts_after_the_class_it_names():
    app("""
class Kitten(Cat):
    def feed(self): ...
class Runt(Kitten):
    def feed(self):
        super(Runt, self).feed()  # -> app.py#Kitten.feed
        super(Kitten, self).feed()  # -> zoo.py#Cat.feed
def outside(runt):
    super(Runt, runt).feed()  # -> app.py#Kitten.feed
""")


def test_an_exception_group_is_not_the_class_it_catches():
    app("""
class Failed(Exception):
    def split(self): ...
def run():
    try:
        pass
    except* Failed as group:
        feed()  # -> zoo.py#feed
        group.split()  # -> nothing
""")


def test_a_method_that_only_subclasses_define_is_undecided():
    app("""
import threading
class Worker(threading.Thread):
    def run(self):
        self.step()  # -> unresolved
class Mixin:
    def run(self):
        self.step()  # -> unresolved
class Digger(Worker):
    def step(self): ...
""")


def test_a_module_getattr_leaves_other_names_undecided():
    check(
        {
            "lazy.py": "def known(): ...\ndef __getattr__(name): ...\n",
            "use.py": "import lazy\nlazy.known()  # -> lazy.py#known\nlazy.other()  # -> unresolved\n",
        }
    )


def test_the_list_of_public_names_may_be_built_in_steps():
    steps = "__all__ = ['a']\n__all__ += ['_b']\n__all__.extend(('c',))\n__all__.append('d')\n"
    use = "from other import *\nfrom steps import *\n_b()  # -> steps.py#_b\nd()  # -> steps.py#d\n"
    check(
        {
            "steps.py": steps + "def _b(): ...\ndef d(): ...\ndef e(): ...\n",
            "other.py": "def e(): ...\n",
            "open.py": "import other\n__all__ = ['a']\n__all__ += other.names\ndef f(): ...\n",
            "use.py": use + "e()  # -> other.py#e\nfrom open import *\nf()  # -> open.py#f\n",
        }
    )


def test_a_module_wins_over_its_stub():
    check(
        {
            "both.py": "def run(): ...\n",
            "both.pyi": "def run() -> None: ...\n",
            "native.pyi": "def run() -> None: ...\n",
            "use.py": "import both, native\nboth.run()  # -> both.py#run\nnative.run()  # -> native.pyi#run\n",
        }
    )


def test_a_manifest_may_map_a_package_to_a_folder():
    check(
        {
            "pyproject.toml": '[tool.setuptools.package-dir]\nkit = "source"\n',
            "source/__init__.py": "def boot(): ...\n",
            "source/tools.py": "def saw(): ...\n",
            "tests/use.py": "import kit.tools\nkit.boot()  # -> source/__init__.py#boot\n"
            "from kit.tools import saw\nsaw()  # -> source/tools.py#saw\n",
        }
    )


def test_a_relative_import_past_the_top_leads_nowhere():
    check({"zoo.py": ZOO, "kit/a.py": "from ...zoo import feed\nfeed()  # -> unresolved\n"})


def test_importing_by_a_literal_name_is_an_import():
    source = """
import importlib
from importlib import import_module
zoo = importlib.import_module("zoo")
zoo.feed()  # -> zoo.py#feed
def load(name):
    import_module(".tools", __package__).saw()  # -> kit/tools.py#saw
    import_module(name).feed()  # -> unresolved
    import_module("kit.plugin")
"""
    project = check({"zoo.py": ZOO, "kit/a.py": source, "kit/tools.py": "def saw(): ...\n", "kit/plugin.py": ""})

    assert "file:kit/a.py imports file:kit/plugin.py" in project.edges


def test_python_two_is_read():
    app("""
class Failed(Exception):
    def tell(self): ...
def old():
    print "fed", feed()  # -> zoo.py#feed
    print >>log, adopt()  # -> zoo.py#adopt
    exec "x" in feed()  # -> zoo.py#feed
    try:
        raise Failed, feed()  # -> zoo.py#feed
    except Failed, error:
        error.tell()  # -> app.py#Failed.tell
    return feed() <> 0777L  # -> zoo.py#feed
def pair((feed, other)):
    feed()  # -> nothing
""")


@pytest.mark.parametrize(
    "broken",
    [
        "x = feed(1,",
        "x = [",
        "x = {'a':",
        "if x",
        "self.",
        "x = 'open",
        "def half(a,",
        "for x in",
        "x = (1 +",
        "try:",
        "from zo",
    ],
)
def test_a_half_typed_line_costs_no_other_definition(broken):
    source = f"""
class Home:
    def before(self): ...
    def editing(self):
        self.before()  # -> app.py#Home.before
        {broken}

    def after(self):
        self.before()  # -> app.py#Home.before

def later():
    feed()  # -> zoo.py#feed

class Last:
    def run(self):
        later()  # -> app.py#later
"""
    assert {"function:app.py#Home.after", "function:app.py#Last.run"} <= app(source).symbols.keys()


def test_a_half_typed_header_keeps_its_neighbours():
    symbols = Project({"a.py": "def one(): ...\ndef two(a,\n\nclass Three:\n    def four(self): ...\n"}).symbols

    assert {"function:a.py#one", "function:a.py#Three.four"} <= symbols.keys()


def test_a_script_without_definitions_is_linked():
    app("feed()  # -> zoo.py#feed\n")


def test_keywords_and_literals_choose_among_overloads():
    app("""
from typing import Literal, overload
@overload
def get(kind: Literal["cat"]) -> Cat: ...
@overload
def get(kind: str) -> Dog: ...
@overload
def find(name: str, *, barks: Literal[False], **more) -> Cat: ...
@overload
def find(*, barks: Literal[True] = True, **more) -> Dog: ...
def use(kind: str):
    one, two, three, four = get("cat"), get(kind), find(age=1, size=2), find("Tom", barks=False)
    one.feed()  # -> zoo.py#Cat.feed
    two.feed()  # -> zoo.py#Dog.feed
    three.feed()  # -> zoo.py#Dog.feed
    four.feed()  # -> zoo.py#Cat.feed
""")


def test_an_override_likely_takes_what_its_base_declares():
    app("""
class Vet:
    def treat(self, pet: Cat, note): ...
class Locum(Vet):
    def treat(self, pet, note):
        pet.feed()  # -> zoo.py#Cat.feed?
        note.feed()  # -> unresolved
""")


def test_a_class_test_narrows_both_ways():
    app("""
def sort(pet: Cat | Dog, other):
    isinstance(other, Cat) and other.feed()  # -> zoo.py#Cat.feed
    [each.feed() for each in other if isinstance(each, Dog)]  # -> zoo.py#Dog.feed
    0 if isinstance(pet, Dog) else pet.feed()  # -> zoo.py#Cat.feed
    if isinstance(pet, Cat):
        pass
    else:
        pet.feed()  # -> zoo.py#Dog.feed
    pet.feed()  # -> zoo.py#Cat.feed?, zoo.py#Dog.feed?
    if isinstance(pet, Dog):
        return
    pet.feed()  # -> zoo.py#Cat.feed
""")


def test_a_typed_receiver_and_a_generator_carry_types():
    app("""
from typing import Generator, TypeVar
T = TypeVar("T", bound="Base")
class Base:
    def __enter__(self: T) -> T: ...
    def run(self): ...
class Child(Base):
    def run(self): ...
def flow() -> Generator[Cat, Dog, None]:
    with Child() as child:
        child.run()  # -> app.py#Child.run
    answer = yield Cat()
    answer.feed()  # -> zoo.py#Dog.feed
""")
