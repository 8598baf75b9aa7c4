"""Java's facts: what the query file alone cannot say."""

from tree_sitter import Node

from snapindex.languages.packages.extract import PackageExtractor, dotted
from snapindex.languages.walk.patterns import Parts
from snapindex.languages.walk.walker import children, first, line_of, text
from snapindex.model import code as kinds
from snapindex.model import operators as op
from snapindex.model.facts import Facts


class Java(PackageExtractor):
    standard = (
        "java.util.",
        "java.lang.",
        "org.springframework.data.jpa.repository.JpaRepository",
        "org.springframework.data.repository.CrudRepository",
    )
    runtime_calls = frozenset(
        {"main", "toString", "equals", "hashCode", "finalize", "readObject", "writeObject", "readResolve"}
    )

    def visit_import_declaration(self, node: Node) -> int:
        found = children(node)
        if found:
            specifier = dotted(found[0])
            if found[-1].type == "asterisk":
                self.import_all(specifier, line_of(node))
            else:
                self.import_name(specifier, specifier.rpartition(".")[2], line_of(node))
        return 0

    def visit_identifier(self, node: Node) -> int:
        name = text(node)
        # A field is no symbol, and must not be taken for the method of its name.
        return self.on_use(node, {}) if name[:1].isupper() else self.lookup(name)

    def visit_type_identifier(self, node: Node) -> int:
        return 0 if node.text == b"var" else self.on_use(node, {})

    def visit_field_access(self, node: Node) -> int:
        found = children(node)
        receiver, name = self.visit(found[0]), text(found[-1])
        if name == "this":
            return self.instance(receiver)
        member = self.expr(op.MEMBER, receiver, name)
        return self.refer(node, member, line_of(found[-1])) if name[:1].isupper() else member

    def visit_method_reference(self, node: Node) -> int:
        receiver, name = self.visit(node.children[0]), text(node.children[-1])
        return receiver if name == "new" else self.passed_method(self.expr(op.MEMBER, receiver, name), node)

    def visit_class_literal(self, node: Node) -> int:
        return self.instance(self.expr(op.INDEX, self.expr(op.BUILTIN, "Class"), self.values(children(node))))

    def on_variables(self, node: Node, parts: Parts) -> int:
        """Declarators that share an `@annotation`."""
        parts = self.modified(node, parts)
        self.values(parts.pop("decorator", ()))
        declared = self.annotation(parts["annotation"][0])
        for declarator in node.children_by_field_name("declarator"):
            name, spelled = declarator.children[0], declarator.child_by_field_name("value")
            value, own = self.visit(spelled), declared
            if declarator.child_by_field_name("dimensions"):
                own = self.expr(op.LIST, self.array, (declared,))
            if own:
                self.expect(value, own)
            self.declare(name, self.holding(own, value), node, parts)
        return 0

    def on_parameter(self, node: Node, parts: Parts) -> int:
        return super().on_parameter(node, self.modified(node, parts))

    def on_new(self, node: Node, parts: Parts) -> int:
        """A call of the type `@callee`, perhaps with the `@body` of an anonymous subclass."""
        made, body = self.on_call(node, parts), first(parts, "body")
        if body is None:
            return made
        return self.instance(self.type(body, {"extends": parts["callee"], "body": [body]}, "", "class"))

    def on_array(self, node: Node, parts: Parts) -> int:
        """A new array of the type `@value`."""
        return self.expr(op.LIST, self.array, tuple(map(self.instance, self.operands(node, parts))))

    def bases(self, index: int, parts: Parts) -> None:
        super().bases(index, parts)
        if "constants" in parts:
            enum = self.expr(op.INDEX, self.expr(op.BUILTIN, "Enum"), (self.expr(op.DEFINED, index),))
            self.code.definitions[index].bases.append(enum)

    def visit_formal_parameters(self, node: Node) -> int:
        """Only a record's are visited whole. Each is a field and a method."""
        return self.on_primary(node, {})

    def primary_member(self, name: str, value: int) -> None:
        super().primary_member(name, value)
        self.bind(name, self.defined(kinds.FUNCTION, name, "", kinds.TYPED, value))


def extract(source: bytes, language: str) -> Facts:
    return Java(source, "java").extract()
