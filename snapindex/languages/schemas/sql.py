"""The tables that SQL defines, reads and writes, in a file of its own or in a string of some other language.

The text is cut into statements, so one that no dialect accepts costs only itself. Queries go to a parser. Statements
about the schema name their table in their first words, which are alike in all dialects where the rest is not.
"""

import re
from collections.abc import Iterator
from functools import lru_cache

from snapindex.languages.schemas.tables import BLANK, DEFINES, READS, REFERENCES, WRITES, TableUse, table_name
from snapindex.model.facts import Body, Facts

_FLAGS = re.IGNORECASE | re.DOTALL | re.VERBOSE
_OPENING = re.compile(
    r"""(?:\s|\(|--[^\n\f]*+|/\*.*?\*/)*+
    (select|insert|update|delete|with|merge|replace|truncate|copy|create|alter|drop|begin|pragma|explain)[\s;]""",
    _FLAGS,
)
_SECOND_KEYWORD = re.compile(r"\b(?:from|into|set|table|view|index)\b|(?:^|\f)\s*truncate", re.I | re.M)
_PLACEHOLDER = re.compile(
    r"""\{\{[^{}]*\}\} | [$#]?\{[^{}]*\} | %\(\w+\)s | %[sdvq]\b | \$\d+ | \?\d* | (?<![:\w]):\w+ | \0""", _FLAGS
)
_NOISE = re.compile(
    r"""(?P<name>"[^"\n]*"|`[^`\n]*`)
      | (?P<string>'(?:''|\\\\|\\'(?![\s,;)])|[^'])*+'?)
      | --[^\n\f]* | /\*.*?(?:\*/|\Z) | \{%.*?(?:%\}|\Z) | \{\#.*?(?:\#\}|\Z) | (?<![^\n])(?:\#[ ]|\\[a-z])[^\n]*
      | (?P<body>(?:\b(?:as|do)\s+)?)(?P<tag>\$(?:[a-z_]\w*)?\$)(?:(?P<inner>(?:(?!(?P=tag)).)*+)(?P=tag))""",
    _FLAGS,
)
_STATEMENT_END = re.compile(r";|^[ \t]*(?:go|/)[ \t]*$|^(?=(?:create|alter|insert[ ]into)\s)", re.M | re.I)
_PART = r"""(?:"[^"\n]+"|`[^`\n]+`|\[[^]\n]+\]|[\w$#]++)"""
_NAME = rf"(?P<name>{_PART}(?:\.{_PART}){{0,2}}+)"
_CREATE = re.compile(
    rf"""\bcreate\s+(?P<modifiers>(?:(?!(?:table|view|function|procedure|trigger|index|on)\b)[^\s(]+\s+){{0,8}})
    (?:table|view)\s+(?:if\s+not\s+exists\s+)?{_NAME}
    \s*(?:\(|(?:as|like|using|partition|with|of|on|to|engine|clone|options|comment|select)\b)""",
    _FLAGS,
)
_ALTER = re.compile(
    rf"""\b(?:(?:alter|drop)\s+(?:materialized\s+)?(?:table|view)\s+(?:if\s+exists\s+)?
      | create\s+(?:\w+\s+){{0,2}}index\s+(?:\S+\s+){{0,5}}?on\s+)(?:only\s+)?{_NAME}""",
    _FLAGS,
)
# PostgreSQL's dumps say `ALTER TABLE` to set the owner of a sequence too.
_OWNER = re.compile(r"\s+owner\s+to\b", _FLAGS)
_DATABASE = re.compile(r"^use\s+\W?(\w+)", re.MULTILINE | re.IGNORECASE)
_FOREIGN_KEY = re.compile(rf"\breferences\s+{_NAME}", _FLAGS)
_RENAME = re.compile(rf"\brename\s+(?:table\s+\S+\s+)?to\s+{_NAME}", _FLAGS)
_QUERY = re.compile(
    r"""\b(?:select\b | insert\s+(?:\w+\s+){0,2}into\b | (?:replace|merge)\s+into\b | truncate\s
      | copy\s+\S+\s*(?:\(|(?:from|to)\s+(?:std|program|'|_hole_))
      | update\s+(?:\S+\s+){1,3}?(?:set|join)\b | delete\s+(?:\w+\s+)?from\b
      | with\s+(?:recursive\s+)?\S+\s*(?:\([^()]*\)\s*)?as\s*(?:(?:not\s+)?materialized\s*)?\()""",
    _FLAGS,
)
_ROWS = re.compile(rf"(?:insert|replace)\s+(?:\w+\s+){{0,2}}?into\s+{_NAME}\s*(?:\([^()]*\)\s*)?values\s*\(", _FLAGS)
_PERMISSION = re.compile(r"\s*(?:grant|revoke|comment|alter)\b", _FLAGS)
# Marks that English has little use for, and the few statements that are SQL without any.
_SQL_SIGN = re.compile(
    r"[*=<>]|\w\((?!e?s\))|\bvalues\s*\(|\b(?:order|group)\s+by\b|\bis\s+(?:not\s+)?null\b|\bin\s*\(", _FLAGS
)
_PLAIN_SQL = re.compile(
    r"""\s*(?:select\s+(?:distinct\s+)?[\w."`]+(?:\s*,\s*[\w."`]+)*\s+from|delete\s+from|truncate\s+table
      | drop\s+(?:table|view)(?:\s+if\s+exists)?)\s+[\w."`]+(?:\s+(?:where|limit|join|cascade)\b.*)?[\s;]*
    | \s*(?:create|alter|with)\s.*(?:\(|\b(?:select|column|rename)\b).* | \s*insert\s.*\b(?:select|values)\b.*""",
    _FLAGS,
)
_SHOUTED = re.compile(r"[A-Z !.]+")
_ENGLISH = {"the", "an", "your", "my", "our", "their", "this", "that", "these", "those", "here", "it", "which"}


