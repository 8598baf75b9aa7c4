"""Dart's expressions and types. The grammar gives `a.b(c)` and `A<B>?` as runs of siblings, which are folded here."""

from collections.abc import Sequence

from tree_sitter import Node

from snapindex.languages.walk.extractor import Extractor
from snapindex.languages.walk.walker import children, line_of, of_type, text
from snapindex.model import operators as op
from snapindex.model.code import NOTHING

_NAMES = ("identifier", "type_identifier", "identifier_dollar_escaped")
_MEMBERS = ("unconditional_assignable_selector", "conditional_assignable_selector", "cascade_selector")
_CALLS = ("argument_part", "arguments")
_SUFFIXES = frozenset({"selector", "type_arguments", "nullable_type", "cascade_section", *_MEMBERS, *_CALLS})


def runs(nodes: Sequence[Node]) -> list[list[Node]]:
    """Each expression or type among siblings: its first node, then its suffixes."""
    found: list[list[Node]] = []
    after_dot = False
    for node in nodes:
        if node.is_named and not node.is_extra:
            if found and (after_dot or node.type in _SUFFIXES):
                found[-1].append(node)
            else:
                found.append([node])
        after_dot = node.type == "."
    return found


def _unwrapped(suffix: Node) -> Node:
    return (children(suffix) or [suffix])[0] if suffix.type == "selector" else suffix


