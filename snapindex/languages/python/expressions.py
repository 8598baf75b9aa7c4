"""Python's expressions and annotations.

Most expressions are wanted for their uses alone. `scan` records those and builds no values, which is most of the
time that indexing takes, so it is written for speed.
"""

from functools import cache

from tree_sitter import Node

from snapindex.languages import grammars
from snapindex.languages.walk.extractor import Extractor
from snapindex.languages.walk.walker import children, line_of, text
from snapindex.model import code as kinds
from snapindex.model import operators as op
from snapindex.model.code import NOTHING

_WRAPPERS = frozenset({"Optional", "Annotated", "ClassVar", "Final", "Required", "NotRequired", "ReadOnly", "InitVar"})
_FORMS = _WRAPPERS | {"Union", "Type", "type", "Tuple", "tuple", "Callable", "Literal", "Coroutine"}

# What `scan` does at a node, by its type. Any other type is visited.
_NAME, _DESCEND, _CALL, _IGNORE, _STRING, _KEYWORD = range(6)
_ACTIONS = {
    _NAME: "identifier",
    _DESCEND: "binary_operator comparison_operator parenthesized_expression unary_operator not_operator list tuple set "
    "boolean_operator subscript slice dictionary pair conditional_expression expression_list await list_splat "
    "dictionary_splat concatenated_string block",
    _CALL: "call",
    _IGNORE: "comment integer float true false none ellipsis pass_statement",
    _STRING: "string",
    _KEYWORD: "keyword_argument",
}


@cache
def _actions() -> list[int]:
    """By the id of a node's type. An error node's id is the largest that there can be."""
    language = grammars.language("python")
    by_type = {kind: action for action, names in _ACTIONS.items() for kind in names.split()}
    known = [by_type.get(language.node_kind_for_id(kind) or "", -1) for kind in range(language.node_kind_count)]
    return known + [-1] * (2**16 - len(known))


def _ends_in_string(node: Node) -> bool:
    return node.type == "binary_operator" and node.children[-1].type == "string"


