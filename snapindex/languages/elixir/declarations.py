"""Elixir's modules, functions and attributes."""

from tree_sitter import Node

from snapindex.languages.elixir.names import Names, arguments_of, operator_of, pairs_in
from snapindex.languages.walk.outline import first_paragraph
from snapindex.languages.walk.patterns import Parts
from snapindex.languages.walk.walker import children, line_of, text
from snapindex.model import code as kinds
from snapindex.model import operators as op
from snapindex.model.code import NOTHING
from snapindex.model.facts import EXPORTED, IMPLICIT

MODULE_FORMS = {"defmodule": "module", "defprotocol": "protocol", "defimpl": "implementation"}
_TYPES = frozenset({"spec", "type", "typep", "opaque", "callback", "macrocallback"})
_CALLBACKS = ("__", "handle_", "sigil_")
_OTP = frozenset({"init", "start", "start_link", "child_spec", "terminate", "code_change", "project", "application"})


def blocks_of(call: Node) -> list[Node]:
    """A `do` block, or the keywords that stand for one."""
    return [each for each in (*arguments_of(call)[1:], *children(call)) if each.type in ("do_block", "keywords")]


def _attribute(node: Node) -> tuple[str, list[Node]]:
    """The name and arguments of `@name arguments`."""
    operand = node.child_by_field_name("operand") if operator_of(node) == "@" else None
    if operand is None:
        return "", []
    return text(operand.child_by_field_name("target") or operand), arguments_of(operand)


def _documented(nodes: list[Node]) -> str:
    pieces = (text(each) for node in nodes for each in node.named_children if each.type != "sigil_name")
    return first_paragraph("".join(pieces)) if nodes and nodes[0].type in ("string", "sigil") else ""


