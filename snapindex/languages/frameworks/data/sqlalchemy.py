"""SQLAlchemy's models and tables, with the default names of Flask-SQLAlchemy and SQLModel."""

from inflection import underscore

from snapindex.languages.frameworks.data.models import Models
from snapindex.languages.frameworks.entities import decorators, lineage, member, outside_bases, value_of
from snapindex.languages.frameworks.records import Orm
from snapindex.languages.frameworks.source import Source
from snapindex.languages.frameworks.terms import Term
from snapindex.languages.frameworks.texts import text_of
from snapindex.languages.schemas.tables import table_name
from snapindex.languages.values import HOLE, Entity
from snapindex.model import operators as op


def read(source: Source, orm: Orm) -> None:
    _SqlAlchemy(source, orm).read()


class _SqlAlchemy(Models):
    def of_class(self, model: Entity) -> str:
        if not self._is_mapped(model) or member(model, "__abstract__").is_on:
            return ""
        for each in lineage(model):
            if (named := member(each, "__tablename__")).index:
                name = named.literal or (_derived_name(named, model) if each is not model else "")
                return name and table_name(name, _schema(each))
            if table := self.of_term(member(each, "__table__").origin):
                return table
        if outside_bases(model, "sqlmodel"):
            is_table = any(each.parts[1] == "table" for each in decorators(model))
            return table_name(model.definition.name, _schema(model)) if is_table else ""
        return underscore(model.definition.name) if "Model" in outside_bases(model, "flask_sqlalchemy") else ""

    def _is_mapped(self, model: Entity) -> bool:
        """By a base or a decorator. A base that cannot be found is taken for one where the class names its table."""
        modules = self.orm.modules
        marks = (mark for each in lineage(model) for mark in decorators(each))
        if outside_bases(model, modules) or any(each.callee.comes_from(modules) for each in marks):
            return True
        has_lost_base = any(
            not Term(each.unit, base).types for each in lineage(model) for base in each.definition.bases
        )
        return has_lost_base and bool(member(model, "__tablename__").index)

    def of_term(self, term: Term) -> str:
        if term.parts[0] == op.MEMBER and term.receiver.name in ("c", "columns"):
            return self.of_term(term.receiver.receiver.origin)
        if not (term.is_call and term.name == "Table" and term.callee.comes_from(self.orm.modules)):
            return ""
        return (name := term.argument(0, "name").literal) and table_name(name, term.option("schema").literal)


def _derived_name(attribute: Term, model: Entity) -> str:
    """What a base's `declared_attr` makes of the name of the class, as in `cls.__name__.lower() + "s"`."""
    for made in map(value_of, attribute.functions):
        pieces = [made.at(each) for each in made.parts[1]] if made.parts[0] == op.JOINED else [made]
        own = [each for each in pieces if (each.receiver if each.name == "lower" else each).name == "__name__"]
        text = text_of(made, dict.fromkeys(own, model.definition.name))
        if own and text and HOLE not in text:
            return text
    return ""


def _schema(model: Entity) -> str:
    options = member(model, "__table_args__")
    return next((found for each in (options, *options.items()) if (found := each.field("schema").literal)), "")
