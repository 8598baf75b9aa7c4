from tests.frameworks.system import data, edges


def test_sql_is_found_in_the_strings_of_every_language(make_repo):
    repo = make_repo(
        {
            "a.py": '''
def report(db, name):
    """Select id from manuals where id = 1"""
    db.execute("SELECT id "
               f"FROM owls JOIN {name} ON true")
    db.execute("CREATE TABLE nests (id int)")
''',
            "a.ts": "export const run = (id) => sql`\n  delete from hens where id = ${id}`; // SELECT 1 FROM notes\n",
            "a.go": 'package a\nfunc Run(n string) { db.Exec("UPDATE \\"geese\\" SET " + n + " = 1") }\n',
            "a.rs": 'fn load() { sqlx::query!(r#"SELECT * FROM "swans""#); }\n',
            "A.java": """class A {
    @Query("SELECT b FROM Bird b") void objects() {}
    void rows() { run("SELECT * " +
        "FROM terns"); }
}
""",
            "a.scala": 'def scan(n: Int) = go(s"SELECT * FROM larks WHERE id = $n")\n',
            "a.swift": 'func fly(n: Int) { go("SELECT * FROM rooks WHERE id = \\(n)") }\n',
            "B.cs": 'class B { void Run(int n) { Go($@"INSERT INTO crows (id) VALUES ({n})"); } }\n',
            "a.php": "<?php function run($n) { go(<<<SQL\n  SELECT * FROM doves WHERE id = $n\n  SQL); }\n",
        }
    )

    assert data(repo) == {
        *("report reads table:owls", "a.py defines table:nests", "run writes table:hens", "Run writes table:geese"),
        *("scan reads table:larks", "fly reads table:rooks"),
        *("load reads table:swans", "A.rows reads table:terns", "B.Run writes table:crows", "run reads table:doves"),
    }
    assert {edge.lines[0] for edge in edges(repo) if edge.target == "table:owls"} == {5}


def test_environment_variables_are_found_in_every_language(make_repo):
    repo = make_repo(
        {
            "a.py": "from os import environ as env\n"
            "def f(own): return env['PY_A'], env.get('PY_B'), own.getenv('NO')\n",
            "a.ts": "const { env } = process;\n"
            "let a = env['TS_A'] + import.meta.env.TS_B + process.env.hasOwnProperty('x');\n",
            "b.ts": "import { process } from './own';\nlet a = process.env.NO;\n",
            "a.go": 'package a\nimport "os"\nconst key = "GO_A"\nvar a = os.Getenv(key)\n',
            "a.rs": 'use std::env;\nfn r() { env::var("RS_A"); env!("RS_B"); }\n',
            "A.java": 'class A { String a = System.getenv("JAVA_A"); }\n',
            "B.cs": 'using System;\nvar a = Environment.GetEnvironmentVariable("CS_A");\n',
            "a.swift": 'let a = ProcessInfo.processInfo.environment["SWIFT_A"]\n',
            "a.r": 'a <- Sys.getenv("R_A")\n',
            "a.sh": 'OWN=1\nSH_A=${SH_A:-1}\nfor EACH in $SH_B; do echo "$EACH $OWN $RANDOM"; done\n',
            "a.php": "<?php $a = getenv('PHP_A') . $_ENV['PHP_B'];\n",
        }
    )

    assert {each.rpartition(":")[2] for each in data(repo)} == {
        *("PY_A", "PY_B", "TS_A", "TS_B", "GO_A", "RS_A", "RS_B", "JAVA_A", "CS_A", "PHP_A", "PHP_B"),
        *("SWIFT_A", "R_A", "SH_A", "SH_B"),
    }


def test_setting_a_variable_is_no_read(make_repo):
    files = {
        "a.py": "import os\nos.environ['A'] = '1'\n",
        "a.js": "process.env.B = process.env.C;\n",
        "a.rb": "ENV['D'] = '1'\n",
    }

    assert data(make_repo(files)) == {"a.py writes env:A", "a.js writes env:B", "a.js reads env:C", "a.rb writes env:D"}


