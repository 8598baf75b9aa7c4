"""Python's annotations, and the subscripts that are spelled like them."""

import re

from tree_sitter import Node

from snapindex.languages import grammars
from snapindex.languages.python.expressions import PythonExpressions
from snapindex.languages.walk.walker import children, line_of, text
from snapindex.model import code as kinds
from snapindex.model import operators as op

# Reading a value of one of these gives its first argument. The last is SQLAlchemy's.
_WRAPPERS = frozenset(
    {"Optional", "Annotated", "ClassVar", "Final", "Required", "NotRequired", "ReadOnly", "InitVar", "Mapped"}
)
_FORMS = _WRAPPERS | {"Union", "Type", "type", "Tuple", "tuple", "Callable", "Literal", "Coroutine"}
_POSITION = re.compile(r"-?[0-9]{1,3}").fullmatch


class PythonAnnotations(PythonExpressions):
    def visit_string(self, node: Node) -> int:
        if not self._in_type:
            return super().visit_string(node)
        return self._quoted_type(node.named_children[1]) if node.named_child_count == 3 else 0

    def _quoted_type(self, content: Node) -> int:
        spelled = text(content).strip()
        if spelled.isidentifier():
            return self._named(spelled, self.name(spelled), content)
        # Parsed on its own line, so that its uses keep that. Its text is read through `self.source`.
        outer, self.source = self.source, b"\n" * content.start_point[0] + f"({spelled})".encode()
        root = grammars.parse("python", self.source).root_node
        expr = 0 if root.has_error or "lambda" in spelled else self.visit(root.named_child(0))
        self.source = outer
        return expr

    def visit_generic_type(self, node: Node) -> int:
        head, arguments = children(node)[0], children(node)[-1]
        return self._subscript(node, head, children(arguments))

    def visit_subscript(self, node: Node) -> int:
        head, *arguments = children(node)
        return self._subscript(node, head, arguments)

    def _subscript(self, node: Node, head: Node, nodes: list[Node]) -> int:
        receiver = self.through(node, head)
        name = self.last_name(receiver)
        if name in _FORMS and nodes and self.code.exprs[receiver][0] != op.INDEX and (self._in_type or name != "type"):
            return self._special_form(name, nodes)
        if len(nodes) == 1 and not self._in_type:
            if nodes[0].type == "slice":
                self.walk(nodes[0])
                return receiver
            if nodes[0].type in ("integer", "unary_operator") and _POSITION(text(nodes[0])):
                return receiver and self.special("at", receiver, detail=text(nodes[0]))
        index = self.expr(op.INDEX, receiver, self.values(nodes))
        return self.subscripted(index, receiver, line_of(node))

    def _special_form(self, name: str, nodes: list[Node]) -> int:
        """One of the forms of `typing`, which are not classes with arguments."""
        if name in _WRAPPERS or name == "Literal":
            outer, self._in_type = self._in_type, False
            literals = [self.flag_or_value(node) for node in (nodes if name == "Literal" else nodes[1:])]
            self._in_type = outer
            return self.expr(op.TYPE_OF, self.either(literals) if name == "Literal" else self.annotation(nodes[0]))
        if name == "Callable":
            return self._callable(nodes)
        values = tuple([self.annotation(node) for node in nodes])
        if name == "Union":
            value = self.either(values)
        elif name == "Coroutine":
            value = self.expr(op.LIST, "Awaitable", values[-1:])
        elif name in ("Type", "type"):
            value = self.expr(op.TYPE_OF, values[0])
        else:
            value = self.expr(op.LIST, "list", values[:1]) if text(nodes[-1]) == "..." else self.expr(op.TUPLE, values)
        return self.expr(op.TYPE_OF, value)

    def _callable(self, nodes: list[Node]) -> int:
        taken = nodes[0].named_children[0] if nodes[0].type == "type" else nodes[0]
        index = self.define(kinds.FUNCTION, "", "", kinds.ABSTRACT | kinds.TYPED, self.annotation(nodes[-1]))
        if taken.type == "list":
            self.code.definitions[index].parameters.extend(("", self.annotation(node), 0) for node in children(taken))
        return self.expr(op.TYPE_OF, self.expr(op.DEFINED, index))