def extract(source: bytes, language: str) -> Facts:
    rows = [list(use) for use in _uses(source.decode(), certain=True)]
    return Facts(body=Body(notes={"tables": rows} if rows else {}))


@lru_cache(maxsize=1024)
def tables_in(text: str, is_run: bool = False) -> tuple[TableUse, ...]:
    """The tables of a string that may or may not be SQL; `is_run` says that a database is given it.

    Write an interpolated part as `values.HOLE`, and a line break that takes no line of the source as a form feed.
    """
    opening = _OPENING.match(text)
    if not opening or not _SECOND_KEYWORD.search(text):
        return ()
    verb = opening[1]
    certain = is_run or (verb.isupper() and not _SHOUTED.fullmatch(text))
    plain = not verb.istitle() and _PLAIN_SQL.fullmatch(text, opening.start(1))
    if not (certain or plain or _SQL_SIGN.search(text)):
        return ()
    uses = _uses(text, certain)
    return () if any(use.table in _ENGLISH for use in uses) else tuple(uses)


def _uses(text: str, certain: bool) -> list[TableUse]:
    """`certain` says that the text is SQL, so that a statement that parses only in part still counts."""
    cleaned = _PLACEHOLDER.sub(lambda found: BLANK + _line_ends(found[0]), _NOISE.sub(_quieten, text))
    cleaned = cleaned.replace("\f", " ")
    found: list[TableUse] = []
    temporary: set[str] = set()
    line = 0
    default = f"{database[1].lower()}." if (database := _DATABASE.search(cleaned)) else ""
    for statement in _STATEMENT_END.split(cleaned):
        if (created := _CREATE.search(statement)) and "temp" in created["modifiers"].lower():
            temporary.add(_table(created))
        uses = (*_schema_uses(statement), *_query_uses(statement, certain))
        found += [TableUse(use.kind, use.table.removeprefix(default), use.line + line) for use in uses]
        line += statement.count("\n")
    known = (use for use in found if BLANK not in use.table and use.table[0] != "#" and use.table not in temporary)
    return list(dict.fromkeys(known))


def _quieten(token: re.Match[str]) -> str:
    """Comments go and strings are emptied. The body of a function becomes statements like any other."""
    if token["name"]:
        return token[0]
    if token["body"]:
        return f";{_line_ends(token['body'])}{_NOISE.sub(_quieten, token['inner'])};"
    return ("''" if token["string"] or token["tag"] else " ") + _line_ends(token[0])


def _line_ends(text: str) -> str:
    return "\n" * text.count("\n")


def _schema_uses(statement: str) -> Iterator[TableUse]:
    if created := _CREATE.search(statement):
        yield _use(DEFINES, created)
    elif (altered := _ALTER.search(statement)) and not _OWNER.match(statement, altered.end()):
        yield _use(REFERENCES, altered)
    elif not statement.lstrip().lower().startswith("rename"):
        return
    if not created and (renamed := _RENAME.search(statement)):
        yield _use(DEFINES, renamed)
    for key in _FOREIGN_KEY.finditer(statement):
        yield _use(REFERENCES, key)


def _use(kind: str, found: re.Match[str]) -> TableUse:
    return TableUse(kind, _table(found), found.string.count("\n", 0, found.start("name")) + 1)


def _table(found: re.Match[str]) -> str:
    *_, schema, name = ["", *(part.strip('"`[]') for part in re.findall(_PART, found["name"]))]
    return table_name(name, schema) or BLANK


def _query_uses(statement: str, certain: bool) -> Iterator[TableUse]:
    """A query may stand inside a view, a trigger or a branch of a procedure."""
    query = None if _PERMISSION.match(statement) else _QUERY.search(statement)
    if query is None:
        return
    # Rows of values name no other table, and a file of seed data holds thousands.
    if (rows := _ROWS.match(statement, query.start())) and "select" not in statement.lower():
        yield _use(WRITES, rows)
        return
    # Importing the parser takes longer than indexing a small repo, so it waits until there is a query.
    from snapindex.languages.schemas.sql_queries import query_tables

    start = query.start() if statement[: query.start()].strip("( \t\n") else 0  # As in `(SELECT ...) UNION (...)`.
    above = statement.count("\n", 0, start)
    for written, table, line in query_tables(statement[start:], certain):
        yield TableUse(WRITES if written else READS, table, above + line)
