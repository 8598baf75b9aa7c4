"""Elixir's calls, pipes and captures."""

import re

from tree_sitter import Node

from snapindex.languages.elixir import tables
from snapindex.languages.elixir.declarations import MODULE_FORMS, Declarations, blocks_of
from snapindex.languages.elixir.names import arguments_of, operator_of
from snapindex.languages.walk.patterns import Parts
from snapindex.languages.walk.walker import children, line_of, of_type, text
from snapindex.model import operators as op
from snapindex.model.facts import Facts

_DEFINERS = frozenset({"def", "defp", "defmacro", "defmacrop", "defguard", "defguardp", "defdelegate"})
_DIRECTIVES = frozenset({"alias", "import", "require", "use"})
_SYNTAX = frozenset({"if", "unless", "case", "cond", "for", "with", "try", "receive", "quote", "unquote", "defstruct"})
_COMPONENT = re.compile(r"<([A-Z][\w.]*)?\.([a-z_]\w*)")


class Elixir(Declarations):
    def visit_call(self, node: Node, piped: tuple[int, ...] = ()) -> int:
        head, nodes = children(node)[0], arguments_of(node)
        word = text(head) if head.type == "identifier" else ""
        blocks = of_type(node, "do_block")
        if word and not self.in_type and self._declares(word, node, nodes):
            return 0
        is_field = (
            head.type == "dot" and len(children(node)) == 1 and not piped and self._is_variable(children(head)[0])
        )
        if self.in_type or word in _SYNTAX or is_field or word in _DEFINERS:
            return self._scoped(node, word)
        callee = self._callee(head, len(piped) + len(nodes) + bool(blocks))
        arguments = piped + self._arguments(nodes) + self.values(blocks)
        if word == "plug" and nodes and nodes[0].type == "atom":
            self.use(op.REFERS, self.function_named(None, text(nodes[0])[1:], 2), line_of(node))
        return self.call(callee, arguments, self.name_line(head))

    def _is_variable(self, node: Node) -> bool:
        return node.type not in ("atom", "unary_operator") and not self.full_name(node)

    def _scoped(self, node: Node, word: str) -> int:
        outer, quoting = self.enter(), self.quoting
        if word == "quote":
            self.quoting = f"{self.function_name or tables.USING}:"
        elif word == "unquote":
            self.quoting = ""
        self.walk(node)
        self.scope, self.quoting = outer, quoting
        # `unquote(helpers())` puts another function's quote in this one.
        for inner in arguments_of(node) if word == "unquote" and quoting else ():
            if inner.type == "call" and not arguments_of(inner):
                self.open(f"use {text(children(inner)[0])}", self.this())
        return self.this() if text(node) == "unquote(__MODULE__)" else 0

    def _declares(self, word: str, node: Node, nodes: list[Node]) -> bool:
        if not nodes:
            return False
        if word in MODULE_FORMS:
            self.declare_module(node, word, nodes)
        elif word in _DIRECTIVES:
            self.directive(word, nodes)
        elif word in ("test", "property") and nodes[0].type == "string" and blocks_of(node):
            parts: Parts = {"parameters": nodes[1:], "body": blocks_of(node)[-1:], "implicit": []}
            self.function(node, parts, " ".join(text(nodes[0]).strip('"').split()) or word, "test", bind=False)
        else:
            return word in _DEFINERS and self.declare_function(node, word, nodes[0])
        return True

    def _callee(self, head: Node, arity: int) -> int:
        if head.type == "identifier":
            return self.function_named(None, text(head), arity)
        left, name = head.child_by_field_name("left"), head.child_by_field_name("right")
        if head.type != "dot" or left is None or name is None:
            self.visit(head)
            return 0
        module = self.expr(op.BUILTIN, text(left)) if left.type == "atom" else self.visit(left)
        return self.function_named(module, text(name), arity)

    def _arguments(self, nodes: list[Node]) -> tuple[int, ...]:
        """A module and then an atom name a function, as in `apply`, a child specification or a route."""
        values = self.values(nodes)
        for module, value, name in zip(nodes, values, nodes[1:], strict=False):
            if name.type == "atom" and self.full_name(module):
                self.use(op.REFERS, self.function_named(value, text(name)[1:], None), line_of(name))
        return values

    def visit_tuple(self, node: Node) -> int:
        return self.expr(op.TUPLE, self._arguments(children(node)))

    def visit_binary_operator(self, node: Node) -> int:
        operator, left, right = operator_of(node), node.child_by_field_name("left"), node.child_by_field_name("right")
        if left is None or right is None:
            return self.walk(node)
        if operator == "|>":
            piped = (self.visit(left),)
            if right.type == "call":
                return self.visit_call(right, piped)
            return self.call(self._callee(right, 1), piped, line_of(right))
        if operator in ("=", "<-"):
            self.pattern([left])
            return self.visit(right)
        if operator == "::" and not self.in_type:  # In a binary, `size(8)` is no call.
            self.visit(left)
            self.in_type = True
            self.visit(right)
            self.in_type = False
            return 0
        return self.walk(node)

    def visit_stab_clause(self, node: Node) -> int:
        self.pattern(node.children_by_field_name("left"))
        return self.visit(node.child_by_field_name("right"))

    def visit_unary_operator(self, node: Node) -> int:
        operand = node.child_by_field_name("operand")
        if operator_of(node) == "@":
            return self.attribute(node)
        if operator_of(node) == "&" and operand is not None and operator_of(operand) == "/":
            name, arity = children(operand)[0], text(children(operand)[-1])
            if arity.isdecimal() and name.type in ("identifier", "call") and not arguments_of(name):
                head = name.child_by_field_name("target") or name
                return self.refer(node, self._callee(head, int(arity)), line_of(node))
        return self.walk(node)

    def visit_struct(self, node: Node) -> int:
        """Building a struct is a call to its module."""
        if self.in_pattern or not children(node):
            return self.walk(node)
        return self.call(self.unused(children(node)[0]), (), line_of(node))

    def visit_atom(self, node: Node) -> int:
        return self.string(text(node)[1:])

    def visit_string(self, node: Node) -> int:
        pieces = self.values(node.named_children)
        return pieces[0] if len(pieces) == 1 else self.expr(op.JOINED, pieces)

    def visit_pair(self, node: Node) -> int:
        key, value = children(node)[0], node.child_by_field_name("value")
        self.visit(key)
        return self.expr(op.KEYWORD, text(key).strip().rstrip(":"), self.visit(value))

    def visit_sigil(self, node: Node) -> int:
        """In a HEEx template, `<.button>` calls a function."""
        for row, line in enumerate(text(node).split("\n") if text(node).startswith("~H") else (), line_of(node)):
            for module, name in _COMPONENT.findall(line):
                receiver = self.module_named(self.expanded(module)) if module else None
                self.call(self.function_named(receiver, name, 1), (0,), row)
        return self.walk(node)


def extract(source: bytes, language: str) -> Facts:
    return Elixir(source).extract()
