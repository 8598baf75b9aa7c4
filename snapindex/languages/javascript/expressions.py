"""Names, members, operators and literals."""

from tree_sitter import Node

from snapindex.languages.javascript.narrowing import Narrowing
from snapindex.languages.javascript.syntax import field
from snapindex.languages.walk.walker import children, text
from snapindex.model import operators as op

_LONGEST_TUPLE = 8
_TEXTS = (op.STRING, op.JOINED, op.NAME, op.MEMBER)  # What a path or a query may be put together from.


class Expressions(Narrowing):
    def visit_identifier(self, node: Node) -> int:
        name = self.source[node.start_byte : node.end_byte].decode(errors="replace")
        expr = self.local(name)
        if expr is None:
            (self.type_names if self._in_type else self.value_names).add(name)
            expr = self.expr(op.NAME, name, self.scope.within)
        elif expr not in self.named:
            return self.narrowed(node, expr) if self.proofs and node != self._unused else expr
        if node == self._unused:
            return expr
        self.use(op.REFERS, expr, node.start_point[0] + 1)
        return self.narrowed(node, expr) if self.proofs else expr

    visit_shorthand_property_identifier = visit_identifier

    def visit_this(self, node: Node) -> int:
        return self.local("this") or 0

    def visit_meta_property(self, node: Node) -> int:
        return self.expr(op.BUILTIN, text(node))

    def visit_member_expression(self, node: Node) -> int:
        name, is_use = field(node, "property"), node != self._unused
        spelled = self.source[name.start_byte : name.end_byte].decode(errors="replace")
        receiver = self.visit(node.child(0))
        if spelled == "constructor" and self.code.exprs[receiver][0] == op.SELF:
            return self.type_of(receiver)
        expr = self.expr(op.MEMBER, receiver, spelled)
        if not is_use:
            return expr
        self.use(op.REFERS, expr, name.start_point[0] + 1)
        return self.narrowed(node, expr) if self.proofs else expr

    def visit_subscript_expression(self, node: Node) -> int:
        index = field(node, "index")
        receiver = self.visit(node.child(0))
        expr = self.subscript(receiver, index)
        if receiver and self._may_be_symbol(index) and self.last_name(receiver) not in self.watched:
            return self.refined(f"[{text(index)}]", expr, receiver)
        return self.refer(node, expr, index.start_point[0] + 1) if index.type == "string" else expr

    def _may_be_symbol(self, key: Node) -> bool:
        """A member whose key is a symbol goes by the symbol's name, in brackets."""
        if key.type == "identifier":
            return self.local(text(key)) is None
        return self.source.startswith(b"Symbol.", key.start_byte)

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
            return self.under(left, True, field(node, "right"))
        second = self.under(left, False, field(node, "right")) if operator == "||" else self.visit(field(node, "right"))
        if operator in ("||", "??"):
            return self.either((first, second))
        if operator == "+" and any(self.code.exprs[each][0] in _TEXTS for each in (first, second)):
            return self.expr(op.JOINED, (first, second))
        if operator == "in":
            self.sought(first, second, left.start_point[0] + 1)
        return 0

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
        if value and not cast:  # `as any` hides a value from the compiler, but not from frameworks.
            return self.expr(op.HOLDING, 0, value)
        return cast and self.holding(cast, value)

    def visit_satisfies_expression(self, node: Node) -> int:
        found = children(node)
        value = self.visit(found[0])
        cast = self._cast(value, found[-1])
        is_held = self.code.exprs[cast][0] == op.HOLDING and self.code.exprs[cast][1]
        return cast if is_held and self.code.exprs[value][0] != op.STRING else value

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
