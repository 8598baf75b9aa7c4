"""Kotlin's declarations."""

import re

from tree_sitter import Node

from snapindex.languages.kotlin.expressions import KotlinExpressions, child, word
from snapindex.languages.kotlin.rules import RECEIVER
from snapindex.languages.packages.extract import dotted
from snapindex.languages.packages.rules import CONSTRUCTOR
from snapindex.languages.walk.outline import comment_text
from snapindex.languages.walk.patterns import Parts
from snapindex.languages.walk.walker import children, first, line_of, text
from snapindex.model import code as kinds
from snapindex.model import operators as op
from snapindex.model.code import NOTHING
from snapindex.model.facts import Facts

_ONE_LINE_BODY = re.compile(rb"\b(?:class|interface|object)\b[^\n{}\"]{0,300}\{[^\n]*")
_MEMBER_END = re.compile(rb"(?<=[^\s{;]) (?=\})|(?<=\}) (?=(?:override |private )?(?:fun|va[lr]) )")
_ACCESSORS = ("getter", "setter")


class Kotlin(KotlinExpressions):
    public_by_default = True
    standard = ("java.util.", "kotlin.collections.", "kotlin.reflect.KClass", "kotlinx.coroutines.flow.")
    runtime_calls = frozenset({"main", "toString", "equals", "hashCode"})

    def repaired(self, source: bytes) -> bytes:
        """The grammar wants a semicolon after each member of a body that stands on one line."""
        return _ONE_LINE_BODY.sub(lambda line: _MEMBER_END.sub(b";", line[0]), source)

    def visit_import_header(self, node: Node) -> int:
        path, alias = child(node, "identifier"), child(node, "import_alias")
        specifier = ".".join(map(word, children(path))) if path else ""
        if child(node, "wildcard_import"):
            self.import_all(specifier, line_of(node))
        elif specifier:
            self.import_name(
                specifier, word(alias.children[-1]) if alias else specifier.rpartition(".")[2], line_of(node)
            )
        return 0

    def visit_file_annotation(self, node: Node) -> int:
        if (spelled := dotted(node)).startswith('@file:JvmName("'):
            self.code.data["facade"] = spelled.split('"')[1]
        return 0

    def doc(self, node: Node, parts: Parts) -> str:
        before = node.prev_sibling
        if before is None or before.type not in ("import_list", "package_header"):
            return super().doc(node, parts)
        while before.child_count:  # The grammar counts the first declaration's comment to the header.
            before = before.children[-1]
        return (
            comment_text(text(before)) if "comment" in before.type and before.end_point[0] + 2 == line_of(node) else ""
        )

    def visit_annotation(self, node: Node) -> int:
        found = children(node)[-1:]
        found = children(found[0]) if found and found[0].type == "constructor_invocation" else found
        return (
            self.on_decorator(node, {"name": found[:1], **({"arguments": found[1:]} if found[1:] else {})})
            if found
            else 0
        )

    def modified(self, node: Node, parts: Parts) -> Parts:
        found = super().modified(node, parts)
        if "private" in found and self.scope.members is self.code.names and "name" in parts:
            self.unexported.add(word(parts["name"][0]))
        return found

    def on_type(self, node: Node, parts: Parts) -> int:
        self.form = "interface" if child(node, "interface") else "enum" if child(node, "enum") else self.form
        listed = [
            each.children[0] for each in node.children if each.type == "delegation_specifier" and each.child_count
        ]
        bases = [each if each.type == "user_type" else child(each, "user_type") for each in listed]
        expr = super().on_type(node, {**parts, "extends": [base for base in bases if base]})
        definition = self.code.definitions[self.definition_of(expr)]
        if child(node, "enum"):
            definition.bases.append(self.expr(op.INDEX, self.expr(op.BUILTIN, "Enum"), (expr,)))
        if child(node, "fun"):  # Its name makes one of it from a lambda.
            maker = self.define(kinds.FUNCTION, "", flags=kinds.CONSTRUCTOR)
            self.code.definitions[maker].parameters.append(("", self.instance(expr), 0))
            definition.members[CONSTRUCTOR] = self.expr(op.DEFINED, maker)
        if "data" in self.keywords(node):
            self.add_copy(expr)
            self._add_components(definition)
        if node.type == "companion_object" and self.scope.members is not None:
            for name, member in definition.members.items():
                for each in self.code.exprs[member][1] if self.code.exprs[member][0] == op.GROUP else (member,):
                    self.merge(self.scope.members, name, each)
            self.scope.members.setdefault("Companion", expr)
        return self.instance(expr) if node.type == "object_literal" else expr

    def _add_components(self, data_class: kinds.Definition) -> None:
        for number, value in enumerate(self.primary_parameters(data_class), 1):
            component = self.define(kinds.FUNCTION, "", "", kinds.TYPED, value)
            data_class.members[f"component{number}"] = self.expr(op.DEFINED, component)

    def visit_value_arguments(self, node: Node) -> int:
        """Those of a supertype's constructor, as no other are visited whole."""
        arguments, owner = self.values(children(node)), self.enclosing_type()
        if owner != NOTHING:
            self.expect_arguments(next(iter(self.code.definitions[owner].bases), 0), arguments)
        return 0

    def visit_secondary_constructor(self, node: Node) -> int:
        keyword, owner = child(node, "constructor"), self.enclosing_type()
        if keyword is None or owner == NOTHING:
            return self.walk(node)
        body = [each for each in children(node) if each.type in ("constructor_delegation_call", "statements")]
        parts = {
            "name": [keyword],
            "parameters": [each for each in node.children if each.type == "function_value_parameters"],
            "body": body,
        }
        return self.on_constructor(node, parts, self.code.definitions[owner].name)

    def visit_constructor_delegation_call(self, node: Node) -> int:
        arguments = self.values(children(node.children[-1]))
        return self.call(self.on_super(node, {}), arguments, line_of(node)) if child(node, "super") else 0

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
        flags = (
            bool(default) * kinds.OPTIONAL | bool(modifiers and "vararg" in text(modifiers).split()) * kinds.VARIADIC
        )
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


def extract(source: bytes, language: str) -> Facts:
    return Kotlin(source, "kotlin").extract()
