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
