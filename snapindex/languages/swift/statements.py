"""Swift's statements, and the patterns that bind locals in them."""

from tree_sitter import Node

from snapindex.languages.swift.expressions import SwiftExpressions
from snapindex.languages.walk.patterns import Parts
from snapindex.languages.walk.walker import children, of_type, position_of, text
from snapindex.model import operators as op
from snapindex.model.code import NOTHING

_NESTED = ("pattern", "switch_pattern")


def _clauses(nodes: list[Node]) -> list[list[Node]]:
    """Split at the commas that stand in no brackets."""
    clauses: list[list[Node]] = [[]]
    depth = 0
    for node in nodes:
        depth += (node.type == "(") - (node.type == ")")
        if node.type == "," and not depth:
            clauses.append([])
        elif not node.is_extra:
            clauses[-1].append(node)
    return [clause for clause in clauses if clause]


class SwiftStatements(SwiftExpressions):
    def _declared_result(self) -> int:
        return 0 if self.scope.definition == NOTHING else self.code.definitions[self.scope.definition].value

    def function_body(self, parts: Parts) -> None:
        """A lone expression is the result."""
        for body in parts.get("body", ()):
            inner = [body] if body.type == "statements" else children(body)
            lone = children(inner[0]) if len(inner) == 1 and inner[0].type == "statements" else []
            if len(lone) == 1 and lone[0].type != "control_transfer_statement":
                self.returned(self.expecting(lone[0], self._declared_result()))
            else:
                self.visit(body)

    def visit_statements(self, node: Node) -> int:
        """Local functions may be called before they are declared, but they see the locals above them."""
        outer = self.enter()
        for function in of_type(node, "function_declaration"):
            self.scope.names[text(function.child_by_field_name("name") or function)] = 0
        self.walk(node)
        self.scope = outer
        return 0

    def visit_control_transfer_statement(self, node: Node) -> int:
        if not of_type(node, "return") or not children(node):
            return self.walk(node)
        self.returned(self.expecting(children(node)[-1], self._declared_result()))
        return 0

    def visit_assignment(self, node: Node) -> int:
        self.expecting(node.children[-1], self.visit(node.children[0]))
        return 0

    def visit_guard_statement(self, node: Node) -> int:
        end = position_of(node.children, "else")
        self.values(node.children[end:])
        self._conditions(node.children[1:end])
        return 0

    def visit_if_statement(self, node: Node) -> int:
        nodes = node.children
        body = position_of(nodes, "{")
        end = position_of(nodes, "else")
        outer = self.enter()
        self._conditions(nodes[1:body])
        self.values(nodes[body:end])
        self.scope = outer
        self.values(nodes[end:])
        return 0

    visit_while_statement = visit_if_statement

    def _conditions(self, nodes: list[Node]) -> None:
        for clause in _clauses(nodes):
            if clause[0].type not in ("value_binding_pattern", "case"):
                self.values(clause)
                continue
            equals = position_of(clause, "=")
            # `if let name` alone unwraps what the name already holds.
            value = self.last_of(clause[equals + 1 :] or clause[1:2])
            self.match(clause[:equals], value, False)

    def match(self, nodes: list[Node], value: int, binds: bool) -> None:
        """Bind what a pattern names. Outside a `let` or `var`, a name is an expression."""
        types = [each.type for each in nodes]
        binds |= "value_binding_pattern" in types or any(
            of_type(each, "value_binding_pattern") for each in nodes[:1] if "as" in types
        )
        if "as" in types or "type_annotation" in types:
            cut = types.index("as" if "as" in types else "type_annotation")
            self.match(nodes[:cut], self.annotation(nodes[-1]), binds)
        elif "(" in types:
            start = types.index("(")
            case = text(nodes[start - 1]) if start and types[start - 1] == "simple_identifier" else ""
            for position, inner in enumerate(_clauses(nodes[start + 1 : -1])):
                payload = self.expr(op.MEMBER, value, f"{case}.{position}") if case else self.part(value, position)
                self.match(inner[-1:], payload, binds)
        elif "." not in types:
            for node in nodes:
                if node.type in _NESTED:
                    self.match(node.children, value, binds)
                elif binds and node.type == "simple_identifier":
                    self.scope.names[text(node)] = value
                else:
                    self.visit(node)

    def visit_for_statement(self, node: Node) -> int:
        pattern, collection = node.child_by_field_name("item"), node.child_by_field_name("collection")
        if pattern is None or collection is None:
            return self.walk(node)
        item, outer = self.expr(op.ITEM, self.visit(collection)), self.enter()
        self.match([pattern, *of_type(node, "type_annotation")], item, True)
        self.rest(node, {"name": [pattern, collection]})
        self.scope = outer
        return 0

    def visit_switch_statement(self, node: Node) -> int:
        nodes = children(node)
        subject = self.visit(nodes[0])
        for entry in nodes[1:]:
            self._case(entry, subject)
        return 0

    def visit_catch_block(self, node: Node) -> int:
        outer = self.enter()
        self.bind("error", self.instance(self.lookup("Error")))
        self._case(node, 0)
        self.scope = outer
        return 0

    def _case(self, node: Node, subject: int) -> None:
        outer = self.enter()
        for child in children(node):
            if child.type in _NESTED:
                self.match([child], subject, False)
            else:
                self.visit(child)
        self.scope = outer
