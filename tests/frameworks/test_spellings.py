"""Spellings that only frameworks need the walkers to keep."""

from snapindex import Index
from tests.frameworks.system import data, edges, requests, routes


def test_a_cast_to_any_hides_no_handler_or_router(make_repo):
    server = """
import express from "express";
const app = express(), shop = express.Router();
function rugs() {}
shop.get("/rugs", rugs as any);
app.use("/shop", shop as any);
"""

    assert routes(make_repo({"server.ts": server})) == {"GET /shop/rugs -> rugs"}


def test_a_test_for_a_variable_reads_it(make_repo):
    repo = make_repo(
        {
            "a.py": "import os\ndef debug(): return 'DEBUG' in os.environ\ndef no(environ): return 'X' in environ\n",
            "a.js": 'const P = "PORT";\nconst ci = () => "CI" in process.env, port = () => process.env[P];\n',
        }
    )

    assert data(repo) == {"debug reads env:DEBUG", "ci reads env:CI", "port reads env:PORT"}


def test_a_model_that_says_it_is_not_abstract_has_a_table(make_repo):
    models = "from django.db import models\nclass Rug(models.Model):\n    class Meta:\n        abstract = False\n"

    assert data(make_repo({"shop/models.py": models})) == {"shop/models.py defines table:shop_rug"}


def test_a_url_is_the_sum_of_two_names(make_repo):
    code = """
import flask, requests
BASE, RUGS = "http://shop", "/rugs"
@flask.Flask(__name__).get("/rugs")
def rugs(): ...
def load(): requests.get(BASE + RUGS)
"""

    assert requests(make_repo({"a.py": code})) == {"load -> GET /rugs"}


def test_the_extras_of_a_setup_script_are_dependencies(make_repo):
    script = "from setuptools import setup\nsetup(name='rugs', extras_require={'test': ['pytest>=8']})\n"

    assert "package:pypi:pytest" in {edge.target for edge in edges(make_repo({"setup.py": script}))}


def test_gradles_settings_name_the_package_at_the_top(make_repo, tmp_path):
    library = {"settings.gradle": "rootProject.name = 'rugs'", "build.gradle": "group = 'shop'"}
    make_repo({**library, "Rug.java": "package shop;\npublic class Rug { public static void roll() {} }"}, "lib")
    script = "dependencies { implementation 'shop:rugs:1' }"
    make_repo({"build.gradle": script, "A.java": "import shop.Rug;\nclass A { void go() { Rug.roll(); } }"}, "app")

    assert [call.path for call in Index(tmp_path).callers("Rug.roll").results] == ["app/A.java"]


def test_a_query_counts_where_its_constant_is_imported(make_repo):
    repo = make_repo(
        {
            "sql.py": "ALL = 'SELECT * FROM rugs'\ndef clear():\n    ALL = 'DELETE FROM cots'\n",
            "shop.py": "from sql import ALL\ndef stock(db): db.execute(ALL)\n",
            "Sql.java": 'class Sql { static final String DROP = "DELETE FROM lamps"; }',
            "Shop.java": "class Shop { void drop(Db db) { db.update(Sql.DROP); } }",
        }
    )
    others = {"clear writes table:cots", "Sql.java writes table:lamps", "Shop.drop writes table:lamps"}
    assert data(repo) == {"sql.py reads table:rugs", "stock reads table:rugs", *others}

    repo.commit({"sql.py": "ALL = 'SELECT * FROM beds'\ndef clear():\n    ALL = 'DELETE FROM cots'\n"})

    assert data(repo) == {"sql.py reads table:beds", "stock reads table:beds", *others}


def test_a_model_that_says_it_is_no_table_has_none(make_repo):
    models = "from sqlmodel import SQLModel\nclass A(SQLModel, table=False): ...\nclass B(SQLModel, table=True): ...\n"

    assert data(make_repo({"models.py": models})) == {"models.py defines table:b"}


def test_a_slice_lists_the_verbs_of_a_route(make_repo):
    code = """package main
import ("net/http"; "github.com/labstack/echo/v4")
func rugs() {}
func main() { echo.New().Match([]string{"GET", http.MethodPut}, "/rugs", rugs) }
"""

    assert routes(make_repo({"main.go": code})) == {"GET /rugs -> rugs", "PUT /rugs -> rugs"}
