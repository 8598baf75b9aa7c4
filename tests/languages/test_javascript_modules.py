"""From an import in JavaScript or TypeScript to its file."""

import json

import pytest

from snapindex.languages.rules import rules_for
from snapindex.linking.linker import Linker
from tests.languages.marks import Project, check


def imported(specifier, files, importer="src/main.ts"):
    """What an import leads to among files that are empty, or hold the given JSON."""
    contents = {path: json.dumps(content) if content else "" for path, content in files.items()}
    project = Project({**contents, importer: f'import "{specifier}"'})
    return [edge.target for edge in project.edges_in(importer)]


@pytest.mark.parametrize(
    ("specifier", "wanted", "decoy"),
    [
        ("./a", "src/a.ts", "src/a/index.ts"),
        ("./a/", "src/a/index.ts", "src/a.ts"),
        ("./a.js", "src/a.tsx", "src/a.js"),
        ("./a.cjs", "src/a.cts", "src/a.ts"),
        ("./a.model", "src/a.model.ts", "src/a.ts"),
        ("./a", "src/a.js", "src/a.d.ts"),
        ("..", "index.ts", "src/index.ts"),
        ("./a.css?inline", "src/a.css", "src/a.ts"),
    ],
)
def test_a_relative_path_finds_its_source(specifier, wanted, decoy):
    assert imported(specifier, {wanted: None, decoy: None}) == [f"file:{wanted}"]


def test_a_missing_file_is_not_a_package_and_a_package_is_not_a_file():
    assert imported("./gone", {}) == []
    assert imported("queue", {"src/queue.ts": None}) == ["module:queue"]


def test_paths_are_inherited_from_a_config_of_any_name():
    files = {
        "tsconfig.json": {"extends": ["./configs/base"]},
        "configs/base.json": {"compilerOptions": {"paths": {"@*": ["../any/*"], "@ui/*": ["../gone/*", "../ui/*"]}}},
        "ui/a.ts": None,
        "any/ui/a.ts": None,
    }

    assert imported("@ui/a", files) == ["file:ui/a.ts"]


def test_a_config_that_only_refers_to_others_lends_their_paths():
    files = {
        "tsconfig.json": {"references": [{"path": "./tsconfig.app.json"}], "extends": "./tsconfig.json"},
        "tsconfig.app.json": {"compilerOptions": {"baseUrl": "src"}},
        "src/lib/a.ts": None,
    }

    assert imported("lib/a", files) == ["file:src/lib/a.ts"]


def test_a_namesake_package_counts_only_inside_a_workspace():
    files = {"libs/a/package.json": {"name": "kit"}, "libs/a/index.js": None}

    assert imported("kit", files) == ["module:kit"]
    assert imported("kit", {**files, "package.json": {"workspaces": ["libs/*"]}}) == ["file:libs/a/index.js"]
    assert imported("x", {**files, "package.json": {"dependencies": {"x": "file:libs/a"}}}) == ["file:libs/a/index.js"]


@pytest.mark.parametrize(
    ("manifest", "specifier", "wanted"),
    [
        ({"main": "dist/index.js"}, "kit", "src/index.ts"),
        ({"main": "dist/kit.umd.js"}, "kit", "src/index.ts"),
        ({"exports": {"./*": {"types": "./dist/types/*.d.ts", "import": "./dist/esm/*.mjs"}}}, "kit/a/b", "src/a/b.ts"),
        ({"exports": {".": {"require": "./old.cjs", "import": "./new.mjs"}}}, "kit", "new.mjs"),
        ({"main": "built/entry.js"}, "kit", "code/entry.ts"),
        ({"exports": {".": "./new.mjs"}}, "kit/old.cjs", None),
    ],
)
def test_a_published_entry_point_leads_to_its_source(manifest, specifier, wanted):
    files = dict.fromkeys(("src/index.ts", "src/a/b.ts", "old.cjs", "new.mjs", "code/entry.ts"), "")
    files["tsconfig.json"] = json.dumps({"compilerOptions": {"outDir": "built", "rootDir": "code"}})
    project = Project({**files, "package.json": json.dumps({"name": "kit", **manifest})})

    found = rules_for("typescript").published(Linker(project), specifier)

    assert (found and found.path) == wanted


def test_names_are_followed_through_barrels():
    check(
        {
            "a.ts": "export default function first() {}\nexport const { second } = { second() {} }\nfunction own() {}",
            "index.ts": 'export * from "./a"\nexport * as all from "./a"\nexport { default as renamed } from "./a"',
            "main.ts": """
import nothing, { renamed, all, own, second } from "."
renamed() // -> a.ts#first
all.default() // -> a.ts#first
second() // -> a.ts#second
own() // -> unresolved
nothing() // -> nothing
async function later() { (await import("./index")).renamed() } // -> a.ts#first
""",
        }
    )


def test_an_import_that_serves_types_alone_says_so():
    modules = {f"{name}.ts": "export class A {}" for name in ("said", "inferred", "passed", "used")}
    project = Project(
        {
            **modules,
            "main.ts": """
import type { A } from "./said"
import { A as B } from "./inferred"
import { A as C } from "./used"
export type * from "./passed"
function make(b: B, kind: typeof B): C { return new C() }
""",
        }
    )

    type_only = {edge.target for edge in project.edges_in("main.ts") if edge.type_only and "#" not in edge.target}
    assert type_only == {"file:said.ts", "file:inferred.ts", "file:passed.ts"}


def test_only_declared_globals_are_seen_without_an_import():
    check(
        {
            "env.d.ts": "declare function track(): void",
            "setup.ts": "export {}\ndeclare global { function report(): void }",
            "script.js": "function helper() {}",
            "main.ts": """
track() // -> env.d.ts#track
report() // -> setup.ts#report
helper() // -> unresolved
""",
        }
    )
