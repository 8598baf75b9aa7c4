"""The names that `var` declares, which their whole function sees."""

from collections.abc import Iterator

from tree_sitter import Node

from snapindex.languages.javascript.syntax import field
from snapindex.languages.walk.walker import of_type, text

# The ends of the names of the nodes that hold statements. No function is among them.
_HOLDING_STATEMENTS = ("_statement", "_block", "_clause", "switch_body", "switch_case", "switch_default")


def var_names(block: Node) -> Iterator[str]:
    for node in block.named_children:
        if node.type == "variable_declaration":
            for declarator in of_type(node, "variable_declarator"):
                yield from _bound_by(field(declarator, "name"))
        elif node.type == "for_in_statement" and of_type(node, "var"):
            yield from _bound_by(field(node, "left"))
        if node.type.endswith(_HOLDING_STATEMENTS):
            yield from var_names(node)


def _bound_by(pattern: Node) -> Iterator[str]:
    if pattern.type in ("identifier", "shorthand_property_identifier_pattern"):
        yield text(pattern)
        return
    target = pattern.child_by_field_name("left") or pattern.child_by_field_name("value")  # Not a default or a key.
    for part in [target] if target else pattern.named_children:
        yield from _bound_by(part)
