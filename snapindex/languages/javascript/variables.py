"""Declarations of variables, and the statements that bind them."""

from tree_sitter import Node

from snapindex.languages.javascript.classes import Classes
from snapindex.languages.javascript.syntax import FUNCTIONS, Naming, field, unwrapped
from snapindex.languages.walk.walker import line_of, text
from snapindex.model import code as kinds
from snapindex.model import operators as op


class Variables(Classes):
    def visit_variable_declaration(self, node: Node) -> int:
        """`var` belongs to its function, whatever block it stands in."""
        block = home = self.scope
        self.walk(node)
        while home.parent is not None and home.parent.definition == block.definition and home.parent.members is None:
            home = home.parent
        if home is not block:
            for declarator in node.named_children:
                if (name := text(declarator.child_by_field_name("name") or declarator)) in block.names:
                    value = block.names.pop(name)
                    home.names[name] = self.either((home.names.get(name, value), value))
        return 0

    def visit_variable_declarator(self, node: Node) -> int:
        pattern, value = field(node, "name"), node.child_by_field_name("value")
        inner = assigned_value(value) if value else None
        kind = inner.type if inner else ""
        if pattern.type == "identifier" and inner and (kind in FUNCTIONS or kind == "class"):
            return self._declare_definition(node, pattern, inner)
        if self.scope.members is not None and pattern.type == "identifier" and not (inner and self._loads(inner)):
            return self.declare_value(text(pattern), pattern, node, value)
        declared = self.declared_type(node)
        if inner and kind == "object" and pattern.type == "identifier":
            self.namings[inner.id] = Naming(text(pattern), pattern, node, implicit=True)
        held = self.visit(value) if value else self.unassigned(node)
        if declared:
            self.expect(held, declared)
        loads = inner is not None and self._loads(inner)
        for name, part in self.destructure(pattern, self.holding(declared, held)):
            if loads:
                self._declare_import(name, part)
            else:
                self.declare(name, part, node, {"annotation": []} if declared else {})
        return 0

    def _declare_definition(self, node: Node, name: Node, definition: Node) -> int:
        """A constant that is bound to a function or a class is that definition."""
        annotation = node.child_by_field_name("type")
        is_cast = field(node, "value") != definition
        self.namings[definition.id] = Naming(text(name), name, node, in_context=annotation is not None or is_cast)
        symbol, defined = len(self.outline.symbols), len(self.code.definitions)
        held = self.visit(field(node, "value"))
        made = self._first_symbol_definition(defined)
        owner, self.owner = self.owner, symbol if symbol < len(self.outline.symbols) else self.owner
        declared = self.annotation(annotation)
        self.owner = owner
        self.expect(made, declared)
        if definition.type != "class":
            made = self.typed_function(made, declared or (held if held != made else 0))
        self.bind_named(text(name), made)
        return 0

    def _first_symbol_definition(self, start: int) -> int:
        found = (at for at in range(start, len(self.code.definitions)) if self.code.definitions[at].node)
        return next((self.expr(op.DEFINED, at) for at in found), 0)

    def declare_value(self, name: str, at: Node, node: Node, value: Node | None) -> int:
        """Declare a top-level variable, which owns the references in its type and its value."""
        symbol, symbol_node = self.symbol("value", "variable", name, node, {"name": [at]})
        owner, self.owner = self.owner, symbol
        declared = self.declared_type(node)
        if value is not None and (inner := assigned_value(value)).type == "object":
            self.namings[inner.id] = Naming(name, at, node, bool(declared) or inner != value, name == "default")
        held = self.visit(value) if value else 0 if self.typed else self.expr(op.NULL)
        self.owner = owner
        self.expect(held, declared)
        members = self.code.names if self.scope.members is None else self.scope.members
        index = self.member_variable(
            members, name, self.holding(declared, held), kinds.TYPED * bool(declared), symbol_node
        )
        return self.expr(op.DEFINED, index)

    def _loads(self, value: Node) -> bool:
        """Whether a value is a module that is loaded right there, or a name taken from one."""
        if not self.source.startswith((b"require(", b"await import("), value.start_byte):
            return False
        while value.type in ("member_expression", "await_expression"):
            value = value.named_children[0]
        return value.type == "call_expression" and field(value, "function").type in ("identifier", "import")

    def _declare_import(self, name: Node, value: int) -> None:
        if self.code.exprs[value][0] == op.MEMBER:
            self.sites[op.REFERS].pop(value, None)
            self.use(op.IMPORTS, value, line_of(name))
        self.bind_named(text(name), value)

    def visit_for_in_statement(self, node: Node) -> int:
        collection = self.visit(field(node, "right"))
        if field(node, "operator").type == "of":
            item = collection and self.expr(op.ITEM, collection)
        else:
            item = self.instance(self.expr(op.BUILTIN, "String"))
        outer = self.enter()
        self.bind_pattern(field(node, "left"), item)
        self.visit(field(node, "body"))
        self.scope = outer
        return 0

    def visit_catch_clause(self, node: Node) -> int:
        outer = self.enter()
        if (caught := node.child_by_field_name("parameter")) is not None:
            self.bind_pattern(caught, 0)
        self.visit(field(node, "body"))
        self.scope = outer
        return 0


def assigned_value(node: Node) -> Node:
    """The value at the end of `a = b = value`, unwrapped."""
    while node.type == "assignment_expression":
        node = field(node, "right")
    return unwrapped(node)
