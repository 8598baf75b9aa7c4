"""Values that pass through Python's collections, standard helpers and statements."""

from tests.languages.test_python import app


def test_standard_helpers_pass_types_on():
    app("""
import asyncio, functools
from collections import defaultdict
from contextlib import closing
from typing import NewType
Kitten = NewType("Kitten", Cat)
async def find() -> Dog: ...
async def use(cats: list[Cat], dog: Dog, kitten: Kitten):
    sorted(cats, key=lambda cat: cat.feed())  # -> zoo.py#Cat.feed
    min(cats).feed()  # -> zoo.py#Cat.feed
    max(dog, dog).feed()  # -> zoo.py#Dog.feed
    next(map(Dog, cats)).feed()  # -> zoo.py#Dog.feed
    functools.partial(dog.feed, 1)()  # -> zoo.py#Dog.feed
    defaultdict(Cat)["a"].feed()  # -> zoo.py#Cat.feed
    kitten.feed()  # -> zoo.py#Cat.feed
    first, _ = await asyncio.gather(find(), asyncio.sleep(1))
    first.feed()  # -> zoo.py#Dog.feed
    with closing(dog) as closed:
        closed.feed()  # -> zoo.py#Dog.feed
    deepcopy(dog)  # -> unresolved
""")


def test_a_literal_dict_holds_its_objects_but_assorted_data_says_nothing():
    app("""
STEPS = {"a": adopt, "f": feed}
def use(key):
    STEPS[key]()  # -> zoo.py#adopt?, zoo.py#feed?
    dogs = {name: Dog() for name in key}
    dogs[key].feed()  # -> zoo.py#Dog.feed
    page = {"title": "Pets"}
    page["pet"].feed()  # -> unresolved
""")


def test_a_number_subscripts_and_a_pattern_iterates():
    app("""
def use(owners: dict[Cat, Dog], pair: tuple[Cat, Dog]):
    owners[0].feed()  # -> zoo.py#Dog.feed
    pair[-1].feed()  # -> zoo.py#Dog.feed
    first, *_, last = owners
    first.feed()  # -> zoo.py#Cat.feed
    last.feed()  # -> unresolved
""")


def test_a_handler_sees_a_local_before_or_after_its_assignment():
    app("""
def use():
    pet = Cat()
    try:
        pet = Dog()
    except OSError:
        pet.feed()  # -> zoo.py#Cat.feed?, zoo.py#Dog.feed?
""")


def test_a_class_pattern_narrows_its_subject():
    app("""
def use(pet):
    match pet:
        case Cat():
            pet.feed()  # -> zoo.py#Cat.feed
        case _:
            pet.feed()  # -> unresolved
""")


def test_members_may_be_made_and_reached_by_calls():
    app("""
from django.db import models
class Home(models.Model):
    owner = models.ForeignKey("Dog")
    serve = staticmethod(feed)
    def _cat(self) -> Cat: ...
    cat = property(_cat)
    @classmethod
    def set_up(cls):
        cls.dog = Dog()
    def use(self):
        self.serve()  # -> zoo.py#feed
        self.cat.feed()  # -> zoo.py#Cat.feed
        getattr(self.dog, "feed")()  # -> zoo.py#Dog.feed
        self.owner.feed()  # -> unresolved
""")


def test_a_private_method_overrides_nothing():
    source = "class {}:\n    def __hide(self): ...\n    def show(self): ...\n"
    project = app(source.format("A") + source.format("B(A)") + "feed()  # -> zoo.py#feed")

    assert [edge for edge in project.edges if " overrides " in edge] == [
        "function:app.py#B.show overrides function:app.py#A.show"
    ]


def test_a_declared_descriptor_and_a_mapped_column_give_their_content():
    app("""
from sqlalchemy.orm import Mapped, relationship
class Late[T]:
    def __get__(self, owner, kind) -> T: ...
class Home:
    cat: Late[Cat] = Late()
    dogs: Mapped[list["Dog"]] = relationship()
    def use(self):
        self.cat.feed()  # -> zoo.py#Cat.feed
        self.dogs[0].feed()  # -> zoo.py#Dog.feed
""")


def test_a_protocol_takes_its_arguments_from_the_methods_that_meet_it():
    app("""
from typing import Protocol
class Maker[T](Protocol):
    def make(self) -> T: ...
class Breeder:
    def make(self) -> Dog: ...
def build[T](maker: Maker[T]) -> T: ...
pet = build(Breeder())
pet.feed()  # -> zoo.py#Dog.feed
""")
