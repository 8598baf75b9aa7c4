from tests.languages.marks import check

PART = r"""<?php
namespace Lib;
class Part {
    public static function make(): static { return new static(); }
    public function fit() { return $this; }
    public function __invoke() {}
}
function helper() {}
enum Size: int { case Big = 1; public function label() {} }"""


def in_method(body, members=""):
    head = "<?php namespace App; use Lib\\{Part, Size}; use Lib; use function Lib\\helper as aid;"
    method = f"/** @param list<Part> $parts */\nfunction run(array $parts, ?Part $one, $any) {{\n{body}\n}}"
    return check({"P.php": PART, "U.php": f"{head}\nclass U {{ {members}\n{method} }}"})


def test_names_are_spelled_out_by_namespace_and_use():
    project = in_method(r"""
        Part::make()->fit()->fit(); // -> P.php#Part.make, P.php#Part.fit
        new \Lib\Part(); // -> P.php#Part
        Lib\helper(); // -> P.php#helper
        aid(); // -> P.php#helper
        helper(); // -> nothing
        run(); // -> nothing
        self::run(); // -> U.php#U.run
        Size::from(1)->label(); // -> P.php#Size.label
        Size::Big->label(); // -> P.php#Size.label
        usort($parts, [$one, 'fit']);
    """)

    assert {"file:U.php imports file:P.php", "function:U.php#U.run references function:P.php#Part.fit"} <= project.edges


def test_receivers_are_typed_by_comments_assignments_and_tests():
    in_method(
        """
        $one?->fit(); // -> P.php#Part.fit
        $one(); // -> P.php#Part.__invoke
        foreach ($parts as $key => $part) { $part->fit(); } // -> P.php#Part.fit
        array_pop($parts)->fit(); // -> P.php#Part.fit
        $this->noted->fit(); // -> P.php#Part.fit
        $this->given->fit(); // -> P.php#Part.fit
        $this->get(Part::class)->fit(); // -> U.php#U.get, P.php#Part.fit
        if ($any instanceof Part) { $any->fit(); } // -> P.php#Part.fit
        $any->fit(); // -> unresolved
        /** @var Part $told */
        $told = $any->load();
        $later = function () use ($told) { $told->fit(); }; // -> P.php#Part.fit
        $told = $any;
        $told->fit(); // -> unresolved
        if (!$any instanceof Part) { throw new \\Exception(); }
        $any->fit(); // -> P.php#Part.fit
        """,
        """/** @var Part|null */ private $noted;
        function __construct(Part $given) { $this->given = $given; }
        /** @template T
         * @param class-string<T> $class
         * @return T */
        function get($class) {}""",
    )


def test_a_trait_comes_before_the_parent():
    project = check(
        {
            "T.php": """<?php
            trait Loud { function say() {} } trait Soft { function say() {} }
            class Base { function say() {} } interface Job { function go(); }
            class A extends Base { use Loud; function f() { $this->say(); } } // -> T.php#Loud.say
            class B { use Loud, Soft { Loud::say insteadof Soft; Soft::say as hum; }
                function f() { $this->say(); } // -> T.php#Loud.say
                function g() { $this->hum(); } // -> T.php#Soft.say
                function h() { return new class implements Job { function go() {} }; }
            }"""
        }
    )

    assert "function:T.php#B.h.go overrides function:T.php#Job.go" in project.edges


def test_of_two_global_functions_the_included_one_is_meant():
    project = check(
        {
            "a/util.php": "<?php function tidy() {}",
            "b/util.php": "<?php if (!function_exists('tidy')) { function tidy() {} }",
            "c/main.php": "<?php namespace C; require dirname(__DIR__) . '/b/util.php';\ntidy(); // -> b/util.php#tidy",
        }
    )

    assert "file:c/main.php imports file:b/util.php" in project.edges


def test_a_function_sees_only_the_variables_that_it_lets_in():
    source = """<?php
class Oven { function heat() {} }
$oven = new Oven();
function closed() { $oven->heat(); } // -> unresolved
function opened() { global $oven; $oven->heat(); } // -> a.php#Oven.heat
$closed = function () { $oven->heat(); }; // -> unresolved
$opened = function () use (&$oven) { $oven->heat(); }; // -> a.php#Oven.heat
$arrow = fn () => $oven->heat(); // -> a.php#Oven.heat
function sure($thing) { assert($thing instanceof Oven); $thing->heat(); } // -> a.php#Oven.heat
"""
    check({"a.php": source})


def test_an_include_from_a_folder_in_a_constant_is_likely():
    source = """<?php
require APP_ROOT . '/lib/a.php';
include "$base/lib/b.php";
a(); // -> lib/a.php#a
"""
    project = check({"lib/a.php": "<?php function a() {}", "lib/b.php": "<?php", "pages/home.php": source})

    imports = {(edge.target, edge.confidence) for edge in project.edges_in("pages/home.php") if edge.kind == "imports"}
    assert imports == {("file:lib/a.php", "likely"), ("file:lib/b.php", "likely")}


def test_the_container_gives_the_class_that_it_is_asked_for():
    check({"a.php": "<?php\nclass Oven { function heat() {} }\napp(Oven::class)->heat(); // -> a.php#Oven.heat"})


def test_parent_passes_over_traits():
    source = """<?php
trait Quick { function heat() {} }
class Oven { function heat() {} }
class Grill extends Oven {
    use Quick { heat as rush; }
    function heat() {
        parent::heat(); // -> a.php#Oven.heat
        $this->rush(); // -> a.php#Quick.heat
    }
}
"""
    check({"a.php": source})


def test_classes_functions_and_methods_are_found_in_any_case():
    source = """<?php
namespace Shop;
$oven = new oven(); // -> a.php#Oven
$oven->preheat(); // -> a.php#Oven.preHeat
Bake(); // -> a.php#bake
oven(); // -> nothing
"""
    check(
        {"a.php": "<?php\nnamespace Shop;\nclass Oven { function preHeat() {} }\nfunction bake() {}", "b.php": source}
    )
