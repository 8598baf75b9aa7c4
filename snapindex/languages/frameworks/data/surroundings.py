"""What the code around a string says of it, in any grammar."""

import re

from tree_sitter import Node

_DECLARATIONS = ("declarator", "_spec", "_item", "assignment", "property_declaration", "_definition")
_ARGUMENTS = ("arguments", "argument_list", "argument", "value_arguments", "value_argument", "call_suffix")
_LAST_NAME = re.compile(rb"(\w+)(?:<[^()]*>)?\W*\Z")
_LONGEST_NAME = 80
_CONSTANT = re.compile(rb"[$#{]*([A-Z][A-Z\d_]+)\}?")
_WORD = re.compile(rb"""["']([\w.]+)["'];?\s*""")
_RUN = re.compile(r"(?i)exec(ute)?(many|script|context|_?sql|_?query|_?update)?|query(row)?(context)?|prepare\w*|sql")
_SHOWN = re.compile(
    r"(?i)(e?print|log|fatal|debug|info|warn|error)(f|ln)?|puts|alert|confirm|writeline|warning|it|describe|test|_"
    r"|gettext|(?-i:[A-Z]\w*(Error|Exception))"
)
_LABEL = re.compile(r"(?i)(?!select|get|sql|query)(\w+_)?(label|message|msg|title|hint|help|placeholder|tooltip)")
_WORDS_ALONE = re.compile(r"[a-z ]+")


def is_run(taker: str) -> bool:
    """Whether a function of this name hands its argument to a database."""
    return _RUN.fullmatch(taker) is not None


def is_shown(text: str, taker: str, holder: str) -> bool:
    """Whether a string is for people. A variable may be named after a column, so its name decides only plain words."""
    return bool(_SHOWN.fullmatch(taker) or (_LABEL.fullmatch(holder) and _WORDS_ALONE.fullmatch(text)))


def taker_of(string: Node) -> str:
    """The last name of the function that is given a string."""
    listed = string
    while listed.parent is not None and listed.parent.type in _ARGUMENTS:
        listed = listed.parent
    callee = listed.prev_named_sibling if listed != string else None
    if callee is not None and callee.type == "type_arguments":
        callee = callee.prev_named_sibling
    name = _LAST_NAME.search((callee.text or b"")[-_LONGEST_NAME:]) if callee else None
    return name[1].decode() if name else ""


def holder_of(string: Node) -> str:
    """The name of the variable that is given a string."""
    declaration = string.parent
    if declaration is not None and declaration.type == "expression_list":
        declaration = declaration.parent
    if declaration is None or not declaration.type.endswith(_DECLARATIONS):
        return ""
    parts = declaration.named_children
    name = next(
        (part for part in parts if part.type.endswith(("identifier", "constant", "variable_declaration"))), None
    )
    return (name.text or b"").decode(errors="replace").partition(":")[0].strip() if name else ""


def constant_in(hole: Node) -> str:
    """The word that is put into a string by a name in capitals, where the file gives that name no other value."""
    name, root = _CONSTANT.fullmatch(hole.text or b""), hole
    if name is None:
        return ""
    while root.parent is not None:
        root = root.parent
    values = re.findall(rb"(?m)\b%s(?:[ ]*:[ ]*[\w&]+)?[ ]*=(?!=)[ ]*(.*)" % name[1], root.text or b"")
    word = _WORD.fullmatch(values[0]) if len(values) == 1 else None
    return word[1].decode() if word else ""


def names_around(node: Node) -> list[str]:
    """Those of the declarations that a node stands in, if they start on its line."""
    names, outer = [], node.parent
    while outer is not None and outer.start_point[0] == node.start_point[0]:
        if (name := outer.child_by_field_name("name")) is not None:
            names.append((name.text or b"").decode(errors="replace"))
        outer = outer.parent
    return names
