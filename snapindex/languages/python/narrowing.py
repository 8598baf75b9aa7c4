"""Conditions, and what their `isinstance` tests say of a local."""

from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager
from functools import partial

from tree_sitter import Node

from snapindex.languages.python.bindings import PythonBindings
from snapindex.languages.walk.walker import children, text
from snapindex.model import operators as op

Outcome = tuple[Node, bool]  # A condition, and whether it held.


class PythonNarrowing(PythonBindings):
    def assume(self, condition: Node, holds: bool) -> list[Callable[[], None]]:
        """Narrow the locals that a condition tests, and return what widens each again."""
        kind, nodes = condition.type, children(condition)
        if kind in ("not_operator", "parenthesized_expression") and nodes:
            return self.assume(nodes[0], holds != (kind == "not_operator"))
        if kind == "boolean_operator" and holds == any(child.type == "and" for child in condition.children):
            return [widen for node in nodes for widen in self.assume(node, holds)]
        if kind != "call" or not self.source.startswith(b"isinstance(", condition.start_byte):
            return []
        arguments = children(nodes[-1])
        if len(arguments) != 2 or arguments[0].type != "identifier":
            return []
        name, old = text(arguments[0]), self.local(text(arguments[0]))
        if old is None or not (old or holds):
            return []
        tested = self.either([self.instance(self.unused(each)) if each else 0 for each in _classes(arguments[1])])
        if not tested:
            return []
        tag = "only" if holds else "except"
        return [self.narrow(name, self.expr(op.SPECIAL, tag, (tested, old), "") if old else tested)]

    @contextmanager
    def assuming(self, outcomes: Sequence[Outcome]) -> Iterator[None]:
        widenings = [widen for outcome in outcomes for widen in self.assume(*outcome)]
        yield
        for widen in reversed(widenings):
            widen()

    def _visit_given(self, node: Node, condition: Node, holds: bool) -> int:
        if not self.tests_class(condition):
            return self.visit(node)
        with self.assuming([(condition, holds)]):
            return self.visit(node)

    def visit_boolean_operator(self, node: Node) -> int:
        left, *_, right = node.children
        holds = any(child.type == "and" for child in node.children)
        return self.either((self.visit(left), self._visit_given(right, left, holds)))

    def visit_conditional_expression(self, node: Node) -> int:
        nodes = children(node)
        if len(nodes) != 3:
            return self.walk(node)
        self.scan(nodes[1:2])
        return self.either((self._visit_given(nodes[0], nodes[1], True), self._visit_given(nodes[2], nodes[1], False)))

    def visit_assert_statement(self, node: Node) -> int:
        self.walk(node)
        if self.scope.members is None and self.tests_class(node):
            self.assume(children(node)[0], True)
        return 0

    def visit_if_statement(self, node: Node) -> int:
        clauses = [node, *node.children_by_field_name("alternative")]
        failed: list[Outcome] = []
        self.branch([partial(self._clause, clause, failed) for clause in clauses], clauses[-1].type == "else_clause")
        for clause in clauses if failed else ():
            condition, body = clause.child_by_field_name("condition"), clause.child_by_field_name("consequence")
            if condition is None or body is None or not self.leaves(body) or clauses[-1].type == "else_clause":
                break
            self.assume(condition, False)
        return 0

    def _clause(self, clause: Node, failed: list[Outcome]) -> bool:
        """Walk one clause of an `if`, and add its test to those that have failed for the next."""
        if not failed:
            return self._guarded(clause, failed)
        with self.assuming(failed):
            return self._guarded(clause, failed)

    def _guarded(self, clause: Node, failed: list[Outcome]) -> bool:
        condition = clause.child_by_field_name("condition")
        body = clause.child_by_field_name("body" if condition is None else "consequence")
        if condition is None or body is None:
            return not self.walk(clause) if body is None else self.goes_on(body)
        self.scan([condition])
        if self.tests_class(condition):
            failed.append((condition, False))
            with self.assuming([(condition, True)]):
                return self.goes_on(body)
        role = self._import_role
        if self.source.endswith(b"TYPE_CHECKING", 0, condition.end_byte) and condition.type != "not_operator":
            self._import_role = op.IMPORTS_TYPE
        goes_on = self.goes_on(body)
        self._import_role = role
        return goes_on


def _classes(node: Node) -> list[Node | None]:
    """Each class that the second argument of `isinstance` names; None for one that is computed."""
    if node.type in ("tuple", "binary_operator"):
        return [each for child in children(node) for each in _classes(child)]
    is_named = node.type == "identifier" or (node.type == "attribute" and "(" not in text(node))
    return [node if is_named else None]