def test_sqlalchemy_reads_and_writes_through_sessions_and_statements(make_repo):
    repo = make_repo(
        {
            "models.py": """
import sqlalchemy as sa
from flask_sqlalchemy import SQLAlchemy
from sqlmodel import SQLModel
db = SQLAlchemy()
tags = sa.Table("tags", db.metadata)
class BlogPost(db.Model): ...
class Ledger(db.Model):
    __tablename__ = "ledgers"
    __table_args__ = {"schema": "money"}
class SubLedger(Ledger): ...
class Shape(SQLModel): ...
class Circle(Shape, table=True): ...
""",
            "use.py": """
from sqlalchemy import select, update
from models import BlogPost, Circle, Ledger, db, tags
def listing(): return BlogPost.query.filter_by(a=1).all()
def joined(): return select(Ledger.id).join(Circle)
def added(session): session.add(Circle())
def removed(): db.session.delete(db.session.get(BlogPost, 1))
def changed(): update(Ledger), tags.insert()
def collected(post: BlogPost): set().add(post), post.author.delete()
""",
            "versions/one.py": """
from alembic import op
op.rename_table("labels", "tags")
with op.batch_alter_table("labels") as batch:
    batch.drop_column("colour")
""",
        }
    )

    assert data(repo) == {
        *(f"models.py defines table:{name}" for name in ("tags", "blog_post", "money.ledgers", "circle")),
        *("listing reads table:blog_post", "joined reads table:money.ledgers", "joined reads table:circle"),
        *("added writes table:circle", "removed reads table:blog_post", "removed writes table:blog_post"),
        *("changed writes table:money.ledgers", "changed writes table:tags"),
        *("versions/one.py references table:labels", "versions/one.py defines table:tags"),
    }


def test_django_names_a_table_after_its_application(make_repo):
    repo = make_repo(
        {
            "farm/models/cow.py": """
from django.db import models
class Herd(models.Manager): ...
class Cow(models.Model):
    objects = Herd()
    def save(self): ...
class Calf(Cow):
    class Meta:
        proxy = True
""",
            "farm/migrations/0001.py": """
from django.db import migrations
class Migration(migrations.Migration):
    operations = [migrations.CreateModel(name="Barn", fields=[], options={"db_table": "barns"})]
""",
            "views.py": """
from farm.models.cow import Calf, Cow
def young(): return Calf.objects.filter(age=0)
def milk():
    for cow in Cow.objects.all():
        cow.save()
""",
        }
    )

    assert data(repo) == {
        *("farm/models/cow.py defines table:farm_cow", "farm/migrations/0001.py defines table:barns"),
        *("young reads table:farm_cow", "milk reads table:farm_cow", "milk writes table:farm_cow"),
    }


def test_a_prisma_client_need_not_be_committed(make_repo):
    repo = make_repo(
        {
            "schema.prisma": 'model TrainStop {\n  id Int @id\n  @@map("stops")\n}\n',
            "db.ts": 'import { PrismaClient } from "./generated";\n'
            "export const db = globalThis.db ?? new PrismaClient();\n",
            "use.ts": """
import { db } from "./db";
const local = { trainStop: { create(row) {} } };
export const count = () => db.trainStop.count();
export const drop = (tx) => tx.trainStop.delete({ where: {} });
export const fake = () => local.trainStop.create({ data: {} });
""",
        }
    )

    assert data(repo) == {"schema.prisma defines table:stops", "count reads table:stops", "drop writes table:stops"}


def test_typeorm_repositories_are_known_by_their_entity(make_repo):
    source = """
import { DataSource, Entity, Repository } from "typeorm";
@Entity() export class BusLine {}
export class Lines {
  constructor(private lines: Repository<BusLine>, private source: DataSource, private list: BusLine[]) {}
  all() { return this.lines.find(); }
  drop() { this.source.getRepository(BusLine).delete(1); }
  store() { this.source.manager.save(new BusLine()); }
  first() { return this.list.find(Boolean); }
}
"""

    assert data(make_repo({"lines.ts": source})) == {
        *("lines.ts defines table:bus_line", "Lines.all reads table:bus_line"),
        *("Lines.drop writes table:bus_line", "Lines.store writes table:bus_line"),
    }


