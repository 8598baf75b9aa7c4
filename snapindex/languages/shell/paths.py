"""The path that a shell word spells, as far as that is known without running the script."""

import re
from collections.abc import Mapping

from tree_sitter import Node

from snapindex.languages.walk.walker import text

HERE = "<here>"  # The script's own folder.
ANYWHERE = "<unknown>"

_SCRIPT = re.compile(r"\$\{?(0|BASH_SOURCE|\(%\):-%[xN])")
_SCRIPT_FOLDER = re.compile(r"\$\{(0|BASH_SOURCE(\[0\])?)(%/\*|(:[aA])?:h)\}")
_SAME_PATH = frozenset({"cd", "realpath", "readlink", "greadlink", "pushd"})


def spelled_path(node: Node, variables: Mapping[str, str]) -> str:
    spelled = text(node)
    if node.type in ("word", "string_content", "number", "raw_string"):
        return spelled.strip("'")
    if node.type in ("string", "concatenation", "command_name"):
        return "".join(spelled_path(child, variables) for child in node.named_children)
    if node.type == "command_substitution":
        return _printed(node, variables)
    if _SCRIPT_FOLDER.fullmatch(spelled):
        return HERE
    if _SCRIPT.match(spelled):
        return f"{HERE}/script"
    name = spelled.strip("${}")
    return "~" if name == "HOME" else variables.get(name, ANYWHERE)


def _printed(node: Node, variables: Mapping[str, str]) -> str:
    """What `$(dirname path)` or `$(cd path && pwd)` prints."""
    while node.type != "command" and node.named_child_count:
        node = node.named_children[0]
    name, arguments = node.child_by_field_name("name"), node.children_by_field_name("argument")
    if name is None or not arguments or text(name) not in ("dirname", *_SAME_PATH):
        return ANYWHERE
    path = spelled_path(arguments[-1], variables)
    if text(name) != "dirname":
        return path
    return f"{path}/.." if path.startswith(HERE) else ANYWHERE
