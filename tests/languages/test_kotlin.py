from tests.languages.marks import Project, check

PART = """package lib
open class Part(val next: Part? = null) {
    val size: Int
        get() = 1
    fun fit() = this
    companion object {
        fun make() = Part()
    }
}
class Rack {
    fun hang() {}
}
fun rack(name: String = "", fill: Rack.() -> Unit) = Rack()
fun Part.label() = ""
fun <T : Part> T.again(): T = this
infix fun Part.onto(other: Part) = other
data class Two(val left: Rack, val right: Part)
"""
RACKS = "package lib\nfun Rack.label() = 1\nprivate fun hidden() {}\n"


def in_function(body):
    source = f"package app\nimport lib.*\nfun use(parts: List<Part>, part: Part, any: Any, two: Two) {{\n{body}\n}}\n"
    return check({"P.kt": PART, "R.kt": RACKS, "U.kt": source})


def test_receivers_are_typed_by_inference_and_smart_casts():
    in_function("""
        Part.make().next?.fit() // -> P.kt#Part.make, P.kt#Part.fit
        part.size // -> P.kt#Part.size
        parts[0].fit() // -> P.kt#Part.fit
        if (any is Rack) any.hang() // -> P.kt#Rack.hang
        when (any) {
            is Part -> any.fit() // -> P.kt#Part.fit
        }
        val (left, _) = two.copy()
        left.hang() // -> P.kt#Rack.hang
        val late by lazy { Rack() }
        late.hang() // -> P.kt#Rack.hang
        hidden() // -> unresolved
        if (any !is Rack) return
        any.hang() // -> P.kt#Rack.hang
    """)


def test_an_extension_is_chosen_by_its_receiver():
    in_function("""
        part.label() // -> P.kt#label
        two.left.label() // -> R.kt#label
        part.again().fit() // -> P.kt#again, P.kt#Part.fit
        part onto part // -> P.kt#onto
        parts.label() // -> nothing
        with(two.left) { label() } // -> R.kt#label
    """)


def test_lambdas_know_their_parameters_and_receivers():
    in_function("""
        parts.filter { it.next != null }.map { it.next }.forEach { each -> each.fit() } // -> P.kt#Part.fit
        part.let { run { it.fit() } } // -> P.kt#Part.fit
        part.apply { this.fit() }.next // -> P.kt#Part.fit
        rack { // -> P.kt#rack
            hang() // -> P.kt#Rack.hang
            parts.forEach { hang() } // -> P.kt#Rack.hang
        }
        for ((_, value) in mapOf(1 to part)) value.fit() // -> P.kt#Part.fit
    """)


def test_java_and_kotlin_see_each_other():
    check(
        {
            "P.kt": PART,
            "Shelf.java": """package lib; import java.util.List;
            class Shelf {
                private Part top; Part getTop() { return top; } void setTop(Part top) {} List<Part> all() {}
                void f(Part part) {
                    part.getNext().fit(); // -> P.kt#Part.fit
                    Part.Companion.make(); // -> P.kt#Part.make
                    PKt.label(part); // -> P.kt#label
                }
            }""",
            "U.kt": """package lib
            fun use(shelf: Shelf) {
                shelf.top.fit() // -> Shelf.java#Shelf.getTop, P.kt#Part.fit
                shelf.top = null // -> Shelf.java#Shelf.setTop
                shelf.all().map { it.fit() } // -> Shelf.java#Shelf.all, P.kt#Part.fit
            }
            """,
        }
    )


def test_declarations_become_symbols():
    source = """package a
import b.C
/** A job. */
interface Job {
    fun go()
}
class A(n: Int) {
    constructor() : this(1)
    fun start() = object : Job {
        override fun go() {}
    }
}
val twice = { n: Int -> n }
const val LIMIT = 1
"""
    project = Project({"A.kt": source})

    assert {name.replace(":A.kt#", " ") for name in project.symbols} == {
        *("type Job", "function Job.go", "type A", "function A.A", "function A.start", "function A.start.go"),
        *("function twice", "value LIMIT"),
    }
    assert project.symbols["type:A.kt#Job"].doc == "A job."
    assert "function:A.kt#A.start.go overrides function:A.kt#Job.go" in project.edges


def test_bodies_that_the_grammar_misreads_keep_their_members():
    check(
        {
            "A.kt": """interface Job { fun go() }
            class Two { fun a() { b() } fun b() {} } // -> A.kt#Two.b
            class Wrap(job: Job) : Job by job {
                fun first() = second() // -> A.kt#Wrap.second
                fun second() = go() // -> A.kt#Job.go
            }
            """
        }
    )


def test_a_call_passes_over_namesakes_that_cannot_take_it():
    check(
        {
            "B.kt": "fun load(n: Int) = n\nfun size() = 1\n",
            "A.kt": """fun load() = load(1) // -> B.kt#load
            class A {
                val size = size() // -> B.kt#size
            }
            """,
        }
    )


def test_an_operator_calls_the_function_of_its_receiver():
    check(
        {
            "A.kt": """class Sum {
                operator fun plus(other: Sum) = this
                operator fun get(at: Int) = at
            }
            fun use(sum: Sum) = (sum + sum)[1 + 2] // -> A.kt#Sum.plus, A.kt#Sum.get
            """
        }
    )


def test_a_bracket_that_starts_a_line_starts_a_statement():
    check(
        {
            "a.kt": """class Dog { fun bark() {} }
fun run(any: Any, dog: Dog) {
    val same = dog
    (any as Dog).bark() // -> a.kt#Dog.bark
    runCatching { same }.getOrNull()?.bark() // -> a.kt#Dog.bark
}""",
        }
    )


def test_an_extension_of_an_expected_class_takes_the_actual_one():
    check(
        {
            "common/Box.kt": "package p\nexpect class Box\nfun Box.shared() {}",
            "jvm/Box.kt": "package p\nactual class Box {\nfun own() = shared() // -> common/Box.kt#shared\n}",
        }
    )


def test_classes_that_the_grammar_stumbles_over_keep_their_members():
    check(
        {
            "a.kt": """class Low
@Inject
internal constructor(
    internal actual val tight: Tight,
) {
    fun run() = tight.last() // -> a.kt#Tight.last
}
class Tight { fun first() {}
    fun last() {} }""",
        }
    )
