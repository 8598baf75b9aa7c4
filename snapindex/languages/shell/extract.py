"""Shell functions, commands, variables and sourced files. A variable keeps its `$`, to part it from functions."""

import re
from itertools import pairwise

from tree_sitter import Node

from snapindex.languages.shell.paths import ANYWHERE, HERE, spelled_path
from snapindex.languages.walk.extractor import Extractor
from snapindex.languages.walk.patterns import Parts
from snapindex.languages.walk.walker import line_of, text
from snapindex.model import code as kinds
from snapindex.model import operators as op
from snapindex.model.code import NOTHING
from snapindex.model.facts import EXPORTED, Facts

_COMMAND = re.compile(r"[A-Za-z_][\w:.+@-]*")
_TRAP_COMMAND = re.compile(rf"(?:^|[;&|])\s*({_COMMAND.pattern})")
_DIRECTIVE = re.compile(rb"#\s*shellcheck\b.*\bsource=(?!/dev/null)(\S+)")
# What a loop or a built-in command sets, where there is no assignment.
_FILLS = re.compile(rb"\b(?:for|select|read|getopts|mapfile|readarray) +([\w:\"' -]+)")
_SOURCES = (".", "source")
_SHELLS = frozenset({"sh", "bash", "zsh", "exec"})
_LONGEST_PATH = 400  # A variable that is given itself twice doubles with each assignment.


class Shell(Extractor):
    def __init__(self, source: bytes) -> None:
        super().__init__(source, "bash")
        self._paths: dict[str, str] = {}  # What each variable spells, as a path.
        self._filled = {name for names in _FILLS.findall(source) for name in names.split()}

    def symbol_flags(self, node: Node, parts: Parts, name: str) -> int:
        return EXPORTED * text(node).startswith("export")

    def on_function(self, node: Node, parts: Parts) -> int:
        """A function is global, wherever it is defined."""
        name = text(parts["name"][0])
        self.merge(self.code.names, name, self.function(node, parts, name, "function", bind=False))
        return 0

    def _name(self, name: str) -> int:
        return self.expr(op.NAME, name, NOTHING)

    def visit_command(self, node: Node) -> int:
        head, arguments = node.child_by_field_name("name"), node.children_by_field_name("argument")
        for child in node.named_children:
            if child.type == "variable_assignment":  # It holds for this command alone.
                self.walk(child)
            else:
                self.visit(child)
        while head is not None and text(head) in ("time", "coproc") and arguments:
            head = arguments.pop(0)
        if head is not None and arguments and text(head) in ("builtin", "command") and text(arguments[0]) in _SOURCES:
            head = arguments.pop(0)
        if head is None:
            return 0
        name = text(head).strip("\"'\\")
        if name in _SOURCES and arguments:
            self._source(node, arguments[0])
        elif _COMMAND.fullmatch(name):
            self.call(self._name(name), (), line_of(head))
            self._named_commands(name, arguments)
        elif name != ":":
            self.call(0, (), line_of(head))
        script = arguments[0] if name in _SHELLS and arguments else head
        if "/" in (path := spelled_path(script, self._paths)) or script != head:
            self.note("scripts", (path, self.owner, line_of(script)))
        return 0

    def _named_commands(self, name: str, arguments: list[Node]) -> None:
        """Functions that a built-in command is given, to run later."""
        if name == "trap" and arguments:
            for command in _TRAP_COMMAND.findall(text(arguments[0]).strip("\"'")):
                self.use(op.REFERS, self._name(command), line_of(arguments[0]))
        elif name == "complete":
            for option, value in pairwise(arguments):
                if text(option) == "-F":
                    self.use(op.REFERS, self._name(text(value)), line_of(value))

    def _source(self, command: Node, argument: Node) -> None:
        path = spelled_path(argument, self._paths)
        if ANYWHERE in path:
            line_start = self.source.rfind(b"\n", 0, command.start_byte)
            above = self.source[self.source.rfind(b"\n", 0, max(line_start, 0)) + 1 : max(line_start, 0)]
            if directive := _DIRECTIVE.search(above):
                path = directive[1].decode().replace("SCRIPTDIR", HERE)
        self.code.passed_on.append(self.imported(path, line_of(argument)))

    def visit_declaration_command(self, node: Node) -> int:
        words = text(node).split(maxsplit=2)[:2]
        is_local = self.scope.members is None and words[0] in ("local", "declare", "typeset") and "-g" not in words
        for child in node.named_children:
            name = child.child_by_field_name("name") or child
            if "-f" in words and child.type == "variable_name":
                self.use(op.REFERS, self._name(text(child)), line_of(child))
                continue
            if is_local and name.type == "variable_name":
                self.bind(f"${text(name)}", 0)
            self.visit(child)
        return 0

    def visit_variable_assignment(self, node: Node) -> int:
        self.walk(node)
        target, value = node.named_children[0], node.child_by_field_name("value")
        name = text(target)
        self._paths[name] = spelled_path(value, self._paths)[:_LONGEST_PATH] if value else ""
        if self.at_top() and target.type == "variable_name" and f"${name}" not in self.code.names:
            whole = node.parent if node.parent and node.parent.type == "declaration_command" else node
            symbol = self.symbol("value", "variable", name, whole, {"name": [target]})[1]
            self.code.names[f"${name}"] = self.defined(kinds.VARIABLE, name, symbol)
        return 0

    def visit_expansion(self, node: Node) -> int:
        for child in node.named_children[:1]:
            name = child.child_by_field_name("name") or child
            if name.type == "variable_name" and not text(name).isdigit() and self.local(f"${text(name)}") is None:
                self.use(op.REFERS, self._name(f"${text(name)}"), line_of(name))
                if text(name).isupper() and text(name).encode() not in self._filled:
                    self.note("expansions", (self._name(f"${text(name)}"), line_of(name)))
        return self.walk(node)

    visit_simple_expansion = visit_expansion


def extract(source: bytes, language: str) -> Facts:
    return Shell(source).extract()
