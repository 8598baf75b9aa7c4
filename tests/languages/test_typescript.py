"""TypeScript and JSX: declarations, and receivers through types."""

import random

import pytest

from snapindex.languages.extraction import extract
from snapindex.model.facts import DECORATED, EXPORTED, IMPLICIT
from tests.languages.marks import Project, check

ANIMALS = """
export interface Pet { feed(): void; play: () => void }
export class Cat implements Pet {
  static adopt(): Cat { return new Cat() }
  feed() {}
  play = () => {}
  groom(): this { return this }
  get friend() { return new Dog() }
}
export class Dog { feed() {} }
"""


def with_animals(source, path="main.ts"):
    return check({"animals.ts": ANIMALS, path: 'import { Cat, Dog, type Pet } from "./animals"\n' + source})


def test_receivers_are_typed_by_annotations_constructors_and_results():
    project = with_animals("""
async function find(): Promise<Dog | null> { return null }
async function run(pet: Pet, { cat }: { cat?: Cat }, either: Cat | Dog, anything: any) {
  pet.feed() // -> animals.ts#Pet.feed
  pet.play() // -> animals.ts#Pet.play
  cat!.groom().play() // -> animals.ts#Cat.groom, animals.ts#Cat.play
  Cat.adopt().friend.feed() // -> animals.ts#Cat.adopt, animals.ts#Dog.feed
  ;(await find())?.feed() // -> main.ts#find, animals.ts#Dog.feed
  either.feed() // -> animals.ts#Cat.feed?, animals.ts#Dog.feed?
  anything.feed() // -> unresolved
  ;(anything as Dog).feed() // -> animals.ts#Dog.feed
}
""")

    assert "function:animals.ts#Cat.play overrides function:animals.ts#Pet.play" in project.edges
    assert "function:main.ts#run references type:animals.ts#Pet" in project.edges


def test_types_flow_through_collections():
    with_animals("""
declare function later<T>(): Promise<T>
async function run(cats: Cat[], byName: Map<string, Dog>, table: Record<string, Cat>, ...rest: Dog[]) {
  for (const cat of cats) cat.feed() // -> animals.ts#Cat.feed
  for (const [, dog] of byName) dog.feed() // -> animals.ts#Dog.feed
  cats.map((cat) => cat.friend).forEach((dog) => dog.feed()) // -> animals.ts#Dog.feed
  byName.get("rex")?.feed() // -> animals.ts#Dog.feed
  table.tom.feed() // -> animals.ts#Cat.feed
  Object.values(table)[0].feed() // -> animals.ts#Cat.feed
  const [one, two] = await Promise.all([later<Cat>(), later<Dog>()]) // -> main.ts#later
  two.feed() // -> animals.ts#Dog.feed
  const three = await later<Cat>(1)
  !later<Cat>() // -> main.ts#later
  total = 1 + later<Cat>() // -> main.ts#later
  three.feed() // -> animals.ts#Cat.feed
  new Proxy(one, {}).feed() // -> animals.ts#Cat.feed
  rest[0].feed() // -> animals.ts#Dog.feed
  const [first, second] = [cats[0], rest[0]]
  second.feed() // -> animals.ts#Dog.feed
}
""")


def test_a_callback_takes_its_parameter_types_from_its_place():
    with_animals("""
type Visitor<T> = (visited: T) => void
interface Walk {
  <T>(item: T, visit: Visitor<T>): void
  // No semicolon stands between these.
  <T extends Dog>(visit: Visitor<T>): void
}
declare const walk: Walk
declare function configure(options: { hooks: { before(cat: Cat): void }; after: Visitor<Dog>[] }): void
const named: Visitor<Cat> = (cat) => cat.feed() // -> animals.ts#Cat.feed
function run(cat: Cat): Visitor<Dog> {
  walk(cat, (each) => each.feed()) // -> main.ts#walk, animals.ts#Cat.feed
  walk((each) => each.feed()) // -> main.ts#walk, animals.ts#Dog.feed
  configure({
    hooks: { before: (each) => each.feed() }, // -> animals.ts#Cat.feed
    after: [(each) => each.feed()], // -> animals.ts#Dog.feed
  })
  named(cat) // -> main.ts#named
  return (dog) => dog.feed() // -> animals.ts#Dog.feed
}
""")


def test_type_operators_are_followed():
    with_animals("""
interface Home<out T> { cat: Cat; guest: T }
const make = () => new Dog()
declare function load<T>(): T
function run(a: Home<Dog>["guest"], b: ReturnType<typeof make>, c: Partial<Home<Dog>>, d: InstanceType<typeof Cat>) {
  a.feed() // -> animals.ts#Dog.feed
  b.feed() // -> animals.ts#Dog.feed
  c.cat.feed() // -> animals.ts#Cat.feed
  d.feed() // -> animals.ts#Cat.feed
  load<Dog>().feed() // -> main.ts#load, animals.ts#Dog.feed
}
""")


def test_instanceof_narrows_a_local():
    with_animals("""
function run(pet: Cat | Dog, other: unknown) {
  if (pet instanceof Cat) pet.feed() // -> animals.ts#Cat.feed
  if (!(other instanceof Dog)) return
  other.feed() // -> animals.ts#Dog.feed
}
""")


