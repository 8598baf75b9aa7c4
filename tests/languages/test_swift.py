from tests.languages.marks import Project, check

PETS = """
class Cat { func feed() {} }
struct Dog {
    let friend = Cat()
    var pal: Cat? { friend }
    func feed() {}
    static func stray() -> Dog { .init() }
}
"""


def test_receivers_are_typed_by_declarations_collections_and_closures():
    check(
        {
            "Pets.swift": PETS,
            "Use.swift": """
enum Visit { case by(Dog, cat: Cat) }
func walk(far: Bool = true, then: (Dog) -> Void) {}
func adopt(_ dog: Dog) {}
func f(dogs: [Dog], named: [String: Cat], visit: Visit, any: Any) async {
    for dog in dogs { dog.friend.feed() } // -> Pets.swift#Cat.feed
    dogs.compactMap { $0.pal }.first?.feed() // -> Pets.swift#Cat.feed
    guard let cat = named["a"] else { return }
    cat.feed() // -> Pets.swift#Cat.feed
    if let cat = any as? Dog { cat.feed() } // -> Pets.swift#Dog.feed
    walk { dog in dog.feed() } // -> Use.swift#walk, Pets.swift#Dog.feed
    adopt(.stray()) // -> Use.swift#adopt, Pets.swift#Dog.stray
    _ = 1 + cat.feed() // -> Pets.swift#Cat.feed
    switch visit {
    case let .by(_, cat: guest): guest.feed() // -> Pets.swift#Cat.feed
    }
    library().feed() // -> unresolved
}
""",
        }
    )


def test_labels_choose_among_overloads_in_several_extensions():
    project = check(
        {
            "Bike.swift": """protocol Rides { func ride() }
struct Bike { func fix(tyre: Int) {}
func park(_ by: Bike) {} }
""",
            "Rides.swift": "extension Rides { func ride() {} }\nextension Bike: Rides {}\n",
            "Text.swift": "extension String { func slug() {} }\nextension UIView { func pin() {} }\n",
            "More.swift": """
extension Bike {
    func fix(chain: Int) {
        fix(tyre: 1) // -> Bike.swift#Bike.fix
        ride() // -> Rides.swift#Rides.ride
    }
}
extension Bike { func park(_ at: Int) {} }
func f<T>(bike: Bike, any: some Rides, one: T, label: UILabel) where T: Rides {
    bike.fix(chain: 1) // -> More.swift#Bike.fix
    any.ride(); one.ride() // -> Bike.swift#Rides.ride
    bike.park(bike) // -> Bike.swift#Bike.park
    bike.park(3) // -> More.swift#Bike.park
    "a".slug() // -> Text.swift#String.slug
    label.pin() // -> unresolved
}
""",
        }
    )

    assert "type:Bike.swift#Bike implements type:Bike.swift#Rides" in project.edges
    assert "function:Rides.swift#Rides.ride overrides function:Bike.swift#Rides.ride" in project.edges


def test_a_file_sees_its_own_module_and_those_it_imports():
    project = check(
        {
            "Package.swift": """import PackageDescription
let package = Package(targets: [.target(name: "Kit", path: "Lib"), .target(name: "Other"), .target(name: "App")])
""",
            "Lib/Kit.swift": "public func start() {}\npublic func log() {}\n",
            "Sources/Other/Other.swift": "public func start() {}\npublic func stop() {}\n",
            "Sources/App/Log.swift": "func log() {}\nprivate func print() {}\n",
            "Sources/App/main.swift": """import Kit
start() // -> Lib/Kit.swift#start
log() // -> Sources/App/Log.swift#log
Kit.log() // -> Lib/Kit.swift#log
stop(); print() // -> nothing
""",
        }
    )

    assert "file:Sources/App/main.swift imports file:Lib/Kit.swift" in project.edges


def test_symbols_have_signatures_and_docs():
    symbols = Project(
        {"A.swift": "class A {\n  /// Loads.\n  func load(id: Int) -> A {\n  }\n  init() {}\n}\n"}
    ).symbols

    load = symbols["function:A.swift#A.load"]
    assert (load.signature, load.doc, load.line, load.end_line) == ("func load(id: Int) -> A", "Loads.", 3, 4)
    assert "function:A.swift#A.init" in symbols


def test_nested_extensions_dictionaries_optionals_and_labels():
    project = check(
        {
            "a.swift": """enum Zoo { class Dog { func bark(at: Int) {} } }
class Pup: Zoo.Dog { func bark(to: Int) {} }
extension Zoo.Dog { func sit() {} }
extension Array where Element == Zoo.Dog { func all() { forEach { $0.sit() } } } // -> a.swift#Zoo.Dog.sit
func run(dog: Pup?) {
    var empty = [String: Pup]()
    empty["a"]?.sit() // -> a.swift#Zoo.Dog.sit
    let filled = ["a": dog]
    filled["a"]?.sit() // -> a.swift#Zoo.Dog.sit
    dog.map { $0.sit() } // -> a.swift#Zoo.Dog.sit
    Trick.allCases.forEach { $0.show() } // -> a.swift#Trick.show
}
enum Trick: CaseIterable { case roll; func show() {} }""",
        }
    )
    assert not [edge for edge in project.edges if " overrides " in edge]
