"""What tests on a value prove of it."""

from tests.languages.marks import check

PETS = """
export class Pet { speak() {} isCat(): this is Cat { return false } }
export class Cat extends Pet { readonly kind = "cat"; speak() {} purr() {} }
export class Dog extends Pet { readonly kind = "dog"; speak() {} }
export interface Tagged { tag(): void }
export function isDog(strict: boolean, pet: unknown): pet is Dog { return true }
export const isCat = (pet: Pet): pet is Cat => true
export function isTagged(pet: unknown): pet is Tagged { return true }
export function isGiven<T>(value: T | null): value is T { return true }
export function isOld(pet: Pet): boolean { return true }
export function assertCat(pet: unknown): asserts pet is Cat {}
"""


def with_pets(source):
    names = "Pet, Cat, Dog, isDog, isCat, isTagged, isGiven, isOld, assertCat"
    return check({"pets.ts": PETS, "main.ts": f'import {{ {names} }} from "./pets"\n{source}'})


def test_a_predicate_narrows_the_argument_that_it_names():
    with_pets("""
function run(pet: Pet, other: any, thing: unknown) {
  if (isDog(other, pet)) {
    pet.speak() // -> pets.ts#Dog.speak
    other.speak() // -> unresolved
  }
  if (isOld(pet) && isGiven(pet))
    pet.speak() // -> pets.ts#Pet.speak
  if (pet.isCat())
    pet.purr() // -> pets.ts#Cat.purr
  if (isTagged(pet))
    pet.tag(pet.speak()) // -> pets.ts#Tagged.tag, pets.ts#Pet.speak
  thing.purr() // -> unresolved
  assertCat(thing)
  thing.purr() // -> pets.ts#Cat.purr
}
""")


def test_a_predicate_narrows_what_an_array_selects():
    with_pets("""
function run(pets: Pet[]) {
  pets.filter(isCat).forEach((cat) => cat.speak()) // -> pets.ts#Cat.speak
  pets.find((pet): pet is Dog => true).speak() // -> pets.ts#Dog.speak
  pets.filter(isOld)[0].speak() // -> pets.ts#Pet.speak
}
""")


def test_tests_choose_among_the_members_of_a_union():
    with_pets("""
function run(pet: Cat | Dog, named: Dog | string) {
  if (pet.kind === "cat") pet.speak() // -> pets.ts#Cat.speak
  else pet.speak() // -> pets.ts#Dog.speak
  "purr" in pet || pet.speak() // -> pets.ts#Dog.speak
  typeof named !== "string" && named.speak() // -> pets.ts#Dog.speak
  switch (pet.kind) {
    case "dog": pet.speak(); break // -> pets.ts#Dog.speak
    case "cat": pet.speak() // -> pets.ts#Cat.speak
    case "dog": pet.speak() // -> pets.ts#Cat.speak?, pets.ts#Dog.speak?
  }
  if (pet instanceof Dog) return
  pet.speak() // -> pets.ts#Cat.speak
}
""")


def test_a_proof_ends_with_its_block_an_assignment_or_a_namesake():
    with_pets("""
class Home {
  pet: Pet
  run(pet: Pet, pets: Pet[]) {
    if (this.pet instanceof Cat) {
      this.pet.speak() // -> pets.ts#Cat.speak
      this.pet = pet
      this.pet.speak() // -> pets.ts#Pet.speak
    }
    const early = () => pet.speak() // -> pets.ts#Pet.speak
    if (pets.length) if (!(pet instanceof Dog)) return
    pet.speak() // -> pets.ts#Pet.speak
    if (!(pet instanceof Cat)) throw new Error()
    for (const pet of pets) pet.speak() // -> pets.ts#Pet.speak
    pet.speak() // -> pets.ts#Cat.speak
  }
}
""")


def test_a_local_holds_what_it_was_last_given_to_the_end_of_the_block():
    source = """
import { Cat, Dog } from "./pets"
function run(rainy) {
  let pet = new Cat()
  if (rainy) {
    pet = new Dog()
    pet.speak() // -> pets.ts#Dog.speak
  }
  pet.speak() // -> pets.ts#Cat.speak?, pets.ts#Dog.speak?
  pet = new Cat()
  pet.speak() // -> pets.ts#Cat.speak
  if (rainy) pet = new Dog()
  pet.speak() // -> pets.ts#Cat.speak?, pets.ts#Dog.speak?
}
"""
    check({"pets.ts": PETS, "main.js": source})


def test_a_loop_over_a_generator_gets_what_it_yields():
    with_pets("""
function* cats() { yield new Cat() }
async function* more() { yield* cats() }
for await (const cat of more()) cat.purr() // -> main.ts#more, pets.ts#Cat.purr
""")