class Declarations(Names):
    in_pattern = False
    in_type = False
    function_name = ""

    def __init__(self, source: bytes) -> None:
        super().__init__(source, "elixir")
        self._above: dict[str, list[Node]] = {}  # The attributes since the last function.
        self._implicit: set[tuple[int, str]] = set()  # Functions whose first clause had `@impl`.

    def doc(self, node: Node, parts: Parts) -> str:
        return _documented(parts.get("doc", [])) or super().doc(node, parts)

    def symbol_flags(self, node: Node, parts: Parts, name: str) -> int:
        is_implicit = "implicit" in parts or name in _OTP or name.startswith(_CALLBACKS)
        return IMPLICIT * is_implicit | EXPORTED * ("private" not in parts)

    def qualified(self, name: str) -> tuple[str, int]:
        return name, self.owner

    def pattern(self, nodes: list[Node]) -> None:
        outer, self.in_pattern = self.in_pattern, True
        self.values(nodes)
        self.in_pattern = outer

    def parameters(self, parts: Parts) -> None:
        self.pattern(parts.get("parameters", []))

    def rest(self, node: Node, parts: Parts) -> None:
        """A definition is a call, whose name and head are no code."""
        if node.type in ("call", "unary_operator"):
            self.pattern(parts.get("guard", []))
        else:
            super().rest(node, parts)

    def _module_name(self, word: str, nodes: list[Node]) -> str:
        if word == "defimpl":
            target = dict(pairs_in(nodes)).get("for")
            return f"{self.full_name(nodes[0])}.{self.full_name(target) if target else self.module}".strip(".")
        if not self.module or nodes[0].type != "alias":
            return self.full_name(nodes[0])
        head = text(nodes[0]).partition(".")[0]
        self.set_alias(head, f"{self.module}.{head}")
        return f"{self.module}.{text(nodes[0])}"

    def declare_module(self, node: Node, word: str, nodes: list[Node]) -> None:
        full, blocks, form = self._module_name(word, nodes) or text(nodes[0]), blocks_of(node), MODULE_FORMS[word]
        attributes = dict(_attribute(each) for block in blocks for each in children(block))
        parts = {"name": nodes[:1], "body": blocks[-1:], "doc": attributes.get("moduledoc", [])}
        symbol, symbol_node = self.symbol("type", form, full, node, parts, IMPLICIT * (word == "defimpl"))
        index = self.define(kinds.TYPE, full, symbol_node, kinds.INTERFACE * (form == "protocol"))
        self.code.names[full] = self.expr(op.DEFINED, index)
        saved = (self.scope, self.owner, self.module, self.quoting)
        self.enter(index)
        self.owner, self.module, self.quoting = symbol, full, ""
        if word == "defimpl":
            self._implements(nodes[0])
        self.values(blocks)
        self.scope, self.owner, self.module, self.quoting = saved

    def _implements(self, node: Node) -> None:
        behaviour = self.unused(node)
        if self.scope.definition == self.scope.within != NOTHING:
            self.code.definitions[self.scope.within].bases.append(behaviour)
            self.use(op.IMPLEMENTS, behaviour, line_of(node))
        else:
            self.use(op.REFERS, behaviour, line_of(node))

    def declare_function(self, node: Node, word: str, head: Node) -> bool:
        """False where the name is computed."""
        guards = []
        while operator_of(head) in ("when", "::"):
            head, guard = children(head)[0], children(head)[-1]
            guards.append(guard)
        is_operator = head.type == "binary_operator"
        target = head.child_by_field_name("operator" if is_operator else "target") or head
        if not is_operator and (target.type != "identifier" or text(target) == "unquote"):
            return False
        name, parameters = text(target), children(head) if is_operator else arguments_of(head)
        parts = {"name": [target], "parameters": parameters, "guard": guards, **self._marks(word, name)}
        if blocks := blocks_of(node):
            comma = blocks[0].prev_sibling if blocks[0].type == "keywords" else None
            parts["body"] = [comma, *blocks] if comma else blocks  # The signature ends before it.
        outer, self.function_name = self.function_name, name
        form = "callback" if word.endswith("callback") else "macro" if "macro" in word else "function"
        symbol, expr = len(self.outline.symbols), self.function(node, parts, name, form, bind=False)
        self.function_name = outer
        defaults = sum(operator_of(each) == "\\\\" for each in parameters)
        self.add_member(name, expr)
        for arity in range(len(parameters) - defaults, len(parameters) + 1):
            self.add_member(f"{name}/{arity}", expr)
        if word == "defdelegate":
            self._delegate(symbol, dict(pairs_in(blocks)), name, len(parameters))
        return True

    def _marks(self, word: str, name: str) -> Parts:
        """The captures that a function gets from its keyword and the attributes above it."""
        above, self._above = self._above, {}
        if "impl" in above:
            self._implicit.add((self.scope.within, name))
        marks = {"doc": above.get("doc", [])}
        if (self.scope.within, name) in self._implicit or self.quoting:
            marks["implicit"] = []
        return {**marks, "private": []} if word.endswith("p") else marks

    def _delegate(self, symbol: int, options: dict[str, Node], name: str, arity: int) -> None:
        if "to" in options:
            original = text(options["as"]).removeprefix(":") if "as" in options else name
            outer, self.caller = self.caller, symbol
            self.use(op.CALLS, self.function_named(self.unused(options["to"]), original, arity), line_of(options["to"]))
            self.caller = outer

    def attribute(self, node: Node) -> int:
        """`@name value` sets an attribute, and `@name` reads it."""
        name, nodes = _attribute(node)
        if not nodes:
            return self.local(f"@{name}") or 0
        if name in _TYPES:
            self.in_type = True
            if not (name.endswith("callback") and self.declare_function(node, name, nodes[0])):
                self.pattern(nodes)
            self.in_type = False
        elif name == "behaviour":
            self._implements(nodes[0])
        else:
            if nodes[0].type != "keywords":
                self._above[name] = nodes
            self.scope.names[f"@{name}"] = self.values(nodes)[0]
        return 0
