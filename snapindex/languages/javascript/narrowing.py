"""What conditions prove of a variable or a field, and the stretch of code in which that holds."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass

from tree_sitter import Node

from snapindex.languages.javascript import guards
from snapindex.languages.javascript.annotations import PRIMITIVES
from snapindex.languages.javascript.jsdoc import JsDoc
from snapindex.languages.javascript.syntax import field, key_text
from snapindex.languages.walk.recorder import Scope
from snapindex.languages.walk.walker import children, text
from snapindex.model import operators as op

_PATH = re.compile(rb"[A-Za-z_$][\w$]*(?:[?!]?\.#?[\w$]+)*")
_LONGEST_PATH = 80
_LONGEST_CONDITION = 600  # Each step of a chain of `&&` reads the steps before it again.
_EQUALS = {"===": True, "==": True, "!==": False, "!=": False}


@dataclass(slots=True)
class _Proof:
    subject: Node
    test: str  # A tag of `guards`; empty for an assignment.
    operands: Sequence[Node]
    holds: bool
    detail: str = ""
    given: int = 0
    start: int = 0
    end: int = 0


class Narrowing(JsDoc):
    def __init__(self, source: bytes, grammar: str, typed: bool) -> None:
        super().__init__(source, grammar, typed)
        # By the subject as it is spelled, then by the scope that declares its first name.
        self.proofs: dict[bytes, dict[Scope | None, list[_Proof]]] = {}

    def _spelled(self, node: Node) -> bytes:
        start, end = node.start_byte, node.end_byte
        return self.source[start:end] if end - start < _LONGEST_PATH else b""

    def _home(self, path: bytes) -> Scope | None:
        return self._scope_of(path.partition(b".")[0].rstrip(b"?!").decode())

    def _proofs_at(self, node: Node) -> list[_Proof]:
        path = self._spelled(node)
        found = self.proofs[path].get(self._home(path), ()) if path in self.proofs else ()
        return [proof for proof in found if proof.start <= node.start_byte < proof.end]

    def narrowed(self, node: Node, value: int) -> int:
        """The value of a name or a member, given the tests that lead to it. Frameworks still see it as it was."""
        proofs = self._proofs_at(node)
        if not proofs or self.last_name(value) in self.watched or self.is_url(value):
            return value
        narrow = value
        for proof in proofs:
            if proof.test:
                operands = map(self._operand, proof.operands)
                narrow = self.special(proof.test, narrow, *operands, detail=guards.detail(proof.holds, proof.detail))
            elif (home := self._home(self._spelled(node))) and home.definition == self.scope.definition:
                narrow = proof.given  # A closure may run after the next assignment.
        return self.expr(op.HOLDING, narrow, value)

    def forget(self, target: Node, assignment: Node) -> None:
        """An assignment ends what was proved of its target."""
        for proof in self._proofs_at(target):
            proof.end = assignment.end_byte

    def assigned(self, target: Node, value: int, assignment: Node) -> None:
        """To the end of the block, a local holds what a statement has just given it."""
        statement = assignment.parent
        if statement is not None and statement.type == "expression_statement":
            self._keep(_Proof(target, "", (), True, given=value), statement.end_byte, _end_of_block(statement))

    def _operand(self, node: Node) -> int:
        """The expression of a part of a condition, whose uses are recorded already."""
        if node.type == "string":
            return self.string(key_text(node))
        if node.type == "call_expression":
            arguments = tuple(map(self._operand, children(field(node, "arguments"))))
            return self.expr(op.CALL, self._operand(field(node, "function")), arguments)
        if node.type == "member_expression":
            return self.expr(op.MEMBER, self._operand(field(node, "object")), text(field(node, "property")))
        return self.lookup(text(node)) if node.type in ("identifier", "this") else 0

    def assume(self, condition: Node, holds: bool, start: int, end: int) -> None:
        """Between two offsets, a condition is known to hold or to fail."""
        first, last = condition.start_byte, condition.end_byte
        if last - first < _LONGEST_CONDITION and (self.typed or self.source.find(b"instanceof", first, last) >= 0):
            for proof in _proved(condition, holds):
                self._keep(proof, start, end)

    def _keep(self, proof: _Proof, start: int, end: int) -> None:
        path = self._spelled(proof.subject)
        if _PATH.fullmatch(path):
            proof.start, proof.end = start, end
            self.proofs.setdefault(path, {}).setdefault(self._home(path), []).append(proof)

    def under(self, condition: Node, holds: bool, branch: Node) -> int:
        """Visit code that runs only where a condition holds, or fails."""
        self.assume(condition, holds, branch.start_byte, branch.end_byte)
        return self.visit(branch)

    def assume_after(self, statement: Node, condition: Node, holds: bool) -> None:
        self.assume(condition, holds, statement.end_byte, _end_of_block(statement))

    def visit_if_statement(self, node: Node) -> int:
        condition, consequence = field(node, "condition"), field(node, "consequence")
        self.visit(condition)
        self.under(condition, True, consequence)
        if (alternative := node.child_by_field_name("alternative")) is not None:
            self.under(condition, False, alternative)
        if self.leaves(consequence):
            self.assume_after(node, condition, False)
        return 0

    def visit_while_statement(self, node: Node) -> int:
        self.visit(field(node, "condition"))
        return self.under(field(node, "condition"), True, field(node, "body"))

    def visit_ternary_expression(self, node: Node) -> int:
        condition = field(node, "condition")
        self.visit(condition)
        chosen = self.under(condition, True, field(node, "consequence"))
        return self.either((chosen, self.under(condition, False, field(node, "alternative"))))

    def visit_switch_statement(self, node: Node) -> int:
        tested = children(field(node, "value"))
        reaching: list[Node | None] = []  # The labels that lead to a case; `default` has none.
        for case in children(field(node, "body")) if self.typed and tested else ():
            reaching.append(case.child_by_field_name("value"))
            labels = [label for label in reaching if label is not None]
            for proof in _compared(tested[0], labels, True) if len(labels) == len(reaching) else ():
                self._keep(proof, case.start_byte, case.end_byte)
            if any(map(self.leaves, children(case)[-1:])):
                reaching = []
        return self.walk(node)


def _end_of_block(statement: Node) -> int:
    """Where the code ends that is reached only through a statement."""
    block = statement.parent
    return (block if block and block.type in ("statement_block", "switch_case", "program") else statement).end_byte


def _proved(test: Node, holds: bool) -> Iterator[_Proof]:
    kind = test.type
    if kind == "parenthesized_expression":
        yield from (proof for inner in children(test)[:1] for proof in _proved(inner, holds))
    elif kind == "unary_expression" and field(test, "operator").type == "!":
        yield from _proved(field(test, "argument"), not holds)
    elif kind == "binary_expression":
        yield from _by_operator(field(test, "left"), field(test, "operator").type, field(test, "right"), holds)
    elif kind == "call_expression":
        for position, argument in enumerate(children(field(test, "arguments"))):
            yield _Proof(argument, guards.PREDICATE, [test], holds, str(position))
        if (receiver := field(test, "function").child_by_field_name("object")) is not None:
            yield _Proof(receiver, guards.PREDICATE, [test], holds, "this")


def _by_operator(left: Node, operator: str, right: Node, holds: bool) -> Iterator[_Proof]:
    if operator == ("&&" if holds else "||"):
        yield from _proved(left, holds)
        yield from _proved(right, holds)
    elif operator == "instanceof":
        yield _Proof(left, guards.INSTANCE, [right], holds)
    elif operator == "in" and left.type == "string":
        yield _Proof(right, guards.HAS, [], holds, key_text(left))
    elif operator in _EQUALS:
        yield from _compared(left, [right], holds == _EQUALS[operator])


def _compared(tested: Node, labels: list[Node], holds: bool) -> Iterator[_Proof]:
    """`typeof x`, or the discriminant `x.kind`, equals one of the labels."""
    if tested.type == "unary_expression" and field(tested, "operator").type == "typeof":
        if len(labels) == 1 and labels[0].type == "string" and key_text(labels[0]) in PRIMITIVES:
            yield _Proof(field(tested, "argument"), guards.PRIMITIVE, [], holds, PRIMITIVES[key_text(labels[0])])
    elif tested.type == "member_expression" and all(map(_is_constant, labels)):
        yield _Proof(field(tested, "object"), guards.DISCRIMINANT, labels, holds, text(field(tested, "property")))


def _is_constant(label: Node) -> bool:
    return label.type == "string" or (label.type == "member_expression" and text(label)[:1].isupper())
