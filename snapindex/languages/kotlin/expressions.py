"""Kotlin's expressions and types.

The inside of a lambda or an extension function is a nameless extension of its receiver, so members are in scope there.
"""

from tree_sitter import Node

from snapindex.languages.kotlin.rules import CALLED, READ, WRITTEN
from snapindex.languages.packages.extract import PackageExtractor
from snapindex.languages.walk.patterns import Parts
from snapindex.languages.walk.walker import children, line_of, text
from snapindex.model import code as kinds
from snapindex.model import operators as op
from snapindex.model.code import NOTHING

_OPERATORS = {"+": "plus", "-": "minus", "*": "times", "/": "div", "%": "rem"}


def child(node: Node, *types: str) -> Node | None:
    return next((each for each in node.children if each.type in types), None)


def word(node: Node) -> str:
    return text(node).strip("`")


class KotlinExpressions(PackageExtractor):
    names = frozenset({"simple_identifier"})

    def __init__(self, source: bytes, grammar: str) -> None:
        super().__init__(source, grammar)
        self.labels: dict[int, str] = {}  # Of extensions, for `this@label`.

    def receivers(self) -> list[int]:
        """The types and extensions around this place, the innermost first."""
        found, index = [], self.scope.within
        while index != NOTHING:
            if self.code.definitions[index].kind in (kinds.TYPE, kinds.EXTENSION):
                found.append(index)
            index = self.code.definitions[index].parent
        return found

    def enter_receiver(self, receiver: int, label: str) -> None:
        index = self.define(kinds.EXTENSION, "", value=self.expr(op.TYPE_OF, receiver))
        self.code.definitions[index] = self.code.definitions[index]._replace(parent=self.scope.within)
        self.scope.within, self.labels[index] = index, label

    def enclosing_type(self) -> int:
        return next((index for index in self.receivers() if index not in self.labels), NOTHING)

    def visit_this_expression(self, node: Node) -> int:
        found, label = self.receivers(), text(node).partition("@")[2]
        if label:
            found = [each for each in found if self.labels.get(each, self.code.definitions[each].name) == label]
        selves = [self.expr(op.SELF, index) for index in found]
        return self.special("this", *selves) if found[1:] and found[0] in self.labels else next(iter(selves), 0)

    def visit_super_expression(self, node: Node) -> int:
        named = child(node, "user_type")
        return self.annotation(named) if named else self.on_super(node, {})

    def bare(self, name: str, how: str) -> int:
        selves = (self.expr(op.SELF, index) for index in self.receivers())
        return self.refined(how, self.expr(op.NAME, name, self.scope.within), *selves)

    def on_use(self, node: Node, parts: Parts, how: str = READ) -> int:
        local = self.local(word(node))
        if local is None:
            return self.refer(node, self.bare(word(node), how), line_of(node))
        return self.refer(node, local, line_of(node)) if local in self.named else local

    def visit_navigation_expression(self, node: Node) -> int:
        found = children(node)
        return self._suffixed(self.visit(found[0]), found[-1], READ)

    def _suffixed(self, receiver: int, suffix: Node, how: str) -> int:
        if suffix.type == "indexing_suffix":
            self.operation(how, (receiver,), line_of(suffix))
            return self.expr(op.INDEX, receiver, self.values(children(suffix)))
        name = child(suffix, "simple_identifier")
        if name is None:
            return self.walk(suffix)
        member = self.expr(op.MEMBER, receiver, word(name))
        if text(suffix).startswith("::"):
            return self.passed_method(member, name)
        return self.refer(name, self.refined(how, member), line_of(name))

    visit_indexing_expression = visit_navigation_expression

    def visit_directly_assignable_expression(self, node: Node) -> int:
        head, *suffixes = children(node) or [node.children[0]]
        if not suffixes and head.type in self.names:
            return self.on_use(head, {}, WRITTEN)
        value = self.visit(head)
        for suffix in suffixes:
            if suffix.type == "call_suffix":
                value = self._called(value, suffix, line=line_of(suffix))
            else:
                value = self._suffixed(value, suffix, WRITTEN if suffix == suffixes[-1] else READ)
        return value

    def visit_callable_reference(self, node: Node) -> int:
        owner, name = child(node, "type_identifier"), child(node, "simple_identifier")
        receiver = self.on_use(owner, {}) if owner else 0
        if name is None:
            return self.instance(self.expr(op.INDEX, self.expr(op.BUILTIN, "KClass"), (receiver,)))
        return self.passed_method(
            self.expr(op.MEMBER, receiver, word(name)) if owner else self.lookup(word(name)), name
        )

    def visit_call_expression(self, node: Node) -> int:
        head, *suffixes = children(node)
        inner = children(head) if head.type == "call_expression" else []
        is_block_alone = suffixes and not child(suffixes[0], "value_arguments")
        if inner and is_block_alone and not child(inner[-1], "annotated_lambda"):
            head, suffixes = inner[0], [*inner[1:], *suffixes]  # The grammar may part a block from its call.
        name = head
        if head.type == "navigation_expression":
            name = (head.children[-1].children or [head])[-1]
            callee = self.expr(op.MEMBER, self.visit(head.children[0]), word(name))
        elif head.type in self.names:
            callee, local = self.bare(word(head), CALLED), self.local(word(head))
            if local is not None:
                callee = local if local in self.named else self.special("callable", local, callee)
        else:
            callee = self.visit(head)
        return self._called(callee, *suffixes, line=line_of(name))

    def _called(self, callee: int, *suffixes: Node, line: int) -> int:
        arguments: list[int] = []
        for part in (each for suffix in suffixes for each in children(suffix)):
            if part.type == "type_arguments":
                callee = self.expr(op.INDEX, callee, self.values(children(part)))
            elif part.type == "annotated_lambda":
                block = self.block(part.children[-1], self.last_name(callee))
                arguments.append(self.expr(op.KEYWORD, op.TRAILING, block))
            else:
                arguments += self.values(children(part))
        return self.call(callee, tuple(arguments), line)

    def visit_value_argument(self, node: Node) -> int:
        found = children(node)
        value = self.last_of(found[-1:])
        return self.expr(op.KEYWORD, word(found[0]), value) if child(node, "=") else value

    def visit_infix_expression(self, node: Node) -> int:
        found = children(node)
        if len(found) != 3:
            return self.walk(node)
        callee = self.expr(op.MEMBER, self.visit(found[0]), word(found[1]))
        return self.call(callee, (self.visit(found[2]),), line_of(found[1]))

    def on_arithmetic(self, node: Node, parts: Parts) -> int:
        sign = child(node, *_OPERATORS)
        if sign is None:
            return self.walk(node)
        return self.operation(_OPERATORS[sign.type], self.values(children(node)), line_of(sign))

    def visit_lambda_literal(self, node: Node) -> int:
        return self.block(node, "")

    def block(self, node: Node, label: str) -> int:
        """A lambda. Its last statement is its result."""
        index = self.define(kinds.FUNCTION, "", flags=kinds.CLOSURE)
        closure, around = self.expr(op.DEFINED, index), self.local("it")
        outer, results, self._results = self.enter(index), self._results, []
        self.enter_receiver(self.special("receiver", closure), label)
        if declared := child(node, "lambda_parameters"):
            for each in children(declared):
                self.bind_variables(each, self.parameter("", self.annotation(self.type_in(each))))
        else:
            own = self.parameter("it", 0, kinds.OPTIONAL)
            self.bind("it", own if around is None else self.special("it", closure, own, around))
        last = self.values(each for each in children(node) if each != declared)
        self.settle(index, self.either((*self._results, *last[-1:])))
        self.scope, self._results = outer, results
        return closure

    def type_in(self, node: Node) -> Node | None:
        return child(node, "user_type", "nullable_type", "function_type", "parenthesized_type", "not_nullable_type")

    def bind_variables(self, declaration: Node, value: int) -> None:
        if declaration.type == "multi_variable_declaration":
            for position, each in enumerate(children(declaration)):
                self.bind_variables(
                    each, self.expr(op.CALL, self.expr(op.MEMBER, value, f"component{position + 1}"), ())
                )
        elif name := child(declaration, "simple_identifier"):
            self.scope.names[word(name)] = self.annotation(self.type_in(declaration)) or value

    def on_inner_type(self, node: Node, parts: Parts) -> int:
        return self.visit(self.type_in(node))

    def visit_user_type(self, node: Node) -> int:
        expr, found = 0, children(node)
        last = next((each for each in reversed(found) if each.type == "type_identifier"), None)
        for each in found:
            if each.type == "type_arguments":
                expr = self.expr(op.INDEX, expr, self.values(children(each)))
                continue
            local = self.local(word(each))
            own = local if local in self.named and local else self.expr(op.NAME, word(each), self.scope.within)
            expr = self.expr(op.MEMBER, expr, word(each)) if expr else own
            self.refer(node if each == last else each, expr, line_of(each))
        return expr
