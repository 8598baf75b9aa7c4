"""Go modules, crates and Dart packages that another repo of the workspace publishes."""

from tests.helpers import Folder

SUPPLIER = {
    "go.mod": "module example.com/kit\n",
    "store/store.go": "package store\ntype Saver interface{ Save() }\nfunc Open() Saver { return nil }\n",
    "Cargo.toml": '[package]\nname = "tool-kit"\nversion = "1.0.0"\n',
    "src/lib.rs": "pub mod saw;\n",
    "src/saw.rs": "pub struct Saw;\nimpl Saw { pub fn new() -> Self { Saw } }\npub trait Cut { fn cut(&self) {} }\n"
    "impl Cut for Saw {}\n",
    "pubspec.yaml": "name: kit\n",
    "lib/kit.dart": "class Pen { void draw() {} }\n",
}
CONSUMER = {
    "go.mod": "module example.com/app\nrequire example.com/kit v1.0.0\n",
    "main.go": 'package main\nimport "example.com/kit/store"\ntype Disk struct{}\nfunc (Disk) Save() {}\n'
    "func main() { store.Open().Save() }\n",
    "Cargo.toml": '[package]\nname = "app"\n[dependencies]\ntools = { package = "tool-kit", version = "1" }\n',
    "src/main.rs": "use tools::saw::{Cut, Saw};\nfn main() { Saw::new().cut() }\n",
    "pubspec.yaml": "name: app\ndependencies:\n  kit: any\n",
    "bin/main.dart": "import 'package:kit/kit.dart' show Pen;\nvoid main() { Pen().draw(); }\n",
}


def test_imports_calls_and_interfaces_reach_the_repo_that_publishes_them(make_repo, tmp_path):
    make_repo(SUPPLIER, "kit")
    make_repo(CONSUMER, "app")

    edges = Folder(tmp_path).ask("export", "--format", "json")["edges"]

    assert {f"{edge['source']} {edge['kind']} {edge['target']}" for edge in edges} >= {
        "function:app/main.go#main calls function:kit/store/store.go#Saver.Save",
        "type:app/main.go#Disk implements type:kit/store/store.go#Saver",
        "function:app/main.go#Disk.Save overrides function:kit/store/store.go#Saver.Save",
        "file:app/src/main.rs imports file:kit/src/saw.rs",
        "function:app/src/main.rs#main calls function:kit/src/saw.rs#Cut.cut",
        "function:app/bin/main.dart#main calls function:kit/lib/kit.dart#Pen.draw",
    }
