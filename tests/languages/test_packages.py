"""What holds for all the languages whose files declare their package."""

import pytest

from snapindex.languages.extraction import extract
from tests.helpers import Folder
from tests.languages import test_csharp, test_java, test_kotlin, test_php, test_scala

SAMPLES = {
    "java": test_java.PART,
    "kotlin": test_kotlin.PART,
    "scala": test_scala.PART,
    "csharp": test_csharp.PART,
    "php": test_php.PART,
}
POM = "<project><groupId>acme</groupId><artifactId>{}</artifactId><version>1</version>{}</project>"
NEEDS_LIB = "<dependencies><dependency><groupId>acme</groupId><artifactId>lib</artifactId></dependency></dependencies>"


@pytest.mark.parametrize("language", SAMPLES)
def test_a_file_cut_short_or_with_a_gap_is_still_read(language):
    source = SAMPLES[language].encode()

    for at in range(0, len(source), 7):
        assert not extract(source[:at], language).problem
        assert not extract(source[:at] + source[at + 9 :], language).problem


def test_imports_reach_the_repo_that_publishes_the_dependency(make_repo, tmp_path):
    make_repo({"pom.xml": POM.format("lib", ""), "Part.java": test_java.PART}, "lib")
    users = {
        "A.java": "import lib.Part; class A { void f() { Part.make().fit(); } }",
        "B.kt": "import lib.*\nfun g(part: Part) = part.fit()\n",
    }
    make_repo({"pom.xml": POM.format("app", NEEDS_LIB), **users}, "app")
    make_repo({"pom.xml": POM.format("stranger", ""), **users}, "stranger")

    assert Folder(tmp_path).ids("callers", "Part.fit") == {"function:app/A.java#A.f", "function:app/B.kt#g"}


def test_a_wildcard_follows_its_package_as_it_comes_and_goes(make_repo):
    repo = make_repo({"A.java": "import lib.*; class A { void f() { Part.make(); } }"})
    assert repo.ids("callees", "A.f") == set()

    repo.commit({"Part.java": test_java.PART})
    assert repo.ids("callees", "A.f") == {"function:Part.java#Part.make"}

    repo.commit({"Part.java": test_java.PART.replace("package lib", "package other")})
    assert "module:lib" in repo.ids("graph", "A.java", "--kind", "imports")


def test_nuget_and_composer_packages_are_reached_too(make_repo, tmp_path):
    needs = '<Project><ItemGroup><PackageReference Include="Lib" Version="1"/></ItemGroup></Project>'
    library = {"P.cs": test_csharp.PART, "P.php": test_php.PART}
    make_repo({"Lib.csproj": "<Project/>", "composer.json": '{"name": "acme/lib"}', **library}, "lib")
    users = {
        "A.cs": "using Lib.Parts; class A { void F(Part part) => part.Fit(); }",
        "b.php": "<?php use Lib\\Part; function g(Part $part) { $part->fit(); }",
    }
    make_repo({"App.csproj": needs, "composer.json": '{"require": {"acme/lib": "*"}}', **users}, "app")

    assert Folder(tmp_path).ids("callers", "function:lib/P.cs#Part.Fit") == {"function:app/A.cs#A.F"}
    assert Folder(tmp_path).ids("callers", "function:lib/P.php#Part.fit") == {"function:app/b.php#g"}
