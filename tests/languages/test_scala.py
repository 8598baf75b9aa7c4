from tests.languages.marks import check

PART = """package lib.parts
class Part(val next: Part) {
  def fit(): Part = this
  def size: Int = 1
  def /(other: Part): Part = other
  def each(n: Int)(use: Part => Unit): Part = this
}
object Part {
  def apply(): Part = new Part(null)
  implicit class Rich(part: Part) { def shine(): Unit = () }
}
case class Box(inside: Part)
extension (part: Part) def polish(): Unit = ()
"""


def in_method(body):
    head = "package lib\npackage app\nimport parts._\nimport parts.Part._\nobject Use {\n"
    return check({"P.scala": PART, "U.scala": f"{head}def run(all: List[Part], one: Part, any: Any) = {{{body}}}\n}}"})


def test_calls_need_no_brackets_dots_or_new():
    in_method("""
        Part().next.fit() // -> P.scala#Part.apply, P.scala#Part.fit
        one.fit.size // -> P.scala#Part.fit, P.scala#Part.size
        (one / one).size // -> P.scala#Part./, P.scala#Part.size
        Box(one).copy().inside.size // -> P.scala#Box, P.scala#Part.size
        new Part(one) { def more = size } // -> P.scala#Part, P.scala#Part.size
        one.shine() // -> P.scala#Part.Rich.shine
        one.polish() // -> P.scala#polish
        all.size // -> nothing
    """)


def test_types_flow_through_functions_and_patterns():
    in_method("""
        all.map(_.next).foreach { p => p.fit() } // -> P.scala#Part.fit
        for (p <- all; q = p.next) yield q.fit() // -> P.scala#Part.fit
        one.each(1) { p => p.size } // -> P.scala#Part.each, P.scala#Part.size
        all.zipWithIndex.map { case (p, _) => p.fit() } // -> P.scala#Part.fit
        any match {
          case Box(p) => p.fit() // -> P.scala#Part.fit
          case p: Part => p.size // -> P.scala#Part.size
        }
        all.headOption match { case Some(p) => p.fit() } // -> P.scala#Part.fit
    """)


def test_the_last_trait_comes_first_and_a_companion_is_no_base():
    project = check(
        {
            "A.scala": """trait Loud { def say(): Unit = () }
            object Loud
            trait Soft { def say(): Unit = () }
            class Both extends Soft with Loud { def f() = say() } // -> A.scala#Loud.say
            """
        }
    )

    assert "type:A.scala#Both implements type:A.scala#Loud" in project.edges


def test_package_objects_and_java_are_seen():
    check(
        {
            "package.scala": "package a\npackage object b { def help(): Unit = () }",
            "J.java": "package a.b; public class J { public J next() { return this; } }",
            "U.scala": """package a.b
            class U { def f(j: J) = { help(); j.next } } // -> package.scala#help, J.java#J.next""",
        }
    )


def test_a_wildcard_import_holds_for_its_block():
    check(
        {
            "m.scala": """package m
object One { def go(): Unit = () }
object Two { def go(): Unit = (); def of[T]: Dog = null }
class Dog { def bark(): Unit = () }""",
            "u.scala": """package u
import m._
object Use {
  def one(): Unit = { import One._; go() } // -> m.scala#One.go
  def two(): Unit = { import Two._; go() } // -> m.scala#Two.go
  def generic(): Unit = Two.of[Int].bark() // -> m.scala#Two.of, m.scala#Dog.bark
  def head(dogs: List[Dog]): Unit = dogs match { case dog :: _ => dog.bark() } // -> m.scala#Dog.bark
  def right(e: Either[Int, Dog]): Unit = e match { case Right(dog) => dog.bark() } // -> m.scala#Dog.bark
  def left(e: Either[Int, Dog]): Unit = e match { case Left(n) => n.bark() } // -> nothing
}""",
        }
    )


def test_extractors_tuples_and_empty_collections():
    check(
        {
            "a.scala": """class Dog { def bark(): Unit = () }
object Found { def unapply(any: Any): Option[Dog] = None }
case class Pen(dog: Dog)
object Pen
class Yard { def open(): Unit = (); class Gate { def open(): Unit = Yard.this.open() } } // -> a.scala#Yard.open
object Use {
  def run(any: Any, pair: (Int, Dog)): Unit = {
    any match { case Found(dog) => dog.bark() } // -> a.scala#Dog.bark
    any match { case Pen(dog) => dog.bark() } // -> a.scala#Dog.bark
    pair._2.bark() // -> a.scala#Dog.bark
    List.empty[Dog].head.bark() // -> a.scala#Dog.bark
  }
}""",
        }
    )
