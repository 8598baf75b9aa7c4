"""Who is counted as reading or writing, where the code says so less directly."""

from tests.frameworks.system import data


def test_functions_on_one_line_keep_their_own_edges(make_repo):
    code = """
function a() { return process.env.A; } function b() { return process.env.B; }
const c = (db) => db.query("SELECT * FROM rugs"), d = (db) => db.query("DELETE FROM beds");
"""

    assert data(make_repo({"a.js": code})) == {
        "a reads env:A",
        "b reads env:B",
        "c reads table:rugs",
        "d writes table:beds",
    }


def test_a_variable_is_read_by_a_static_import_or_in_a_loop(make_repo):
    repo = make_repo(
        {
            "A.java": 'import static java.lang.System.getenv;\nclass A { void home() { getenv("HOME"); } }\n',
            "a.py": "import os\ndef both(): return [os.environ[name] for name in ('USER', 'LANG')]\n",
        }
    )

    assert data(repo) == {"A.home reads env:HOME", "both reads env:USER", "both reads env:LANG"}


def test_what_takes_a_string_says_whether_it_is_sql(make_repo):
    code = """
def run(db): db.execute("select name as title from rugs r")
def lines(db): db.execute(" ".join(["SELECT id", "FROM beds"]))
def commented(db): db.execute("-- all of them\\nTRUNCATE lamps")
def shown(): print("select one from list")
def shouted(): return "SELECT A FILE FROM DISK"
BUTTON_LABEL = "delete from cart"
ADD_MESSAGE = "INSERT INTO notes (id) VALUES (?)"
"""

    assert data(make_repo({"a.py": code})) == {
        "run reads table:rugs",
        "lines reads table:beds",
        "commented writes table:lamps",
        "a.py writes table:notes",
    }


def test_a_client_without_a_type_needs_more_than_a_models_name(make_repo):
    code = """
const many = (db) => db.rug.deleteMany();
const inner = (db) => db.$transaction((tx) => tx.rug.count());
const other = (api) => api.rug.delete(1);
const cms = (client) => client.find({ collection: "posts" });
"""
    files = {"schema.prisma": "model Rug {\n id Int @id\n}\n", "a.js": code}
    repo = make_repo({**files, "package.json": '{"dependencies": {"payload": "3"}}'})

    assert data(repo) == {
        "schema.prisma defines table:rug",
        "many writes table:rug",
        "inner reads table:rug",
        "cms reads collection:posts",
    }


def test_query_builders_name_their_tables(make_repo):
    code = """
import { DataSource, EntitySchema } from "typeorm";
import { alias, pgTable } from "drizzle-orm/pg-core";
const Rug = new EntitySchema({ name: "Rug", tableName: "rugs" });
const beds = pgTable("beds", {});
function clear(source: DataSource) { source.createQueryBuilder().delete().from(Rug); }
function list(source: DataSource) { source.createQueryBuilder().select().from(Rug); }
function twins(db) { db.select().from(alias(beds, "twin")); }
"""

    assert data(make_repo({"a.ts": code})) == {
        "a.ts defines table:rugs",
        "a.ts defines table:beds",
        "clear writes table:rugs",
        "list reads table:rugs",
        "twins reads table:beds",
    }


def test_a_table_is_named_by_a_constant_or_after_its_class(make_repo):
    code = """
from sqlalchemy.orm import DeclarativeBase, declared_attr
RUGS = "rugs"
CHANGING = "beds"
CHANGING = "cots"
def known(db): db.execute(f"SELECT id FROM {RUGS}")
def unknown(db): db.execute(f"SELECT id FROM {CHANGING}")
class Base(DeclarativeBase):
    @declared_attr
    def __tablename__(cls): return cls.__name__.lower() + "s"
class Lamp(Base): ...
"""

    assert data(make_repo({"a.py": code})) == {"known reads table:rugs", "a.py defines table:lamps"}


def test_a_value_is_followed_into_a_larger_file(make_repo):
    padding = "".join(f"step{number}();\n" for number in range(20))
    repo = make_repo(
        {
            "config.ts": padding + "export const settings = process.env;\n",
            "a.ts": 'import { settings } from "./config";\n(settings as RequestInit).PORT; settings.env;\n',
        }
    )

    assert "a.ts reads env:PORT" in data(repo)


def test_a_column_stands_for_its_table(make_repo):
    code = "import sqlalchemy as sa\nrugs = sa.Table('rugs', None)\ndef ids(): return sa.select(rugs.c.id)\n"

    assert data(make_repo({"a.py": code})) == {"a.py defines table:rugs", "ids reads table:rugs"}


def test_a_join_of_laravels_builder_reads_its_table(make_repo):
    code = """<?php
function stock() { DB::table('rugs')->leftJoin('shops as s', 'a', '=', 'b')->get(); }
function words($list) { $list->join('and'); }
"""

    assert data(make_repo({"a.php": code})) == {"stock reads table:rugs", "stock reads table:shops"}


def test_a_verbatim_string_doubles_the_quotes_around_a_table(make_repo):
    code = 'class Shop { void All(Db db) { db.Query(@"SELECT id FROM ""Rugs"" WHERE id = @id"); } }'

    assert data(make_repo({"Shop.cs": code})) == {"Shop.All reads table:rugs"}
