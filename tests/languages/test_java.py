from snapindex.model.facts import DECORATED, EXPORTED, IMPLICIT
from tests.languages.marks import Project, check

PART = """package lib;
public class Part {
    public static final Part ZERO = new Part();
    Part next;
    public static Part make() { return ZERO; }
    public Part next() { return next; }
    public void fit() {}
    public static class Builder { public Builder size(int n) { return this; } public Part build() { return ZERO; } }
}"""


def in_method(body, head="import lib.Part; import java.util.*;", members=""):
    source = f"package app; {head}\nclass Use {{ {members}\nvoid run(List<Part> parts, Object any) {{\n{body}\n}} }}"
    return check({"Part.java": PART, "Use.java": source})


def test_receivers_are_typed_by_declarations_and_results():
    in_method("""
        Part.ZERO.next.fit(); // -> Part.java#Part.fit
        var built = new Part.Builder() // -> Part.java#Part.Builder
            .size(1) // -> Part.java#Part.Builder.size
            .build(); // -> Part.java#Part.Builder.build
        built.next().fit(); // -> Part.java#Part.next, Part.java#Part.fit
        ((Part) any).fit(); // -> Part.java#Part.fit
        if (any instanceof Part found) found.fit(); // -> Part.java#Part.fit
        switch (any) { case Part p -> p.fit(); default -> {} } // -> Part.java#Part.fit
        Part[] row = {}; row[0].fit(); // -> Part.java#Part.fit
        try (Part open = null) { open.fit(); } // -> Part.java#Part.fit
        lib.Part.make(); // -> Part.java#Part.make
        any.fit(); // -> nothing
        mystery().fit(); // -> unresolved
    """)


def test_types_flow_through_collections_and_lambdas():
    project = in_method(
        """
        for (var part : parts) part.fit(); // -> Part.java#Part.fit
        parts.stream().map(Part::next).findFirst().ifPresent(p -> p.fit()); // -> Part.java#Part.fit
        parts.stream().map(p -> p.next).toList().get(0).fit(); // -> Part.java#Part.fit
        named.forEach((name, part) -> part.fit()); // -> Part.java#Part.fit
        for (Map.Entry<String, Part> e : named.entrySet()) e.getValue().fit(); // -> Part.java#Part.fit
        Visitor visitor = p -> p.fit(); // -> Part.java#Part.fit
        load(Part.class).fit(); // -> Use.java#Use.load, Part.java#Part.fit
        """,
        members="Map<String, Part> named; interface Visitor { void see(Part p); } <T> T load(Class<T> of) {}",
    )

    assert "function:Use.java#Use.run references function:Part.java#Part.next" in project.edges


def test_wildcards_import_the_files_that_are_used():
    project = check(
        {
            "Part.java": PART,
            "Idle.java": "package lib; public class Idle { public static void rest() {} }",
            "A.java": "import lib.*; import org.x.*;\nclass A { void f() { Part.make(); } } // -> Part.java#Part.make",
            "B.java": "import static lib.Idle.*;\nclass B { void f() { rest(); } } // -> Idle.java#Idle.rest",
        }
    )

    assert {edge for edge in project.edges if " imports file" in edge or "module:" in edge} == {
        "file:A.java imports file:Part.java",
        "file:A.java imports module:org.x",
        "file:B.java imports file:Idle.java",
    }


def test_records_enums_and_anonymous_classes():
    project = check(
        {
            "Part.java": PART,
            "K.java": """package lib;
            interface Job { void go(); }
            record Pair(Part left, int n) { void both() { left.fit(); } } // -> Part.java#Part.fit
            enum Mode { FAST { void go() {} }, SLOW; void go() {} }
            class Sub extends Part { Sub() { super(); } } // -> Part.java#Part
            class K {
                void help() {}
                void f(Pair pair) {
                    pair.left().fit(); // -> Part.java#Part.fit
                    for (var mode : Mode.values()) mode.go(); // -> K.java#Mode.go
                    Mode.SLOW.go(); // -> K.java#Mode.go
                    new Job() { // -> K.java#Job
                        public void go() { help(); } // -> K.java#K.help
                    };
                }
            }""",
        }
    )

    assert "function:K.java#K.f.go overrides function:K.java#Job.go" in project.edges
    assert "function:K.java#Mode.FAST.go overrides function:K.java#Mode.go" in project.edges


