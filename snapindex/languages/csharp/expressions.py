"""C#'s expressions and types."""

from tree_sitter import Node

from snapindex.languages.packages.extract import PackageExtractor
from snapindex.languages.walk.patterns import Parts
from snapindex.languages.walk.walker import children, first, line_of, text
from snapindex.model import code as kinds
from snapindex.model import operators as op

_RECEIVERS = ("this", "base")  # The grammar leaves these unnamed.


class CSharpExpressions(PackageExtractor):
    array = "Array`1"
    names = frozenset({"identifier", "implicit_parameter"})
    tuples = frozenset({"parenthesized_variable_designation", "tuple_pattern"})

    def __init__(self, source: bytes, grammar: str) -> None:
        super().__init__(source, grammar)
        self._tested: list[int] = []  # What stands before each `?.` or `is` being walked.
        self._places: dict[int, int] = {}  # For each `new()`, the closure that learns what its place expects.

    def visit(self, node: Node | None) -> int:
        if node is not None and not node.is_named and node.type in _RECEIVERS:
            return self.on_self(node, {}) if node.type == "this" else self.on_super(node, {})
        return super().visit(node)

    def inside(self, node: Node) -> list[Node]:
        return [each for each in node.children if (each.is_named and not each.is_extra) or each.type in _RECEIVERS]

    def operands(self, node: Node, parts: Parts) -> tuple[int, ...]:
        return super().operands(node, parts) if parts else self.values(self.inside(node))

    def spelled(self, node: Node, used: bool = True) -> int:
        """The type that a node names."""
        outer, self._in_type = self._in_type, True
        expr = self.visit(node) if used else self.unused(node)
        self._in_type = outer
        return expr

    def named_in(self, receiver: int | None, name: Node, node: Node) -> int:
        """A name, perhaps with type arguments, alone or as a member."""
        found = children(name) if name.type == "generic_name" else [name]
        word, nodes = text(found[0]).lstrip("@"), children(found[-1]) if found[1:] else []
        arguments = tuple(self.spelled(each) for each in nodes)
        if word == "Expression" and len(arguments) == 1:  # A lambda for it is typed as the delegate inside.
            return arguments[0]
        local = self.local(word) if receiver is None else None
        if local is not None and (local in self.named or not self._in_type):
            expr = self.refer(node, local, line_of(name)) if local in self.named else local
        else:
            is_bare = receiver is None
            expr = self.expr(op.NAME, word, self.scope.within) if is_bare else self.expr(op.MEMBER, receiver, word)
            if self._in_type or (found[1:] and node != self._unused):
                expr = self.refined(str(len(nodes)), expr)
            self.refer(node, expr, line_of(name))
        return self.expr(op.INDEX, expr, arguments) if arguments else expr

    def on_use(self, node: Node, parts: Parts) -> int:
        return self.named_in(None, node, node)

    def on_member(self, node: Node, parts: Parts) -> int:
        found = self.inside(node)
        outer, self._in_type = self._in_type, False  # What qualifies a type may be a namespace.
        receiver = self.visit(found[0])
        self._in_type = outer
        return self.named_in(receiver, found[-1], node)

    def visit_alias_qualified_name(self, node: Node) -> int:
        name = children(node)[-1]
        return self.named_in(None, name, node)

    def visit_predefined_type(self, node: Node) -> int:
        return self.expr(op.BUILTIN, "String" if node.text == b"string" else text(node))

    def visit_conditional_access_expression(self, node: Node) -> int:
        found = self.inside(node)
        self._tested.append(self.visit(found[0]))
        value = self.through(node, found[-1])
        self._tested.pop()
        return value

    def visit_member_binding_expression(self, node: Node) -> int:
        return self.named_in(self._tested[-1] if self._tested else 0, children(node)[-1], node)

    def visit_element_binding_expression(self, node: Node) -> int:
        return self.expr(op.INDEX, self._tested[-1] if self._tested else 0, self.values(children(node)))

    def on_call(self, node: Node, parts: Parts) -> int:
        if parts["callee"][0].text == b"nameof":
            self.values(parts["arguments"])
            return self.string(text(parts["arguments"][0]).strip("()").rpartition(".")[2])
        call = super().on_call(node, parts)
        self._declare_outputs(call, parts["arguments"][0])
        return call

    def _declare_outputs(self, call: int, arguments: Node) -> None:
        for position, argument in enumerate(children(arguments)):
            for each in argument.named_children:
                if each.type == "declaration_expression" and each.children[0].type == "implicit_type":
                    self.bind_pattern(each.children[-1], self.expr(op.EXPECTED, call, position))

    def name_line(self, callee: Node) -> int:
        return line_of(callee.child_by_field_name("name") or callee)

    def visit_argument(self, node: Node) -> int:
        found = self.inside(node)
        value = self.visit(found[-1]) if found else 0
        return self.expr(op.KEYWORD, text(found[0]), value) if found[1:] else value

    visit_attribute_argument = visit_argument

    def on_new(self, node: Node, parts: Parts) -> int:
        """A call of the type `@callee`, else of that which the place expects; `@arguments` and an `@initializer`."""
        head, place = first(parts, "callee"), 0
        if head is None:
            place = self.defined(kinds.FUNCTION, "", flags=kinds.CLOSURE)
        callee = self.spelled(head, used=False) if head else self.special("target", place)
        arguments = self.values(child for each in parts.get("arguments", ()) for child in children(each))
        made = self.call(callee, arguments, line_of(head or node))
        if place:
            self._places[made] = place
        for initializer in parts.get("initializer", ()):
            self._initialize(made, initializer)
        return made

    def _initialize(self, made: int, initializer: Node) -> None:
        for each in children(initializer):
            name = each.child_by_field_name("left") if each.type == "assignment_expression" else None
            if name is not None and name.type == "identifier":
                self.expect(self.visit(each.child_by_field_name("right")), self.named_in(made, name, name))
            elif self.takes_context(value := self.visit(each)):
                self.expect(value, self.expr(op.ITEM, made))

    def takes_context(self, expr: int) -> bool:
        return expr in self._places or super().takes_context(expr)

    def expect(self, expr: int, expected: int) -> None:
        parts = self.code.exprs[expr]
        for item in parts[2] if parts[0] == op.LIST else ():
            if self.takes_context(item):
                self.expect(item, self.expr(op.ITEM, expected))
        super().expect(self._places.get(expr, expr), expected)

    def visit_anonymous_object_creation_expression(self, node: Node) -> int:
        index = self.define(kinds.TYPE, "")
        name = ""
        for each in children(node):
            if (after := each.next_sibling) is not None and after.type == "=":
                name = text(each)
            else:
                self.code.definitions[index].members[name or text(each).rpartition(".")[2]] = self.visit(each)
                name = ""
        return self.instance(self.expr(op.DEFINED, index))

    def on_tuple(self, node: Node, parts: Parts) -> int:
        """A type without a name, whose members are `Item1` and so on, and the names that it gives them."""
        index = self.define(kinds.TYPE, "")
        for number, each in enumerate(children(node), 1):
            name = each.child_by_field_name("name")
            value = self.annotation(each.child_by_field_name("type")) or self.visit(each.children[-1])
            for key in (f"Item{number}", *([text(name)] if name else [])):
                self.code.definitions[index].members[key] = value
        declared = self.expr(op.DEFINED, index)
        return declared if node.type == "tuple_type" else self.instance(declared)

    def part(self, value: int, position: int) -> int:
        return self.expr(op.MEMBER, value, f"Item{position + 1}")

    def visit_with_expression(self, node: Node) -> int:
        found = self.inside(node)
        value = self.visit(found[0])
        for name, *given in filter(None, map(self.inside, found[1:])):
            self.named_in(value, name, name)
            self.values(given)
        return value

    def visit_is_pattern_expression(self, node: Node) -> int:
        found = self.inside(node)
        self._tested.append(self.visit(found[0]))
        self.values(found[1:])
        self._tested.pop()
        return 0

    def on_pattern(self, node: Node, parts: Parts) -> int:
        """A `@name` for what is tested, perhaps with an `@annotation`."""
        value = self.annotation(first(parts, "annotation")) or (self._tested[-1] if self._tested else 0)
        self._tested.append(0)
        self.rest(node, parts)
        self._tested.pop()
        for name in parts.get("name", ()):
            self.bind_pattern(name, value)
        return value

    def visit_switch_expression_arm(self, node: Node) -> int:
        outer = self.enter()
        value = self.last_of(self.inside(node))
        self.scope = outer
        return value

    def visit_interpolation(self, node: Node) -> int:
        values = self.values(each for each in self.inside(node) if not each.type.startswith("interpolation_"))
        return values[0] if values else 0

    def visit_lambda_expression(self, node: Node) -> int:
        body = node.children[-1]
        parts = {
            "parameters": node.children_by_field_name("parameters"),
            "body" if body.type == "block" else "result": [body],
        }
        return self.on_closure(node, {**parts, "async": []} if "async" in self.keywords(node) else parts)

    def visit_subpattern(self, node: Node) -> int:
        self.values(children(node)[-1:])
        return 0

    def visit_query_expression(self, node: Node) -> int:
        outer, selected = self.enter(), 0
        for clause in children(node):
            found = self.inside(clause)
            if clause.type in ("from_clause", "join_clause", "let_clause") and found[1:]:
                declared = self.annotation(found.pop(0)) if clause.child_by_field_name("type") else 0
                value = self.visit(found[1])
                self.bind(
                    text(found[0]), value if clause.type == "let_clause" else declared or self.expr(op.ITEM, value)
                )
                self.values(found[2:])
            elif clause.type == "identifier":  # After `into`.
                self.bind(text(clause), selected)
            else:
                values = self.values(found)
                selected = values[0] if values and clause.type == "select_clause" else 0
        self.scope = outer
        return self.expr(op.LIST, self.array, (selected,))

    def on_array(self, node: Node, parts: Parts) -> int:
        return self.expr(op.LIST, self.array, self.operands(node, parts))

    def on_array_type(self, node: Node, parts: Parts) -> int:
        return self.expr(op.INDEX, self.expr(op.BUILTIN, self.array), self.operands(node, parts))
