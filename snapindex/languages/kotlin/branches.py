"""Kotlin's control flow, and the smart casts that conditions allow."""

from collections.abc import Iterator, Sequence

from tree_sitter import Node

from snapindex.languages.kotlin.expressions import KotlinExpressions, child, word
from snapindex.languages.walk.patterns import Parts
from snapindex.languages.walk.walker import children, text
from snapindex.model import operators as op


class KotlinBranches(KotlinExpressions):
    exits = frozenset({"jump_expression"})

    def visit_statements(self, node: Node) -> int:
        outer = self.enter()
        value = self.last_of(children(node))
        self.scope = outer
        return value

    def visit_jump_expression(self, node: Node) -> int:
        values, keyword = self.values(each for each in children(node) if each.type != "label"), text(node.children[0])
        if values and keyword == ("return@" if self.in_closure() else "return"):
            self.returned(values[0])
        return self.expr(op.NULL)

    def visit_for_statement(self, node: Node) -> int:
        found, outer = [each for each in children(node) if each.type != "annotation"], self.enter()
        if found[1:]:
            self.bind_variables(found[0], self.expr(op.ITEM, self.visit(found[1])))
        self.values(found[2:])
        self.scope = outer
        return 0

    def visit_catch_block(self, node: Node) -> int:
        outer = self.enter()
        self.bind_variables(node, 0)
        value = self.visit(child(node, "statements"))
        self.scope = outer
        return value

    def _proved(self, test: Node | None, holds: bool) -> Iterator[tuple[str, int]]:
        """The names whose types a condition narrows."""
        found = children(test) if test else []
        if test and found and test.type == "check_expression" and child(test, "is" if holds else "!is"):
            yield word(found[0]), self.annotation(found[-1])
        elif test and test.type in (
            "parenthesized_expression",
            "conjunction_expression" if holds else "disjunction_expression",
        ):
            for each in found:
                yield from self._proved(each, holds)

    def under(self, narrowed: Sequence[tuple[str, int]], node: Node | None) -> int:
        outer = self.enter()
        self.scope.names.update(narrowed)
        if "this" in self.scope.names:
            self.enter_receiver(self.scope.names.pop("this"), "")
        value = self.visit(node)
        self.scope = outer
        return value

    def visit_if_expression(self, node: Node) -> int:
        test, body, other = map(node.child_by_field_name, ("condition", "consequence", "alternative"))
        self.visit(test)
        otherwise = list(self._proved(test, holds=False))
        value = self.either((self.under(list(self._proved(test, holds=True)), body), self.under(otherwise, other)))
        if body and not other and body.named_children and self.leaves(body.named_children[-1]):
            self.scope.names.update(otherwise)
        return value

    def on_logic(self, node: Node, parts: Parts) -> int:
        left, *others = children(node)
        self.visit(left)
        for each in others:
            self.under(list(self._proved(left, holds=node.type == "conjunction_expression")), each)
        return 0

    def visit_when_expression(self, node: Node) -> int:
        subject, outer, name, values = child(node, "when_subject"), self.enter(), "", []
        if subject and (found := children(subject)):
            name, value = word(found[0]).partition(":")[0], self.visit(found[-1])
            if found[1:]:
                self.bind_variables(found[0], value)
        for entry in (each for each in children(node) if each != subject):
            *conditions, body = children(entry) or [entry]
            self.values(conditions)
            tests = [test for each in conditions for test in children(each)]
            narrowed = list(self._proved(tests[0], holds=True)) if len(tests) == 1 else []
            if len(tests) == 1 and tests[0].type == "type_test" and child(tests[0], "is"):
                narrowed = [(name, self.annotation(self.type_in(tests[0])))]
            values.append(self.under(narrowed, body))
        self.scope = outer
        return self.either(values)
