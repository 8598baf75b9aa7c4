"""Python's expressions.

Most expressions are wanted for their uses alone. `scan` records those and builds no values, which is most of the
time that indexing takes, so it is written for speed.
"""

from functools import cache

from tree_sitter import Node

from snapindex.languages import grammars
from snapindex.languages.walk.extractor import Extractor
from snapindex.languages.walk.walker import children, text
from snapindex.model import operators as op
from snapindex.model.code import NOTHING

# What `scan` does at a node, by its type. Any other type is visited.
_NAME, _DESCEND, _CALL, _IGNORE, _STRING, _KEYWORD, _CHOICE = range(7)
_ACTIONS = {
    _NAME: "identifier",
    _DESCEND: "binary_operator parenthesized_expression unary_operator not_operator list tuple set "
    "subscript slice dictionary pair expression_list await list_splat "
    "dictionary_splat concatenated_string block",
    _CALL: "call",
    _IGNORE: "comment integer float true false none ellipsis pass_statement",
    _STRING: "string",
    _KEYWORD: "keyword_argument",
    _CHOICE: "boolean_operator conditional_expression",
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
    # CPython reads the attributes of an object more slowly once its dictionary holds thirty.
    __slots__ = ("_actions", "_early", "_free", "_has_lambdas")

    def __init__(self, source: bytes) -> None:
        super().__init__(source, "python")
        self._actions = _actions()
        self._has_lambdas = b"lambda " in source
        if b"importlib" in source:
            self.watched |= {"import_module"}
        self._free: dict[str, int] = {}  # The expression of each free name in functions.
        self._early: dict[str, int] = {}  # The same outside them, where a later binding has not yet taken place.

    def name(self, name: str) -> int:
        """The expression of a name. Only the body of a class sees its members."""
        scope = self.scope
        if scope.members is not None and scope.parent is not None and name in scope.members:
            self.named.add(scope.members[name])
            return scope.members[name]
        while name not in scope.names:
            if scope.parent is None:
                free = self._early if self._results is None else self._free
                expr = free.get(name)
                if expr is None:
                    expr = free[name] = len(self.code.exprs)  # Not shared: a rebinding rewrites the early one.
                    self.code.exprs.append((op.NAME, name, NOTHING))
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
            elif action == _CHOICE and not self.tests_class(child):
                self.scan(child.named_children)
            elif visit := self.visits.get(child.kind_id):
                visit(self, child)
            else:
                self.scan(child.named_children)

    def tests_class(self, node: Node) -> bool:
        return self.source.find(b"isinstance(", node.start_byte, node.end_byte) >= 0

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
        elif self.has_urls and self.may_hold_url(arguments):
            self._call(callee, arguments, line)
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
        if name == "super" and values:
            return self.expr(op.SPECIAL, "super", values[:1], "")
        if name == "super" and self.scope.within != NOTHING:
            return self.expr(op.SUPER, self.scope.within)
        if name == "getattr" and len(values) > 1 and (wanted := self.code.exprs[values[1]])[0] == op.STRING:
            member = self.expr(op.MEMBER, values[0], wanted[1])
            self.use(op.REFERS, member, line)
            return self.either((member, *values[2:]))
        if name == "import_module" and name in self.watched and (specifier := self._specifier(values)):
            return self.imported(specifier, line)
        return self.expr(op.TYPE_OF, values[0]) if name == "type" and len(values) == 1 else call

    def _specifier(self, arguments: tuple[int, ...]) -> str:
        """What `import_module` imports, where its arguments spell that out."""
        given = [self.code.exprs[each] for each in arguments]
        name, package, *_ = [self.code.exprs[each[2]] if each[0] == op.KEYWORD else each for each in given] + [(0,)] * 2
        if name[0] != op.STRING:
            return ""
        if not name[1].startswith(".") or package[:2] == (op.NAME, "__package__"):
            return str(name[1])
        return str(package[1] + name[1]) if package[0] == op.STRING and ".." not in name[1] else ""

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
        return self.expr(op.KEYWORD, text(parts[0]), self.flag_or_value(parts[-1]))

    def flag_or_value(self, node: Node) -> int:
        """`True` and `False` are kept only where they may choose an overload or an option."""
        node = node.named_children[0] if node.type == "type" else node
        return self.expr(op.BUILTIN, text(node)) if node.type in ("true", "false") else self.visit(node)

    def visit_binary_operator(self, node: Node) -> int:
        left, operator, *_, right = node.children
        if operator.type == "|":
            sides = self.values((left, right))
            return self.either(sides) if self._in_type else self.expr(op.SPECIAL, "union", sides, "")
        if operator.type == "+" and ("string" in (left.type, right.type) or _ends_in_string(left)):
            return self.expr(op.JOINED, self.values((left, right)))
        if operator.type == "+" and self.has_urls and {left.type, right.type} <= {"identifier", "attribute"}:
            return self.expr(op.HOLDING, 0, self.expr(op.JOINED, self.values((left, right))))  # Perhaps a URL.
        if operator.type == "%" and left.type == "string":
            self.scan([right])
            return self.expr(op.SPECIAL, "formatted", (self.visit(left),), "")
        return self.walk(node)

    def visit_comparison_operator(self, node: Node) -> int:
        operands = node.named_children
        if len(operands) == 2 and self.source.endswith((b" in os.environ", b" in environ"), 0, node.end_byte):
            self.sought(self.visit(operands[0]), self.visit(operands[1]), node.start_point[0] + 1)
        else:
            self.scan(operands)
        return 0

    def walk_string(self, node: Node) -> None:
        """Record the uses in a string whose value is not wanted."""
        if node.named_child_count > 3 or self.source[node.start_byte] not in b"\"'":
            for part in node.named_children:
                if part.type == "interpolation":
                    self.walk(part)

    def visit_string(self, node: Node) -> int:
        parts = node.named_children[1:-1]
        values = tuple(
            [self.string(text(part)) if part.type == "string_content" else self._hole(part) for part in parts]
        )
        return values[0] if len(parts) == 1 and parts[0].type == "string_content" else self.expr(op.JOINED, values)

    def _hole(self, interpolation: Node) -> int:
        return next(iter(self.values(children(interpolation))), 0)
