"""PHP's variables, calls and branches. A variable's name keeps its `$`, and so does a property's."""

from collections.abc import Iterator
from functools import partial

from tree_sitter import Node

from snapindex.languages.php.docblocks import documented, tags
from snapindex.languages.php.names import PhpNames
from snapindex.languages.walk.patterns import Parts
from snapindex.languages.walk.walker import children, first, line_of, text
from snapindex.model import operators as op

_CLOSED = "<closed>"


class PhpExpressions(PhpNames):
    names = frozenset({"variable_name"})
    tuples = frozenset({"list_literal"})
    exits = frozenset({"return_statement", "continue_statement"})

    def visit_variable_name(self, node: Node) -> int:
        name = text(node)
        if name == "$this":
            return self.on_self(node, {})
        if name.startswith("$_"):
            return self.lookup(name)
        scope = self.scope
        while name not in scope.names and _CLOSED not in scope.names and scope.parent is not None:
            scope = scope.parent
        return scope.names.get(name, 0)

    def parameters(self, parts: Parts) -> None:
        if "body" in parts:  # Only an arrow function sees the variables around it.
            self.scope.names[_CLOSED] = 0
        super().parameters(parts)

    def visit_global_declaration(self, node: Node) -> int:
        """`global` and a closure's `use` let variables in."""
        for name, _ in self.destructure(node, 0):
            self._set(self.scope, text(name), self.local(text(name)) or 0)
        return 0

    visit_anonymous_function_use_clause = visit_global_declaration

    def bind_pattern(self, pattern: Node, value: int) -> None:
        """A variable lasts to the end of its function."""
        for name, part in self.destructure(pattern, value):
            self._set(self.scope, text(name), part)

    def visit_comment(self, node: Node) -> int:
        for tag, spelled, variable, _ in tags(node):
            if tag == "var" and variable and (self.scope.members is None or self.at_top()):
                self._set(self.scope, variable, self.doc_value(spelled, line_of(node)))
        return 0

    def on_assign(self, node: Node, parts: Parts) -> int:
        target, value = parts["target"][0], self.visit(first(parts, "value"))
        if target.type == "variable_name" and node.parent and (spelled := documented(node.parent, "var", text(target))):
            value = self.doc_value(spelled, line_of(node)) or value
        if target.type in ("variable_name", "list_literal"):
            self.bind_pattern(target, value)
            return value
        assigned = self.code.exprs[self.visit(target)]
        if assigned[0] == op.MEMBER and self.code.exprs[assigned[1]][0] == op.SELF:
            owner = self.code.definitions[self.code.exprs[assigned[1]][1]]
            if assigned[2] in owner.members or not owner.bases:
                self.member_variable(owner.members, assigned[2], value)
        elif assigned[0] == op.INDEX and self.code.exprs[assigned[1]] == (op.TUPLE, ()):
            self.bind_pattern(target.children[0], self.expr(op.LIST, self.array, (value,)))
        return value

    def visit_foreach_statement(self, node: Node) -> int:
        found = children(node)
        if len(found) < 2:
            return self.walk(node)
        item, pattern = self.expr(op.ITEM, self.visit(found[0])), found[1]
        self.bind_pattern(pattern, 0)
        pattern = pattern.children[-1] if pattern.type == "pair" else pattern
        spelled = documented(node, "var", text(pattern))
        self.bind_pattern(pattern, self.doc_value(spelled, line_of(node)) or item)

        def body() -> bool:
            self.values(found[2:])
            return True

        self.branch([body], exhaustive=False)
        return 0

    def on_caught(self, node: Node, parts: Parts) -> int:
        caught = self.annotation(parts["annotation"][0])
        for name in parts.get("name", ()):
            self.bind_pattern(name, caught)
        self.rest(node, parts)
        return 0

    def visit_try_statement(self, node: Node) -> int:
        found = children(node)
        self.values(found[:1])
        self.branch([partial(self.goes_on, each) for each in found if each.type == "catch_clause"], exhaustive=False)
        self.values(each for each in found[1:] if each.type != "catch_clause")
        return 0

    def visit_if_statement(self, node: Node) -> int:
        clauses = [node, *node.children_by_field_name("alternative")]
        self.branch([partial(self._clause, each) for each in clauses], clauses[-1].type == "else_clause")
        body = node.child_by_field_name("body")
        if body is not None and not clauses[1:] and self.leaves(body):
            for name, value in self._proved(node.child_by_field_name("condition"), holds=False):
                self._set(self.scope, name, value)
        return 0

    def _clause(self, clause: Node) -> bool:
        condition, body = clause.child_by_field_name("condition"), clause.child_by_field_name("body")
        self.visit(condition)
        self.under(condition, body)
        return body is None or not self.leaves(body)

    def under(self, condition: Node | None, node: Node | None, holds: bool = True) -> int:
        """Visit a node with what a condition proves."""
        undo = [self.narrow(name, value) for name, value in self._proved(condition, holds)]
        value = self.visit(node)
        for widen in reversed(undo):
            widen()
        return value

    def _proved(self, test: Node | None, holds: bool) -> Iterator[tuple[str, int]]:
        found = children(test) if test else []
        if test is None or not found:
            return
        operator = test.child_by_field_name("operator")
        word = operator.type if operator else ""
        if test.type == "parenthesized_expression" or word == "!":
            yield from self._proved(found[0], holds != (word == "!"))
        elif word == ("&&" if holds else "||"):
            for each in found:
                yield from self._proved(each, holds)
        elif word == "instanceof" and holds and found[0].type == "variable_name" and found[-1].type != "variable_name":
            yield text(found[0]), self.instance(self.full_name(text(found[-1])))

    def visit_binary_expression(self, node: Node) -> int:
        left, right, operator = (node.child_by_field_name(field) for field in ("left", "right", "operator"))
        word, value = operator.type if operator else "", self.visit(left)
        if word == "instanceof" and right:
            self.class_name(right)
            return 0
        other = self.under(left, right, word == "&&") if word in ("&&", "||") else self.visit(right)
        if word == ".":
            return self.expr(op.JOINED, (value, other))
        return self.either((value, other)) if word == "??" else 0

    def visit_conditional_expression(self, node: Node) -> int:
        test, body, other = (node.child_by_field_name(field) for field in ("condition", "body", "alternative"))
        tested = self.visit(test)
        return self.either((self.under(test, body) if body else tested, self.under(test, other, holds=False)))

    def leaves(self, body: Node) -> bool:
        last = body.named_children[-1] if body.type == "compound_statement" and body.named_child_count else body
        return super().leaves(body) or text(last).startswith("throw ")

    def _member(self, parts: Parts, prefix: str = "") -> int:
        receiver = self.class_name(parts["class"][0]) if "class" in parts else self.visit(parts["receiver"][0])
        name = parts["name"][0]
        if name.type != "name":
            self.visit(name)
            return 0
        if name.text == b"class" and "class" in parts:
            return receiver
        return self.expr(op.MEMBER, receiver, prefix + text(name))

    def on_property(self, node: Node, parts: Parts) -> int:
        """A `@name` on a `@receiver` or a `@class`."""
        if "class" in parts and parts["name"][0].type == "variable_name":
            return self.expr(op.MEMBER, self.class_name(parts["class"][0]), text(parts["name"][0]))
        return self._member(parts, "" if "class" in parts else "$")

    def on_call(self, node: Node, parts: Parts) -> int:
        head = first(parts, "callee") or parts["name"][0]
        callee = self.unused(head) if "callee" in parts else self._member(parts)
        found = children(parts["arguments"][0])
        if found and found[0].type == "variadic_placeholder":
            return self.refer(node, callee, line_of(head))
        call = self.call(callee, self.values(found), line_of(head))
        if found and "callee" in parts and text(head).lstrip("\\") == "assert":
            for name, value in self._proved(found[0].children[-1], holds=True):
                self._set(self.scope, name, value)
        return call

    def visit_argument(self, node: Node) -> int:
        name, value = node.child_by_field_name("name"), self.visit(node.children[-1])
        return self.expr(op.KEYWORD, text(name), value) if name else value

    def visit_object_creation_expression(self, node: Node) -> int:
        found = children(node)
        if not found or found[0].type == "anonymous_class":
            return self.instance(self.visit(found[0])) if found else 0
        outer, self._unused = self._unused, found[0]
        callee, self._unused = self.class_name(found[0]), outer
        return self.call(callee, self.values(children(found[-1])) if found[1:] else (), line_of(found[0]))

    def visit_array_creation_expression(self, node: Node) -> int:
        items = []
        for element in children(node):
            *key, value = self.values(children(element)) or (0,)
            is_named = key and self.code.exprs[key[0]][0] == op.STRING
            items.append(self.expr(op.KEYWORD, self.code.exprs[key[0]][1], value) if is_named else value)
        if len(items) == 2 and self.code.exprs[items[1]][0] == op.STRING and self._is_object(items[0]):
            self.use(op.REFERS, self.expr(op.MEMBER, items[0], self.code.exprs[items[1]][1]), line_of(node))
        return self.expr(op.TUPLE, tuple(items))

    def _is_object(self, expr: int) -> bool:
        """Whether it may be the first half of a callable, as in `[$this, 'run']`."""
        return self.code.exprs[expr][0] in (op.DEFINED, op.SPECIAL, op.TYPE_OF, op.SELF, op.INSTANCE)
