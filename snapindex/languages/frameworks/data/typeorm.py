"""TypeORM's entities, and the repositories that are typed by them."""

from inflection import underscore

from snapindex.languages.frameworks.data.models import Models
from snapindex.languages.frameworks.entities import decorators
from snapindex.languages.frameworks.records import Orm
from snapindex.languages.frameworks.source import Source
from snapindex.languages.frameworks.terms import Term
from snapindex.languages.schemas.tables import WRITES, table_name
from snapindex.languages.values import Entity
from snapindex.model import operators as op


def read(source: Source, orm: Orm) -> None:
    _TypeOrm(source, orm).read()


class _TypeOrm(Models):
    def of_class(self, model: Entity) -> str:
        for mark in decorators(model):
            if mark.name in ("Entity", "ViewEntity") and mark.callee.comes_from(self.orm.modules):
                name = mark.argument(0, "name").literal or underscore(model.definition.name)
                return table_name(name, mark.option("schema").literal)
        return ""

    def kind_of(self, call: Term, usual: str) -> str:
        return WRITES if call.name == "from" and call.receiver.name in ("delete", "softDelete") else usual

    def of_term(self, term: Term) -> str:
        """An `EntitySchema`, or a value of the type `Repository<Model>` or of a class that extends that."""
        if term.is_call and term.name == "EntitySchema" and term.callee.comes_from(self.orm.modules):
            name = term.option("tableName").literal or underscore(term.option("name").literal)
            return name and table_name(name, term.option("schema").literal)
        spelled = [Term(each.unit, base) for each in term.types if each.id for base in each.definition.bases]
        if term.parts[0] == op.INSTANCE:
            spelled.append(term.at(term.parts[1]))
        generic = (each for each in spelled if each.name.endswith("Repository") and each.comes_from(self.orm.modules))
        return next((self.of_class(model) for each in generic for model in each.argument(0).types), "")
