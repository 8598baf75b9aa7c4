"""Ruby's sequences, conditions and patterns."""

from functools import partial

from tree_sitter import Node

from snapindex.languages.ruby.expressions import RubyExpressions
from snapindex.languages.walk.patterns import Parts
from snapindex.languages.walk.walker import children, text
from snapindex.model import operators as op

_CLASS_TESTS = (b"is_a?", b"kind_of?", b"instance_of?")
_CONSTANTS = ("constant", "scope_resolution")


class Branches(RubyExpressions):
    def on_sequence(self, node: Node, parts: Parts) -> int:
        """Statements, whose value is the last one's or that of a `rescue`."""
        last, rescued = self.expr(op.NULL), list[int]()
        for child in node.named_children:
            if child.type == "rescue":
                self.branch([partial(self._alternative, child, rescued)], exhaustive=False)
            elif child.is_extra or child.type == "ensure":
                self.visit(child)
            else:
                last = self.visit(child)
        return self.either((last, *rescued))

    def visit_rescue(self, node: Node) -> int:
        listed, variable = node.child_by_field_name("exceptions"), node.child_by_field_name("variable")
        errors = self.values(children(listed)) if listed else ()
        for target in children(variable) if variable else ():
            self.store(target, self.either(map(self.instance, errors)), node)
        return self.visit(node.child_by_field_name("body"))

    def _alternative(self, body: Node, values: list[int], proved: tuple[str, int] | None = None) -> bool:
        widen = self.narrow(*proved) if proved else None
        values.append(self.visit(body))
        if widen:
            widen()
        return not self.leaves(body)

    def _choose(self, bodies: list[Node], exhaustive: bool, proofs: dict[Node, tuple[str, int] | None]) -> int:
        """`proofs` names a local that a body knows the class of."""
        values: list[int] = []
        self.branch([partial(self._alternative, body, values, proofs.get(body)) for body in bodies], exhaustive)
        return self.either(values)

    def _proved(self, subject: Node | None, classes: list[Node]) -> tuple[str, int] | None:
        """A local that is an instance of one of some classes."""
        if subject is None or subject.type != "identifier" or any(each.type not in _CONSTANTS for each in classes):
            return None
        return text(subject), self.either(self.instance(self.unused(each)) for each in classes)

    def _tested(self, test: Node | None) -> tuple[str, int] | None:
        """What `pet.is_a?(Cat)` proves."""
        method = test and test.child_by_field_name("method")
        if test is None or method is None or method.text not in _CLASS_TESTS:
            return None
        return self._proved(test.child_by_field_name("receiver"), children(test.named_children[-1]))

    def on_condition(self, node: Node, parts: Parts) -> int:
        condition = node.child_by_field_name("condition")
        self.visit(condition)
        bodies = [child for child in node.named_children if child != condition and child.type != "comment"]
        proved, is_negated = self._tested(condition), node.type.startswith(("unless", "until"))
        proofs = {} if is_negated else {body: proved for body in bodies if body.type not in ("else", "elsif")}
        value = self._choose(bodies, node.child_by_field_name("alternative") is not None, proofs)
        if proved and is_negated and len(bodies) == 1 and self.leaves(bodies[0]):
            self.narrow(*proved)
        return value

    def on_cases(self, node: Node, parts: Parts) -> int:
        bodies = [child for child in node.named_children if child.type in ("when", "in_clause", "else")]
        self.rest(node, {"bodies": bodies})
        proofs = {}
        for body in (each for each in bodies if each.type == "when"):
            classes = [inner for pattern in body.children_by_field_name("pattern") for inner in children(pattern)]
            proofs[body] = self._proved(node.child_by_field_name("value"), classes)
        return self._choose(bodies, any(body.type == "else" for body in bodies), proofs)

    def visit_when(self, node: Node) -> int:
        return self.last_of(children(node))

    def visit_in_clause(self, node: Node) -> int:
        pattern, value = node.child_by_field_name("pattern"), 0
        for child in children(node):
            value = self._match(child) if child == pattern else self.visit(child)
        return value if node.child_by_field_name("body") else 0

    visit_match_pattern = visit_test_pattern = visit_in_clause

    def _match(self, pattern: Node) -> int:
        """Bind the names in a pattern. Returns what it says of the value that it matches."""
        found = children(pattern)
        if pattern.type == "identifier" or (pattern.type == "keyword_pattern" and len(found) == 1):
            self.set_local(text(pattern).rstrip(":"), 0)
        elif pattern.type == "as_pattern":
            self.set_local(text(found[-1]), self._match(found[0]))
        elif pattern.type in _CONSTANTS:
            return self.instance(self.visit(pattern))
        elif pattern.type.endswith(("_pattern", "_parameter")) and "reference" not in pattern.type:
            for child in found:
                self._match(child)
        else:
            self.visit(pattern)
        return 0

    def visit_for(self, node: Node) -> int:
        pattern, *others = children(node)
        self.store(pattern, self.expr(op.ITEM, self.last_of(others[:1])), node)
        self._choose(others[1:], False, {})
        return 0
