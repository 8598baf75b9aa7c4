"""Python's statements: what binds a name, and the branches that change what it holds."""

from collections.abc import Callable
from functools import partial

from tree_sitter import Node

from snapindex.languages.python.expressions import PythonExpressions
from snapindex.languages.walk.walker import children, line_of, text
from snapindex.model import code as kinds
from snapindex.model import operators as op
from snapindex.model.code import NOTHING

_SEQUENCES = frozenset({"pattern_list", "tuple_pattern", "list_pattern", "tuple", "list"})
_MOST_OPTIONS = 8
_GROUPS = frozenset({"as_pattern_target", "parenthesized_expression"})


class PythonStatements(PythonExpressions):
    exits = frozenset({"return_statement", "raise_statement", "continue_statement", "break_statement"})

    def __init__(self, source: bytes) -> None:
        super().__init__(source)
        self._outer_names: dict[tuple[int, str], str] = {}  # `global` or `nonlocal`, by function and name.
        self._global_values: list[tuple[str, int]] = []
        self._import_role = op.IMPORTS

    def finish(self) -> None:
        for name, value in self._global_values:
            self.member_variable(self.code.names, name, value)

    def visit_assignment(self, node: Node) -> int:
        nodes = node.children
        if len(nodes) == 3 and nodes[1].type == "=":
            value = self.visit(nodes[2])
            self._store(nodes[0], value, node)
            return value
        target, annotation = nodes[0], node.child_by_field_name("type")
        right = node.child_by_field_name("right")
        if annotation is not None and text(annotation).endswith("TypeAlias"):
            annotation, value = None, self.expr(op.TYPE_OF, self.annotation(right))
        else:
            value = self.visit(right)
        declared = 0 if annotation is None or text(annotation).endswith("Final") else self.annotation(annotation)
        if declared:
            self.expect(value, declared)
        self._store(target, self.holding(declared, value), node, bool(declared))
        return value

    def visit_named_expression(self, node: Node) -> int:
        value = self.visit(node.child_by_field_name("value"))
        self._store(node.named_children[0], value)
        return value

    def _store(self, target: Node, value: int, assignment: Node | None = None, typed: bool = False) -> None:
        """Bind a target. Only an assignment declares a symbol or a field."""
        kind = target.type
        if kind == "identifier":
            self._store_name(target, value, assignment, typed)
        elif kind == "attribute":
            self._store_attribute(target, value, typed)
        elif kind in _SEQUENCES:
            nodes = children(target)
            starred = any("splat" in node.type for node in nodes)
            for position, node in enumerate(nodes):
                self._store(node, self.part(value, position) if value and not starred else 0, assignment)
        elif kind in _GROUPS or "splat" in kind:
            for node in children(target):
                self._store(node, value if kind in _GROUPS else 0, assignment)
        elif kind == "subscript" and self.source.find(b"environ[", target.start_byte, target.end_byte) >= 0:
            self.stored(self.visit(target), line_of(target))
        else:
            self.walk(target)

    def _store_name(self, target: Node, value: int, assignment: Node | None, typed: bool) -> None:
        name, scope = text(target), self.scope
        if self._outer_names and (keyword := self._outer_names.get((scope.definition, name))):
            if keyword == "global":
                self._global_values.append((name, value))
            else:
                self.assign(name, value)
        elif scope.members is None:
            if typed or name not in scope.fixed:
                self.bind(name, value)
            if typed:
                scope.fixed.add(name)
        elif assignment is None:
            scope.names[name] = value
        else:
            scope.names.pop(name, None)
            self.assigned_at_top(target, value, assignment, typed)

    def assigned_at_top(self, target: Node, value: int, assignment: Node, typed: bool) -> None:
        """Declare a variable of a module or a class."""
        self.declare(target, value, assignment, {"annotation": []} if typed else {})

    def _store_attribute(self, target: Node, value: int, typed: bool) -> None:
        member = self.code.exprs[self.visit(target)]
        receiver = self.code.exprs[member[1] if member[0] == op.MEMBER else 0]
        if receiver[0] == op.SELF:
            members = self.code.definitions[receiver[1]].members
            known = self.definition_of(members.get(member[2]))
            if known == NOTHING or self.code.definitions[known].kind == kinds.VARIABLE:
                self.member_variable(members, member[2], value, typed * kinds.TYPED)

    def visit_global_statement(self, node: Node) -> int:
        for name in children(node):
            self._outer_names[self.scope.definition, text(name)] = node.type.partition("_")[0]
        return 0

    visit_nonlocal_statement = visit_global_statement

    def _tested(self, condition: Node) -> tuple[str, int] | None:
        """The local whose class a condition tests, with its value where that holds."""
        while condition.type == "boolean_operator" and condition.children[1].type == "and":
            condition = condition.children[0]
        if condition.type != "call" or not self.source.startswith(b"isinstance(", condition.start_byte):
            return None
        arguments = children(condition.named_children[-1])
        if len(arguments) != 2 or arguments[0].type != "identifier":
            return None
        classes = children(arguments[1]) if arguments[1].type == "tuple" else arguments[1:]
        if any(each.type not in ("identifier", "attribute") for each in classes):
            return None
        return text(arguments[0]), self.either([self.instance(self.unused(each)) for each in classes])

    def visit_assert_statement(self, node: Node) -> int:
        self.walk(node)
        if self.source.startswith(b"assert isinstance(", node.start_byte) and (test := self._tested(children(node)[0])):
            self.narrow(*test)
        return 0

    def visit_if_statement(self, node: Node) -> int:
        clauses = [node, *node.children_by_field_name("alternative")]
        self.branch([partial(self._clause, clause) for clause in clauses], clauses[-1].type == "else_clause")
        condition, body = node.child_by_field_name("condition"), node.child_by_field_name("consequence")
        negated = condition is not None and condition.type == "not_operator" and len(clauses) == 1
        if negated and condition and body and self.leaves(body) and (test := self._tested(children(condition)[0])):
            self.narrow(*test)
        return 0

    def _clause(self, clause: Node) -> bool:
        condition = clause.child_by_field_name("condition")
        body = clause.child_by_field_name("body" if condition is None else "consequence")
        role, test = self._import_role, None
        if condition is not None:
            self.scan([condition])
            test = self._tested(condition)
            if self.source.endswith(b"TYPE_CHECKING", 0, condition.end_byte) and condition.type != "not_operator":
                self._import_role = op.IMPORTS_TYPE
        widen = self.narrow(*test) if test else None
        goes_on = body is None or self.goes_on(body)
        if widen:
            widen()
        self._import_role = role
        return goes_on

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
        item = self.visit(body)
        self.scope = outer
        if node.type == "dictionary_comprehension" or not item:
            return self.expr(op.LIST, "dict" if node.type == "dictionary_comprehension" else "list", ())
        return self.expr(op.LIST, "list", (item,))

    visit_set_comprehension = visit_dictionary_comprehension = visit_generator_expression = visit_list_comprehension

    def visit_dictionary(self, node: Node) -> int:
        """A few options outside any function are kept by their keys, as frameworks read them."""
        self.walk(node)
        empty = self.expr(op.LIST, "dict", ())
        if node.named_child_count > _MOST_OPTIONS or self.scope.members is None:
            return empty
        pairs = [children(pair) for pair in node.named_children if pair.type == "pair"]
        options = [
            self.expr(op.KEYWORD, text(key)[1:-1], self.string(text(value)[1:-1]) if value.type == "string" else 0)
            for key, value in pairs
            if key.type == "string"
        ]
        return self.expr(op.HOLDING, empty, self.expr(op.TUPLE, tuple(options)))

    def visit_try_statement(self, node: Node) -> int:
        handlers: list[Callable[[], bool]] = []
        later = []
        for part in children(node):
            if part.type == "block":
                self.walk(part)
            elif part.type.startswith("except"):
                handlers.append(partial(self._handler, part))
            else:
                later.append(part)
        self.branch(handlers, exhaustive=False)
        self.values(later)
        return 0

    def _handler(self, clause: Node) -> bool:
        *heads, body = children(clause)
        for head in heads:
            if head.type == "as_pattern":
                caught = self.code.exprs[value := self.visit(children(head)[0])]
                classes = caught[1] if caught[0] == op.TUPLE else (value,)
                self._store(children(head)[-1], self.either([self.instance(each) for each in classes]))
            else:
                self.visit(head)
        return self.goes_on(body)

    def visit_with_item(self, node: Node) -> int:
        item = children(node)[0]
        if item.type != "as_pattern":
            return self.walk(node)
        self._store(children(item)[-1], self.expr(op.SPECIAL, "entered", (self.visit(children(item)[0]),), ""))
        return 0

    def visit_case_clause(self, node: Node) -> int:
        self.branch([lambda: not self.walk(node)], exhaustive=False)
        return 0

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

    def visit_import_statement(self, node: Node) -> int:
        for item in node.children_by_field_name("name"):
            name, alias = _import_names(item)
            module = self.imported(name, line_of(item), role=self._import_role)
            top = name.partition(".")[0]
            self.bind_named(alias or top, module if alias or top == name else self.expr(op.MODULE, name, "top"))
        return 0

    def visit_import_from_statement(self, node: Node) -> int:
        source, *items = children(node)
        module = self.imported("".join(text(source).split()), line_of(node), role=self._import_role)
        for item in items:
            if item.type == "wildcard_import":
                self.code.opened.append(module)
                self.code.passed_on.append(module)
            elif item.type != "ERROR":
                name, alias = _import_names(item)
                self.bind_named(alias or name, self.imported_name(module, name, line_of(item), self._import_role))
        return 0


def _import_names(item: Node) -> tuple[str, str]:
    if item.type == "aliased_import":
        return text(item.named_children[0]), text(item.named_children[-1])
    return text(item), ""
