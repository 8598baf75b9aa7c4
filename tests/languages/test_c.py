import pytest

from snapindex.languages.extraction import extract
from tests.languages.marks import check

SHAPES = """
#pragma once
#include <memory>
LIBRARY_BEGIN_NAMESPACE
namespace art::flat {
class Pen;
class ART_EXPORT Shape {
 public:
  explicit Shape(int sides);
  virtual void draw() const = 0;
  void move(int by = 1) ART_LOCKED(mutex_);
  static Shape *unit();
 private:
  Pen *pen_;
};
struct Square : Shape {
  void draw() const override;
};
template <class T> struct Box { T &open(); };
void move(int by);
}
"""
SHAPES_SOURCE = """
#include "art/shapes.h"
namespace art::flat {
class Pen { public: void lift() {} };
void move(int by) {}
Shape::Shape(int sides) {}
void Shape::move(int by) {
  draw();  // -> include/art/shapes.h#Shape.draw
  pen_->lift();  // -> src/shapes.cc#Pen.lift
}
void Square::draw() const {
  move();  // -> src/shapes.cc#Shape.move
  flat::move(2);  // -> src/shapes.cc#move
}
}
"""


def test_a_c_call_ends_on_the_definition_that_links():
    project = check(
        {
            "lib/disk.h": """
#ifdef __cplusplus
extern "C" {
#endif
#define SYNC_ALL(d) do { sync_one(d); } while (0)  // -> lib/disk.c#sync_one
typedef struct disk { int (*seek)(int); } disk_t;
DISK_API int sync_one(disk_t *disk);
int eject(void);
int mount(void);
#ifdef __cplusplus
}
#endif
""",
            "lib/disk.c": '#include "disk.h"\nint sync_one(disk_t *disk) { return 0; }\nint seek(int to) {}\n',
            "lib/other.c": "static int sync_one(void) { return 1; }\nint hidden(void) { return 1; }\n",
            "unix/mount.c": "int mount(void) { return 0; }\n",
            "windows/mount.c": "int mount(void) { return 0; }\n",
            "main.c": """
#include <stdio.h>
#include "lib/disk.h"
int main(int (*eject_with)(void), disk_t *disk) {
  sync_one(disk);  // -> lib/disk.c#sync_one
  SYNC_ALL(disk);  // -> lib/disk.h#SYNC_ALL
  eject();  // -> lib/disk.h#eject
  mount();  // -> unix/mount.c#mount?, windows/mount.c#mount?
  disk->seek(1);  // -> unresolved
  hidden();  // -> unresolved
#if A
  if (puts("a")) {
#else
  if (puts("b")) {
#endif
    sync_one(0);  // -> lib/disk.c#sync_one
  }
}
""",
        }
    )

    assert {"file:main.c imports file:lib/disk.h", "file:main.c imports module:stdio.h"} <= project.edges
    assert "function:main.c#main references type:lib/disk.h#disk_t" in project.edges


def test_cpp_receivers_namespaces_and_templates():
    project = check(
        {
            "include/art/shapes.h": SHAPES,
            "src/shapes.cc": SHAPES_SOURCE,
            "app.cc": """
#include <art/shapes.h>
using namespace art;
namespace af = art::flat;
using art::flat::Square;
void run(std::vector<std::unique_ptr<af::Shape>> &all, flat::Box<Square> box, int n) {
  for (auto &shape : all)
    shape->draw();  // -> include/art/shapes.h#Shape.draw
  all[0]->move();  // -> src/shapes.cc#Shape.move
  auto &opened = box.open();
  opened.draw();  // -> src/shapes.cc#Square.draw
  Square local(n);  // -> include/art/shapes.h#Square
  std::make_unique<Square>()->draw();  // -> include/art/shapes.h#Square, src/shapes.cc#Square.draw
  std::move(local);  // -> nothing
  auto later = [&](Square *square) { square->move(); };  // -> src/shapes.cc#Shape.move
}
struct Easel { void clear() {} };
TEST_F(Easel, Starts) {
  clear();  // -> app.cc#Easel.clear
}
""",
        }
    )

    assert "function:src/shapes.cc#Square.draw overrides function:include/art/shapes.h#Shape.draw" in project.edges
    assert "type:include/art/shapes.h#Square extends type:include/art/shapes.h#Shape" in project.edges
    assert "function:app.cc#Easel.Starts" in project.symbols


