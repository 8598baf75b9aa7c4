"""What all parts of the extractor share: its settings, and the names that anonymous values get from their place."""

from typing import NamedTuple

from tree_sitter import Node, Tree

from snapindex.languages.javascript import repair
from snapindex.languages.walk.extractor import Extractor
from snapindex.languages.walk.patterns import Parts
from snapindex.languages.walk.walker import children, text
from snapindex.model import code as kinds
from snapindex.model import operators as op

FUNCTIONS = frozenset({"arrow_function", "function_expression", "generator_function"})
COMPONENT_WRAPPERS = frozenset({"memo", "forwardRef"})
_LONGEST_WRAPPER = 20  # Bytes. A callee may be a whole chain of calls, which is not worth decoding.
_MAY_HOLD_CLOSURES = frozenset({op.DEFINED, op.INSTANCE, op.TUPLE, op.EITHER})
_TRANSPARENT = frozenset({"parenthesized_expression", "as_expression", "satisfies_expression", "non_null_expression"})


class Naming(NamedTuple):
    """The name of a function, class or object literal that has none of its own."""

    name: str
    at: Node  # Where the name stands.
    declaration: Node
    in_context: bool = False  # Its place may give its parameters their types.
    implicit: bool = False  # It is handed to code that calls it.
    receiver: int = 0  # What `this` is inside it.


def field(node: Node, name: str) -> Node:
    """A child that the grammar requires. Broken syntax may lack it, and then the last token stands in."""
    return node.child_by_field_name(name) or node.children[-1]


def fields(node: Node, **captures: str) -> Parts:
    """The node's fields, under the names by which the shared roles know them."""
    return {capture: [child] for capture, name in captures.items() if (child := node.child_by_field_name(name))}


def key_text(key: Node) -> str:
    return text(key)[1:-1] if key.type == "string" else text(key)


def unwrapped(node: Node) -> Node:
    """The value inside brackets, casts, `memo`, `forwardRef` and `Object.freeze`."""
    while True:
        kind = node.type
        if kind in _TRANSPARENT:
            inner = children(node)
        elif kind == "call_expression" and _keeps_its_argument(field(node, "function")):
            inner = children(field(node, "arguments"))
        else:
            return node
        if not inner:
            return node
        node = inner[0]


def _keeps_its_argument(callee: Node) -> bool:
    spelled = text(callee) if callee.end_byte - callee.start_byte < _LONGEST_WRAPPER else ""
    return spelled.removeprefix("React.") in COMPONENT_WRAPPERS or spelled == "Object.freeze"


class Syntax(Extractor):
    late_binding = True
    array = "Array"
    exits = frozenset({"return_statement", "throw_statement", "continue_statement", "break_statement"})
    names = frozenset({"identifier", "shorthand_property_identifier_pattern"})
    wrappers = frozenset({"export_statement", "ambient_declaration", "lexical_declaration", "variable_declaration"})
    attributes = frozenset({"decorator"})

    def __init__(self, source: bytes, grammar: str, typed: bool) -> None:
        super().__init__(source, grammar)
        self.typed = typed  # TypeScript, where a variable keeps the type that it starts with.
        self.namings: dict[int, Naming] = {}  # By the id of the node that is yet to be visited.
        self.exports: dict[str, int] = {}
        # Free names, by how they are used. An import that gives only types is gone at run time.
        self.value_names: set[str] = set()
        self.type_names: set[str] = set()

    def parse(self) -> Tree:
        return repair.parse(self.grammar, self.source)

    def rest(self, node: Node, parts: Parts) -> None:
        """Nothing is left out: each `visit_` method names all of its node's parts."""

    def literal(self) -> int:
        """Define the type of an object literal, and return its index."""
        return self.define(kinds.TYPE, "")

    def instance_of(self, definition: int) -> int:
        return self.expr(op.INSTANCE, self.expr(op.DEFINED, definition))

    def takes_context(self, expr: int) -> bool:
        """An object literal that holds a closure carries its flag too."""
        parts = self.code.exprs[expr]
        if parts[0] not in _MAY_HOLD_CLOSURES:
            return False
        if parts[0] in (op.TUPLE, op.EITHER):
            return any(map(self.takes_context, parts[1]))
        index = self.definition_of(parts[1] if parts[0] == op.INSTANCE else expr)
        return index != kinds.NOTHING and bool(self.code.definitions[index].flags & kinds.CLOSURE)

    def expect(self, expr: int, expected: int) -> None:
        parts = self.code.exprs[expr]
        if parts[0] == op.TUPLE:
            for position, item in enumerate(parts[1]):
                if self.takes_context(item):
                    self.expect(item, self.expr(op.PART, expected, position))
        elif parts[0] == op.EITHER:
            for each in parts[1]:
                self.expect(each, expected)
        elif expected and self.takes_context(expr):
            super().expect(expr, expected)
