"""Types as TypeScript spells them."""

from tree_sitter import Node

from snapindex.languages.javascript.guards import GUARD
from snapindex.languages.javascript.standard import CONDITIONAL
from snapindex.languages.javascript.syntax import Syntax, field, fields
from snapindex.languages.walk.walker import children, line_of, text
from snapindex.model import operators as op

PRIMITIVES = {"string": "String", "number": "Number", "boolean": "Boolean", "symbol": "Symbol", "bigint": "Number"}
_EMPTY = frozenset({"void", "never", "undefined", "null"})
_MOST_LITERALS = 6  # A longer union of strings is just a string.
# Standard types that take another apart, which a prelude cannot say.
_OPERATORS = {"ReturnType": op.RESULT, "Awaited": op.AWAITED, "InstanceType": op.INSTANCE}


class Annotations(Syntax):
    def visit_type_identifier(self, node: Node) -> int:
        name = text(node)
        local = self.local(name)
        if local is None or local not in self.named:
            self.type_names.add(name)
            return self.refer(node, self.expr(op.NAME, name, self.scope.within), line_of(node))
        parts = self.code.exprs[local]
        is_symbol = parts[0] != op.DEFINED or self.code.definitions[parts[1]].node
        return self.refer(node, local, line_of(node)) if is_symbol else local

    def visit_nested_type_identifier(self, node: Node) -> int:
        return self.on_member(node, {})

    def visit_nested_identifier(self, node: Node) -> int:
        return self.on_member(node, {})

    def visit_predefined_type(self, node: Node) -> int:
        name = text(node)
        if name in PRIMITIVES:
            return self.expr(op.BUILTIN, PRIMITIVES[name])
        return self.expr(op.NULL) if name in _EMPTY else 0

    def visit_literal_type(self, node: Node) -> int:
        value = self.visit(node.named_child(0))
        return value if self.code.exprs[value][0] in (op.NULL, op.STRING) else self.type_of(value)

    def visit_template_literal_type(self, node: Node) -> int:
        self.walk(node)
        return self.expr(op.BUILTIN, "String")

    def visit_index_type_query(self, node: Node) -> int:
        return self.visit_template_literal_type(node)

    def visit_type_predicate(self, node: Node) -> int:
        """`pet is Cat` is a result that says which argument has which type."""
        function, name = node, text(field(node, "name"))
        while function.child_by_field_name("parameters") is None and function.parent is not None:
            function = function.parent
        names = [text(each.child_by_field_name("pattern") or each) for each in children(field(function, "parameters"))]
        names = [each for each in names if each != "this"]
        position = self.string(str(names.index(name)) if name in names else name)
        return self.expr(op.INDEX, self.expr(op.BUILTIN, GUARD), (self.visit(field(node, "type")), position))

    def visit_asserts(self, node: Node) -> int:
        return self.last_of(each for each in children(node) if each.type == "type_predicate")

    def visit_this_type(self, node: Node) -> int:
        return self.on_self(node, {})

    def visit_array_type(self, node: Node) -> int:
        return self.expr(op.INDEX, self.expr(op.BUILTIN, "Array"), (self.visit(node.named_child(0)),))

    def visit_union_type(self, node: Node) -> int:
        found = []
        pending = children(node)
        while pending:
            child = pending.pop(0)
            if child.type == "union_type":
                pending[:0] = children(child)
            else:
                found.append(self.visit(child))
        if len(found) > _MOST_LITERALS:
            string = self.expr(op.BUILTIN, "String")
            found = [string if self.code.exprs[each][0] == op.STRING else each for each in found]
        return self.either(found)

    def visit_generic_type(self, node: Node) -> int:
        name = field(node, "name")
        generic = self.through(node, name)
        arguments = self.values(children(field(node, "type_arguments")))
        if arguments and (operator := _OPERATORS.get(text(name))):
            return self.type_of(self.expr(operator, self.instance(arguments[0])))
        return self.expr(op.INDEX, generic, arguments)

    def visit_type_query(self, node: Node) -> int:
        return self.type_of(self.visit(node.named_child(0)))

    def visit_lookup_type(self, node: Node) -> int:
        found = children(node)
        return self.type_of(self.subscript(self.instance(self.visit(found[0])), found[-1]))

    def subscript(self, receiver: int, index: Node) -> int:
        key = self.visit(index)
        parts = self.code.exprs[key]
        if parts[0] == op.STRING:
            return self.expr(op.MEMBER, receiver, parts[1])
        if receiver and index.type in ("number", "literal_type") and text(index).isdecimal():
            return self.expr(op.PART, receiver, int(text(index)[:4]))
        self.sought(key, receiver, index.start_point[0] + 1)
        return receiver and self.expr(op.INDEX, receiver, ())

    def visit_conditional_type(self, node: Node) -> int:
        outer = self.enter()
        self.visit(field(node, "left"))
        self.visit(field(node, "right"))
        branches = self.values((field(node, "consequence"), field(node, "alternative")))
        self.scope = outer
        return self.special(CONDITIONAL, *branches)

    def visit_infer_type(self, node: Node) -> int:
        name, *bound = children(node)
        self.hide_type(name)
        return self.visit(bound[0]) if bound else 0

    def hide_type(self, name: Node) -> None:
        """Declare a type variable of which nothing is known."""
        unknown = self.scope.names[text(name)] = self.expr(op.TYPE_OF, 0)
        self.named.add(unknown)

    def visit_type_parameter(self, node: Node) -> int:
        return self.on_generic(node, fields(node, name="name", bound="constraint", value="value"))

    def visit_type_alias_declaration(self, node: Node) -> int:
        return self.on_alias(node, fields(node, name="name", generics="type_parameters", value="value"))
