"""Packages that a repo knows by another name, and the tables behind their models."""

from snapindex import Index


def callers(folder, target):
    return [call.id for call in Index(folder).callers(target).results]


def test_an_npm_alias_leads_to_the_package_that_it_names(tmp_path, make_repo):
    make_repo({"package.json": '{"name": "@acme/maps"}', "plan.js": "export function plan() {}"}, "lib")
    make_repo({"package.json": '{"name": "maps"}', "plan.js": "export function plan() {}"}, "namesake")
    trip = 'import { plan } from "maps/plan";\nfunction go() { plan(); }\n'
    make_repo({"package.json": '{"dependencies": {"maps": "npm:@acme/maps@1"}}', "trip.js": trip}, "app")

    assert callers(tmp_path, "lib/plan.js::plan") == ["function:app/trip.js#go"]
    assert callers(tmp_path, "namesake/plan.js::plan") == []


def test_a_requirement_names_another_repo_by_its_path(tmp_path, make_repo):
    for name in ("lib", "other"):
        make_repo({"pyproject.toml": f'[project]\nname = "acme-{name}"\n', "maps.py": "def plan(): ...\n"}, name)
    make_repo({"requirements/dev.txt": "-e ../lib[fast]\n", "trip.py": "import maps\ndef go(): maps.plan()\n"}, "app")

    assert callers(tmp_path, "lib/maps.py::plan") == ["function:app/trip.py#go"]
    assert callers(tmp_path, "other/maps.py::plan") == []


def test_a_table_is_written_through_another_repos_model(tmp_path, make_repo):
    models = "from django.db import models\nclass Rug(models.Model): ...\n"
    make_repo({"pyproject.toml": '[project]\nname = "shop"\n', "shop/__init__.py": "", "shop/models.py": models}, "lib")
    make_repo({"jobs.py": "from shop.models import Rug\ndef add(): Rug.objects.create()\n"}, "app")

    edges = Index(tmp_path).graph("table:shop_rug", direction="in").edges

    assert {(edge.source, edge.kind) for edge in edges} == {
        ("file:lib/shop/models.py", "defines"),
        ("file:app/jobs.py", "writes"),
        ("function:app/jobs.py#add", "writes"),
    }


def test_a_crate_goes_by_the_name_of_its_library(tmp_path, make_repo):
    library = '[package]\nname = "acme-maps"\n[lib]\nname = "maps"\n'
    make_repo({"Cargo.toml": library, "src/lib.rs": "pub fn plan() {}"}, "lib")
    for name, dependency in (("app", "acme-maps"), ("stranger", "maps")):
        manifest = f'[package]\nname = "{name}"\n[dependencies]\n{dependency} = "1"\n'
        make_repo({"Cargo.toml": manifest, "src/main.rs": "fn main() { maps::plan(); }"}, name)

    assert callers(tmp_path, "plan") == ["function:app/src/main.rs#main"]
