"""Functions of every form, their parameters, and the patterns that bind names."""

from collections.abc import Mapping

from tree_sitter import Node

from snapindex.languages.javascript.expressions import Expressions
from snapindex.languages.javascript.hoisting import var_names
from snapindex.languages.javascript.syntax import Naming, field, key_text
from snapindex.languages.walk.patterns import Parts
from snapindex.languages.walk.walker import children, line_of, of_type, text
from snapindex.model import code as kinds
from snapindex.model import operators as op

_CAPTURES = {
    "formal_parameters": "parameters",
    "type_parameters": "generics",
    "type_annotation": "returns",
    "type_predicate_annotation": "returns",
    "asserts_annotation": "returns",
    "statement_block": "body",
    "async": "async",
    "static": "static",
    "get": "getter",
    "set": "setter",
}
_HOISTED = frozenset({"function_declaration", "generator_function_declaration"})
_PROPERTY_MODIFIERS = frozenset({"accessibility_modifier", "readonly", "override_modifier"})


def function_parts(node: Node) -> Parts:
    parts = {_CAPTURES[child.type]: [child] for child in node.children if child.type in _CAPTURES}
    if "async" in parts and of_type(node, "*"):  # An async generator gives no promise.
        del parts["async"]
    if node.type == "arrow_function":
        if "body" not in parts:
            parts["result"] = [field(node, "body")]
        if "parameters" not in parts:
            parts["parameters"] = [field(node, "parameter")]
    elif node.type == "function_type":
        parts["returns"] = [field(node, "return_type")]
    return parts


