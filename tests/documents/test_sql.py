import pytest

from snapindex.languages.extraction import extract
from snapindex.languages.schemas.sql import tables_in


@pytest.mark.parametrize(
    ("query", "expected"),
    [
        ("select name, size from Boats", "reads boats"),
        ("select b.name from boats b join crews c on c.id = b.crew where b.id = ?", "reads boats, reads crews"),
        ("SELECT * FROM `boats` LIMIT 1, 2", "reads boats"),
        ("SELECT TOP 5 * FROM [dbo].[Boat Types] WITH (NOLOCK)", "reads boat types"),
        ("SELECT a::text FROM audit.log WHERE id = $1 AND b = %(b)s AND c = :c", "reads audit.log"),
        ("-- name: One\nSELECT 'from nowhere' FROM boats FOR UPDATE OF boats", "reads boats"),
        ("SELECT * FROM boats WHERE a = 1 \0 ORDER BY \0 \0", "reads boats"),
        ("SELECT * FROM boats WHERE ", "reads boats"),
        ("SELECT * FROM boats JOIN crews ON crews.id = crew \0 GROUP BY 1", "reads boats, reads crews"),
        ("(SELECT id FROM boats) UNION (SELECT id FROM crews)", "reads boats, reads crews"),
        ("EXPLAIN SELECT id FROM boats", "reads boats"),
        ("CREATE TABLE spares SELECT * FROM boats", "defines spares, reads boats"),
        ("SELECT * FROM logs_\0 JOIN boats USING (id)", "reads boats"),
        ("SELECT * FROM unnest($1), boats, information_schema.tables", "reads boats"),
        ("WITH fast AS (SELECT * FROM boats) SELECT * FROM fast", "reads boats"),
        ("WITH boats AS (SELECT * FROM boats WHERE fast) SELECT * FROM boats", "reads boats"),
        ("WITH RECURSIVE n AS (SELECT 1 UNION SELECT 1 FROM n) SELECT * FROM n", ""),
        (
            "WITH gone AS (DELETE FROM boats RETURNING *) INSERT INTO wrecks SELECT * FROM gone",
            "writes boats, writes wrecks",
        ),
        ("insert or replace into boats (id) values (?)", "writes boats"),
        ("REPLACE INTO boats (id) VALUES (?)", "writes boats"),
        ("INSERT INTO boats (\0) VALUES \0", "writes boats"),
        ("INSERT INTO boats (crew) VALUES ((SELECT id FROM crews))", "reads crews, writes boats"),
        ("update boats set name = %s", "writes boats"),
        ("UPDATE boats SET \0 WHERE id = ?", "writes boats"),
        ("UPDATE b SET size = 1 FROM boats b JOIN crews c ON c.id = b.crew", "reads crews, writes boats"),
        ("DELETE b FROM boats b JOIN crews c ON c.id = b.crew", "reads crews, writes boats"),
        ("DELETE FROM boats USING crews WHERE crews.id = crew", "reads crews, writes boats"),
        (
            "MERGE INTO boats b USING fresh f ON b.id = f.id WHEN MATCHED THEN UPDATE SET a = 1",
            "reads fresh, writes boats",
        ),
        ("TRUNCATE boats, crews", "writes boats, writes crews"),
        ("create table if not exists boats (crew int references crews)", "defines boats, references crews"),
    ],
)
def test_a_query_names_its_tables(query, expected):
    assert ", ".join(sorted(f"{use.kind} {use.table}" for use in tables_in(query))) == expected


@pytest.mark.parametrize(
    "sentence",
    [
        "Select one from list",
        "select a file from disk",
        "Select items from the menu (or type * for all)",
        "SELECT A BOAT FROM THE LIST",
        "Select file(s) from disk",
        "insert into slot (left)",
        "COPY package.json from builder",
        "Delete from cart",
        "Update settings to set the theme",
        "Create table view",
        "Create a table with two columns (name = text)",
        "Drop table here",
        "Insert into document",
        "with love from home",
        "truncate text",
        "copy files from source",
    ],
)
def test_prose_names_no_table(sentence):
    assert tables_in(sentence) == ()


def test_a_script_is_read_statement_by_statement():
    script = """\
/* CREATE TABLE ghosts (id int); */
CREATE UNLOGGED TABLE "Boats" (name text DEFAULT 'it''s; DROP TABLE x') SOME VENDOR CLAUSE;
this is no SQL at all;
CREATE OR REPLACE VIEW fast AS
  SELECT * FROM boats;
CREATE TEMP TABLE scratch (id int);
INSERT INTO scratch SELECT id FROM crews;
ALTER TABLE crews RENAME TO teams;
ALTER TABLE teams RENAME COLUMN a TO b;
GRANT SELECT, DELETE ON boats TO sailor;
CREATE FUNCTION sink() RETURNS void AS $body$
BEGIN
  IF true THEN DELETE FROM boats; END IF;
END $body$ LANGUAGE plpgsql;
CREATE TABLE [dbo].[Docks] (id int)
GO
SELECT * FROM docks
"""

    assert extract(script.encode(), "sql").body.notes["tables"] == [
        ["defines", "boats", 2],
        ["defines", "fast", 4],
        ["reads", "boats", 5],
        ["reads", "crews", 7],
        ["references", "crews", 8],
        ["defines", "teams", 8],
        ["references", "teams", 9],
        ["writes", "boats", 13],
        ["defines", "docks", 15],
        ["reads", "docks", 17],
    ]
