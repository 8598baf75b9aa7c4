"""Laravel's models, and its query builder."""

from inflection import pluralize, underscore

from snapindex.languages.frameworks.data.models import Models
from snapindex.languages.frameworks.entities import lineage, member, outside_bases
from snapindex.languages.frameworks.records import Orm
from snapindex.languages.frameworks.source import Source
from snapindex.languages.frameworks.terms import Term
from snapindex.languages.schemas.tables import READS, table_name
from snapindex.languages.values import Entity


def read(source: Source, orm: Orm) -> None:
    _Eloquent(source, orm).read()


class _Eloquent(Models):
    def read(self) -> None:
        super().read()
        for join in self.source.calls(self.orm.calls.split()):
            if self.tables(join.term.receiver) and (table := _table_given(join.term)):
                self.source.touch(READS, f"table:{table}", join.place)

    def of_class(self, model: Entity) -> str:
        bases = outside_bases(model, "Illuminate.Database.Eloquent Illuminate.Foundation.Auth")
        if not {"Model", "User", "Pivot"}.intersection(bases):
            return ""
        named = next(filter(None, (member(each, "$table").literal for each in lineage(model))), "")
        default = underscore(model.definition.name)
        return table_name(named or (default if "Pivot" in bases else pluralize(default)))

    def defines(self, model: Entity) -> bool:
        return not self.source.is_abstract(model) and super().defines(model)

    def of_term(self, term: Term) -> str:
        is_builder = term.is_call and term.callee.dotted.endswith((".DB.table", ".DB.connection().table"))
        return _table_given(term) if is_builder else ""


def _table_given(call: Term) -> str:
    """Without its alias, as in `users as u`."""
    return table_name(call.argument(0).literal.partition(" ")[0])