OVEN = """
#import "Oven.h"
void bake(void) {}
@implementation Oven
- (void)heat:(int)degrees for:(int)minutes {}
- (void)bake {
    [self heat:1 for:2];  // -> Oven.m#Oven.heat:for:
    [self.timer ring];  // -> Oven.h#Ringing.ring
    bake();  // -> Oven.m#bake
}
@end
void cook(NSArray<Oven *> *ovens, id anything) {
    Oven *oven = [[Oven alloc] init];  // -> Oven.h#Oven
    [oven bake];  // -> Oven.m#Oven.bake
    for (Oven *each in ovens) { [each bake]; }  // -> Oven.m#Oven.bake
    [anything bake];  // -> unresolved
}
"""


def test_objective_c_messages_end_on_the_implementation():
    header = """
@protocol Ringing
- (void)ring;
@end
@interface Oven : NSObject <Ringing>
@property (nonatomic) id<Ringing> timer;
- (void)bake;
@end
"""

    assert "type:Oven.h#Oven implements type:Oven.h#Ringing" in check({"Oven.h": header, "Oven.m": OVEN}).edges


@pytest.mark.parametrize(("language", "source"), [("header", SHAPES), ("cpp", SHAPES_SOURCE), ("objc", OVEN)])
def test_broken_code_gives_fewer_facts_and_no_failure(language, source):
    for cut in range(0, len(source), 3):
        assert not extract((source[:cut] + source[cut + 5 :]).encode(), language).problem, cut


def test_calls_are_found_in_array_sizes_after_labels_and_between_quote_characters():
    check(
        {
            "a.c": """#define COUNT_OF(a) 4
#define ERROR_FOR(code) (-(code))
int put(int c) { return c; }
#define QUOTED() (put('"'), flush(), put('"')) // -> a.c#put, a.c#flush
int flush(void) { return 0; }
int run(int code) {
  char names[COUNT_OF(code)]; // -> a.c#COUNT_OF
  switch (code) {
  case 1: return ERROR_FOR(code); // -> a.c#ERROR_FOR
  }
  return 0;
}
"""
        }
    )


def test_a_prototype_may_stand_in_a_function_and_if_0_is_never_built():
    check(
        {
            "a.c": "int far(void) { return 0; }",
            "b.c": """int main(void) {
  extern int far(void);
#if 0
  far();  // -> nothing
#else
  far();  // -> a.c#far
#endif
}""",
        }
    )


def test_objective_c_frameworks_accessors_and_categories():
    project = check(
        {
            "Kit/Kit.h": "#import <Kit/Oven.h>",
            "Kit/Core/Oven.h": """typedef NS_ENUM(NSInteger, Heat) { Low API_DEPRECATED("no", ios(8.0, 9.0)), High };
@interface Oven : NSObject
@property Oven *twin;
@property int level;
+ (Oven *)shared;
@end""",
            "Kit/Core/Oven.m": """#import "Oven.h"
@implementation Oven
+ (Oven *)shared { return nil; }
- (void)setLevel:(int)level {}
- (void)bake {}
@end
@implementation NSString (Loud)
- (void)shout {}
@end""",
            "App/main.m": """@import Kit;
void run(Oven *oven, NSString *word, NSData *data) {
  [Oven.shared bake];  // -> Kit/Core/Oven.m#Oven.shared, Kit/Core/Oven.m#Oven.bake
  [[oven twin] bake];  // -> Kit/Core/Oven.m#Oven.bake
  oven.twin.level = 2;  // -> Kit/Core/Oven.m#Oven.setLevel:
  [word shout];  // -> Kit/Core/Oven.m#NSString.shout
  [data shout];  // -> unresolved
  @try {} @catch (Oven *thrown) { [thrown bake]; }  // -> Kit/Core/Oven.m#Oven.bake
}""",
        }
    )
    assert "type:Kit/Core/Oven.h#Heat" in project.symbols
