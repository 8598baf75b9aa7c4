"""Lua's tables, each a type without a name, and the variables that hold them."""

from snapindex.languages.walk.extractor import Extractor
from snapindex.model import code as kinds
from snapindex.model import operators as op
from snapindex.model.code import NOTHING

_MOST_STEPS = 8  # Variables may hold each other.


class Tables(Extractor):
    """A variable is a definition that holds all it is ever given, since closures and tables outlive a statement."""

    def new_table(self) -> tuple[int, int]:
        """A table's definition, and its expression."""
        index = self.define(kinds.TYPE, "")
        return index, self.instance(self.expr(op.DEFINED, index))

    def new_variable(self, name: str, value: int, symbol: str) -> int:
        """Another name for a table or a module is as good as declared: following it spends no inference."""
        is_alias = self.code.exprs[value][0] in (op.DEFINED, op.SPECIAL, op.INSTANCE)
        return self.defined(kinds.VARIABLE, name, symbol, kinds.TYPED * is_alias, value)

    def variable_of(self, expr: int, depth: int = 0) -> int:
        """The variable of this file that an expression names."""
        parts = self.code.exprs[expr]
        if parts[0] == op.NAME:
            expr = self.code.names.get(parts[1], 0)
        elif parts[0] == op.MEMBER and (table := self.table_of(parts[1], depth)) != NOTHING:
            expr = self.code.definitions[table].members.get(parts[2], 0)
        index = self.definition_of(expr)
        return index if index != NOTHING and self.code.definitions[index].kind == kinds.VARIABLE else NOTHING

    def table_of(self, expr: int, depth: int = 0) -> int:
        """The table of this file that an expression is, directly or through variables."""
        parts = self.code.exprs[expr]
        if parts[0] == op.INSTANCE:
            return self.definition_of(parts[1])
        variable = self.variable_of(expr, depth + 1) if depth < _MOST_STEPS else NOTHING
        return NOTHING if variable == NOTHING else self.table_of(self.code.definitions[variable].value, depth + 1)

    def open_table(self, expr: int) -> int:
        """The table that gets what is assigned to a field. A value from elsewhere is put behind a new one."""
        table, variable = self.table_of(expr), self.variable_of(expr)
        if table == NOTHING and variable != NOTHING:
            table, held = self.new_table()
            self.inherit(table, self.code.definitions[variable].value)
            self.settle(variable, held)
        return table

    def inherit(self, table: int, above: int) -> None:
        self.code.definitions[table].bases.append(self.expr(op.TYPE_OF, above))

    def add_value(self, variable: int, value: int) -> None:
        old = self.code.definitions[variable].value
        self.settle(variable, value if self.code.exprs[old][0] == op.NULL else self.either((old, value)))

    def set_field(self, members: dict[str, int], name: str, value: int, symbol: str = "") -> None:
        """Assign to a field or a global."""
        function = self.definition_of(value)
        is_function = function != NOTHING and self.code.definitions[function].kind == kinds.FUNCTION
        old = self.definition_of(members.get(name))
        if old != NOTHING and self.code.definitions[old].kind == kinds.VARIABLE:
            self.add_value(old, value)
        elif is_function or name in members:
            members[name] = self.either((members.get(name, value), value))
        else:
            members[name] = self.new_variable(name, value, symbol)
