"""Lua's functions and assignments. A function is named as it is assigned: `Stack:push` is `Stack.push`."""

import re

from tree_sitter import Node

from snapindex.languages.lua.rules import GLOBAL, RETURNED
from snapindex.languages.lua.tables import Tables
from snapindex.languages.walk.patterns import Parts
from snapindex.languages.walk.walker import children, line_of, text
from snapindex.model import code as kinds
from snapindex.model import operators as op
from snapindex.model.code import NOTHING
from snapindex.model.facts import EXPORTED, IMPLICIT

_DOTTED = re.compile(r"[\w.:]+")
_INDEXES = ("dot_index_expression", "method_index_expression", "bracket_index_expression")


def content_of(node: Node | None) -> str:
    """The text of a string; empty for anything else."""
    content = node.child_by_field_name("content") if node and node.type == "string" else None
    return text(content) if content else ""


def _key(index: Node) -> str:
    key = children(index)[-1]
    return content_of(key) if index.type == "bracket_index_expression" else text(key)


def _listed(statement: Node, kind: str) -> list[Node]:
    lists = (child for child in statement.named_children if child.type == kind)
    return [each for child in lists for each in children(child) if each.type != "attribute"]


class Assignments(Tables):
    wrappers = frozenset({"variable_declaration"})

    _receiver: int | None = None  # What `self` is in the function about to be declared.

    def symbol_flags(self, node: Node, parts: Parts, name: str) -> int:
        is_implicit = name.rpartition(".")[2].startswith("__") or "implicit" in parts
        return IMPLICIT * is_implicit | EXPORTED * (not self.source.startswith(b"local", node.start_byte))

    def visit_identifier(self, node: Node) -> int:
        expr = self.lookup(text(node))
        index = self.definition_of(expr)
        is_named = self.code.definitions[index].node if index != NOTHING else self.local(text(node)) is None
        is_named = is_named and text(node) != "self"
        return self.refer(node, expr, line_of(node)) if is_named or expr in self.named else expr

    def visit_string(self, node: Node) -> int:
        return self.string(content_of(node))

    def visit_dot_index_expression(self, node: Node) -> int:
        table, key = children(node)[0], children(node)[-1]
        receiver, name = self.visit(table), _key(node)
        if not name:
            self.visit(key)
            return 0
        member = self.expr(op.NAME, name, NOTHING) if text(table) == "_G" else self.expr(op.MEMBER, receiver, name)
        return self.refer(node, member, line_of(key))

    visit_method_index_expression = visit_bracket_index_expression = visit_dot_index_expression

    def function_parts(self, node: Node) -> Parts:
        return {field: node.children_by_field_name(field) for field in ("parameters", "body")}

    def parameters(self, parts: Parts) -> None:
        receiver, self._receiver = self._receiver, None
        names = [text(child) for each in parts["parameters"] for child in children(each)]
        self.scope.names.update(dict.fromkeys(names, 0))
        if receiver is not None and ("method" in parts or names[:1] == ["self"]):
            self.scope.names["self"] = receiver

    def visit_function_definition(self, node: Node) -> int:
        return self.on_closure(node, self.function_parts(node))

    def _named_value(self, node: Node, name: str, statement: Node, receiver: int | None = None) -> int:
        """The value of a node, which takes the name that it is assigned to."""
        if node.type == "table_constructor":
            return self._table(node, name)
        if node.type not in ("function_definition", "function_declaration"):
            return self.visit(node)
        if not _DOTTED.fullmatch(name):
            return self.visit_function_definition(node)
        self._receiver = receiver
        parts = {
            **self.function_parts(node),
            "walked": statement.named_children,
            **({"method": []} if ":" in name else {}),
        }
        form = "method" if ":" in name else "function"
        return self.function(statement, parts, name.replace(":", "."), form, bind=False)

    def visit_table_constructor(self, node: Node) -> int:
        return self._table(node, "")

    def _table(self, node: Node, name: str) -> int:
        """In a function, the functions in a table without a name are callbacks, and no symbols."""
        table, expr = self.new_table()
        for field in children(node):
            key, value = field.child_by_field_name("name"), field.child_by_field_name("value")
            is_computed = key is not None and field.children[0].type == "["
            word = content_of(key) if is_computed else text(key) if key else ""
            if not word or value is None:
                self.walk(field)
                continue
            shown = f"{name}.{word}" if name else word if self.scope.definition == NOTHING else ""
            self._set_member(table, word, self._named_value(value, shown, field, expr))
        return expr

    def _set_member(self, table: int, name: str, value: int) -> None:
        self.set_field(self.code.definitions[table].members, name, value)
        if (index := self.definition_of(value)) > table and self.code.definitions[index].kind == kinds.FUNCTION:
            self.code.definitions[index] = self.code.definitions[index]._replace(parent=table)  # It may override.

    def visit_function_declaration(self, node: Node) -> int:
        target = node.child_by_field_name("name")
        if target is not None and node.children[0].type == "local":
            self.scope.names[text(target)] = self.expr(op.DEFINED, len(self.code.definitions))  # It sees itself.
            self._named_value(node, text(target), node)
        elif target is not None:
            self._assign(target, node, node)
        return 0

    def visit_variable_declaration(self, node: Node) -> int:
        statement = node.named_children[0] if node.named_children[0].type == "assignment_statement" else node
        names, given = _listed(statement, "variable_list"), _listed(statement, "expression_list")
        for name, value in zip(names, self._assigned(names, given, statement), strict=False):
            self._declare_local(name, value, statement)
        return 0

    def _assigned(self, targets: list[Node], given: list[Node], statement: Node) -> list[int]:
        """A value for each target."""
        names = [text(target) for target in targets] + [""] * len(given)
        values = [self._named_value(each, name, statement) for each, name in zip(given, names, strict=False)]
        if len(given) == 1 and self.code.exprs[values[0]][0] == op.TUPLE:  # From `pcall(require, ...)`.
            values = list(self.code.exprs[values[0]][1])
        return values + [0 if given else self.expr(op.NULL)] * len(targets)

    def _value_symbol(self, name: Node, value: int, statement: Node) -> str:
        """A variable at the top is a symbol, unless it only names a function or an import."""
        parts = self.code.exprs[value]
        while parts[0] == op.MEMBER:
            parts = self.code.exprs[parts[1]]
        if not self.at_top() or parts[0] in (op.SPECIAL, op.DEFINED, op.NULL) or text(name) == "_":
            return ""
        return self.symbol("value", "variable", text(name), statement, {"name": [name]})[1]

    def _declare_local(self, name: Node, value: int, statement: Node) -> None:
        symbol = self._value_symbol(name, value, statement)
        if symbol or value:
            variable = self.new_variable(text(name), value, symbol)
            if not symbol and self.code.exprs[value][0] in (op.DEFINED, op.MEMBER, op.NULL):
                self.named.add(variable)
            value = variable
        self.scope.names[text(name)] = value

    def visit_assignment_statement(self, node: Node) -> int:
        targets, given = _listed(node, "variable_list"), _listed(node, "expression_list")
        if len(targets) == len(given) == 1:
            self._assign(targets[0], given[0], node)
        else:
            for target, value in zip(targets, self._assigned(targets, given, node), strict=False):
                self._assign(target, value, node)
        return 0

    def _assign(self, target: Node, given: Node | int, statement: Node) -> None:
        holder = children(target)[0] if target.type in _INDEXES else None
        receiver = None if holder is None else self.unused(holder)
        name = _key(target) if holder else text(target)
        table = self.open_table(receiver) if receiver and name else NOTHING
        if holder and not name:
            self.visit(children(target)[-1])
        value = given if isinstance(given, int) else self._given(given, target, statement, receiver)
        if name and receiver and (owner := self.code.exprs[receiver])[0] == op.NAME:
            self.set_field(self.code.names, f"{owner[1]}.{name}", value)  # For the files that know that global.
        if table != NOTHING:
            self._set_member(table, name, value)
        elif holder is None and (local := self.local(name)) is not None:
            if (variable := self.variable_of(local)) != NOTHING:
                self.add_value(variable, value)
        elif name and (holder is None or text(holder) == "_G"):
            is_new = holder is None and name not in self.code.names
            symbol = self._value_symbol(target, value, statement) if is_new else ""
            self.set_field(self.code.names, name, value, symbol)
            if self.code.exprs[value][0] == op.INSTANCE:
                self.code.definitions[self.table_of(value)].members[GLOBAL] = self.string(name)

    def _given(self, given: Node, target: Node, statement: Node, receiver: int | None) -> int:
        """`Game = Game or {}` declares a table."""
        operands = children(given) if given.type == "binary_expression" and given.children[1].type == "or" else []
        if operands and text(operands[0]) == text(target) and operands[-1].type == "table_constructor":
            given = operands[-1]
        return self._named_value(given, text(target), statement, receiver)

    def visit_for_statement(self, node: Node) -> int:
        clause = node.named_children[0]
        names = _listed(clause, "variable_list") or clause.children_by_field_name("name")
        self.rest(clause, {"names": names})
        outer = self.enter()
        self.scope.names.update(dict.fromkeys(map(text, names), 0))
        self.rest(node, {"clause": [clause]})
        self.scope = outer
        return 0

    def visit_return_statement(self, node: Node) -> int:
        nodes = _listed(node, "expression_list")
        if self.scope.definition == NOTHING and [each.type for each in nodes] == ["function_definition"]:
            values: tuple[int, ...] = (self._named_value(nodes[0], "default", node),)
        else:
            values = self.values(nodes)
        if values and self.scope.definition == NOTHING:
            self.set_field(self.code.names, RETURNED, values[0])
        elif values:
            self.returned(values[0])
        return 0
