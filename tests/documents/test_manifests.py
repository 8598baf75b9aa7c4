import json
import random

import orjson
import pytest

from snapindex.languages.extraction import extract
from snapindex.languages.registry import language_of
from tests.documents.manifest_samples import SAMPLES

SPLINTERS = [*"{}[]()<>\"'=:,#\\\n$@.", "null", "1979-05-27", "=>", "é", "\\ud800", "9" * 30]


def read(path, text=None):
    return extract((SAMPLES[path][0] if text is None else text).encode(), language_of(path, {}))


@pytest.mark.parametrize("path", SAMPLES)
def test_a_manifest_gives_its_name_and_dependencies(path):
    _, name, dependencies = SAMPLES[path]

    facts = read(path)

    assert facts.problem == ""
    assert facts.code.data["name"] == name
    assert [tuple(row[:4]) for row in facts.body.notes["depends"]] == dependencies


@pytest.mark.parametrize(
    ("path", "field", "value"),
    [
        ("package.json", "exports", {".": {"types": "./dist/a.d.ts", "default": "./dist/a.js"}}),
        ("package.json", "workspaces", ["libs/*"]),
        ("package.json", "entry_files", ["cli.js", "tools/seed.ts"]),
        ("pyproject.toml", "roots", ["lib"]),
        ("pyproject.toml", "entry_points", ["shop.cli:main"]),
        ("setup.cfg", "roots", ["src"]),
        ("go.mod", "replace", {"example.com/a": "../a"}),
        ("Cargo.toml", "lib", {"name": "shop_core", "path": "src/lib.rs"}),
        ("build.gradle.kts", "projects", [":core"]),
        ("composer.json", "psr-4", {"Shop\\": ["src/"]}),
    ],
)
def test_a_manifest_says_where_modules_are(path, field, value):
    assert read(path).code.data[field] == value


@pytest.mark.parametrize(
    ("path", "text", "cause"),
    [
        ("package.json", '{\n"name": oops}', "invalid JSON at line 2"),
        ("package.json", "[]", "holds no object"),
        ("Cargo.toml", "[package]\nname = \n", "line 2"),
        ("pom.xml", "<project>\n<a></project>", "invalid XML at line 2"),
        ("pom.xml", '<!DOCTYPE p [<!ENTITY a "b">]><p>&a;</p>', "declares entities"),
        ("setup.cfg", "name = shop\n", "line 1"),
        ("go.mod", "go 1.22\n", "no `module`"),
    ],
)
def test_a_broken_manifest_names_its_cause(path, text, cause):
    assert cause in read(path, text).problem


@pytest.mark.parametrize("path", SAMPLES)
def test_no_damage_makes_a_reader_fail(path):
    chance = random.Random(1)
    for _ in range(100):
        text = SAMPLES[path][0]
        for _ in range(chance.randint(1, 3)):
            at = chance.randrange(len(text))
            text = text[:at] + chance.choice(["", *SPLINTERS]) + text[at + chance.choice([0, 1, 9]) :]

        facts = read(path, text)

        assert "reader failed" not in facts.problem, text
        assert orjson.loads(orjson.dumps(facts.code.data)) == facts.code.data


@pytest.mark.parametrize("path", ["package.json", "composer.json"])
@pytest.mark.parametrize("odd", [None, 7, "text", [7, {}], {"a/b": [None]}])
def test_a_field_of_the_wrong_type_is_passed_over(path, odd):
    package = json.loads(SAMPLES[path][0])

    assert {read(path, json.dumps({**package, field: odd})).problem for field in package} == {""}


def test_a_gemspec_may_put_statements_on_one_line():
    facts = read("shop.gemspec", 'Gem::Specification.new do |s|\n  s.name = "shop"; s.add_dependency "rack"\nend\n')

    assert [row[:4] for row in facts.body.notes["depends"]] == [["rack", "", "runtime", 2]]
