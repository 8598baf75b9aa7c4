"""Python's statements: loops, comprehensions, handlers and patterns."""

from collections.abc import Callable
from functools import partial

from tree_sitter import Node

from snapindex.languages.python.narrowing import PythonNarrowing
from snapindex.languages.walk.walker import children, line_of, text
from snapindex.model import operators as op

_MOST_OPTIONS = 8


class PythonStatements(PythonNarrowing):
    exits = frozenset({"return_statement", "raise_statement", "continue_statement", "break_statement"})

    def visit_for_statement(self, node: Node) -> int:
        self.visit_for_in_clause(node)
        return self._repeated(node)

    def visit_while_statement(self, node: Node) -> int:
        self.visit(node.child_by_field_name("condition"))
        return self._repeated(node)

    def _repeated(self, loop: Node) -> int:
        body = loop.child_by_field_name("body")
        self.branch([lambda: not self.visit(body)], exhaustive=False)
        return self.visit(loop.child_by_field_name("alternative"))

    def visit_for_in_clause(self, node: Node) -> int:
        items = self.either(self.values(each for each in node.children_by_field_name("right") if each.is_named))
        self._store(node.named_children[0], items and self.expr(op.ITEM, items))
        return 0

    def visit_list_comprehension(self, node: Node) -> int:
        body, *clauses = children(node)
        outer = self.enter()
        if outer.members is not None and outer.parent is not None:
            self.scope.names.update(outer.members)
        self.values(clauses)
        with self.assuming([(children(each)[0], True) for each in clauses if each.type == "if_clause"]):
            item = self._value_of(body) if body.type == "pair" else self.visit(body)
        self.scope = outer
        return self._dict(item) if body.type == "pair" else self.expr(op.LIST, "list", (item,) if item else ())

    visit_set_comprehension = visit_dictionary_comprehension = visit_generator_expression = visit_list_comprehension

    def visit_dictionary(self, node: Node) -> int:
        """A few options outside any function are kept by their keys, as frameworks read them."""
        if node.named_child_count > _MOST_OPTIONS:
            return self._dict(self.walk(node))
        literal = self._dict(self.either([self._value_of(each) for each in children(node)]))
        if self.scope.members is None:
            return literal
        pairs = [children(pair) for pair in node.named_children if pair.type == "pair"]
        options = [
            self.expr(op.KEYWORD, text(key)[1:-1], self._option(value)) for key, value in pairs if key.type == "string"
        ]
        return self.expr(op.HOLDING, literal, self.expr(op.TUPLE, tuple(options)))

    def _value_of(self, entry: Node) -> int:
        if entry.type != "pair":
            return self.walk(entry)
        key, *_, value = children(entry)
        self.scan([key])
        return self.visit(value)

    def _dict(self, value: int) -> int:
        return self.special("dict", value) if value else self.expr(op.LIST, "dict", ())

    def _option(self, value: Node) -> int:
        """A string, or a list of them."""
        if value.type == "list":
            return self.expr(op.TUPLE, tuple(self._option(each) for each in children(value) if each.type == "string"))
        return self.string(text(value)[1:-1]) if value.type == "string" else 0

    def visit_try_statement(self, node: Node) -> int:
        handlers: list[Callable[[], bool]] = []
        later, before = [], dict(self.scope.names)
        for part in children(node):
            if part.type == "block":
                self.walk(part)
            elif part.type.startswith("except"):
                handlers.append(partial(self._handler, part, before))
            else:
                later.append(part)
        self.branch(handlers, exhaustive=False)
        self.values(later)
        return 0

    def _handler(self, clause: Node, before: dict[str, int]) -> bool:
        for name, old in before.items() if self.scope.members is None else ():
            if (new := self.scope.names.get(name, old)) != old:  # The error may have come before the assignment.
                self.bind(name, self.either((old, new)))
        *heads, body = children(clause)
        if len(heads) == 1 and heads[0].type == "as_pattern":
            heads = children(heads[0])
        elif len(heads) != 2 or not text(heads[1]).islower():  # Python 2 has a comma for `as`.
            self.scan(heads)
            return self.goes_on(body)
        caught = self.code.exprs[value := self.visit(heads[0])]
        classes = caught[1] if caught[0] == op.TUPLE else (value,)
        if text(clause.children[0]) == "except*" or clause.children[1].type == "*":
            classes = (self.expr(op.BUILTIN, "ExceptionGroup"),)
        self._store(heads[-1], self.either([self.instance(each) for each in classes]))
        return self.goes_on(body)

    def visit_with_item(self, node: Node) -> int:
        item = children(node)[0]
        if item.type != "as_pattern":
            return self.walk(node)
        self._store(children(item)[-1], self.expr(op.SPECIAL, "entered", (self.visit(children(item)[0]),), ""))
        return 0

    def visit_match_statement(self, node: Node) -> int:
        *subjects, body = children(node)
        self.scan(subjects)
        subject = text(subjects[0]) if len(subjects) == 1 else ""
        self.branch([partial(self._case, clause, subject) for clause in children(body)], exhaustive=False)
        return 0

    def _case(self, clause: Node, subject: str) -> bool:
        nodes = children(clause)
        matched = self.visit(nodes[0]) if nodes else 0
        widen = self.narrow(subject, matched) if matched else None
        self.scan(nodes[1:])
        if widen:
            widen()
        return True

    def visit_case_pattern(self, node: Node) -> int:
        """Bind what a pattern captures, and return the value that a class pattern matches."""
        value, nodes = 0, children(node)
        for position, part in enumerate(nodes):
            if part.type == "dotted_name" and (
                part.named_child_count > 1 or (node.type, position) == ("class_pattern", 0)
            ):
                value = self.instance(self._dotted(part))
            elif part.type == "dotted_name" or (part.type == "identifier" and node.type != "keyword_pattern"):
                self.bind(text(part), value if node.type == "as_pattern" else 0)
            elif part.type != "identifier":
                inner = self.visit_case_pattern(part) if part.type.endswith("pattern") else self.visit(part)
                value = value or (inner if position == 0 and node.type in ("case_pattern", "as_pattern") else 0)
        return value

    def _dotted(self, node: Node) -> int:
        head, *rest = children(node)
        expr = self.visit(head)
        for name in rest:
            expr = self.refer(node, self.expr(op.MEMBER, expr, text(name)), line_of(name))
        return expr
