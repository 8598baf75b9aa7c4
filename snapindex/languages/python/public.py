"""The names that a module lists in `__all__`."""

import re

from tree_sitter import Node

from snapindex.languages.walk.walker import children, text

_COLLECTIONS = ("list", "tuple", "expression_list", "argument_list", "parenthesized_expression")


def public_names(source: bytes, root: Node) -> tuple[set[str], bool]:
    """The names that are spelled out, in however many steps, and whether they are all."""
    found: list[str | None] = []
    for match in re.finditer(rb"(?<![\w.])__all__\b", source):
        name = root.descendant_for_byte_range(*match.span())
        step = name.parent if name is not None and name.type == "identifier" else None
        if step is None or step.named_children[0] != name:
            continue
        if step.type in ("assignment", "augmented_assignment"):
            found += _strings(step.named_children[-1])
        elif step.type == "attribute" and step.parent is not None and step.parent.type == "call":
            method, given = text(step.named_children[-1]), _strings(step.parent.named_children[-1])
            if method == "remove":
                found = [each for each in found if each is None or each not in given]
            else:
                found += given
    return {each for each in found if each}, None not in found


def _strings(node: Node) -> list[str | None]:
    """None stands for whatever is computed."""
    if node.type in _COLLECTIONS or (node.type == "binary_operator" and node.children[1].type == "+"):
        return [each for child in children(node) for each in _strings(child)]
    if node.type == "string" and node.named_child_count == 3 and node.named_children[1].type == "string_content":
        return [text(node.named_children[1])]
    return [] if text(node) == "__all__" else [None]
