import pytest

from snapindex import Index
from snapindex.workspace.versions import admits

ROUTES = "class Route:\n    def length(self): ...\n\n\ndef plan() -> Route: ...\n"
LIBRARY = {"pyproject.toml": '[project]\nname = "acme-maps"\nversion = "2.0.0"\n', "src/maps/__init__.py": ROUTES}
APP = {
    "requirements.txt": "acme-maps>=2\n",
    "trip.py": "from maps import Route, plan as make\n\n\ndef go():\n    return make().length()\n",
    "ferry.py": "import maps\n\n\nclass Ferry(maps.Route):\n    def length(self): ...\n",
    "test_trip.py": "from trip import go\n\n\ndef test_go():\n    go()\n",
}
LENGTH = "function:lib/src/maps/__init__.py#Route.length"


@pytest.fixture
def library(make_repo):
    return make_repo(LIBRARY, "lib")


@pytest.fixture
def app(make_repo):
    return make_repo(APP, "app")


def test_uses_cross_into_the_repo_that_publishes_a_package(tmp_path, library, app):
    index = Index(tmp_path)

    answer = index.callers("Route.length")

    assert [(call.path, call.line) for call in answer.results] == [("app/trip.py", 5)]
    assert (answer.unresolved, answer.warnings) == ([], [])
    assert LENGTH in {call.id for call in index.select(repo="app").callees("go").results}
    assert [call.through for call in index.callers("Ferry.length").results] == [LENGTH]
    assert index.impact("plan").tests == ["app/test_trip.py"]
    assert index.impact("repo:lib").tests == ["app/test_trip.py"]
    assert "module:maps" not in {node.id for node in index.export().nodes}


def test_a_path_between_repos_runs_through_what_they_hold(tmp_path, library, app):
    index = Index(tmp_path)

    answer = index.graph("repo:app", to="repo:lib", kinds="extends")

    assert [node.id for node in answer.results] == ["type:app/ferry.py#Ferry", "type:lib/src/maps/__init__.py#Route"]
    assert [edge.kind for edge in index.graph("repo:app", to="repo:lib").edges] == ["imports"]
    assert index.graph("repo:lib", to="repo:app", direction="out").results == []


def test_a_change_in_a_library_breaks_the_repos_that_use_it(tmp_path, library, app):
    library.commit({"src/maps/__init__.py": ROUTES.replace("length", "distance")})

    answer = Index(tmp_path, repo="lib").diff("HEAD~1")

    assert [(each.path, each.line, each.target) for each in answer.broken] == [("app/trip.py", 5, LENGTH)]
    assert answer.tests == ["app/test_trip.py"]


def test_a_pin_to_another_version_is_a_warning(tmp_path, library, app):
    app.write({"requirements.txt": "acme-maps==1.4\n"})

    answer = Index(tmp_path).callers("plan")

    assert answer.total == 1
    assert "==1.4" in answer.warnings[0] and "2.0.0" in answer.warnings[0]


def test_show_cites_each_version_and_group_of_a_package(tmp_path, library, app):
    (package,) = Index(tmp_path).show("acme-maps").results

    assert [each[1:4] for each in package.declared] == [
        (">=2", "runtime", "app/requirements.txt"),
        ("2.0.0", "published", "lib/pyproject.toml"),
    ]


def test_a_module_name_alone_links_no_repos(tmp_path, library, app):
    app.write({"requirements.txt": "maps\n"})

    assert Index(tmp_path).callers("plan").results == []


def test_two_checkouts_of_one_project_do_not_link_into_each_other(tmp_path, library, make_repo):
    make_repo({"pyproject.toml": LIBRARY["pyproject.toml"], "demo.py": "import acme_maps\nacme_maps.go()\n"}, "old")
    library.write({"src/acme_maps.py": "def go(): ...\n"})

    assert Index(tmp_path).callers("go").results == []


def test_of_two_publishers_the_wanted_version_wins_and_a_tie_is_a_warning(tmp_path, library, app, make_repo):
    other = make_repo(LIBRARY, "lib2")
    tied = Index(tmp_path).callees("go")
    assert tied.results == []
    assert "lib and lib2" in tied.warnings[0]

    other.write({"pyproject.toml": LIBRARY["pyproject.toml"].replace("2.0.0", "1.0.0")})

    assert LENGTH in {call.id for call in Index(tmp_path).callees("go").results}


