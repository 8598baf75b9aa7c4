"""The models of Rails."""

from inflection import pluralize, underscore

from snapindex.languages.frameworks.data.models import Models
from snapindex.languages.frameworks.entities import lineage, member
from snapindex.languages.frameworks.records import Orm
from snapindex.languages.frameworks.source import Source
from snapindex.languages.frameworks.terms import Term
from snapindex.languages.schemas.tables import table_name
from snapindex.languages.values import Entity, Outside

_BASES = (".ActiveRecord.Base", ".ApplicationRecord")  # The second, where the repo does not hold it.


def read(source: Source, orm: Orm) -> None:
    _ActiveRecord(source, orm).read()


class _ActiveRecord(Models):
    def of_class(self, model: Entity) -> str:
        bases = (each for each in model.unit.context.ancestors(model) if type(each) is Outside)
        if not any(each.trail.endswith(_BASES) for each in bases) or _is_abstract(model):
            return ""
        # A subclass of a model shares its table.
        line = [each for each in lineage(model) if member(each, "<superclass>").index]
        if named := next(filter(None, (member(each, "<table_name>").literal for each in line)), ""):
            return table_name(named)
        top = next((each for each in reversed(line) if not _is_abstract(each)), model)
        return pluralize(underscore(top.definition.name))

    def receiver_of(self, callee: Term) -> Term:
        """A method without a receiver is that of `self`, which stands second in its expression."""
        spelled = callee.unit.code.exprs[callee.index]
        return callee.receiver if spelled is callee.parts else callee.at(spelled[2][-1])


def _is_abstract(model: Entity) -> bool:
    return model.definition.name == "ApplicationRecord" or bool(member(model, "<abstract_class>").index)
