"""Reading R's names and arguments."""

from tree_sitter import Node

from snapindex.languages.walk.walker import text


def name_of(node: Node | None) -> str:
    """What an identifier or a string spells; empty for anything else."""
    return text(node).strip("`\"'") if node is not None and node.type in ("identifier", "string") else ""


def callee_name(node: Node | None) -> str:
    """The name of the function that a call runs, less its package; empty where the node is no call."""
    callee = node.child_by_field_name("function") if node is not None and node.type == "call" else None
    return name_of(callee.child_by_field_name("rhs") if callee and callee.type == "namespace_operator" else callee)


def arguments_of(call: Node) -> list[tuple[str, Node]]:
    """Each argument's name, empty if it has none, and its value."""
    listed = call.child_by_field_name("arguments")
    arguments = listed.children_by_field_name("argument") if listed else []
    pairs = ((name_of(each.child_by_field_name("name")), each.child_by_field_name("value")) for each in arguments)
    return [(name, value) for name, value in pairs if value is not None]


def function_parts(node: Node) -> dict[str, list[Node]]:
    return {"parameters": node.children_by_field_name("parameters"), "result": node.children_by_field_name("body")}
