"""The tables of one query, by a real parser."""

import logging
import re
from collections.abc import Iterator
from contextlib import suppress

import sqlglot
from sqlglot import exp

from snapindex.languages.schemas.tables import BLANK, table_name

# It warns of each statement that it does not know.
logging.getLogger("sqlglot").setLevel(logging.CRITICAL)

_DIALECTS = ("postgres", "mysql", "sqlite", "tsql", "oracle", "bigquery")
_PARSED_CHARACTERS = 50_000
_SYSTEM_TABLES = ("information_schema.", "pg_catalog.", "pg_", "sqlite_", "sys.")
_CLAUSE = re.compile(
    r"[()]|\b(?:where|set|values|returning|limit|order\s+by|group\s+by|on\s+(?:conflict|duplicate)|loop|from\s+stdin)\b",
    re.IGNORECASE,
)
_ENDINGS = {"set": " SET a = 1", "values": " VALUES (1)", "from": " FROM stdin"}


def query_tables(query: str, certain: bool) -> Iterator[tuple[bool, str, int]]:
    """Whether each table is written, its name and its line. With `certain`, the start of a query is enough."""
    query = re.sub(r"(?i)\A(\s*)replace", r"\1INSERT", query)  # The parser knows no `REPLACE INTO`.
    tree = next(filter(None, map(_parse, _readings(query, certain))), None)
    if tree is None:
        return
    tables = [table for table in tree.find_all(exp.Table, bfs=False) if _is_stored(table)]
    aliased = {table.alias.lower(): table for table in tables if table.alias}
    # `UPDATE u SET ... FROM users u` and `DELETE u FROM users u` name their target by its alias.
    targets = [table if table.alias else aliased.get(table.name.lower(), table) for table in _targets(tree)]
    for table in tables:
        name = table_name(table.name, table.db)
        if not table.alias and name in aliased and aliased[name].name.lower() != name:
            continue
        if name != "dual" and not name.startswith(_SYSTEM_TABLES):
            yield any(table is target for target in targets), name, table.this.meta.get("line") or 1


def _readings(query: str, certain: bool) -> Iterator[str]:
    """The query, then ever less of it: programs build the later clauses piece by piece."""
    depth = 0
    cuts: list[tuple[int, str]] = []
    for found in _CLAUSE.finditer(query, 0, _PARSED_CHARACTERS):
        depth += {"(": 1, ")": -1}.get(found[0], 0)
        if depth < 0 or (depth == 0 and found[0] != ")"):
            cuts.append((found.start(), _ENDINGS.get(found[0].split()[0].lower(), "")))
        if depth < 0:
            break
    if len(query) <= _PARSED_CHARACTERS:
        yield query
    if certain or (cuts and "=" in query[cuts[0][0] :]):
        for end, ending in reversed(cuts[:4]):
            yield query[:end] + ending
    if certain:  # A whole clause may be put in after the joins.
        head = query[: cuts[0][0] if cuts else _PARSED_CHARACTERS].rstrip()
        if head.endswith(BLANK):
            yield head.removesuffix(BLANK)


def _parse(query: str) -> exp.Expr | None:
    for dialect in _DIALECTS:
        with suppress(Exception):  # On odd input the parser also fails with errors that are not its own.
            tree = sqlglot.parse_one(query, read=dialect)
            if not isinstance(tree, exp.Command):
                return tree
    return None


def _targets(tree: exp.Expr) -> Iterator[exp.Table]:
    for node in tree.find_all(exp.Insert, exp.Update, exp.Delete, exp.Merge, exp.TruncateTable, exp.Copy):
        if isinstance(node, exp.Copy) and not node.args.get("kind"):
            continue  # `COPY ... TO` reads.
        named = node.expressions if isinstance(node, exp.TruncateTable) else node.args.get("tables") or [node.this]
        for target in named:
            table = target.this if isinstance(target, exp.Schema) else target
            if isinstance(table, exp.Table):
                yield table


def _is_stored(table: exp.Table) -> bool:
    """Not so a function, a variable, a temporary table or a name that `WITH` binds."""
    if not isinstance(table.this, exp.Identifier) or not table.name or table.this.args.get("temporary"):
        return False
    if isinstance(table.parent, exp.Into | exp.Lock | exp.Returning) or table.arg_key == "indexed":
        return False
    return bool(table.db) or not _is_bound(table)


def _is_bound(table: exp.Table) -> bool:
    """Inside `WITH users AS (...)`, `users` is still the stored table, unless the clause is recursive."""
    inner: exp.Expr = table
    while (outer := inner.parent) is not None:
        if isinstance(outer, exp.With):
            # Some dialects have no word for recursion, which always takes a union.
            recursive = outer.recursive or isinstance(inner.this, exp.Union)
            visible = outer.expressions[: (inner.index or 0) + recursive]
        else:
            clauses = [child for child in outer.iter_expressions() if isinstance(child, exp.With)]
            visible = [bound for clause in clauses if clause is not inner for bound in clause.expressions]
        if any(bound.alias.lower() == table.name.lower() for bound in visible):
            return True
        inner = outer
    return False
