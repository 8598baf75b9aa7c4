"""Java's facts: what the query file alone cannot say."""

from tree_sitter import Node

from snapindex.languages.packages.extract import PackageExtractor, dotted
from snapindex.languages.walk.patterns import Parts
from snapindex.languages.walk.walker import children, first, line_of, text
from snapindex.model import code as kinds
from snapindex.model import operators as op
from snapindex.model.code import NOTHING
from snapindex.model.facts import Facts

_ITEM_TAKERS = ("sort", "sorted", "min", "max", "collect")
_KEYED_HELPERS = ("comparing", "thenComparing", "groupingBy", "partitioningBy", "toMap", "summing", "averaging")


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
        head, body = parts["callee"][0], first(parts, "body")
        if node.children[0].type != "new":  # As in `outer.new Inner()`.
            name = children(head)[0] if head.type == "generic_type" else head
            parts = {"receiver": node.children[:1], "name": [name], "arguments": parts["arguments"], "taken": [head]}
            parts["body"] = [body] if body else []
        made = self.on_call(node, parts)
        if body is None:
            return made
        return self.instance(self.type(body, {"extends": [head], "body": [body]}, "", "class"))

    def on_call(self, node: Node, parts: Parts) -> int:
        """`Outer.super.run()` skips the method of a class around it, where `Face.super.run()` names an interface's."""
        if "receiver" not in parts or len(node.children) < 4 or node.children[2].type != "super":
            return super().on_call(node, parts)
        index = self.scope.within
        while index != NOTHING and self.code.definitions[index].name != text(node.children[0]):
            index = self.code.definitions[index].parent
        receiver = self.visit(node.children[0]) if index == NOTHING else self.expr(op.SUPER, index)
        name, arguments = parts["name"][0], self.values(children(parts["arguments"][0]))
        return self.call(self.expr(op.MEMBER, receiver, text(name)), arguments, line_of(name))

    def name_line(self, callee: Node) -> int:
        return super().name_line(callee.children[0] if callee.type == "generic_type" else callee)

    def call(self, callee: int, arguments: tuple[int, ...], line: int, types: tuple[int, ...] = ()) -> int:
        member = self.code.exprs[callee]
        if member[0] == op.MEMBER and member[2] in _ITEM_TAKERS:
            item = self.type_of(self.expr(op.ITEM, member[1]))
            for argument in arguments:
                self._expect_items(argument, item)
        return super().call(callee, arguments, line, types)

    def _expect_items(self, helper: int, item: int) -> None:
        """The lambdas that make a comparator or a collector take the items of what it is handed to."""
        call = self.code.exprs[helper]
        if call[0] != op.CALL:
            return
        if self.code.exprs[call[1]][0] == op.MEMBER:
            self._expect_items(self.code.exprs[call[1]][1], item)
        for argument in call[2] if self.last_name(call[1]).startswith(_KEYED_HELPERS) else ():
            if self.takes_context(argument) and (index := self.definition_of(argument)) != NOTHING:
                consumer = self.expr(op.INDEX, self.expr(op.BUILTIN, "Consumer"), (item,))
                self.code.definitions[index].bases[:] = [self.instance(consumer)]

    def visit_if_statement(self, node: Node) -> int:
        """What a pattern binds outlives the statement only where the test is negated."""
        condition = node.child_by_field_name("condition")
        return self.walk(node) if condition and "!(" in text(condition) else self.on_scope(node, {})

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