@pytest.mark.parametrize(
    ("ecosystem", "wanted", "good", "bad"),
    [
        ("npm", "^1.2.0", "1.9.0", "2.0.0"),
        ("npm", "^0.2.1", "0.2.5", "0.3.0"),
        ("npm", "~1.2.3", "1.2.9", "1.3.0"),
        ("npm", "1.0.0", "1.0.0", "1.0.1"),
        ("npm", "1.x || 3", "3.4.0", "2.0.0"),
        ("pypi", ">=1,<2,!=1.5", "1.4", "1.5.0"),
        ("pypi", "~=1.4", "1.9", "2.0"),
        ("pypi", "==1.*", "1.3", "2.0"),
        ("cargo", "1.2", "1.7.0", "1.1.0"),
        ("gem", "~> 2.1.0", "2.1.4", "2.2.0"),
    ],
)
def test_version_ranges_follow_their_ecosystem(ecosystem, wanted, good, bad):
    assert admits(ecosystem, wanted, good)
    assert not admits(ecosystem, wanted, bad)


@pytest.mark.parametrize("wanted", ["", "*", "workspace:^1", "file:../lib2", "${lib.version}", "latest"])
def test_a_version_that_cannot_be_read_gives_no_warning(wanted):
    assert admits("npm", wanted, "7.0.0")


@pytest.mark.parametrize(
    ("published", "consumer", "caller"),
    [
        (
            {
                "package.json": '{"name": "@acme/till", "version": "1.0.0", "main": "dist/index.js"}',
                "src/index.ts": "export class Till { Ring() {} }\n",
            },
            {"pay.ts": "import { Till } from '@acme/till'\nexport function pay() { new Till().Ring() }\n"},
            "function:app/pay.ts#pay",
        ),
        (
            {
                "go.mod": "module acme.dev/till\n",
                "till.go": "package till\ntype Till struct{}\nfunc (Till) Ring() {}\n",
            },
            {
                "go.mod": "module acme.dev/app\n",
                "pay.go": 'package app\nimport "acme.dev/till"\nfunc pay(t till.Till) { t.Ring() }\n',
            },
            "function:app/pay.go#pay",
        ),
        (
            {
                "pom.xml": "<project><groupId>acme</groupId><artifactId>till</artifactId></project>",
                "Till.java": "package acme.till;\npublic class Till { public void Ring() {} }\n",
            },
            {
                "build.gradle": "dependencies {\n  implementation 'acme:till:1.0'\n}\n",
                "Pay.java": "package app;\nimport acme.till.Till;\nclass Pay { void pay(Till t) { t.Ring(); } }\n",
            },
            "function:app/Pay.java#Pay.pay",
        ),
    ],
    ids=["npm", "go", "maven"],
)
def test_methods_resolve_across_repos_in_each_ecosystem(tmp_path, make_repo, published, consumer, caller):
    make_repo(published, "lib")
    make_repo(consumer, "app")

    assert [call.id for call in Index(tmp_path).callers("Till.Ring").results] == [caller]


def test_a_pin_is_warned_of_once_however_many_repos_share_it(tmp_path, library, make_repo):
    for name in ("one", "two"):
        make_repo({**APP, "requirements.txt": "acme-maps==1.0\n"}, name)

    (warning,) = Index(tmp_path).impact("plan").warnings

    assert "by one, two" in warning


def test_a_setup_script_publishes_a_package_and_asks_for_others(tmp_path, make_repo, app):
    script = "from setuptools import setup\nNEEDS = ['numpy>=2']\nsetup(name='Acme_Maps', install_requires=NEEDS)\n"
    make_repo({"setup.py": script, "src/maps/__init__.py": ROUTES}, "lib")
    index = Index(tmp_path)

    assert [call.path for call in index.callers("Route.length").results] == ["app/trip.py"]
    assert ("repo:lib", "package:pypi:numpy") in {(edge.source, edge.target) for edge in index.export().edges}


def test_a_bundle_of_gradles_catalog_is_each_of_its_libraries(make_repo):
    catalog = '[libraries]\none = "a:one:1"\ntwo = "a:two:1"\nspare = "a:spare:1"\n[bundles]\nweb = ["one", "two"]\n'
    repo = make_repo({"gradle/libs.versions.toml": catalog, "build.gradle": "dependencies { api libs.bundles.web }"})

    wanted = {edge.target for edge in Index(repo.path).export().edges if edge.kind == "depends_on"}

    assert wanted == {"package:maven:a:one", "package:maven:a:two"}
