"""Names, members, operators and literals."""

from tree_sitter import Node

from snapindex.languages.javascript.jsdoc import JsDoc
from snapindex.languages.javascript.syntax import field
from snapindex.languages.walk.walker import children, text
from snapindex.model import operators as op

_LONGEST_TUPLE = 8
_TEXTS = (op.STRING, op.JOINED, op.NAME, op.MEMBER)  # What a path or a query may be put together from.


class Expressions(JsDoc):
    def visit_identifier(self, node: Node) -> int:
        name = self.source[node.start_byte : node.end_byte].decode(errors="replace")
        expr = self.local(name)
        if expr is None:
            (self.type_names if self._in_type else self.value_names).add(name)
            expr = self.expr(op.NAME, name, self.scope.within)
        elif expr not in self.named:
            return expr
        if node != self._unused:
            self.use(op.REFERS, expr, node.start_point[0] + 1)
        return expr

    visit_shorthand_property_identifier = visit_identifier

    def visit_this(self, node: Node) -> int:
        return self.local("this") or 0

    def visit_meta_property(self, node: Node) -> int:
        return self.expr(op.BUILTIN, text(node))

    def visit_member_expression(self, node: Node) -> int:
        name, is_use = field(node, "property"), node != self._unused
        spelled = self.source[name.start_byte : name.end_byte].decode(errors="replace")
        expr = self.expr(op.MEMBER, self.visit(node.child(0)), spelled)
        if is_use:
            self.use(op.REFERS, expr, name.start_point[0] + 1)
        return expr

    def visit_subscript_expression(self, node: Node) -> int:
        index = field(node, "index")
        expr = self.subscript(self.visit(node.child(0)), index)
        return self.refer(node, expr, index.start_point[0] + 1) if index.type == "string" else expr

    def visit_string(self, node: Node) -> int:
        return self.string(self.source[node.start_byte + 1 : node.end_byte - 1].decode(errors="replace"))

    def visit_template_string(self, node: Node) -> int:
        self.declare_graphql(node)
        pieces = node.named_children
        if all(piece.type != "template_substitution" for piece in pieces):
            return self.visit_string(node)
        return self.expr(op.JOINED, self.values(pieces))

    def visit_array(self, node: Node) -> int:
        nodes = children(node)
        items = self.values(nodes)
        if 0 < len(items) <= _LONGEST_TUPLE and all(each.type != "spread_element" for each in nodes):
            return self.expr(op.TUPLE, items)
        return self.expr(op.LIST, "Array", tuple(dict.fromkeys(items))[:_LONGEST_TUPLE])

    def visit_sequence_expression(self, node: Node) -> int:
        return self.values(children(node))[-1]

    def visit_spread_element(self, node: Node) -> int:
        spread = self.visit(node.named_child(0))
        return spread and self.expr(op.ITEM, spread)

    def visit_binary_expression(self, node: Node) -> int:
        left, operator = field(node, "left"), field(node, "operator").type
        first = self.visit(left)
        if operator == "&&":
            return self.guarded(left, field(node, "right"))
        second = self.visit(field(node, "right"))
        if operator in ("||", "??"):
            return self.either((first, second))
        if operator == "+" and any(self.code.exprs[each][0] in _TEXTS for each in (first, second)):
            return self.expr(op.JOINED, (first, second))
        return 0

    def visit_ternary_expression(self, node: Node) -> int:
        condition = field(node, "condition")
        self.visit(condition)
        chosen = self.guarded(condition, field(node, "consequence"))
        return self.either((chosen, self.visit(field(node, "alternative"))))

    def visit_if_statement(self, node: Node) -> int:
        condition = field(node, "condition")
        self.visit(condition)
        consequence = field(node, "consequence")
        self.guarded(condition, consequence)
        self.visit(node.child_by_field_name("alternative"))
        if self.source.startswith(b"(!(", condition.start_byte) and self.scope.members is None:
            negated = children(condition)[0]
            if negated.type == "unary_expression" and self.leaves(consequence):
                self._assume(field(negated, "argument"))
        return 0

    def guarded(self, condition: Node, branch: Node) -> int:
        """Visit code that runs where a condition holds, and so knows what `instanceof` has shown."""
        if self.source.find(b"instanceof", condition.start_byte, condition.end_byte) < 0:
            return self.visit(branch)
        outer = self.enter()
        self._assume(condition)
        value = self.visit(branch)
        self.scope = outer
        return value

    def _assume(self, condition: Node) -> None:
        if condition.type == "parenthesized_expression":
            self._assume(children(condition)[0])
        elif condition.type == "binary_expression":
            left, right = field(condition, "left"), field(condition, "right")
            operator = field(condition, "operator").type
            if operator == "&&":
                self._assume(left)
                self._assume(right)
            elif operator == "instanceof" and left.type == "identifier" and self.local(text(left)) is not None:
                self.scope.names[text(left)] = self.instance(self.visit(right))

    def visit_as_expression(self, node: Node) -> int:
        found = children(node)
        value = self.through(node, found[0])
        return self._cast(value, found[-1]) if len(found) > 1 else value

    def visit_type_assertion(self, node: Node) -> int:
        found = children(node)
        return self._cast(self.visit(found[-1]), found[0].named_child(0))

    def _cast(self, value: int, spelled: Node | None) -> int:
        cast = self.annotation(spelled)
        self.expect(value, cast)
        return cast and self.holding(cast, value)

    def visit_satisfies_expression(self, node: Node) -> int:
        found = children(node)
        value = self.visit(found[0])
        cast = self._cast(value, found[-1])
        return cast if self.code.exprs[cast][0] == op.HOLDING and self.code.exprs[value][0] != op.STRING else value

    def visit_instantiation_expression(self, node: Node) -> int:
        found = children(node)
        return self.expr(op.INDEX, self.visit(found[0]), self.type_arguments(found[-1]))

    def type_arguments(self, node: Node | None) -> tuple[int, ...]:
        if node is None:
            return ()
        outer, self._in_type = self._in_type, True
        arguments = self.values(children(node))
        self._in_type = outer
        return arguments