def test_drizzle_tables_are_read_by_builders_and_by_schema(make_repo):
    repo = make_repo(
        {
            "schema.ts": """
import { pgSchema, pgTableCreator } from "drizzle-orm/pg-core";
const createTable = pgTableCreator((name) => `app_${name}`);
export const ships = createTable("ship", {});
export const ports = pgSchema("sea").table("ports", {});
""",
            "use.ts": """
import { drizzle } from "drizzle-orm/node-postgres";
import * as schema from "./schema";
const db = drizzle("", { schema });
export const built = () => db.select().from(schema.ships);
export const related = () => db.query.ports.findMany();
export const added = () => db.insert(schema.ports).values({});
""",
        }
    )

    assert data(repo) == {
        *("schema.ts defines table:app_ship", "schema.ts defines table:sea.ports", "built reads table:app_ship"),
        *("related reads table:sea.ports", "added writes table:sea.ports"),
    }


def test_payload_collections_need_no_type_inside_the_config(make_repo):
    source = """
import { buildConfig, getPayload } from "payload";
export default buildConfig({ collections: [{ slug: "media" }], globals: [{ slug: "footer" }] });
export async function list() { (await getPayload({})).find({ collection: "media" }); }
"""

    assert data(make_repo({"config.js": source})) == {
        "config.js defines collection:media",
        "list reads collection:media",
    }


def test_eloquent_names_a_table_in_the_plural(make_repo):
    repo = make_repo(
        {
            "app/Models.php": """<?php
namespace App;
use Illuminate\\Database\\Eloquent\\Model;
abstract class Base extends Model {}
class TaxCategory extends Base {}
class Staff extends Model { protected $table = 'crew'; }
""",
            "app/use.php": """<?php
use App\\{Staff, TaxCategory};
use Illuminate\\Support\\Facades\\{DB, Schema};
function listing() { return TaxCategory::where('a', 1)->get(); }
function hire(Staff $one) { $one->save(); }
function wipe() { DB::table('logs')->where('a', 1)->delete(); }
function up() { Schema::create('logs', fn () => 1); }
""",
        }
    )

    assert data(repo) == {
        *("app/Models.php defines table:tax_categories", "app/Models.php defines table:crew"),
        *("listing reads table:tax_categories", "hire writes table:crew"),
        *("wipe writes table:logs", "app/use.php defines table:logs"),
    }


def test_a_rails_model_shares_its_table_with_its_subclasses(make_repo):
    repo = make_repo(
        {
            "app/models/base.rb": "class Base < ActiveRecord::Base\n  self.abstract_class = true\nend\n",
            "app/models/person.rb": "class Person < Base\n  def retire = update(retired: true)\nend\n",
            "app/models/pilot.rb": "class Pilot < Person\nend\n",
            "app/models/plane.rb": 'class Plane < Base\n  self.table_name = "fleet"\nend\n',
            "app/jobs/job.rb": """
class Job
  def load = @plane = Plane.find(ENV.fetch("PLANE"))
  def scrap = @plane.destroy
  def crew = Pilot.where(base: ENV["BASE"])
  def raw
    run(<<~SQL)
      SELECT * FROM hangars WHERE id = #{@id}
    SQL
  end
end
""",
            "db/migrate/1_start.rb": "class Start < ActiveRecord::Migration[7.1]\n"
            "  def change = create_table(:hangars)\nend\n",
        }
    )

    assert data(repo) == {
        *("app/models/person.rb defines table:people", "app/models/plane.rb defines table:fleet"),
        *("Person.retire writes table:people", "Job.crew reads table:people", "Job.crew reads env:BASE"),
        *("Job.load reads table:fleet", "Job.load reads env:PLANE", "Job.scrap writes table:fleet"),
        *("db/migrate/1_start.rb defines table:hangars", "Job.raw reads table:hangars"),
    }
