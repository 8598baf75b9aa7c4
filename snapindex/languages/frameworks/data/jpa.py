"""The tables of JPA's entities."""

from inflection import underscore

from snapindex.languages.frameworks.data.models import Models
from snapindex.languages.frameworks.entities import decorators
from snapindex.languages.frameworks.records import Orm
from snapindex.languages.frameworks.source import Source
from snapindex.languages.schemas.tables import table_name
from snapindex.languages.values import Entity


def read(source: Source, orm: Orm) -> None:
    _Jpa(source, orm).read()


class _Jpa(Models):
    def of_class(self, model: Entity) -> str:
        marks = {each.name: each for each in decorators(model) if each.callee.comes_from(self.orm.modules)}
        if "Entity" not in marks:
            return ""
        named = marks.get("Table", marks["Entity"])
        # The default is Spring Boot's.
        name = named.option("name").literal.strip('`\\"') or underscore(model.definition.name)
        return table_name(name, named.option("schema").literal)