def test_classes_resolve_fields_this_and_super():
    project = with_animals("""
class Kitten extends Cat {
  #toy = new Dog()
  private later
  constructor(private readonly mother: Cat) {
    super() // -> animals.ts#Cat
    this.later = new Dog()
  }
  feed() {
    super.feed() // -> animals.ts#Cat.feed
    this.mother.feed() // -> animals.ts#Cat.feed
    this.#toy.feed() // -> animals.ts#Dog.feed
    this.later.feed() // -> animals.ts#Dog.feed
    setTimeout(() => this.groom()) // -> animals.ts#Cat.groom
    setTimeout(function () { this.groom() }) // -> unresolved
  }
}
""")

    assert "function:main.ts#Kitten.feed overrides function:animals.ts#Cat.feed" in project.edges


def test_locals_hide_and_function_declarations_are_hoisted():
    check(
        {
            "a.ts": """
function step() {}
function hidden(step: () => void) { step() } // -> nothing
function outer() {
  later() // -> a.ts#outer.later
  { const step = () => {}; step() } // -> a.ts#outer.step
  step() // -> a.ts#step
  try {} catch (step) { step() } // -> nothing
  function later() {}
  return (step(), later()) // -> a.ts#step, a.ts#outer.later
}
namespace Tools.Inner { export function step() {} export function twice() { step() } } // -> a.ts#step
Tools.Inner.twice() // -> a.ts#twice
"""
        }
    )


def test_the_functions_of_object_literals_are_symbols():
    project = with_animals("""
export const api = { users: { list: () => 1 }, close() { this.users.list() } } // -> main.ts#api.users.list
const robot: Pet = { feed() {}, play() {} }
function counter() { return { reset() {} } }
counter().reset() // -> main.ts#counter, main.ts#counter.reset
const merged = { ...api }
merged.close() // -> main.ts#api.close
""")

    assert "function:main.ts#robot.feed overrides function:animals.ts#Pet.feed" in project.edges


def test_jsx_calls_components_through_their_wrappers():
    project = check(
        {
            "Card.tsx": "const Card = () => <div />\nexport default React.memo(Card)",
            "Page.tsx": "export default function () { return null }",
            "App.tsx": """
import Card from "./Card"
const Page = lazy(() => import("./Page"))
const Input = memo(forwardRef((props, ref) => <input ref={ref} />))
const ui = { Title: () => null }
function title() {}
export const App = () => [
  <Card><Input /></Card>, // -> Card.tsx#Card, App.tsx#Input
  <Page />, // -> Page.tsx#default
  <ui.Title />, // -> App.tsx#ui.Title
  <title onClick={title} />, // -> nothing
]
""",
        }
    )

    assert "function:App.tsx#App references function:App.tsx#title" in project.edges
    assert "function:App.tsx#Input" in project.symbols


def test_inline_handlers_and_tests_are_named_after_their_route_or_title():
    project = Project(
        {
            "a.test.ts": """
function work() {}
app.get("/items/:id", (request) => work())
app.route("/items").post(() => work())
describe("items", () => { it.each([1])("adds one", () => { [1].map(() => work()) }) })
"""
        }
    )

    for name in ("GET /items/:id", "POST /items", "items.adds one"):
        assert f"function:a.test.ts#{name} calls function:a.test.ts#work" in project.edges
        assert project.symbols[f"function:a.test.ts#{name}"].flags & IMPLICIT


def test_symbols_carry_signatures_docs_and_flags():
    symbols = Project(
        {
            "a.ts": """
/** Adds up. */
export const sum = (a: number, b = 1): number => a + b
@Service()
export class Shop {
  /** Opens the door. */
  @Logged open(): void {}
  private lock() {}
}
enum Size { Small }
"""
        }
    ).symbols

    total, opener = symbols["function:a.ts#sum"], symbols["function:a.ts#Shop.open"]
    assert (total.signature, total.doc, total.flags) == ("sum = (a: number, b = 1): number", "Adds up.", EXPORTED)
    assert (opener.signature, opener.doc, opener.flags) == ("open(): void", "Opens the door.", EXPORTED | DECORATED)
    assert symbols["type:a.ts#Shop"].flags == EXPORTED | DECORATED
    assert symbols["function:a.ts#Shop.lock"].flags == symbols["type:a.ts#Size"].flags == 0


@pytest.mark.parametrize("language", ["typescript", "tsx", "javascript", "svelte"])
def test_mangled_source_gives_fewer_facts_and_no_failure(language):
    source = f"<script>{ANIMALS}import a, {{ b }} from 'c'; A.prototype.b = function ({{ c = 1 }}) {{ <D e={{f}} /> }}"
    chance = random.Random(1)
    for _ in range(100):
        start = chance.randrange(len(source))
        mangled = source[:start] + source[start + chance.randrange(40) :]

        assert not extract(mangled.encode(), language).problem


def test_a_wrapped_signature_has_no_padding():
    project = Project({"a.ts": "export class Box<\n  A,\n  B = [\n    1,\n  ],\n> extends Base<\n  A\n> {}\n"})

    assert project.symbols["type:a.ts#Box"].signature == "class Box<A, B = [1]> extends Base<A>"