class DartExpressions(Extractor):
    def sequence(self, nodes: Sequence[Node]) -> tuple[int, ...]:
        return tuple([self.run(each) for each in runs(nodes)])

    def last(self, nodes: Sequence[Node]) -> int:
        return (0, *self.sequence(nodes))[-1]

    def walk(self, node: Node) -> int:
        self.sequence(node.children)
        return 0

    def run(self, nodes: Sequence[Node], is_used: bool = False) -> int:
        """Fold a run. With `is_used`, the caller records the use of its last name."""
        head, *suffixes = nodes
        if head.type not in _NAMES:
            return self._suffixed(self.visit(head), None, suffixes, is_used)
        local = self.local(text(head))
        if local is not None and (local in self.named or head.type != "type_identifier"):
            return self._suffixed(local, head if local in self.named else None, suffixes, is_used)
        return self._suffixed(self._free(text(head), head.type == "type_identifier"), head, suffixes, is_used)

    def _free(self, name: str, is_type: bool) -> int:
        """A name that may also be a member of `this`. The rules know which comes first."""
        free, index = self.expr(op.NAME, name, NOTHING), self.enclosing_type()
        if is_type or index == NOTHING or name.lstrip("_")[:1].isupper():
            return free
        return self.refined("", free, self.expr(op.MEMBER, self.expr(op.SELF, index), name))

    def _suffixed(self, value: int, name: Node | None, suffixes: Sequence[Node], is_used: bool = False) -> int:
        """`name` is where the value was just named: a reference, unless a call follows."""
        for suffix in map(_unwrapped, suffixes):
            kind = suffix.type
            if kind in _CALLS:
                value, name = self._called(value, suffix, line_of(name or suffix)), None
            elif kind == "type_arguments":
                value = self.expr(op.INDEX, value, self.sequence(suffix.children))
            elif kind not in ("selector", "nullable_type"):
                if name is not None:
                    self.use(op.REFERS, value, line_of(name))
                value, name = self._step(value, suffix)
        if name is not None and not is_used:
            self.use(op.REFERS, value, line_of(name))
        return value

    def _step(self, value: int, suffix: Node) -> tuple[int, Node | None]:
        if suffix.type == "cascade_section":
            end = next(
                (at for at, each in enumerate(suffix.children) if text(each)[-1:] == "=" and not each.is_named), None
            )
            target = self._suffixed(
                value, None, [each for each in suffix.children[:end] if each.is_named and not each.is_extra]
            )
            self.expect(self.last(suffix.children[end:]) if end else 0, target)
            return value, None
        last = suffix if suffix.type in _NAMES else (children(suffix) or [suffix])[-1]
        if last.type not in _NAMES:
            index = self.expr(op.INDEX, value, self.sequence(last.children))
            return self.subscripted(index, value, line_of(last)), None
        if text(last)[:1] == "$" and text(last)[1:].isdigit():  # A record's field.
            return self.part(value, int(text(last)[1:]) - 1), None
        return value if text(last) in ("new", "call") else self.expr(op.MEMBER, value, text(last)), last

    def _called(self, callee: int, suffix: Node, line: int) -> int:
        types = tuple(each for listed in of_type(suffix, "type_arguments") for each in self.sequence(listed.children))
        listed = suffix if suffix.type == "arguments" else suffix.children[-1]
        return self.call(callee, self.values(children(listed)), line, types)

    def visit_argument(self, node: Node) -> int:
        return self.last(node.children)

    visit_parenthesized_expression = visit_unary_expression = visit_postfix_expression = visit_argument
    visit_assignable_expression = visit_template_substitution = visit_record_field = visit_argument

    def visit_named_argument(self, node: Node) -> int:
        return self.expr(op.KEYWORD, text(node.children[0]).rstrip(": "), self.last(node.children[1:]))

    def visit_new_expression(self, node: Node) -> int:
        return self.last([each for each in node.children if each.type != "const_builtin"])

    visit_const_object_expression = visit_constructor_invocation = visit_new_expression

    def visit_await_expression(self, node: Node) -> int:
        return self.expr(op.AWAITED, self.last(node.children))

    def visit_relational_expression(self, node: Node) -> int:
        """The grammar reads `a.b<T>(c)` as two comparisons, which Dart does not allow in a row."""
        left, *rest = children(node)
        inner = runs(left.children) if left.type == "relational_expression" else []
        if len(inner) != 3 or len(rest) < 2 or text(inner[1][0]) != "<" or text(rest[0]) != ">":
            return self.walk(node)
        head = inner[0][0]
        awaits = of_type(head, "await_expression") if head.type == "unary_expression" else []
        named = runs(awaits[0].children)[-1] if awaits else inner[0]
        callee, types = self.run(named, is_used=True), (self.run(inner[2]),)
        call = self.call(callee, self.sequence(rest[1].children), named[-1].end_point[0] + 1, types)
        value = self._suffixed(call, None, rest[2:])
        return self.expr(op.AWAITED, value) if awaits else value

    def visit_if_null_expression(self, node: Node) -> int:
        return (*self.sequence(node.children), 0)[0]

    def visit_type_cast_expression(self, node: Node) -> int:
        self.sequence(node.children[:-1])
        return self.instance(self.last(node.children[-1].children))

    def visit_assignment_expression(self, node: Node) -> int:
        target, value = self.last(node.children[:1]), self.last(node.children[1:])
        self.expect(value, target)
        return value

    visit_assignment_expression_without_cascade = visit_assignment_expression

    def visit_record_literal(self, node: Node) -> int:
        return self.expr(op.TUPLE, self.values(of_type(node, "record_field")))

    def visit_record_type(self, node: Node) -> int:
        fields = [runs(each.children) for each in children(node)]
        return self.expr(op.TUPLE, tuple(self.run(each[0]) if each else 0 for each in fields))

    def visit_list_literal(self, node: Node) -> int:
        types = tuple(each for listed in of_type(node, "type_arguments") for each in self.sequence(listed.children))
        items = self.sequence([each for each in node.children if each.type not in ("type_arguments", "const_builtin")])
        name = "List" if node.type == "list_literal" else "Map" if len(types) == 2 or of_type(node, "pair") else "Set"
        if types or name == "Map":
            return self.instance(self.expr(op.INDEX, self.expr(op.BUILTIN, name), types))
        return self.expr(op.LIST, name, items)

    visit_set_or_map_literal = visit_list_literal

    def visit_string_literal(self, node: Node) -> int:
        pieces: list[int] = []
        start = node.start_byte
        for hole in [*of_type(node, "template_substitution"), None]:
            spelled = self.source[start : hole.start_byte if hole else node.end_byte].decode(errors="replace")
            pieces += [self.string((spelled if pieces else spelled.removeprefix("r")).strip("'\"")), self.visit(hole)]
            start = hole.end_byte if hole else start
        return pieces[0] if len(pieces) == 2 else self.expr(op.JOINED, tuple(pieces[:-1]))
