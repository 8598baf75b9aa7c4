from tests.languages.marks import Project, check

PETS = """
class Cat { void feed() {} }
class Dog {
  final Cat friend;
  Dog(this.friend);
  factory Dog.stray() => Dog(Cat());
  Cat? get pal => friend;
  void feed() {}
}
"""


def test_imports_exports_and_parts_decide_what_a_name_means():
    check(
        {
            "pubspec.yaml": "name: zoo\n",
            "lib/zoo.dart": "export 'src/a.dart' show open;\nexport 'src/b.dart' hide open;\n",
            "lib/src/a.dart": "void open() {}\nvoid close() {}\n",
            "lib/src/b.dart": "void open() {}\nvoid close() {}\n",
            "bin/main.dart": """import 'package:zoo/zoo.dart';
import '../lib/src/b.dart' as b;
part 'piece.dart';
void main() {
  open(); // -> lib/src/a.dart#open
  close(); // -> lib/src/b.dart#close
  _piece(); // -> bin/piece.dart#_piece
}
""",
            "bin/piece.dart": """part of 'main.dart';
void _piece() {
  main(); // -> bin/main.dart#main
  b.open(); // -> lib/src/b.dart#open
}
""",
        }
    )


def test_receivers_are_typed_by_declarations_collections_and_promotion():
    check(
        {
            "a.dart": PETS
            + """
class Box { static Future<T> open<T>(key) async => key; }
Future<List<Dog>> load() async => [];
void f(Map<String, Cat> named, Object any, dynamic loose) async {
  final dogs = await load();
  for (final dog in dogs) { dog.pal?.feed(); } // -> a.dart#Cat.feed
  dogs.map((dog) => dog.friend).first.feed(); // -> a.dart#Cat.feed
  named['a']!.feed(); // -> a.dart#Cat.feed
  Dog.stray()..friend.feed()..feed(); // -> a.dart#Dog, a.dart#Dog.stray, a.dart#Cat.feed, a.dart#Dog.feed
  if (any is Cat) any.feed(); // -> a.dart#Cat.feed
  switch (any) { case Dog(:var friend): friend.feed(); } // -> a.dart#Cat.feed
  (await Box.open<Cat>(any)).feed(); // -> a.dart#Box.open, a.dart#Cat.feed
  loose.feed(); // -> unresolved
  if (any is! Dog) return;
  any.feed(); // -> a.dart#Dog.feed
}
"""
        }
    )


def test_members_come_from_mixins_bases_and_extensions():
    project = check(
        {
            "a.dart": """
void rest() {}
class Base { Base(); Base.named(); void move() {} void rest() {} void eat() {} }
mixin Swims on Base { void move() {} }
abstract class Pet { void play(); }
extension Shout on String { void shout() {} }
class Duck extends Base with Swims implements Pet {
  Duck() : super(); // -> a.dart#Base
  Duck.named() : super.named(); // -> a.dart#Base, a.dart#Base.named
  @override
  void play() {
    move(); // -> a.dart#Swims.move
    eat(); // -> a.dart#Base.eat
    rest(); // -> a.dart#rest
    super.rest(); // -> a.dart#Base.rest
    'quack'.shout(); // -> a.dart#String.shout
  }
}
"""
        }
    )

    assert {
        "type:a.dart#Duck extends type:a.dart#Swims",
        "type:a.dart#Duck implements type:a.dart#Pet",
        "function:a.dart#Duck.play overrides function:a.dart#Pet.play",
    } <= project.edges


def test_a_function_spans_its_annotations_and_its_body():
    source = "class A {\n  /// Loads.\n  @override\n  A load(int id) {\n    return this;\n  }\n}\n"

    load = Project({"a.dart": source}).symbols["function:a.dart#A.load"]

    assert (load.signature, load.doc, load.start_line, load.line, load.end_line) == (
        "A load(int id)",
        "Loads.",
        3,
        4,
        6,
    )


def test_an_enums_values_and_a_records_fields():
    check(
        {
            "a.dart": """enum Tone { low; void play() {} }
void run((int, Tone) pair) {
  for (final tone in Tone.values) tone.play(); // -> a.dart#Tone.play
  pair.$2.play(); // -> a.dart#Tone.play
}""",
        }
    )
