"""Scala's expressions and patterns."""

from collections.abc import Callable

from tree_sitter import Node

from snapindex.languages.packages.extract import PackageExtractor
from snapindex.languages.scala.rules import CALLED, READ, TYPE
from snapindex.languages.walk.patterns import Parts
from snapindex.languages.walk.walker import children, line_of, of_type, text
from snapindex.model import code as kinds
from snapindex.model import operators as op

# Operators that nearly always are the language's own, so that listing them as undecided would only be noise.
ARITHMETIC = frozenset({"==", "!=", "&&", "||", "<", ">", "<=", ">=", "+", "-", "*", "%", "+=", "-=", "&", "|"})
# What ends the search for the placeholder that makes an argument a function.
_BOUNDS = ("arguments", "block", "lambda_expression", "case_block", "type_arguments", "ascription_expression")
OPENED = "import _"  # The local that lists what the wildcard imports in a body open, the latest first.


class ScalaExpressions(PackageExtractor):
    array = "List"

    def named_as(self, node: Node, how: str) -> int:
        """A name or a selection, without the use."""
        if node.type in ("field_expression", "stable_identifier", "stable_type_identifier"):
            found = children(node)
            if text(found[-1]) == "this":  # As in `Outer.this`.
                return self.instance(self.named_as(found[0], TYPE))
            return self.refined(how, self.expr(op.MEMBER, self.visit(found[0]), text(found[-1]).strip("`")))
        name = text(node).strip("`")
        if name in ("this", "super"):
            return self.on_self(node, {}) if name == "this" else self.on_super(node, {})
        local = self.local(name)
        if local is not None and (local in self.named or how != TYPE):
            return self.refined(how, local) if local in self.named else local
        opened = self.local(OPENED)
        return self.refined(how, self.expr(op.NAME, name, self.scope.within), *([opened] if opened else []))

    def on_use(self, node: Node, parts: Parts) -> int:
        expr = self.named_as(node, TYPE if "type" in node.type else READ)
        is_named = self.code.exprs[expr][:2] == (op.SPECIAL, op.REFINED)
        return self.refer(node, expr, node.end_point[0] + 1) if is_named else expr

    def callee(self, node: Node) -> int:
        if node.type == "generic_function":
            head, *others = children(node)
            return self.expr(op.INDEX, self.callee(head), self.values(children(others[-1])) if others else ())
        return self.named_as(node, CALLED) if node.type in ("identifier", "field_expression") else self.visit(node)

    def visit_generic_function(self, node: Node) -> int:
        head, *others = children(node)
        if text(head).endswith(".asInstanceOf") and others and (spelled := children(others[-1])):
            self.visit(head.children[0])
            return self.annotation(spelled[0])
        if text(head).rpartition(".")[2][:1].isupper() or not others:  # An object's `apply`.
            return self.call(self.callee(node), (), head.end_point[0] + 1)
        return self.expr(op.INDEX, self.visit(head), self.values(children(others[-1])))

    def on_call(self, node: Node, parts: Parts) -> int:
        head = parts["callee"][0]
        callee = self.callee(head)
        if text(head) == "this" and self.code.exprs[callee][0] == op.SELF:
            callee = self.expr(op.TYPE_OF, callee)
        return self.call(callee, self.arguments(parts["arguments"][0]), head.end_point[0] + 1)

    def arguments(self, node: Node) -> tuple[int, ...]:
        return tuple(map(self.argument, children(node) if node.type == "arguments" else [node]))

    def argument(self, node: Node) -> int:
        found = children(node)
        if node.type == "assignment_expression" and found[0].type == "identifier":
            return self.expr(op.KEYWORD, text(found[0]), self.argument(found[-1]))
        if node.type == "block" and len(found) == 1:
            return self.argument(found[0])
        if node.type != "wildcard" and _has_placeholder(node):
            return self.closure(lambda: self.visit(node))
        return self.visit(node)

    def closure(self, walk: Callable[[], int]) -> int:
        index = self.define(kinds.FUNCTION, "", flags=kinds.CLOSURE)
        outer = self.enter(index)
        self.settle(index, walk())
        self.scope = outer
        return self.expr(op.DEFINED, index)

    def visit_wildcard(self, node: Node) -> int:
        return self.parameter("", 0) if self.in_closure() and not self._in_type else 0

    def visit_lambda_expression(self, node: Node) -> int:
        arrows = of_type(node, "=>", "?=>")

        def walk() -> int:
            arrow = arrows[0].start_byte
            for head in (each for each in children(node) if each.start_byte < arrow):
                for each in children(head) if head.type == "bindings" else [head]:
                    declared = self.annotation(each.child_by_field_name("type"))
                    self.bind(text(each.child_by_field_name("name") or each), self.parameter("", declared))
            return self.last_of([each for each in children(node) if each.start_byte >= arrow])

        return self.closure(walk) if arrows else self.last_of(children(node))

    visit_colon_argument = visit_lambda_expression

    def on_block(self, node: Node, parts: Parts) -> int:
        outer = self.enter()
        value = self.last_of(children(node))
        self.scope = outer
        return value

    def visit_infix_expression(self, node: Node) -> int:
        found = children(node)
        if len(found) != 3:
            return self.walk(node)
        (receiver, operator, argument), name = found, text(found[1])
        if name in ARITHMETIC:
            return self.operation(name, self.values((receiver, argument)), line_of(operator))
        if name == "with":  # The grammar reads the traits of `new A with B` so.
            self.visit(argument)
            return self.visit(receiver)
        if name.endswith(":"):
            receiver, argument = argument, receiver
        callee = self.expr(op.MEMBER, self.visit(receiver), name)
        given = children(argument) if argument.type in ("tuple_expression", "parenthesized_expression") else [argument]
        return self.call(callee, tuple(map(self.argument, given)), line_of(operator))

    def visit_postfix_expression(self, node: Node) -> int:
        head, *names = children(node)
        if not names or text(names[-1]) == "_":
            return self.visit(head)
        return self.refer(
            node, self.refined(READ, self.expr(op.MEMBER, self.visit(head), text(names[-1]))), line_of(node)
        )

    def visit_instance_expression(self, node: Node) -> int:
        found = children(node)
        bodies = [each for each in found if each.type == "template_body"]
        heads = [each for each in found if each.type not in ("template_body", "arguments")]
        bases = children(heads[0]) if heads and heads[0].type == "compound_type" else heads[:1]
        arguments = tuple(value for each in found if each.type == "arguments" for value in self.arguments(each))
        made = self.call(self.unused(bases[0]), arguments, line_of(bases[0])) if bases else 0
        if not bodies and not bases[1:]:
            return made
        return self.instance(self.type(node, {"extends": bases, "body": bodies, "taken": found}, "", "class"))

    def visit_interpolated_string_expression(self, node: Node) -> int:
        string, pieces = node.children[-1], []
        start = string.start_byte
        for each in (child for child in string.named_children if child.type == "interpolation"):
            pieces += [self._between(start, each.start_byte), self.last_of(children(each))]
            start = each.end_byte
        return self.expr(op.JOINED, (*pieces, self._between(start, string.end_byte)))

    def _between(self, start: int, end: int) -> int:
        return self.string(self.source[start:end].decode(errors="replace").strip('"'))

    def visit_match_expression(self, node: Node) -> int:
        value, body = self.visit(node.child_by_field_name("value")), node.child_by_field_name("body")
        return self.cases(body, value) if body else 0

    def visit_case_block(self, node: Node) -> int:
        return self.closure(lambda: self.cases(node, self.parameter("", 0)))

    visit_indented_cases = visit_case_block

    def cases(self, node: Node, value: int) -> int:
        results = []
        for clause in children(node):
            outer, found = self.enter(), children(clause)
            if found and clause.type == "case_clause":
                self.bind_pattern(found.pop(0), value)
            results.append(self.last_of(found))
            self.scope = outer
        return self.either(results)

    def destructure(self, pattern: Node, value: int) -> list[tuple[Node, int]]:
        found = children(pattern)
        if pattern.type == "identifier":
            is_constant = text(pattern)[:1].isupper() and pattern.parent and "definition" not in pattern.parent.type
            if not is_constant:
                return [(pattern, value)]
        if pattern.type == "typed_pattern" and found:
            return self.destructure(found[0], self.annotation(found[-1]))
        if pattern.type == "capture_pattern" and found:
            spelled = found[-1].child_by_field_name("type")
            return [(found[0], self.annotation(spelled) or value), *self.destructure(found[-1], value)]
        if pattern.type in ("identifier", "stable_identifier"):
            self.visit(pattern)
            return []
        if pattern.type == "case_class_pattern" and found:
            head = found.pop(0)
            whole = self.special("matched", self.named_as(head, READ), self.visit(head), value)
            parts = [self.expr(op.MEMBER, whole, f"_{number}") for number in range(1, len(found) + 1)]
        elif pattern.type == "infix_pattern" and len(found) == 3 and text(found[1]) in ("::", "+:"):
            found, parts = found[::2], [self.expr(op.ITEM, value), value]
        else:
            is_tuple = pattern.type == "tuple_pattern"
            parts = [self.part(value, at) if is_tuple else 0 for at in range(len(found))]
        return [each for inner, part in zip(found, parts, strict=True) for each in self.destructure(inner, part)]

    def visit_for_expression(self, node: Node) -> int:
        outer, found = self.enter(), children(node)
        for enumerator in children(found[0]) if found else ():
            inside = children(enumerator)
            if inside[1:]:
                value, draws = self.visit(inside[1]), any(each.type == "<-" for each in enumerator.children)
                self.bind_pattern(inside[0], self.expr(op.ITEM, value) if draws else value)
            self.values(inside[2:] if inside[1:] else inside)
        yielded = self.last_of(found[1:])
        self.scope = outer
        return self.expr(op.LIST, self.array, (yielded,))

    def visit_function_type(self, node: Node) -> int:
        found, index = children(node), self.define(kinds.FUNCTION, "", flags=kinds.ABSTRACT)
        outer = self.enter(index)
        for each in children(found[0]) if found else ():
            self.parameter("", self.annotation(each))
        self.settle(index, self.annotation(found[-1] if found else None), kinds.TYPED)
        self.scope = outer
        return self.expr(op.TYPE_OF, self.expr(op.DEFINED, index))

    def visit_singleton_type(self, node: Node) -> int:
        return self.expr(op.TYPE_OF, self.last_of(children(node)))

    def visit_infix_type(self, node: Node) -> int:
        found = children(node)
        sides = self.values(found[::2])
        return self.either(sides) if found[1:] and text(found[1]) == "|" else self.expr(op.GROUP, sides)


def _has_placeholder(node: Node) -> bool:
    if node.type == "arguments":
        return any(each.type == "wildcard" for each in node.named_children)
    return node.type == "wildcard" or (node.type not in _BOUNDS and any(map(_has_placeholder, node.named_children)))
