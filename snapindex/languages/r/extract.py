"""R's names, operators and calls, among them `source` and `library`."""

from tree_sitter import Node

from snapindex.languages.r.assignments import Assignments, class_key
from snapindex.languages.r.rules import METHOD, PACKAGE
from snapindex.languages.r.syntax import arguments_of, callee_name, function_parts, name_of
from snapindex.languages.walk.walker import children, line_of, text
from snapindex.model import code as kinds
from snapindex.model import operators as op
from snapindex.model.code import NOTHING
from snapindex.model.facts import Facts

_PIPES = frozenset({"|>", "%>%", "%<>%", "%T>%"})
_PATH_MAKERS = {"file.path": "/", "here": "/", "paste0": ""}
_DATA_MAKERS = frozenset({"c", "data.frame", "matrix", "seq", "rep", "paste", "read.csv"})
_DATA = frozenset({op.STRING, op.INSTANCE, op.NULL})


class R(Assignments):
    def visit_identifier(self, node: Node) -> int:
        local = self.local(name_of(node))
        expr = self.lookup(name_of(node))
        return self.refer(node, expr, line_of(node)) if local is None or local in self.named else expr

    def visit_string(self, node: Node) -> int:
        return self.string(name_of(node))

    def visit_argument(self, node: Node) -> int:
        name, value = name_of(node.child_by_field_name("name")), self.visit(node.child_by_field_name("value"))
        return self.expr(op.KEYWORD, name, value) if name else value

    def visit_extract_operator(self, node: Node) -> int:
        receiver, name = self.visit(node.child_by_field_name("lhs")), name_of(node.child_by_field_name("rhs"))
        return self.refer(node, self.expr(op.MEMBER, receiver, name), line_of(children(node)[-1]))

    def visit_namespace_operator(self, node: Node) -> int:
        package = self.expr(op.MODULE, name_of(node.child_by_field_name("lhs")), PACKAGE)
        return self.refer(node, self.expr(op.MEMBER, package, name_of(node.child_by_field_name("rhs"))), line_of(node))

    def visit_binary_operator(self, node: Node) -> int:
        left, sign, right = (node.child_by_field_name(field) for field in ("lhs", "operator", "rhs"))
        if left is None or sign is None or right is None:
            return self.walk(node)
        operator = text(sign)
        if operator in ("<-", "=", "<<-"):
            return self.assignment(node, left, right, operator == "<<-")
        if operator in ("->", "->>"):
            return self.assignment(node, right, left, operator == "->>")
        if operator in _PIPES and right.type in ("identifier", "namespace_operator"):
            return self.call(self._callee(right), (self.visit(left),), line_of(right))
        operands = self.values((left, right))
        if operator.startswith("%") and operator not in _PIPES:
            return self.call(self.lookup(operator), operands, line_of(sign))
        return operands[1] if operator in _PIPES else 0

    def _callee(self, head: Node) -> int:
        """In the place of a function, a name passes over the variables that hold none."""
        name = name_of(head)
        if not name:
            return self.unused(head)
        local, free = self.local(name), self.expr(op.NAME, name, NOTHING)
        if local is None and self.scope.within in self.reference_classes:
            return self.refined(METHOD, free, self.expr(op.SELF, self.scope.within))
        if local is None or self._is_data(local):
            top = self.definition_of(self.code.names.get(name))
            definition = self.code.definitions[top] if top != NOTHING else None
            if definition and definition.kind == kinds.VARIABLE and self._is_data(definition.value):
                return self.refined("", free)
            return free
        # What a call gave is seldom a function, and then seldom has the name of another.
        return self.either((free, 0)) if self.code.exprs[local][0] == op.CALL else local

    def _is_data(self, value: int) -> bool:
        parts = self.code.exprs[value]
        return parts[0] in _DATA or (parts[0] == op.CALL and self.last_name(parts[1]) in _DATA_MAKERS)

    def visit_call(self, node: Node) -> int:
        head, name, arguments = node.named_children[0], callee_name(node), arguments_of(node)
        nodes = [value for _, value in arguments]
        if nodes and self._declares(name, node, nodes):
            return 0
        if name in ("do.call", "match.fun") and nodes and name_of(nodes[0]):
            self.use(op.CALLS if name == "do.call" else op.REFERS, self._callee(nodes[0]), line_of(node))
        if name in ("list", "new.env", "local") or (name == "new" and nodes and nodes[0].type == "string"):
            self.use(op.CALLS, self._callee(head), self.name_line(head))
            return self._made_by(name, node, nodes)
        callee = self._callee(head)
        values = self.values(value.parent or value for value in nodes)
        if name == "return":
            self.returned(values[0] if values else self.expr(op.NULL))
            return self.expr(op.NULL)
        call = self.call(callee, values, self.name_line(head))
        return values[0] if name == "invisible" and values else call

    def _made_by(self, name: str, call: Node, nodes: list[Node]) -> int:
        """The value of a base function that makes an object or a scope."""
        if name == "new":
            return self.call(self.lookup(class_key(name_of(nodes[0]))), self.values(nodes[1:]), line_of(call))
        if name != "local":
            return self.record(call)
        outer = self.enter()
        value, self.scope = self.last_of(nodes), outer
        return value

    def _path(self, node: Node) -> str:
        """The path in a string, in a variable that holds one, or in `file.path`, `here` or `paste0` of such."""
        if (separator := _PATH_MAKERS.get(callee_name(node))) is not None:
            pieces = [self._path(each) for _, each in arguments_of(node)]
            return separator.join(pieces) if all(pieces) else ""
        if node.type != "identifier":
            return name_of(node)
        top = self.definition_of(self.code.names.get(name_of(node)))
        value = self.local(name_of(node))
        parts = self.code.exprs[self.code.definitions[top].value if value is None and top != NOTHING else value or 0]
        return str(parts[1]) if parts[0] == op.STRING else ""

    def _declares(self, name: str, node: Node, nodes: list[Node]) -> bool:
        """Handle a call that loads or declares something. True where nothing is left to record."""
        title = name_of(nodes[0]) if nodes[0].type == "string" else ""
        function = next((each for each in nodes if each.type == "function_definition"), None)
        if name in ("source", "sys.source") and (path := self._path(dict(arguments_of(node)).get("file", nodes[0]))):
            self.code.passed_on.append(self.imported(path, line_of(node)))
        elif name in ("library", "require") and name_of(nodes[0]) and "character.only" not in text(node):
            self.code.opened.append(self.imported(name_of(nodes[0]), line_of(node), PACKAGE))
            return True
        elif name == "UseMethod" and self.scope.definition != NOTHING:
            self.settle(self.scope.definition, 0, kinds.INTERFACE)
        elif title and name == "assign" and len(nodes) == 2:
            self.assignment(node, nodes[0], nodes[1])
            return True
        elif title and name == "setClass":
            self.declare_class(node, node, title)
            return True
        elif self.adds_methods(node):
            return True
        elif title and name == "test_that":
            self.function(node, {"parameters": [], "body": nodes[1:], "implicit": []}, title, "test", bind=False)
            return True
        elif title and function and name in ("setGeneric", "setMethod"):
            self._generic_or_method(node, function, title, name_of(nodes[1]) if name == "setMethod" else None)
            return True
        return False

    def _generic_or_method(self, node: Node, function: Node, name: str, class_name: str | None) -> None:
        parts = function_parts(function)
        if class_name is None:
            self.merge(self.code.names, name, self.function(node, parts, name, "generic", bind=False))
        else:
            shown = f"{class_name}.{name}" if class_name else name
            self.function(node, {**parts, "implicit": []}, shown, "method", bind=False)


def extract(source: bytes, language: str) -> Facts:
    return R(source).extract()
