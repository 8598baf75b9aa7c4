"""What still counts when a repo holds only a part of an application, and what never does."""

from snapindex import Index
from tests.frameworks.system import data, routes


def test_routes_need_no_import_where_nothing_else_binds_the_name(make_repo):
    repo = make_repo(
        {
            "views.py": "from elsewhere import app\n@app.route('/lamps')\ndef lamps(): ...\n",
            "nest.ts": '@Controller("desks")\nclass Desks { @Get(":id") one() {} }\n',
            "server.js": 'const shop = express();\nfunction rugs() {}\nshop.get("/rugs", rugs);\n',
            "Sofas.java": '@RequestMapping("/sofas") class Sofas { @PostMapping void add() {} }\n',
            "src/app/beds/route.ts": "export function PUT() {}\n",
        }
    )

    assert routes(repo) == {
        "GET /lamps -> lamps",
        "GET /desks/:id -> Desks.one",
        "GET /rugs -> rugs",
        "POST /sofas -> Sofas.add",
        "PUT /beds -> PUT",
    }


def test_the_repos_own_namesakes_are_no_frameworks(make_repo):
    repo = make_repo(
        {
            "package.json": "{}",
            "app/beds/route.ts": "export function PUT() {}\n",
            "own.ts": """
function Controller(path: string): any {}
function Get(): any {}
const router = { get(path: string, then: () => void) {} };
@Controller("desks") class Desks { @Get() all() {} }
router.get("/rugs", () => {});
""",
            "page.js": 'import { router } from "@inertiajs/react";\nrouter.post("/orders", { rug: 1 });\n',
            "own.py": "class Shelf:\n    __tablename__ = 'shelves'\n",
        }
    )

    assert routes(repo) == set()
    assert data(repo) == set()


def test_a_model_whose_base_is_missing_still_defines_its_table(make_repo):
    repo = make_repo(
        {
            "shelf.py": "from .db import Base\nclass Shelf(Base):\n    __tablename__ = 'shelves'\n",
            "app/models/arm_chair.rb": "class ArmChair < ApplicationRecord\nend\n",
            "collections/Lamps.js": 'export const Lamps = { slug: "lamps", fields: [] };\n',
        }
    )

    assert data(repo) == {
        "shelf.py defines table:shelves",
        "app/models/arm_chair.rb defines table:arm_chairs",
        "collections/Lamps.js defines collection:lamps",
    }


def test_routers_are_mounted_in_loops_and_by_keyword(make_repo):
    main = """
from fastapi import APIRouter, FastAPI
app, one, two, three = FastAPI(), APIRouter(), APIRouter(), APIRouter()
for each in (one, two):
    app.include_router(each, prefix="/loop")
app.include_router(router=three, prefix="/named")
@one.get("/a")
@two.get("/b")
@three.get("/c")
def view(): ...
"""

    assert routes(make_repo({"main.py": main})) == {
        f"GET {path} -> view" for path in ("/loop/a", "/loop/b", "/named/c")
    }


def test_a_wrapped_handler_without_a_name_is_its_constant(make_repo):
    server = """
const guarded = require("express-async-handler");
const addRug = guarded(async () => {});
require("express")().route("/rugs").post([cors()], addRug);
"""

    assert routes(make_repo({"server.js": server})) == {"POST /rugs -> addRug"}


def test_a_query_in_a_constant_is_run_by_whoever_names_it(make_repo):
    repo = make_repo(
        {
            "a.go": "package a\nconst list = `SELECT id FROM vases`\nfunc All() { run(list) }\n",
            "A.java": 'class A {\n static final String DROP = "DELETE FROM jugs";\n void clear() { run(DROP); }\n}\n',
            "a.py": 'sql = "SELECT id FROM mugs"\ndef load(): run(sql)\ndef other(sql): run(sql)\n',
        }
    )

    assert data(repo) == {"All reads table:vases", "A.clear writes table:jugs", "load reads table:mugs"}


def test_graphql_in_a_template_defines_types(make_repo):
    schema = "const a = gql`\n  ${b}\n  type Stool { id: ID }\n`;\nconst prose = `type Bench { id: ID }`;\n"

    nodes = Index(make_repo({"schema.js": schema}).path).export().nodes

    assert [(each.id, each.line) for each in nodes if each.kind == "type"] == [("type:schema.js#Stool", 3)]
