"""What all ORMs share: models define tables, and calls on a model, its rows or its queries read and write them."""

from snapindex.languages.frameworks.entities import lineage, value_of
from snapindex.languages.frameworks.records import Orm
from snapindex.languages.frameworks.source import Source
from snapindex.languages.frameworks.terms import Term
from snapindex.languages.schemas.tables import READS, WRITES
from snapindex.languages.values import UNKNOWN, Entity, TypeOf
from snapindex.model import code as kinds
from snapindex.model import operators as op


class Models:
    """An ORM's reader says how its tables are named, by overriding `of_class` or `of_term`."""

    def __init__(self, source: Source, orm: Orm) -> None:
        self.source = source
        self.orm = orm
        self._known: dict[Term, list[str]] = {}
        self._leading = set(f"{orm.reads} {orm.writes} {orm.passes} {orm.reads_given} {orm.writes_given}".split())

    def of_class(self, model: Entity) -> str:
        """The table of a class; empty where it has none."""
        return ""

    def of_term(self, term: Term) -> str:
        """The table that a term names by other means than a class."""
        return ""

    def receiver_of(self, callee: Term) -> Term:
        return callee.receiver

    def kind_of(self, call: Term, usual: str) -> str:
        """Whether a call reads or writes the table that it is given."""
        return usual

    def defines(self, model: Entity) -> bool:
        """False for a class that shares the table of one of its bases."""
        return all(self.of_class(base) != self.of_class(model) for base in lineage(model)[1:])

    def read(self) -> None:
        source, orm = self.source, self.orm
        for model in source.entities(kinds.TYPE):
            if (table := self.of_class(model)) and self.defines(model):
                source.define(f"table:{table}", source.line_of(model))
        made = {call: line for call, line, _ in source.calls(orm.calls.split())}
        for constant in source.entities(kinds.VARIABLE):
            if (value := value_of(constant)).is_call and self.of_term(value):
                made.setdefault(value, source.line_of(constant))
        for call, line in made.items():
            if table := self.of_term(call):
                source.define(f"table:{table}", line)
        for kind, names, given in ((READS, orm.reads, orm.reads_given), (WRITES, orm.writes, orm.writes_given)):
            self._on_receivers(kind, names)
            self._on_arguments(kind, given)

    def _on_receivers(self, kind: str, names: str) -> None:
        for callee, places in self.source.callees(names.split()):
            for table in self.tables(self.receiver_of(callee)):
                for place in places:
                    self.source.touch(kind, f"table:{table}", place)

    def _on_arguments(self, kind: str, names: str) -> None:
        for site in self.source.calls(names.split()):
            call = site.term
            sure = call.callee.comes_from(self.orm.modules)
            unknown = call.callee.values == [UNKNOWN] and call.callee.parts[0] == op.MEMBER
            if sure or (unknown and self.orm.trusts_unknown):
                for table in self._of_arguments(call):
                    self.source.touch(self.kind_of(call, kind), f"table:{table}", site.place, sure)

    def tables(self, term: Term) -> list[str]:
        """The tables behind a model, one of its rows, or a query."""
        if term not in self._known:
            self._known[term] = []  # For a query that is built on itself.
            self._known[term] = list(dict.fromkeys(self._trace(term))) if term.index else []
        return self._known[term]

    def _trace(self, term: Term) -> list[str]:
        if found := [table for each in term.types if each.id and (table := self.of_class(each))]:
            return found
        if table := self.of_term(term):
            return [table]
        if found := [table for step in term.steps() for table in self.tables(step)]:
            return found
        if term.parts[0] == op.ITEM or (term.parts[0] == op.PART and term.parts[2] == 0):  # As in `row, created =`.
            return self.tables(term.at(term.parts[1]))
        # Any member of the class itself, a column or a manager, is about its table. One of a row may be a relation.
        on_class = any(type(each) is TypeOf for each in term.receiver.values)
        is_constant = term.origin.parts[0] in (op.LIST, op.TUPLE, op.STRING)
        if is_constant or (term.name not in self._leading and not on_class):
            return []
        found = self.tables(term.receiver)
        return found or (self._of_arguments(term)[:1] if term.is_call else [])

    def _of_arguments(self, call: Term) -> list[str]:
        many = call.name in self.orm.reads_given.split() and call.name not in self.orm.reads.split()
        given = call.arguments if many else call.arguments[:1]
        return [table for each in given for item in each.items() for table in self.tables(item)]
