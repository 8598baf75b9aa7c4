from tests.languages.marks import check

SHAPES = """namespace geo {
struct Pen { void draw() {} };
class Shape {
 public:
  Shape(int id) {}
  virtual void area();
  void name();
  struct Impl;
  Impl *impl;
};
enum class Kind { Flat };
void reset();
void measure(const Shape &shape);
void scale(int by);
void scale(int x, int y);
}
template <class T> struct Box { T &get(); };"""


def with_shapes(files):
    return check({"shapes.h": SHAPES, **{path: '#include "shapes.h"\n' + text for path, text in files.items()}})


def test_a_qualifier_may_be_a_namespace_or_a_nested_class():
    with_shapes(
        {
            "a.cc": """void geo::reset() { measure(0); }  // -> a.cc#measure
void geo::measure(const Shape &shape) {}
struct geo::Shape::Impl { void run(); };
void geo::Shape::Impl::run() { reset(); }  // -> a.cc#reset
void geo::Shape::area() { impl->run(); }  // -> a.cc#Shape.Impl.run
template <class T> T &Box<T>::get() { return held; }
void use(Box<geo::Pen> box) { box.get().draw(); }  // -> a.cc#Box.get, shapes.h#Pen.draw""",
        }
    )


def test_overloads_in_several_files_and_lookup_by_arguments():
    with_shapes(
        {
            "one.cc": "namespace geo { void scale(int by) { scale(by, by); } }  // -> two.cc#scale",
            "two.cc": "namespace geo { void scale(int x, int y) {} void measure(const Shape &shape) {} }",
            "use.cc": """void use(geo::Shape &shape) {
  measure(shape);  // -> two.cc#measure
  measure(1);  // -> unresolved
}""",
        }
    )


def test_declaring_an_object_makes_it():
    with_shapes(
        {
            "a.cc": """struct Disc : geo::Shape { Disc() : geo::Shape(1) {} };  // -> shapes.h#Shape
void use() {
  geo::Pen plain;  // -> shapes.h#Pen
  geo::Pen braced{};  // -> shapes.h#Pen
  geo::Pen *none, &same = plain;  // -> nothing
  geo::Kind kind;  // -> nothing
  geo::Pen row[2];
  for (auto &each : row) each.draw();  // -> shapes.h#Pen.draw
}""",
        }
    )


def test_using_namespace_holds_for_its_block_or_for_those_who_include_it():
    check(
        {
            "p.h": "namespace p { inline void go() {} }",
            "q.h": "namespace q { inline void go() {} } namespace r { inline void stop() {} }\nusing namespace r;",
            "a.cc": """#include "p.h"
#include "q.h"
void one() { using namespace p; go(); }  // -> p.h#go
void two() { using namespace q; go(); }  // -> q.h#go
void three() { stop(); }  // -> q.h#stop""",
        }
    )


def test_only_what_is_virtual_is_overridden():
    project = with_shapes(
        {
            "a.cc": """struct Disc : geo::Shape { void area(); void name() {} };
void Disc::area() { name(); }  // -> a.cc#Disc.name""",
        }
    )
    assert {edge for edge in project.edges if " overrides " in edge} == {
        "function:a.cc#Disc.area overrides function:shapes.h#Shape.area"
    }


def test_a_call_ends_on_the_body_whatever_its_file_took_the_qualifier_for():
    check(
        {
            "a.h": "class parser { public: void run(); };",
            "a.cc": '#include "a.h"\nvoid parser::run() {}',
            "b.cc": '#include "a.h"\nvoid use(parser &p) { p.run(); }  // -> a.cc#run',
        }
    )