class Functions(Expressions):
    receiver: int | None = None  # What `this` is in the function about to be declared. None: as around it.
    _documented: Mapping[str, str] = {}  # The types in the comment above it.

    def visit_function_declaration(self, node: Node) -> int:
        name = field(node, "name")
        self.receiver = 0
        return self.function(node, {**function_parts(node), "name": [name]}, text(name), "function")

    visit_generator_function_declaration = visit_function_signature = visit_function_declaration

    def visit_arrow_function(self, node: Node) -> int:
        parts, naming = function_parts(node), self.namings.pop(node.id, None)
        self.receiver = None
        return self.on_closure(node, parts) if naming is None else self.named_function(parts, naming)

    def visit_function_expression(self, node: Node) -> int:
        parts, naming = function_parts(node), self.namings.pop(node.id, None)
        own_name = node.child_by_field_name("name")
        self.receiver = naming.receiver if naming else 0
        if own_name is None:
            return self.on_closure(node, parts) if naming is None else self.named_function(parts, naming)
        outer = self.enter()  # Only the function itself sees its name.
        expr = self.named_function(parts, naming or Naming(text(own_name), own_name, node, in_context=True))
        self.bind_named(text(own_name), expr)
        self.scope = outer
        if naming is None:
            self.use(op.REFERS, expr, line_of(own_name))
        return expr

    visit_generator_function = visit_function_expression

    def named_function(self, parts: Parts, naming: Naming) -> int:
        parts["name"] = [naming.at]
        if naming.implicit:
            parts["implicit"] = []
        form = "method" if naming.receiver else "function"
        return self.function(naming.declaration, parts, naming.name, form, naming.in_context * kinds.CLOSURE, False)

    def visit_function_type(self, node: Node) -> int:
        self.receiver = None
        return self.on_closure(node, function_parts(node))

    def visit_constructor_type(self, node: Node) -> int:
        self.receiver = None
        return self.on_closure(node, {**function_parts(node), "returns": [field(node, "type")]})

    def generics(self, parts: Parts) -> None:
        # This is the first step inside a function's own scope.
        if self.receiver is not None:
            self.scope.names["this"], self.receiver = self.receiver, None
        super().generics(parts)

    def parameters(self, parts: Parts) -> None:
        documented = self.documented(parts["name"][0].start_byte) if "name" in parts else {}
        if returned := self.documented_value(documented.get("@return")):
            self.settle(self.scope.definition, returned, kinds.TYPED)
        self._documented = documented
        for listed in parts.get("parameters", ()):
            if listed.type == "identifier":
                self._parameter(listed, listed, 0)
            else:
                self.walk(listed)

    def function_body(self, parts: Parts) -> None:
        if "body" not in parts:
            super().function_body(parts)
            return
        body = parts["body"][0]
        if self.source.find(b"var", body.start_byte, body.end_byte) >= 0:
            for name in var_names(body):
                self.scope.names.setdefault(name, self.expr(op.NULL))
        self.statements(body)

    def statements(self, block: Node) -> None:
        """Visit a block's function declarations first, since all of it sees them."""
        nodes = block.named_children
        for node in sorted(nodes, key=lambda each: each.type not in _HOISTED) if len(nodes) > 1 else nodes:
            self.visit(node)

    def visit_statement_block(self, node: Node) -> int:
        outer = self.enter()
        self.statements(node)
        self.scope = outer
        return 0

    def visit_return_statement(self, node: Node) -> int:
        return self.on_return(node, {})

    def visit_yield_expression(self, node: Node) -> int:
        value = self.last_of(children(node))
        self.returned(self.expr(op.LIST, "Iterator", (self.expr(op.ITEM, value) if of_type(node, "*") else value,)))
        return 0

    def visit_required_parameter(self, node: Node) -> int:
        declared = self.annotation(node.child_by_field_name("type"))
        pattern = node.child_by_field_name("pattern")
        if pattern is None:  # A labelled part of a tuple type.
            return self.type_of(declared)
        if pattern.type == "this":
            self.scope.names["this"] = declared
        elif self.scope.definition != kinds.NOTHING:
            self._parameter(node, pattern, declared)
        return 0

    visit_optional_parameter = visit_required_parameter

    def _parameter(self, node: Node, pattern: Node, declared: int) -> None:
        default = node.child_by_field_name("value")
        if self._documented and not declared:
            declared = self.documented_value(self._documented.get(text(pattern)))
        flags = kinds.OPTIONAL if default or node.type == "optional_parameter" else 0
        initial = self.visit(default)
        if default and declared:
            self.expect(initial, declared)
        if pattern.type == "rest_pattern":
            pattern = children(pattern)[-1]
            self.parameter("", declared and self.expr(op.ITEM, declared), kinds.VARIADIC)
            value = declared or self.expr(op.LIST, "Array", ())
        else:
            name = text(pattern) if text(pattern) in self.watch.named_parameters else ""
            value = self.parameter(name, declared, flags) or (initial and self.either((initial, 0)))
        for bound, part in self.destructure(pattern, value):
            self.scope.names[text(bound)] = part
            if declared:
                self.scope.fixed.add(text(bound))
        if node.start_byte != pattern.start_byte:
            self._modifiers(node, text(pattern), value)

    def _modifiers(self, parameter: Node, name: str, value: int) -> None:
        """Visit a parameter's decorators, and declare the field that `private x` in a constructor is too."""
        found = parameter.children
        self.values(child for child in found if child.type == "decorator")
        if self.scope.within != kinds.NOTHING and any(child.type in _PROPERTY_MODIFIERS for child in found):
            self.member_variable(self.code.definitions[self.scope.within].members, name, value, kinds.TYPED)

    def destructure(self, pattern: Node, value: int) -> list[tuple[Node, int]]:
        kind = pattern.type
        if kind in self.names:
            return [(pattern, value)]
        if kind in ("assignment_pattern", "object_assignment_pattern"):
            default = self.visit(field(pattern, "right"))
            return self.destructure(field(pattern, "left"), value if self.typed else self.either((value, default)))
        if kind == "array_pattern":
            return self._items(pattern, value)
        if kind == "object_pattern":
            return [found for child in children(pattern) for found in self._property(child, value)]
        if kind == "rest_pattern":
            return self.destructure(children(pattern)[-1], value)
        self.visit(pattern)
        return []

    def _items(self, pattern: Node, value: int) -> list[tuple[Node, int]]:
        found, position = [], 0
        for child in pattern.children:
            position += child.type == ","
            if child.is_named and not child.is_extra:
                is_whole = child.type == "rest_pattern" or not value
                found += self.destructure(child, value if is_whole else self.part(value, position))
        return found

    def _property(self, node: Node, value: int) -> list[tuple[Node, int]]:
        if node.type == "rest_pattern":
            return self.destructure(node, value)
        key = node.child_by_field_name("key") or node.child_by_field_name("left") or node
        if key.type == "computed_property_name":
            part = self.subscript(value, key)
        else:
            part = self.refer(key, self.expr(op.MEMBER, value, key_text(key)), line_of(key))
        return self.destructure(field(node, "value") if node.type == "pair_pattern" else node, part)
