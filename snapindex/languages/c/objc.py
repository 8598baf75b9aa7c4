"""What Objective-C adds. A method is named by its whole selector, as in `Bell.ring:times:`."""

from tree_sitter import Node

from snapindex.languages.c.declarations import C, declarator
from snapindex.languages.c.rules import ACCESSOR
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
        if node.type == "class_implementation" and of_type(node, "("):
            self.code.data["categories"] = True
        if node.type == "class_implementation" or of_type(node, "("):
            return self.on_extension(node, {**parts, "owner": [name]})
        parts.setdefault("extends", node.children_by_field_name("superclass"))
        return self.type(node, parts, text(name), "protocol" if node.type == "protocol_declaration" else "class")

    visit_class_implementation = visit_protocol_declaration = visit_class_interface

    def visit_struct_declaration(self, node: Node) -> int:
        """A property, with the variable behind it, or an instance variable."""
        spelled = next((each for each in children(node) if "qualifier" not in each.type), None)
        declared, members = self.annotation(spelled), self.scope.members
        is_property = node.parent is not None and node.parent.type == "property_declaration"
        for each in of_type(node, "struct_declarator"):
            if members is not None and (name := declarator(each).name) is not None:
                word = text(name)
                self.member_variable(members, f"_{word}" if is_property else word, declared, kinds.TYPED)
                if is_property:  # The getter that the compiler writes.
                    self.bind(word, self.defined(kinds.FUNCTION, word, "", kinds.TYPED, declared))
        return 0

    def visit_field_expression(self, node: Node, is_assigned: bool = False) -> int:
        """On an object, a dot runs a getter or a setter."""
        member = super().visit_field_expression(node)
        _, receiver, name = self.code.exprs[member]
        if not receiver or not of_type(node, "."):
            return member
        if name == "class":
            return self.special("class", receiver)
        if is_assigned:
            member = self.expr(op.MEMBER, receiver, f"set{name[:1].upper()}{name[1:]}:")
        accessor = self.special(ACCESSOR, member)
        self.use(op.REFERS, accessor, node.end_point[0] + 1)
        return accessor

    def visit_assignment_expression(self, node: Node) -> int:
        target, *_, value = children(node)
        if target.type != "field_expression":
            return self.walk(node)
        self.visit_field_expression(target, is_assigned=True)
        return self.visit(value)

    def visit_module_import(self, node: Node) -> int:
        """A framework's module holds what its umbrella header does."""
        for name in of_type(node, "identifier")[:1]:
            self.code.data.setdefault("includes", []).append([f"{text(name)}/{text(name)}.h", "<"])
        return 0

    def visit_type_name(self, node: Node) -> int:
        if node.parent is not None and node.parent.type == "catch_clause":
            return self.matched(node)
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
        return self.function(node, parts, selector, flags=kinds.VIRTUAL)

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
        if selector in ("alloc", "allocWithZone:", "new"):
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
