"""Kotlin's functions, parameters and properties."""

from tree_sitter import Node

from snapindex.languages.kotlin.branches import KotlinBranches
from snapindex.languages.kotlin.expressions import child, word
from snapindex.languages.kotlin.rules import RECEIVER
from snapindex.languages.walk.patterns import Parts
from snapindex.languages.walk.walker import children, first, text
from snapindex.model import code as kinds
from snapindex.model import operators as op

_ACCESSORS = ("getter", "setter")


class KotlinFunctions(KotlinBranches):
    def on_function(self, node: Node, parts: Parts) -> int:
        return self._extending(node, self.function(node, self._signature(node, parts), word(parts["name"][0])))

    def visit_anonymous_function(self, node: Node) -> int:
        return self.on_closure(node, self._signature(node, {}))

    def _signature(self, node: Node, parts: Parts) -> Parts:
        body = child(node, "function_body")
        found = {
            "generics": child(node, "type_parameters"),
            "receiver": child(node, "receiver_type"),
            "parameters": child(node, "function_value_parameters"),
            "returns": self.type_in(node),
            "result" if body and child(body, "=") else "body": body,
        }
        return self.modified(node, {**parts, **{capture: [each] for capture, each in found.items() if each}})

    def _extending(self, node: Node, expr: int) -> int:
        """An extension that is a member or a local is sought in the whole file."""
        if child(node, "receiver_type") and self.scope.members is not self.code.names:
            self.add_to_file(expr)
        return expr

    def parameters(self, parts: Parts) -> None:
        function = self.code.definitions[self.scope.definition]
        receiver = self.annotation(first(parts, "receiver"))
        if receiver and function.name:
            function.bases.append(receiver)
            self.enter_receiver(receiver, function.name)
        for each in (each for node in parts.get("parameters", ()) for each in children(node)):
            if each.type in ("parameter", "class_parameter"):
                self._parameter(each)
            elif each.type.endswith("_type"):
                self.parameter("", self.annotation(each))
            elif each.prev_sibling is None or each.prev_sibling.type != "=":
                self.visit(each)
        if receiver and not function.name:
            self.parameter(RECEIVER, receiver, kinds.OPTIONAL)

    def _parameter(self, node: Node) -> None:
        # Outside a class's head, the grammar puts a parameter's modifiers and default beside it.
        sign = child(node, "=") or node.next_sibling
        default = sign.next_named_sibling if sign and sign.type == "=" else None
        modifiers = child(node, "modifiers") or node.prev_sibling
        is_variadic = modifiers is not None and "vararg" in text(modifiers).split()
        flags = bool(default) * kinds.OPTIONAL | is_variadic * kinds.VARIADIC
        declared, name = self.annotation(self.type_in(node)), word(child(node, "simple_identifier") or node)
        self.visit(child(node, "modifiers"))
        self.expect(self.visit(default), declared)
        self.bind(name, self.parameter(name, declared, flags))

    def visit_function_type(self, node: Node) -> int:
        found = children(node)
        parts = {"receiver": node.children_by_field_name("receiver"), "returns": found[-1:], "parameters": found[-2:-1]}
        return self.on_closure(node, {capture: nodes for capture, nodes in parts.items() if nodes})

    def visit_property_declaration(self, node: Node) -> int:
        declaration = child(node, "variable_declaration", "multi_variable_declaration")
        name = declaration and child(declaration, "simple_identifier")
        sign, accessors = child(node, "="), _accessors(node)
        given = sign.next_named_sibling if sign else child(node, "property_delegate")
        if declaration is None:
            return self.walk(node)
        if name is None:
            self.bind_variables(declaration, self.visit(given))
            return 0
        spelled = self.type_in(declaration)
        parts = self.modified(node, {"name": [name], **({"annotation": [spelled]} if spelled else {})})
        if accessors or child(node, "receiver_type"):
            return self._computed(node, parts, accessors, given)
        if given and given.type in ("lambda_literal", "anonymous_function") and self.at_top():
            return self._named_lambda(node, parts, given)
        self.decorators(parts)
        declared, value = self.annotation(spelled), self.visit(given)
        if declared:
            self.expect(value, declared)
        self.declare(name, self.holding(declared, value), node, parts)
        return 0

    def _computed(self, node: Node, parts: Parts, accessors: list[Node], given: Node | None) -> int:
        """A property with code is a function that is read."""
        parts = {**self._signature(node, parts), "getter": [], "taken": children(node)}
        if accessors:
            parts["body"] = accessors
        if "annotation" in parts:
            parts["returns"] = parts.pop("annotation")
        if given:
            parts["result"] = [given]
        symbol = len(self.outline.symbols)
        self._extending(node, self.function(node, parts, word(parts["name"][0]), "property"))
        if accessors:
            self.outline.extend(symbol, accessors[-1])
        return 0

    def _named_lambda(self, node: Node, parts: Parts, given: Node) -> int:
        name = word(parts["name"][0])
        symbol, symbol_node = self.symbol("function", "function", name, node, {**parts, "body": [given]})
        index = self.define(kinds.VARIABLE, name, symbol_node)
        self.bind_named(name, self.expr(op.DEFINED, index))
        around, self.owner, self.caller = (self.owner, self.caller), symbol, symbol
        declared, value = self.annotation(first(parts, "annotation")), self.visit(given)
        self.expect(value, declared)
        self.settle(index, declared or value)
        self.owner, self.caller = around
        return 0

    def visit_getter(self, node: Node) -> int:
        body = child(node, "function_body")
        if self.scope.members is None and body:  # In a type's body, its property has been through it.
            held = self.code.definitions[self.scope.definition].value
            self.bind("field", held)
            if parameter := child(node, "parameter_with_optional_type"):
                self.bind_variables(parameter, held)
            value = self.visit(body)
            if node.type == "getter" and child(body, "="):
                self.returned(value)
        return 0

    visit_setter = visit_getter

    def visit_property_delegate(self, node: Node) -> int:
        return self.special("delegated", self.either(self.values(children(node))))


def _accessors(declaration: Node) -> list[Node]:
    """A property's getter and setter, where they have code. Those on lines of their own are its siblings."""
    found, after = [each for each in declaration.children if each.type in _ACCESSORS], declaration.next_named_sibling
    while after is not None and (after.type in _ACCESSORS or after.is_extra):
        found, after = [*found, after], after.next_named_sibling
    return [each for each in found if child(each, "function_body")]
