"""Drizzle's tables, which are constants made by a call."""

import re

from snapindex.languages.frameworks.data.models import Models
from snapindex.languages.frameworks.entities import value_of
from snapindex.languages.frameworks.records import Orm
from snapindex.languages.frameworks.source import Source
from snapindex.languages.frameworks.terms import Term, spread
from snapindex.languages.schemas.tables import table_name
from snapindex.languages.values import HOLE, Declared, Value
from snapindex.model import operators as op

_MAKER = re.compile(r"(pg|mysql|sqlite|singlestore)(Table|View|MaterializedView)|table|view")


def read(source: Source, orm: Orm) -> None:
    _Drizzle(source, orm).read()


class _Drizzle(Models):
    def of_term(self, term: Term) -> str:
        if term.parts[0] == op.MEMBER and term.receiver.name == "query":
            return self._in_schema(term.receiver.receiver, term.name)
        if not term.is_call or not term.callee.comes_from(self.orm.modules):
            return ""
        name, creator = term.argument(0).literal, term.callee.origin
        if name and creator.is_call and creator.name.endswith("TableCreator"):
            # Its function puts the name into a template.
            templates = [value_of(each).text for each in creator.argument(0).functions]
            return next((table_name(each.replace(HOLE, name)) for each in templates if each), "")
        if term.name in ("alias", "aliasedTable"):
            return self.of_term(term.argument(0).origin)
        if name and _MAKER.fullmatch(term.name):
            return table_name(name, term.receiver.origin.argument(0).literal)
        return self.of_term(term.receiver) if term.name in ("as", "existing", "enableRLS") else ""

    def _in_schema(self, client: Term, key: str) -> str:
        """`db.query.key` is the table under that key in the schema that the client was made or declared with."""
        context = self.source.unit.context
        schemas = [schema for origin in client.origins() for schema in self._schemas(origin)]
        found = [each for schema in schemas if (value := context.member(schema, key)) for each in spread(value)]
        constants = [each.entity for each in found if type(each) is Declared]
        return next((self.of_term(value_of(each).origin) for each in constants), "")

    def _schemas(self, client: Term) -> list[Value]:
        if client.parts[0] != op.INSTANCE:
            return client.option("schema").values
        spelled = client.at(client.parts[1])  # As in `NodePgDatabase<typeof schema>`.
        given = spelled.argument(0) if spelled.callee.comes_from(self.orm.modules) else client.at(0)
        return given.at(given.parts[1]).values if given.parts[0] == op.TYPE_OF else []
