"""Swift's types, calls and closures."""

import re

from tree_sitter import Node

from snapindex.languages.walk.extractor import Extractor
from snapindex.languages.walk.patterns import Parts
from snapindex.languages.walk.walker import children, line_of, of_type, text
from snapindex.model import code as kinds
from snapindex.model import operators as op
from snapindex.model.code import NOTHING

# The grammar reads `a + b.c()` as `(a + b).c()`. A suffix belongs to the last operand of these.
_OPERATORS = """additive multiplicative comparison equality conjunction disjunction nil_coalescing range infix
open_start_range prefix try await ternary"""
_OPERATIONS = frozenset({"bitwise_operation", *(f"{name}_expression" for name in _OPERATORS.split())})
_CHAINS = ("call_expression", "navigation_expression", "postfix_expression")


def _is_implicit_member(node: Node) -> bool:
    return node.type == "prefix_expression" and node.children[0].type == "."


def _implicit_member(node: Node) -> str:
    """The name with which an expression starts after a bare dot, perhaps in a list."""
    match = re.match(rb"\[?\.`?(\w+)", node.text or b"") if node.type != "lambda_literal" else None
    return match[1].decode() if match else ""


class SwiftExpressions(Extractor):
    names = frozenset({"simple_identifier"})
    array = "Array"

    _wanted: tuple[Node | None, int] = (None, 0)  # A `.member` about to be visited, and what its place expects.

    def expecting(self, node: Node | None, wanted: int) -> int:
        """Visit an expression whose type is known from its place."""
        if node is not None and node.type == "array_literal" and wanted:
            items = [self.expecting(each, self.expr(op.ITEM, wanted)) for each in children(node)]
            return self.expr(op.LIST, self.array, tuple(items))
        head = node
        while head is not None and head.type in _CHAINS:
            head = head.children[0]
        self._wanted = (head, wanted)
        value = self.visit(node)
        if wanted:
            self.expect(value, wanted)
        return value

    def visit_user_type(self, node: Node) -> int:
        expr, nodes = 0, children(node)
        names = of_type(node, "type_identifier")
        for child in nodes:
            name = text(child)
            if child.type == "type_arguments":
                expr = self.expr(op.INDEX, expr, self.values(children(child)))
            elif child != nodes[0] and name == "Type":
                expr = self.expr(op.TYPE_OF, expr)
            elif name == "Self":
                expr = self._self_type()
            else:
                local = self.local(name)
                named = local if local in self.named else self.expr(op.NAME, name, self.scope.within)
                expr = self.expr(op.MEMBER, expr, name) if child != nodes[0] else named or 0
                self.refer(node if [child] == names[-1:] else child, expr, line_of(child))
        return expr

    def _self_type(self) -> int:
        index = self.enclosing_type()
        return 0 if index == NOTHING else self.expr(op.TYPE_OF, self.expr(op.SELF, index))

    def on_use(self, node: Node, parts: Parts) -> int:
        name = text(node)
        if name.startswith("`") and self.local(name) is None:
            return self.refer(node, self.lookup(name.strip("`")), line_of(node))
        return self._self_type() if name == "Self" else super().on_use(node, parts)

    def visit_tuple_type(self, node: Node) -> int:
        items = self.values(children(node))
        return items[0] if len(items) == 1 else self.expr(op.TUPLE, items)

    def visit_tuple_expression(self, node: Node) -> int:
        items = self.values(node.children_by_field_name("value"))
        return items[0] if len(items) == 1 else self.expr(op.TUPLE, items)

    def visit_function_type(self, node: Node) -> int:
        taken, *_, returns = children(node)
        items = children(taken) if taken.type == "tuple_type" else [taken]
        return self.on_closure(node, {"parameter": items, "returns": [returns]})

    def visit_lambda_literal(self, node: Node) -> int:
        parts: Parts = {"body": of_type(node, "statements") or node.children[-1:]}
        for signature in of_type(node, "lambda_function_type"):
            groups = of_type(signature, "lambda_function_type_parameters")
            parts["parameter"] = [each for group in groups for each in children(group)]
            if of_type(signature, "->"):
                parts["returns"] = children(signature)[-1:]
        return self.on_closure(node, parts)

    def visit_capture_list_item(self, node: Node) -> int:
        if of_type(node, "="):
            self.bind(text(node.child_by_field_name("name") or node), self.visit(children(node)[-1]))
        return 0

    def parameters(self, parts: Parts) -> None:
        """A parameter is known to callers by its label."""
        function = self.code.definitions[self.scope.definition]
        for node in parts.get("parameter", ()):
            names = [text(each) for each in of_type(node, "simple_identifier")]
            types = [each for each in children(node) or [node] if each.type != "simple_identifier"]
            has_default = node.next_sibling is not None and node.next_sibling.type == "="
            flags = kinds.OPTIONAL * has_default | kinds.VARIADIC * bool(of_type(node, "..."))
            label = names[0] if node.type == "parameter" and names and names[0] != "_" else ""
            value = self.parameter(label, self.annotation(types[-1]) if types else 0, flags)
            if names:
                self.bind(names[-1], value)
        if function.flags & kinds.CLOSURE and "parameter" not in parts:
            used = re.findall(r"\$(\d)", text(parts["body"][0]))
            for position in range(int(max(used, default=-1)) + 1):
                self.scope.names[f"${position}"] = self.parameter("", 0)
        elif function.node and function.parameters:
            self._add_trailing(function, parts["parameter"])

    def _add_trailing(self, function: kinds.Definition, nodes: list[Node]) -> None:
        """A trailing closure goes to the first parameter that needs a function, else to the last."""
        rows = [kinds.Parameter(*row) for row in function.parameters]
        taking = [row for node, row in zip(nodes, rows, strict=True) if "->" in text(node)]
        chosen = next((row for row in taking if not row.flags & kinds.OPTIONAL), rows[-1])
        function.parameters.append((op.TRAILING, chosen.value, kinds.OPTIONAL))

    def _operand(self, node: Node) -> Node:
        while node.type in _OPERATIONS and not _is_implicit_member(node) and children(node):
            *others, node = children(node)
            self.values(others)
        return node

    def visit_prefix_expression(self, node: Node) -> int:
        *_, target = node.children
        if not _is_implicit_member(node):
            return self.visit(target)
        wanted = self._wanted[1] if self._wanted[0] == node else 0
        owner = self.type_of(wanted)
        if target.type != "simple_identifier":
            return self.visit(target)
        if owner and text(target) == "init":
            return owner
        return self.refer(node, self.expr(op.MEMBER, owner, text(target).strip("`")), line_of(target))

    def visit_navigation_expression(self, node: Node) -> int:
        target, suffix = self._operand(children(node)[0]), node.children[-1]
        name = text(suffix.children[-1]).strip("`")
        if name == "init" and target.type not in ("self_expression", "super_expression"):
            return self.through(node, target)
        receiver = self.visit(target)
        if name == "self" or name.isdigit():
            return receiver if name == "self" else self.part(receiver, int(name))
        return self.refer(node, self.expr(op.MEMBER, receiver, name), suffix.end_point[0] + 1)

    def visit_call_expression(self, node: Node) -> int:
        head, suffixes = self._operand(node.children[0]), children(node)[-1:]
        if text(head) == "defer":
            return self.walk(suffixes[0])
        if suffixes[0].children[0].type == "value_arguments" and text(suffixes[0]).startswith("["):
            receiver = self.visit(head)
            index = self.expr(op.INDEX, receiver, tuple(self.visit(each) for _, each in _arguments(suffixes[0])))
            return self.subscripted(index, receiver, line_of(node))
        if head.type == "call_expression" and not of_type(suffixes[0], "value_arguments") and text(head)[-1:] == ")":
            head, suffixes = self._operand(head.children[0]), children(head)[-1:] + suffixes
        if head.type == "array_literal" and len(children(head)) == 1:  # `[Item]()`
            self.walk(suffixes[0])
            return self.expr(op.LIST, self.array, (self.instance(self.visit(children(head)[0])),))
        if head.type == "dictionary_literal":  # `[Key: Item]()`
            self.walk(suffixes[0])
            return self._dictionary(self.values(children(head)))
        return self._called(head, [each for suffix in suffixes for each in _arguments(suffix)])

    visit_constructor_expression = visit_call_expression

    def visit_dictionary_literal(self, node: Node) -> int:
        first_pair = self.values(children(node))[:2]
        return self._dictionary(tuple(map(self.type_of, first_pair)))

    def _dictionary(self, types: tuple[int, ...]) -> int:
        return self.instance(self.expr(op.INDEX, self.expr(op.BUILTIN, "Dictionary"), types))

    def _called(self, head: Node, arguments: list[tuple[str, Node]]) -> int:
        """An argument such as `.member` takes its type from the callee, which the others help to choose."""
        callee, labels = self.unused(head), [label for label, _ in arguments]
        implicit = [_implicit_member(node) for _, node in arguments]
        given = [
            self.expr(op.MEMBER, 0, name) if name else self.visit(node)
            for name, (_, node) in zip(implicit, arguments, strict=True)
        ]
        callee = self._with_labels(callee, labels, given)
        for position, (_, node) in enumerate(arguments):
            if implicit[position]:
                blank = self.expr(op.CALL, callee, tuple(self._labelled(label, 0) for label in labels))
                given[position] = self.expecting(node, self.expr(op.EXPECTED, blank, position))
        line = line_of(head) if head.type == "user_type" else self.name_line(head)
        return self.call(callee, tuple(map(self._labelled, labels, given)), line)

    def _with_labels(self, callee: int, labels: list[str], arguments: list[int]) -> int:
        """A callee with what chooses among its overloads. A bare name may have more in other extensions."""
        kind, index, name = self.code.exprs[callee][0], self.enclosing_type(), self.last_name(callee)
        if kind not in (op.NAME, op.MEMBER) or name[:1].isupper():
            return callee
        member = self.expr(op.MEMBER, self.expr(op.SELF, index), name) if kind == op.NAME and index != NOTHING else 0
        known = [0 if self.takes_context(each) else each for each in arguments]
        return self.refined("".join(f"{label}:" for label in labels), callee, member, *known)

    def _labelled(self, label: str, value: int) -> int:
        return self.expr(op.KEYWORD, label, value) if label else value


def _arguments(suffix: Node) -> list[tuple[str, Node]]:
    found, label = [], op.TRAILING
    for child in children(suffix):
        if child.type == "value_arguments":
            for argument in children(child):
                labels = of_type(argument, "value_argument_label")
                found.append((text(labels[0]) if labels else "", (argument.children or [argument])[-1]))
        elif child.type == "simple_identifier":
            label = text(child)
        else:
            found.append((label, child))
    return found
