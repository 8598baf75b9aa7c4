"""What Objective-C adds. A method is named by its whole selector, as in `Bell.ring:times:`."""

from tree_sitter import Node

from snapindex.languages.c.declarations import C, declarator
from snapindex.languages.walk.patterns import Parts
from snapindex.languages.walk.walker import children, line_of, of_type, text
from snapindex.model import code as kinds
from snapindex.model import operators as op
from snapindex.model.code import NOTHING

_HEADING = ("identifier", "parameterized_arguments", "protocol_reference_list", "generic_arguments")


class ObjectiveC(C):
    queries = ("c.scm", "objc.scm")

    def rest(self, node: Node, parts: Parts) -> None:
        if not node.type.startswith("class_"):
            super().rest(node, parts)

    def visit_class_declaration(self, node: Node) -> int:
        for name in of_type(node, "identifier"):
            self.forward(text(name))
        return 0

    def visit_class_interface(self, node: Node) -> int:
        name = of_type(node, "identifier")[0]
        listed = [each for group in of_type(node, *_HEADING[1:3]) for each in children(group)]
        parts: Parts = {"name": [name], "body": [child for child in children(node) if child.type not in _HEADING]}
        parts["extends" if node.type == "protocol_declaration" else "implements"] = listed
        if node.type == "class_implementation" or of_type(node, "("):
            return self.on_extension(node, {**parts, "owner": [name]})
        parts.setdefault("extends", node.children_by_field_name("superclass"))
        return self.type(node, parts, text(name), "protocol" if node.type == "protocol_declaration" else "class")

    visit_class_implementation = visit_protocol_declaration = visit_class_interface

    def visit_struct_declaration(self, node: Node) -> int:
        """A property, with the variable behind it, or an instance variable."""
        spelled = next((each for each in children(node) if "qualifier" not in each.type), None)
        declared, members = self.annotation(spelled), self.scope.members
        for each in of_type(node, "struct_declarator"):
            if members is not None and (name := declarator(each).name) is not None:
                for word in (text(name), f"_{text(name)}"):
                    self.member_variable(members, word, declared, kinds.TYPED)
        return 0

    def visit_type_name(self, node: Node) -> int:
        spelled = next((each for each in children(node) if "qualifier" not in each.type), None)
        return 0 if spelled is None else self.through(node, spelled)

    def visit_identifier(self, node: Node) -> int:
        name = text(node)
        if name == "self" or name == "instancetype":
            return self.on_self(node, {})
        if name == "super":
            return self.on_super(node, {})
        if node == self._unused and self.local(name) is None:  # A C function, which no method hides.
            return self.expr(op.NAME, name, NOTHING)
        return self.on_use(node, {})

    visit_type_identifier = visit_identifier

    def visit_method_declaration(self, node: Node) -> int:
        words, parameters = of_type(node, "identifier"), of_type(node, "method_parameter")
        if not words:
            return self.walk(node)
        selector = "".join(f"{text(word)}:" for word in words[: len(parameters)]) or text(words[0])
        parts: Parts = {"name": words[:1], "taken": parameters}
        for capture, kind in (("returns", "method_type"), ("body", "compound_statement")):
            if found := of_type(node, kind):
                parts[capture] = found
        if node.children[0].type == "+":
            parts["static"] = []
        return self.function(node, parts, selector)

    visit_method_definition = visit_method_declaration

    def parameters(self, parts: Parts) -> None:
        super().parameters(parts)
        for node in parts.get("taken", ()):
            self.on_parameter(node, {"name": of_type(node, "identifier"), "annotation": of_type(node, "method_type")})

    def visit_message_expression(self, node: Node) -> int:
        spelled, words = node.child_by_field_name("receiver"), node.children_by_field_name("method")
        if spelled is None or not words:
            return self.walk(node)
        receiver = self.visit(spelled)
        arguments = self.values(child for child in children(node) if child != spelled and child not in words)
        selector = "".join(f"{text(word)}:" for word in words) if of_type(node, ":") else text(words[0])
        if selector in ("alloc", "new"):
            made = self.special("class", receiver)
            return self.call(made, (), line_of(words[0]))
        call = self.call(self.expr(op.MEMBER, receiver, selector), arguments, line_of(words[0]))
        if selector.startswith("init") and not selector[4:5].islower():
            return self.on_self(node, {}) if text(spelled) == "super" else receiver
        return self.special("class", receiver) if selector == "class" else call

    def visit_selector_expression(self, node: Node) -> int:
        self.use(op.REFERS, self.expr(op.MEMBER, 0, text(node).partition("(")[2].strip(" )")), line_of(node))
        return 0

    def visit_for_statement(self, node: Node) -> int:
        if not of_type(node, "in") or (spelled := node.child_by_field_name("type")) is None:
            return self.on_scope(node, {})
        name = declarator(children(node)[1]).name
        return self.on_loop(node, {"annotation": [spelled], "name": [name] if name else []})