def test_a_name_in_two_modules_means_the_own_one_then_the_one_depended_on():
    util = "package x; public class Util { public static void go() {} }"
    use = "package x;\nclass Use {{ void f() {{ Util.go(); }} }} // -> {}/src/main/java/Util.java#Util.go"
    check(
        {
            **{f"{module}/src/main/java/Util.java": util for module in "ab"},
            **{f"{module}/build.gradle": "" for module in "ab"},
            "c/build.gradle": "dependencies { implementation project(':b') }",
            "a/src/test/java/Use.java": use.format("a"),
            "c/src/main/java/Use.java": use.format("b"),
        }
    )


def test_symbols_carry_signatures_docs_and_flags():
    source = """public class A {
        /** Starts it. */
        @Bean(name = "x")
        public int start(String how) { return 1; }
        private A() {}
    }"""
    symbols = Project({"A.java": source}).symbols
    start = symbols["function:A.java#A.start"]

    assert (start.line, start.signature, start.doc) == (4, "public int start(String how)", "Starts it.")
    assert (start.flags, symbols["function:A.java#A.A"].flags) == (EXPORTED | DECORATED, IMPLICIT)


def test_an_overload_is_chosen_by_its_arguments_and_overrides_nothing():
    project = check(
        {
            "A.java": """class Base { void put(String s) {} void count() {} }
            class Sub extends Base {
                int count;
                void put(int n) {}
                void f() {
                    put("a"); // -> A.java#Base.put
                    put(1); // -> A.java#Sub.put
                    count(); // -> A.java#Base.count
                }
            }"""
        }
    )

    assert not [edge for edge in project.edges if " overrides " in edge]


def test_collectors_switches_and_inherited_functional_interfaces_carry_types():
    in_method(
        """
        parts.stream().collect(Collectors.toList()).get(0).fit(); // -> Part.java#Part.fit
        parts.stream().collect(Collectors.groupingBy(Part::next)).get(0).fit(); // -> nothing
        (switch (1) { case 1 -> Part.ZERO; default -> throw new Error(); }).fit(); // -> Part.java#Part.fit
        Inner inner = p -> p.fit(); // -> Part.java#Part.fit
        """,
        members="interface Outer { void see(Part p); } interface Inner extends Outer {}",
    )


def test_comparators_and_collectors_take_the_items_and_patterns_end_with_their_if():
    in_method(
        """
        parts.sort(Comparator.comparing(p -> p.next()).reversed()); // -> Part.java#Part.next
        parts.stream().collect(Collectors.groupingBy(p -> p.next())); // -> Part.java#Part.next
        if (any instanceof String held) {}
        held.fit(); // -> Part.java#Part.fit
        if (!(any instanceof Part found)) return;
        found.fit(); // -> Part.java#Part.fit
        """,
        members="Part held;",
    )


def test_static_imports_overload_each_other():
    check(
        {
            "A.java": "package p; public class A { public static void show(int a) {} }",
            "B.java": "package p; public class B { public static void show(int a, int b) {} }",
            "Use.java": """import static p.A.show; import static p.B.show;
        class Use { void run() { show(1, 2); } } // -> B.java#B.show""",
        }
    )


def test_inner_and_anonymous_classes_keep_their_own_members():
    project = check(
        {
            "A.java": """import java.util.*;
        class A {
            static final Runnable IDLE = new Runnable() { public void run() {} };
            void run() {}
            void clear() {}
            static void make() {}
            public int hashCode() { return 0; }
            class Up { int of() { return A.super.hashCode(); } } // -> nothing
            class Keys extends AbstractSet<String> { void drop() { clear(); } } // -> nothing
        }
        class Other { Object of(A a) { return a.new Keys(); } } // -> A.java#A.Keys
        class B extends A { static void make() {} }""",
        }
    )
    assert "function:A.java#A.IDLE.run" in project.symbols
    assert not [edge for edge in project.edges if " overrides " in edge]
