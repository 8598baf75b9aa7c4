"""Dart's locals: parameters, loops, patterns and promotion by `is`."""

from collections.abc import Sequence

from tree_sitter import Node

from snapindex.languages.dart.expressions import DartExpressions, runs
from snapindex.languages.walk.patterns import Parts
from snapindex.languages.walk.walker import children, of_type, position_of, text
from snapindex.model import code as kinds
from snapindex.model import operators as op

TYPE_HEADS = ("type_identifier", "function_type", "record_type", "void_type")
_PARAMETERS = ("formal_parameter", "normal_parameter_type", "typed_identifier")
_LEAVING = ("return", "throw", "continue", "break")


def _cut(nodes: Sequence[Node], *tokens: str) -> tuple[Sequence[Node], Sequence[Node]]:
    """What stands before the first of some tokens, and what after."""
    at = position_of(nodes, *tokens)
    return nodes[:at], nodes[at + 1 :]


def _parameters_in(node: Node) -> list[Node]:
    return [
        one
        for each in children(node)
        for one in ([each] if each.type in _PARAMETERS else _parameters_in(each) if "parameter" in each.type else [])
    ]


class DartStatements(DartExpressions):
    def declared(self, nodes: Sequence[Node]) -> int:
        """A value of the type with which a declaration starts, if it has one."""
        found = [each for each in runs(nodes) if each[0].type in TYPE_HEADS]
        return self.instance(self.run(found[0])) if found else 0

    def visit_function_type(self, node: Node) -> int:
        return self.on_closure(node, {"signature": [node], "skipped": children(node)})

    def visit_function_expression(self, node: Node) -> int:
        return self.on_closure(node, {"signature": [node], "body": node.children[-1:], "skipped": children(node)})

    def generics(self, parts: Parts) -> None:
        for group in parts.get("generics", ()):
            for name, *bounds in filter(None, map(children, children(group))):
                self.on_generic(name, {"name": [name]})
                for bound in bounds:
                    self.settle(self.definition_of(self.local(text(name))), self.declared(bound.children))

    def parameters(self, parts: Parts) -> None:
        """Declare what a signature takes and returns."""
        for signature in parts["signature"]:
            before, _ = _cut(signature.children, "formal_parameter_list", "parameter_type_list")
            if returned := self.declared(before):
                self.settle(self.scope.definition, returned, kinds.TYPED)
            for listed in of_type(signature, "formal_parameter_list", "parameter_type_list"):
                for node in _parameters_in(listed):
                    self._parameter(node, kinds.OPTIONAL * (node.parent != listed))
                for optional in of_type(listed, "optional_formal_parameters"):
                    self.sequence([each for each in optional.children if each.type not in _PARAMETERS])

    def _parameter(self, node: Node, flags: int) -> None:
        inner = (of_type(node, "constructor_param", "super_formal_parameter", "typed_identifier") or [node])[0]
        name = "".join(map(text, of_type(inner, "identifier")[-1:]))
        if of_type(inner, "formal_parameter_list"):
            declared = self.instance(self.visit_function_type(inner))
        else:
            declared = self.declared(inner.children)
        if not declared and of_type(inner, "this", "super"):
            declared = self.expr(op.MEMBER, self.on_self(inner, {}), name)
        self.bind(name, self.parameter(name, declared, flags))

    def function_body(self, parts: Parts) -> None:
        self.values(parts.get("initializers", ()))
        for body in parts.get("body", ()):
            value = self.last(body.children)
            if of_type(body, "=>"):
                self.returned(value)

    def visit_return_statement(self, node: Node) -> int:
        self.returned(self.last(node.children))
        return 0

    def visit_initialized_variable_definition(self, node: Node) -> int:
        declared = self.declared(_cut(node.children, "identifier")[0])
        more = of_type(node, "initialized_identifier")
        self.variable([each for each in node.children if each not in more], declared, node)
        for each in more:
            self.variable(each.children, declared, node)
        return 0

    def variable(self, nodes: Sequence[Node], declared: int, declaration: Node, parts: Parts | None = None) -> None:
        before, after = _cut(nodes, "=")
        value = self.last(after)
        if declared:
            self.expect(value, declared)
        for name in [each for each in before if each.type == "identifier"][-1:]:
            typed: Parts = {"annotation": []} if declared else {}
            self.declare(name, self.holding(declared, value), declaration, {**(parts or {}), **typed})

    def visit_for_statement(self, node: Node) -> int:
        return self.on_scope(node, {})

    visit_for_element = visit_while_statement = visit_for_statement

    def visit_for_loop_parts(self, node: Node) -> int:
        before, after = _cut(node.children, "in")
        if not after or not before:
            return self.walk(node)
        item = self.expr(op.ITEM, self.last(after))
        self._match(before[-1], self.declared(before[:-1]) or item, True)
        return 0

    def visit_try_statement(self, node: Node) -> int:
        caught, outer = 0, self.enter()
        for run in runs(node.children):
            if run[0].type == "catch_clause":
                for position, name in enumerate(children(run[0].children[-1])):
                    self.scope.names[text(name)] = 0 if position else caught
            else:
                caught = self.instance(self.run(run))
        self.scope = outer
        return 0

    def visit_if_statement(self, node: Node) -> int:
        """A local is promoted where `is` holds, and after a branch that leaves unless it does."""
        taken, otherwise = _cut(node.children, "else", ":")
        condition, pattern = _cut(taken, "case", "case_builtin")
        outer, values = self.enter(), []
        if pattern:
            self._match(
                next((each for each in pattern if each.is_named), node.children[0]), self.last(condition), False
            )
        for run in runs(pattern or taken)[bool(pattern) :]:
            values.append(self.run(run))
            self._promote(run[0], "is")
        self.scope = outer
        self.sequence(otherwise)
        if len(named := children(node)) == 2 and text(named[1]).lstrip("{ \n").startswith(_LEAVING):
            self._promote(named[0], "is!")
        return values[-1] if values and node.type == "conditional_expression" else 0

    visit_if_element = visit_conditional_expression = visit_if_statement

    def visit_logical_and_expression(self, node: Node) -> int:
        outer = self.enter()
        for run in runs(node.children):
            self.run(run)
            self._promote(run[0], "is")
        self.scope = outer
        return 0

    def _promote(self, test: Node, operator: str) -> None:
        nodes = children(test)
        if test.type == ("logical_and_expression" if operator == "is" else "logical_or_expression"):
            for each in nodes:
                self._promote(each, operator)
        elif test.type == "type_test_expression" and len(nodes) == 2:
            name, asked = text(nodes[0]), text(nodes[1].children[0])
            if asked == operator and self.local(name) is not None:
                self.scope.names[name] = self.declared(nodes[1].children)

    def visit_pattern_variable_declaration(self, node: Node) -> int:
        before, after = _cut(node.children, "=")
        value = self.last(after)
        for pattern in before[-1:]:
            self._match(pattern, value, True)
        return 0

    def visit_switch_statement_case(self, node: Node) -> int:
        outer, nodes = self.enter(), [each for each in node.children if each.type != "case_builtin"]
        for pattern in [each for each in nodes if each.type.endswith("_pattern")]:
            self._match(pattern, 0, False)
        self.sequence([each for each in nodes if not each.type.endswith("_pattern")])
        self.scope = outer
        return 0

    visit_switch_expression_case = visit_switch_statement_case

    def _match(self, pattern: Node, value: int, declares: bool) -> None:
        """Bind what a pattern names. Outside a declaration, a bare name is a constant."""
        kind, inner = pattern.type, [each for each in children(pattern) if each.type.endswith("_pattern")]
        if kind == "variable_pattern" or (declares and text(pattern).isidentifier()):
            self.scope.names[text((children(pattern) or [pattern])[-1])] = self.declared(pattern.children) or value
        elif not inner:
            self.visit(pattern)
        else:
            owner = self.declared(pattern.children) if kind == "object_pattern" else value
            for position, each in enumerate(inner):
                colon = each.prev_sibling
                if colon is not None and colon.type == ":":
                    label = colon.prev_sibling
                    name = label if label and label.type == "identifier" else (children(each) or [each])[-1]
                    self._match(each, self.expr(op.MEMBER, owner, text(name)), declares)
                else:
                    self._match(
                        each, self.part(owner, position) if kind in ("record_pattern", "list_pattern") else 0, declares
                    )
