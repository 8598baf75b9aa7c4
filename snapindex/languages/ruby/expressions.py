"""Ruby's names, literals and assignments."""

from tree_sitter import Node

from snapindex.languages.ruby import tables
from snapindex.languages.walk.extractor import Extractor
from snapindex.languages.walk.patterns import Parts
from snapindex.languages.walk.walker import children, line_of, text
from snapindex.model import code as kinds
from snapindex.model import operators as op
from snapindex.model.code import NOTHING


def literal_name(node: Node | None) -> str:
    """What a symbol or a plain string spells; empty for anything else."""
    if node is not None and node.type in ("simple_symbol", "hash_key_symbol"):
        return text(node).removeprefix(":")
    if node is not None and node.type in ("string", "delimited_symbol", "bare_symbol", "bare_string"):
        return text(node.named_children[0]) if [each.type for each in node.named_children] == ["string_content"] else ""
    return ""


class RubyExpressions(Extractor):
    tuples = frozenset({"left_assignment_list", "destructured_left_assignment", "destructured_parameter"})
    exits = frozenset({"return"})

    def __init__(self, source: bytes) -> None:
        super().__init__(source, "ruby")
        self.exports: dict[str, int] = {}
        self.code.exports = self.exports
        self.nesting: tuple[str, ...] = ()  # The full names of the enclosing classes and modules, innermost first.
        self.this = self.expr(op.NULL)  # The main object stands as a null.
        self.returns: list[int] | None = None  # The results of the enclosing method, which a block may add to.

    def method(self, receiver: int | None, name: str) -> int:
        """A method of a receiver, or of `self`."""
        if receiver is None:
            return self.refined(tables.METHOD, self.expr(op.NAME, name, NOTHING), self.this)
        return self.refined(tables.METHOD, self.expr(op.MEMBER, receiver, name), receiver)

    def constant(self, name: str, nesting: tuple[str, ...]) -> int:
        spelled = self.expr(op.NAME, name, NOTHING)
        return self.refined(" ".join((tables.CONSTANT, *nesting)), spelled)

    def constant_in(self, outer: int, name: str) -> int:
        return self.refined(tables.CONSTANT, self.expr(op.MEMBER, outer, name), outer)

    def on_self(self, node: Node, parts: Parts) -> int:
        return self.this

    def visit_identifier(self, node: Node) -> int:
        name = text(node)
        local = self.local(name)
        return self.call(self.method(None, name), (), line_of(node)) if local is None else local

    def visit_constant(self, node: Node) -> int:
        return self.refer(node, self.constant(text(node), self.nesting), line_of(node))

    def visit_scope_resolution(self, node: Node) -> int:
        scope, name = node.child_by_field_name("scope"), node.named_children[-1]
        if scope is None:
            return self.refer(node, self.constant(text(name), ()), line_of(name))
        return self.refer(node, self.constant_in(self.visit(scope), text(name)), line_of(name))

    def variable_key(self, name: str) -> str:
        """The member that holds an instance variable of `self`."""
        return (tables.INSTANCE if self.code.exprs[self.this][0] == op.SELF else tables.SINGLETON) + name

    def visit_instance_variable(self, node: Node) -> int:
        return self.special(tables.VARIABLE, self.this, detail=text(node))

    def visit_simple_symbol(self, node: Node) -> int:
        return self.string(text(node)[1:])

    def on_text(self, node: Node, parts: Parts) -> int:
        pieces = self.values(node.named_children)
        if all(child.type != "interpolation" for child in node.named_children):
            return self.string("".join(map(text, node.named_children)))
        return self.expr(op.JOINED, pieces)

    def visit_heredoc_beginning(self, node: Node) -> int:
        return self.expr(op.JOINED, (0,))

    def visit_pair(self, node: Node) -> int:
        key, value = node.named_children[0], node.child_by_field_name("value")
        name = literal_name(key)
        if not name:
            return self.expr(op.TUPLE, (self.visit(key), self.visit(value)))
        return self.expr(op.KEYWORD, name, self.visit_identifier(key) if value is None else self.visit(value))

    def visit_element_reference(self, node: Node) -> int:
        receiver, *arguments = self.values(children(node))
        index = self.subscripted(self.expr(op.INDEX, receiver, tuple(arguments)), receiver, line_of(node))
        # To the evaluator, a subscript of a class is a type argument.
        return self.expr(op.HOLDING, 0, index) if self.last_name(receiver)[:1].isupper() else index

    def visit_return(self, node: Node) -> int:
        values = self.values(child for each in children(node) for child in children(each))
        if self.returns is not None and values:
            self.returns.append(values[0] if len(values) == 1 else self.expr(op.TUPLE, values))
        return self.expr(op.NULL)

    def set_local(self, name: str, value: int) -> None:
        if not self.assign(name, value):
            self._set(self.scope, name, value)

    def visit_assignment(self, node: Node) -> int:
        target = node.named_children[0]
        if target.type == "identifier" and self.local(text(target)) is None:
            self.set_local(text(target), self.expr(op.NULL))  # It is a local on its own right side already.
        value = self.visit(node.child_by_field_name("right"))
        self.store(target, value, node)
        return value

    def visit_operator_assignment(self, node: Node) -> int:
        target, operator = node.named_children[0], node.child_by_field_name("operator")
        is_new = target.type == "identifier" and self.local(text(target)) is None
        old = self.expr(op.NULL) if is_new else self.visit(target)
        value = self.visit(node.child_by_field_name("right"))
        if operator is None or operator.type != "||=":
            value = 0
        elif target.type != "identifier":
            self.store(target, value, node)
            return old if target.type == "instance_variable" else self.either((old, value))
        value = value and self.either((old, value))
        self.store(target, value, node)
        return value

    def store(self, target: Node, value: int, node: Node) -> None:
        """Assign to whatever may stand on the left."""
        if target.type == "identifier":
            self.set_local(text(target), value)
        elif target.type in self.tuples or target.type == "rest_assignment":
            positional = target.type in self.tuples
            for position, child in enumerate(children(target)):
                positional &= child.type != "rest_assignment"
                self.store(child, self.part(value, position) if positional and value else 0, node)
        elif target.type == "instance_variable":
            self.store_variable(self.variable_key(text(target)), value)
        elif target.type in ("constant", "scope_resolution"):
            self._store_constant(target, value, node)
        elif target.type == "call" and (name := target.child_by_field_name("method")):
            receiver = self.visit(target.child_by_field_name("receiver"))
            self.call(self.method(receiver, f"{text(name)}="), (value,), line_of(name))
            if self.scope.members is not None and self.definition_of(receiver) == self.scope.definition:
                self.scope.members[f"<{text(name)}>"] = value  # A setting of the class, which frameworks read.
        else:
            parts = self.code.exprs[self.visit(target)]
            self.stored(parts[2] if parts[0] == op.HOLDING else 0, line_of(target))

    def store_variable(self, key: str, value: int) -> None:
        if self.scope.within != NOTHING:
            self.member_variable(self.code.definitions[self.scope.within].members, key, value)

    def full_name(self, spelled: str) -> str:
        """The full name of a constant that is defined here."""
        if spelled.startswith("::") or not self.nesting:
            return spelled.removeprefix("::")
        head, qualified, _ = spelled.partition("::")
        outer = self.nesting[0].split("::")
        return "::".join([*(outer[: outer.index(head)] if qualified and head in outer else outer), spelled])

    def _store_constant(self, target: Node, value: int, node: Node) -> None:
        full, symbol = self.full_name(text(target)), ""
        name, parts = full.rpartition("::")[2], {"name": [target]}
        if self.owner == NOTHING or self.outline.symbols[self.owner].form == "module":
            symbol = self.symbol("value", "constant", name, node, parts)[1]
        self.exports[full] = self.defined(kinds.VARIABLE, name, symbol, value=value)
