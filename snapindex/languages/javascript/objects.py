"""Object literals, and the object types that describe them."""

from tree_sitter import Node

from snapindex.languages.javascript.calls import Calls
from snapindex.languages.javascript.functions import function_parts
from snapindex.languages.javascript.standard import CALL_MEMBER, INDEX_MEMBER
from snapindex.languages.javascript.syntax import FUNCTIONS, Naming, field, key_text, unwrapped
from snapindex.languages.walk.walker import children, text
from snapindex.model import code as kinds
from snapindex.model import operators as op

_NAMED_BY_KEY = FUNCTIONS | {"object", "class"}


class Objects(Calls):
    def visit_object(self, node: Node) -> int:
        """The functions of a literal that is named or returned are symbols. Of any other, only the methods are."""
        holder = self.namings.pop(node.id, None)
        index = self.literal()
        instance, definition = self.instance_of(index), self.code.definitions[index]
        for child in node.named_children:
            kind = child.type
            if kind == "pair":
                key, value = field(child, "key"), field(child, "value")
                if key.type == "computed_property_name":
                    self.visit(key)
                if holder is not None and (inner := unwrapped(value)).type in _NAMED_BY_KEY:
                    self.namings[inner.id] = _member_naming(holder, key, child, instance)
                definition.members[key_text(key)] = self.visit(value)
            elif kind == "shorthand_property_identifier":
                definition.members[text(child)] = self.visit(child)
            elif kind == "method_definition":
                self._literal_method(child, holder, index)
            elif kind == "spread_element":
                definition.bases.insert(0, self.type_of(self.visit(child.named_child(0))))
            else:
                self.visit(child)
        if any(map(self.takes_context, definition.members.values())):
            self.settle(index, 0, kinds.CLOSURE)
        return instance

    def _literal_method(self, node: Node, holder: Naming | None, literal: int) -> None:
        key, parts, members = field(node, "name"), function_parts(node), self.code.definitions[literal].members
        naming = _member_naming(holder or Naming("", key, node, implicit=True), key, node, self.instance_of(literal))
        if key.type == "computed_property_name":
            self.visit(key)
        self.receiver = naming.receiver
        method = self.named_function(parts, naming._replace(in_context="getter" not in parts))
        if "setter" not in parts or key_text(key) not in members:
            members[key_text(key)] = method

    def visit_return_statement(self, node: Node) -> int:
        for value in children(node):
            self._name_returned(value)
        return super().visit_return_statement(node)

    def visit_arrow_function(self, node: Node) -> int:
        if node.id in self.namings:
            self._name_returned(field(node, "body"))
        return super().visit_arrow_function(node)

    def _name_returned(self, value: Node) -> None:
        if (inner := unwrapped(value)).type == "object":
            self.namings[inner.id] = Naming("", inner, inner, implicit=True)

    def visit_object_type(self, node: Node) -> int:
        members = children(node)
        if len(members) == 1 and (source := _mapped_source(members[0])) is not None:
            self._members(members, self.literal())
            return self.visit(source)
        index = self.literal()
        self._members(members, index)
        return self.expr(op.DEFINED, index)

    def _members(self, members: list[Node], literal: int) -> None:
        within = self.scope.within
        outer = self.enter(literal)
        self.scope.within = within  # `this` in an object type is the class around it.
        self.values(members)
        self.scope = outer

    def declares_symbols(self) -> bool:
        """Whether the members being visited are those of a class, an interface or the object type of an alias."""
        if self.scope.definition == kinds.NOTHING:
            return False
        owner = self.code.definitions[self.scope.definition]
        is_aliased = owner.parent != kinds.NOTHING and self.code.definitions[owner.parent].kind == kinds.ALIAS
        return bool(owner.node) or is_aliased

    def visit_method_signature(self, node: Node) -> int:
        name, parts = field(node, "name"), function_parts(node)
        self.receiver = None
        if self.declares_symbols():
            return self.function(node, {**parts, "name": [name]}, key_text(name), "method")
        self.bind(key_text(name), self._signature(node))
        return 0

    visit_abstract_method_signature = visit_method_signature

    def _signature(self, node: Node) -> int:
        self.receiver = None
        return int(self.code.exprs[self.on_closure(node, function_parts(node))][1])

    def visit_call_signature(self, node: Node) -> int:
        self.bind(CALL_MEMBER, self._signature(node))
        return 0

    visit_construct_signature = visit_call_signature

    def visit_property_signature(self, node: Node) -> int:
        name, annotation = field(node, "name"), node.child_by_field_name("type")
        spelled = annotation.named_child(0) if annotation else None
        if spelled is not None and spelled.type == "function_type" and self.declares_symbols():
            self.receiver = None
            return self.function(node, {**function_parts(spelled), "name": [name]}, key_text(name), "method")
        self._typed_member(key_text(name), self.annotation(annotation))
        return 0

    def visit_index_signature(self, node: Node) -> int:
        outer = self.enter()
        for clause in children(node):
            if clause.type == "mapped_type_clause":
                self.hide_type(field(clause, "name"))
                self.values(children(clause)[1:])
        self.visit(node.child_by_field_name("index_type"))
        value = self.annotation(node.child_by_field_name("type"))
        self.scope = outer
        self.bind(INDEX_MEMBER, self.defined(kinds.FUNCTION, "", "", kinds.TYPED, value))
        return 0

    def _typed_member(self, name: str, value: int) -> None:
        if self.scope.members is not None:
            self.member_variable(self.scope.members, name, value, kinds.TYPED)


def _member_naming(holder: Naming, key: Node, declaration: Node, receiver: int) -> Naming:
    name = f"{holder.name}.{key_text(key)}" if holder.name else key_text(key)
    return Naming(name, key, declaration, True, holder.implicit or holder.in_context, receiver)


def _mapped_source(member: Node) -> Node | None:
    """The `T` of `{ [K in keyof T]: T[K] }`, which has the same members."""
    clause = member.named_child(0) if member.type == "index_signature" else None
    if clause is None or clause.type != "mapped_type_clause":
        return None
    keys, value = field(clause, "type"), field(member, "type").named_child(0)
    source = keys.named_child(0) if keys.type == "index_type_query" else None
    is_same = source and value and text(value) == f"{text(source)}[{text(field(clause, 'name'))}]"
    return source if is_same else None