class PythonExpressions(Extractor):
    def __init__(self, source: bytes) -> None:
        super().__init__(source, "python")
        self._actions = _actions()
        self._has_lambdas = b"lambda " in source
        self._free: dict[str, int] = {}  # The expression of each free name.

    def name(self, name: str) -> int:
        """The expression of a name. Only the body of a class sees its members."""
        scope = self.scope
        if scope.members is not None and scope.parent is not None and name in scope.members:
            self.named.add(scope.members[name])
            return scope.members[name]
        while name not in scope.names:
            if scope.parent is None:
                expr = self._free.get(name)
                if expr is None:
                    expr = self._free[name] = self.expr(op.NAME, name, NOTHING)
                    self.named.add(expr)
                return expr
            scope = scope.parent
        return scope.names[name]

    def walk(self, node: Node) -> int:
        self.scan(node.named_children)
        return 0

    def scan(self, nodes: list[Node]) -> None:
        actions = self._actions
        for child in nodes:
            action = actions[child.kind_id]
            if action == _NAME:
                expr = self.name(self.source[child.start_byte : child.end_byte].decode())
                if expr in self.named:
                    self.use(op.REFERS, expr, child.start_point[0] + 1)
            elif action == _DESCEND:
                self.scan(child.named_children)
            elif action == _IGNORE:
                pass
            elif action == _CALL:
                self._walk_call(child)
            elif action == _STRING:
                self.walk_string(child)
            elif action == _KEYWORD:
                self.scan(child.named_children[1:])
            elif visit := self.visits.get(child.kind_id):
                visit(self, child)
            else:
                self.scan(child.named_children)

    def _callee(self, node: Node) -> tuple[int, int]:
        """A callee's expression, and the line of its last name."""
        if self._actions[node.kind_id] == _NAME:
            return self.name(self.source[node.start_byte : node.end_byte].decode()), node.start_point[0] + 1
        return self.unused(node), node.end_point[0] + 1

    def _walk_call(self, node: Node) -> None:
        parts = node.named_children
        callee, line = self._callee(parts[0])
        arguments = parts[-1]
        if self.owner != self.caller or arguments.type != "argument_list" or self.is_watched(callee):
            self._call(callee, arguments, line)
        elif self._has_lambdas and self.source.find(b"lambda ", arguments.start_byte, arguments.end_byte) >= 0:
            self._call(callee, arguments, line)  # The callee may type their parameters.
        else:
            self.use(op.CALLS, callee, line)
            self.scan(arguments.named_children)

    def visit_call(self, node: Node) -> int:
        parts = node.named_children
        callee, line = self._callee(parts[0])
        return self._call(callee, parts[-1], line)

    def _call(self, callee: int, arguments: Node, line: int) -> int:
        nodes = children(arguments) if arguments.type == "argument_list" else [arguments]
        name = self.last_name(callee)
        if name == "cast" and len(nodes) == 2 and (cast := self.annotation(nodes[0])):
            self.call(callee, self.values(nodes[1:]), line)
            return cast
        values = self.values(nodes)
        call = self.call(callee, values, line)
        if name == "super" and self.scope.within != NOTHING:
            return self.expr(op.SUPER, self.scope.within)
        return self.expr(op.TYPE_OF, values[0]) if name == "type" and len(values) == 1 else call

    def visit_identifier(self, node: Node) -> int:
        name = self.source[node.start_byte : node.end_byte].decode()
        return self._named(name, self.name(name), node)

    def _named(self, name: str, expr: int, node: Node) -> int:
        if self._in_type and name == "Self":
            return self.on_self(node, {})
        if expr in self.named and node != self._unused:
            self.use(op.REFERS, expr, node.start_point[0] + 1)
        return expr

    def visit_attribute(self, node: Node) -> int:
        parts = node.named_children
        receiver, last = self.visit(parts[0]), parts[-1]
        name = self.source[last.start_byte : last.end_byte].decode()
        if name == "__class__":
            return self.expr(op.TYPE_OF, receiver)
        if self._in_type and name == "Self":
            return self.on_self(node, {})
        return self.refer(node, self.expr(op.MEMBER, receiver, name), last.start_point[0] + 1)

    def visit_keyword_argument(self, node: Node) -> int:
        parts = node.named_children
        is_flag = parts[-1].type in ("true", "false")
        value = self.expr(op.BUILTIN, text(parts[-1])) if is_flag else self.visit(parts[-1])
        return self.expr(op.KEYWORD, text(parts[0]), value)

    def visit_binary_operator(self, node: Node) -> int:
        left, operator, *_, right = node.children
        if operator.type == "|":
            sides = self.values((left, right))
            return self.either(sides) if self._in_type else self.expr(op.SPECIAL, "union", sides, "")
        if operator.type == "+" and ("string" in (left.type, right.type) or _ends_in_string(left)):
            return self.expr(op.JOINED, self.values((left, right)))
        if operator.type == "%" and left.type == "string":
            self.scan([right])
            return self.expr(op.SPECIAL, "formatted", (self.visit(left),), "")
        return self.walk(node)

    def visit_conditional_expression(self, node: Node) -> int:
        values = self.values(children(node))
        return self.either((values[0], values[-1]))

    def walk_string(self, node: Node) -> None:
        """Record the uses in a string whose value is not wanted."""
        if node.named_child_count > 3 or self.source[node.start_byte] not in b"\"'":
            for part in node.named_children:
                if part.type == "interpolation":
                    self.walk(part)

    def visit_string(self, node: Node) -> int:
        parts = node.named_children[1:-1]
        if self._in_type:
            return self._quoted_type(parts[0]) if len(parts) == 1 else 0
        values = tuple(
            [self.string(text(part)) if part.type == "string_content" else self._hole(part) for part in parts]
        )
        return values[0] if len(parts) == 1 and parts[0].type == "string_content" else self.expr(op.JOINED, values)

    def _hole(self, interpolation: Node) -> int:
        return next(iter(self.values(children(interpolation))), 0)

    def _quoted_type(self, content: Node) -> int:
        spelled = text(content).strip()
        if spelled.isidentifier():
            return self._named(spelled, self.name(spelled), content)
        # Parsed on its own line, so that its uses keep that. Its text is read through `self.source`.
        outer, self.source = self.source, b"\n" * content.start_point[0] + f"({spelled})".encode()
        root = grammars.parse("python", self.source).root_node
        expr = 0 if root.has_error or "lambda" in spelled else self.visit(root.named_child(0))
        self.source = outer
        return expr

    def visit_generic_type(self, node: Node) -> int:
        head, arguments = children(node)[0], children(node)[-1]
        return self._subscript(node, head, children(arguments))

    def visit_subscript(self, node: Node) -> int:
        head, *arguments = children(node)
        return self._subscript(node, head, arguments)

    def _subscript(self, node: Node, head: Node, nodes: list[Node]) -> int:
        receiver = self.through(node, head)
        name = self.last_name(receiver)
        if name in _FORMS and nodes and self.code.exprs[receiver][0] != op.INDEX and (self._in_type or name != "type"):
            return self._special_form(name, nodes)
        if len(nodes) == 1 and not self._in_type:
            if nodes[0].type == "slice":
                self.walk(nodes[0])
                return receiver
            if nodes[0].type == "integer" and text(nodes[0]).isdigit():
                return self.expr(op.PART, receiver, min(int(text(nodes[0])[:4]), 999))
        index = self.expr(op.INDEX, receiver, self.values(nodes))
        return self.subscripted(index, receiver, line_of(node))

    def _special_form(self, name: str, nodes: list[Node]) -> int:
        """One of the forms of `typing`, which are not classes with arguments."""
        if name in _WRAPPERS or name == "Literal":
            outer, self._in_type = self._in_type, False
            self.values(nodes if name == "Literal" else nodes[1:])
            self._in_type = outer
            return 0 if name == "Literal" else self.expr(op.TYPE_OF, self.annotation(nodes[0]))
        if name == "Callable":
            return self._callable(nodes)
        values = tuple([self.annotation(node) for node in nodes])
        if name == "Union":
            value = self.either(values)
        elif name == "Coroutine":
            value = self.expr(op.LIST, "Awaitable", values[-1:])
        elif name in ("Type", "type"):
            value = self.expr(op.TYPE_OF, values[0])
        else:
            value = self.expr(op.LIST, "list", values[:1]) if text(nodes[-1]) == "..." else self.expr(op.TUPLE, values)
        return self.expr(op.TYPE_OF, value)

    def _callable(self, nodes: list[Node]) -> int:
        taken = nodes[0].named_children[0] if nodes[0].type == "type" else nodes[0]
        index = self.define(kinds.FUNCTION, "", "", kinds.ABSTRACT | kinds.TYPED, self.annotation(nodes[-1]))
        if taken.type == "list":
            self.code.definitions[index].parameters.extend(("", self.annotation(node), 0) for node in children(taken))
        return self.expr(op.TYPE_OF, self.expr(op.DEFINED, index))
