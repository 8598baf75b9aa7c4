"""Classes, interfaces, enums and namespaces."""

from tree_sitter import Node

from snapindex.languages.javascript.functions import function_parts
from snapindex.languages.javascript.objects import Objects
from snapindex.languages.javascript.syntax import FUNCTIONS, Naming, field, fields, key_text, unwrapped
from snapindex.languages.walk.patterns import Parts
from snapindex.languages.walk.walker import children, text
from snapindex.model import code as kinds
from snapindex.model import operators as op

# Methods that the language or a common framework calls.
_IMPLICIT = frozenset(
    {"toString", "toJSON", "valueOf", "then", "render", "getDerivedStateFromProps", "getDerivedStateFromError"}
    | {"connectedCallback", "disconnectedCallback", "attributeChangedCallback", "shouldComponentUpdate"}
)
_IMPLICIT_PREFIXES = ("[", "componentDid", "componentWill", "ngOn", "ngAfter", "onModule", "onApplication")


class Classes(Objects):
    _decorators: tuple[Node, ...] = ()  # Those that stand before the declaration about to be visited.

    def _decorated(self, node: Node, parts: Parts) -> Parts:
        decorators, self._decorators = [*self._decorators, *node.children_by_field_name("decorator")], ()
        return {**parts, "decorator": decorators} if decorators else parts

    def visit_class_declaration(self, node: Node) -> int:
        parts = self._decorated(node, fields(node, name="name", generics="type_parameters", body="body"))
        for heritage in (child for child in node.named_children if child.type == "class_heritage"):
            for clause in children(heritage):
                if clause.type == "implements_clause":
                    parts["implements"] = children(clause)
                else:
                    parts["extends"] = [clause]
        naming = self.namings.pop(node.id, None)
        if naming is None:
            return self.type(node, parts, text(parts["name"][0]) if "name" in parts else "", "class")
        outer = self.enter()  # The variable or the export binds the name.
        for own_name in parts.get("name", ()):
            self.bind_named(text(own_name), self.expr(op.DEFINED, len(self.code.definitions)))
        expr = self.type(naming.declaration, {**parts, "name": [naming.at]}, naming.name, "class")
        self.scope = outer
        return expr

    visit_abstract_class_declaration = visit_class = visit_class_declaration

    def visit_extends_clause(self, node: Node) -> int:
        base = self.through(node, field(node, "value"))
        types = self.type_arguments(node.child_by_field_name("type_arguments"))
        return self.expr(op.INDEX, base, types) if types else base

    def visit_class_body(self, node: Node) -> int:
        self.scope.names["this"] = self.expr(op.SELF, self.scope.definition)
        for child in node.named_children:
            if child.type == "decorator":
                self._decorators += (child,)
            else:
                self.visit(child)
        self._decorators = ()
        return 0

    def visit_method_definition(self, node: Node) -> int:
        key = field(node, "name")
        name, parts = key_text(key), self._decorated(node, {**function_parts(node), "name": [key]})
        if key.type == "computed_property_name":
            self.visit(key)
        if name == "constructor":
            parts["constructor"] = []
        elif name in _IMPLICIT or name.startswith(_IMPLICIT_PREFIXES):
            parts["implicit"] = []
        this, members = self.local("this") or 0, self.scope.members
        self.receiver = self.type_of(this) if "static" in parts else this
        is_accessor = "setter" in parts or "getter" in parts
        flags = kinds.PRIVATE * name.startswith("#") | kinds.PROPERTY * is_accessor
        method = self.function(node, parts, name, "method", flags, bind=not is_accessor)
        if is_accessor and members is not None and ("getter" in parts or name not in members):
            members[name] = method
        return 0

    def visit_public_field_definition(self, node: Node) -> int:
        key, value = field(node, "name"), node.child_by_field_name("value")
        decorators = self.values(self._decorated(node, {}).get("decorator", ()))
        declared = self.declared_type(node)
        inner = unwrapped(value) if value else None
        if inner is not None and inner.type in (*FUNCTIONS, "object"):
            receiver = self.local("this") or 0
            self.namings[inner.id] = Naming(key_text(key), key, node, bool(declared), bool(decorators), receiver)
        held = self.visit(value) if value else self.unassigned(node)
        self.expect(held, declared)
        if self.scope.members is None:
            return 0
        if inner is not None and inner.type in FUNCTIONS:
            function = self.typed_function(held, declared)
            self.bind(key_text(key), function)
            index = self.definition_of(function)
        else:
            index = self.member_variable(
                self.scope.members, key_text(key), self.holding(declared, held), kinds.TYPED * bool(declared)
            )
        if index != kinds.NOTHING:
            self.code.definitions[index].decorators.extend(decorators)
        return 0

    def unassigned(self, declaration: Node) -> int:
        """What a variable without a value holds: null, which later assignments replace, unless it has a type."""
        return self.expr(op.NULL) if declaration.child_by_field_name("type") is None else 0

    def declared_type(self, node: Node) -> int:
        """A value of the type that a variable or a field is given, by an annotation or a comment."""
        if (annotation := node.child_by_field_name("type")) is not None:
            return self.annotation(annotation)
        return self.documented_value(self.documented(node.start_byte).get("@type"))

    def typed_function(self, function: int, declared: int) -> int:
        """A function that callers see through the type of its variable."""
        index = self.definition_of(function)
        if not declared or index == kinds.NOTHING:
            return function
        _, name, node, *_ = self.code.definitions[index]
        return self.defined(kinds.VARIABLE, name, node, kinds.TYPED, declared)

    def visit_interface_declaration(self, node: Node) -> int:
        parts = fields(node, name="name", generics="type_parameters", body="body")
        for clause in node.named_children:
            if clause.type == "extends_type_clause":
                parts["extends"] = children(clause)
        return self.type(node, parts, text(field(node, "name")), "interface")

    def visit_enum_declaration(self, node: Node) -> int:
        return self.type(node, fields(node, name="name", body="body"), text(field(node, "name")), "enum")

    def visit_enum_body(self, node: Node) -> int:
        number = self.instance(self.expr(op.BUILTIN, "Number"))
        for member in children(node):
            value = self.visit(member.child_by_field_name("value"))
            is_text = self.code.exprs[value][0] == op.STRING
            self.bind(key_text(member.child_by_field_name("name") or member), value if is_text else number)
        return 0

    def visit_internal_module(self, node: Node) -> int:
        outer, body = self.scope, node.child_by_field_name("body")
        name = field(node, "name")
        for part in [text(name)] if name.type == "string" else text(name).split("."):
            index = self.define(kinds.NAMESPACE, part)
            self.bind_named(part, self.expr(op.DEFINED, index))
            self.enter(index)
        if body is not None:
            self.walk(body)
        self.scope = outer
        return 0

    visit_module = visit_internal_module
