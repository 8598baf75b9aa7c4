"""Type arguments, found by laying a declared type over the value that stands in its place."""

from snapindex.languages import values
from snapindex.languages.values import (
    NULL,
    UNKNOWN,
    Either,
    Entity,
    Function,
    Generic,
    Group,
    Instance,
    Tuple,
    TypeOf,
    Value,
    without_this,
)
from snapindex.linking.generics import Table, is_open, substitute
from snapindex.linking.members import Members

_DEEPEST = 5
_SMALL_PROTOCOL = 4  # Members.


class Matching(Members):
    def matched(self, wanted: Value, given: Value) -> values.Bindings:
        table: Table = {}
        self.match(wanted, given, table)
        return tuple(table.items())

    def match(self, wanted: Value, given: Value, table: Table, depth: int = 0) -> None:
        """Fill in the type variables that make `wanted` describe `given`."""
        if given is UNKNOWN or given is NULL or depth > _DEEPEST or not is_open(wanted):
            return
        pairs: list[tuple[Value, Value]] = []
        if type(wanted) is Generic:
            table.setdefault(wanted.entity, given)
        elif type(wanted) is Either or type(wanted) is Group:  # A bare variable takes what no structure explains.
            pairs = [(each, given) for each in sorted(wanted.values, key=lambda each: type(each) is Generic)]
        elif type(given) is Either:
            pairs = [(wanted, each) for each in given.values]
        elif type(wanted) is TypeOf:
            pairs = [(wanted.instance, self.instance(given))]
        elif type(wanted) is Tuple and type(given) is Tuple:
            pairs = list(zip(wanted.values, given.values, strict=False))
        elif functions := self.expected_signatures(wanted) if type(given) in (Function, TypeOf) else []:
            pairs = [(self.call(functions[0]), self.call(given))]
        elif type(wanted) is Instance and (seen := self.as_ancestor(given, wanted.entity)):
            pairs = list(zip(wanted.arguments, seen.arguments, strict=False))
        elif type(wanted) is Instance and len(wanted.arguments) == 1 and not wanted.entity.unit.path:
            rules = wanted.entity.unit.rules
            if self.item(rules, wanted) == wanted.arguments[0]:
                pairs = [(wanted.arguments[0], self.item(rules, given))]
        elif type(wanted) is Instance and wanted.entity.unit.path:
            pairs = self._by_shape(wanted, given)
        for inner_wanted, inner_given in pairs:
            self.match(inner_wanted, inner_given, table, depth + 1)

    def _by_shape(self, wanted: Instance, given: Value) -> list[tuple[Value, Value]]:
        """A value stands for a small protocol that it does not name by what its methods return."""
        self.watch(wanted.entity.unit)
        names = wanted.entity.definition.members
        pairs = []
        for name in names if len(names) <= _SMALL_PROTOCOL else ():
            declared, found = self.member(wanted, name), self.member(given, name)
            if type(declared) is Function and type(found) is Function:
                pairs.append((self.call(declared), self.call(found)))
        return pairs

    def as_ancestor(self, value: Value, entity: Entity) -> Instance | None:
        """A value as an instance of one of its bases, with the type arguments that it has there."""
        value = without_this(value)
        if type(value) is not Instance:
            return None
        if value.entity is entity:
            return value
        for ancestor in self.ancestors(value.entity):
            if type(ancestor) is Instance and ancestor.entity is entity:
                table = self.table_of(value)
                return Instance(entity, tuple(substitute(each, table) for each in ancestor.arguments))
        return None
