"""Rust's paths, `use` and `mod`."""

import posixpath
import re
from collections.abc import Iterator
from itertools import takewhile

from tree_sitter import Node

from snapindex.languages.rust import tables
from snapindex.languages.walk.extractor import Extractor
from snapindex.languages.walk.patterns import Parts
from snapindex.languages.walk.walker import children, line_of, text
from snapindex.model import code as kinds
from snapindex.model import operators as op
from snapindex.model.code import NOTHING

_PLAIN_PATH = re.compile(r"(::)?\$?\w+(::\w+)*")
_PATH_ATTRIBUTE = re.compile(r'\bpath\s*=\s*"([^"]+)"')


def attributes_of(item: Node) -> list[Node]:
    found, before = [], item.prev_named_sibling
    while before is not None and (before.is_extra or before.type == "attribute_item"):
        if not before.is_extra:
            found.append(before)
        before = before.prev_named_sibling
    return found[::-1]


def is_public(item: Node) -> bool:
    return item.child_count > 0 and item.children[0].type == "visibility_modifier"


def _steps(path: str) -> list[str]:
    """The empty first step of `::name` stands for the crates."""
    return [step.strip().removeprefix("r#").removeprefix("$") for step in path.split("::")]


def _is_module(step: str) -> bool:
    """By convention. A type with such a name resolves all the same."""
    return not step[:1].isupper()


class RustPaths(Extractor):
    def __init__(self, source: bytes, grammar: str) -> None:
        super().__init__(source, grammar)
        self._inline: list[str] = []  # The names of the `mod` blocks around the walk.

    def on_path(self, node: Node, parts: Parts) -> int:
        *heads, name = children(node)
        if _PLAIN_PATH.fullmatch(text(node)):
            *steps, last = _steps(text(node))
            receiver = self.path(steps, line_of(node))
        else:
            receiver, last = self.visit(next(iter(heads), None)), text(name)
        own = self.local(f"Self::{last}") if text(node).startswith("Self::") and len(heads) == 1 else None
        return own or self.refer(node, self.expr(op.MEMBER, receiver, last), line_of(name))

    def path(self, steps: list[str], line: int = 0) -> int:
        """What a path names, where it leads on to something else. With a line, the types in it are used there."""
        modules = list(takewhile(_is_module, steps))
        expr = self._module(modules, tables.VALUE) if modules else 0
        for step in steps[len(modules) :]:
            expr = self.expr(op.MEMBER, expr, step) if expr else self.lookup(step)
            if line and step != "Self":
                self.use(op.REFERS, expr, line)
        return expr

    def item(self, path: str) -> int:
        *steps, last = _steps(path)
        return self.expr(op.MEMBER, self.path(steps), last) if steps else self.lookup(last)

    def _form(self, purpose: str) -> str:
        index = self.scope.within
        while index != NOTHING and self.code.definitions[index].kind != kinds.NAMESPACE:
            index = self.code.definitions[index].parent
        return f"{purpose}{index}"

    def _module(self, steps: list[str], purpose: str) -> int:
        return self.expr(op.MODULE, "::".join(steps), self._form(purpose))

    def publish(self, item: Node, name: str) -> None:
        if is_public(item) and self.scope.members is not None:
            self.scope.members[tables.PUBLIC + name] = self.expr(op.NULL)

    def visit_use_declaration(self, node: Node) -> int:
        for steps, name, line in _leaves(children(node)[-1], []):
            modules = list(takewhile(_is_module, steps))
            if modules:
                may_be_item = len(modules) == len(steps) > 1 and name != tables.GLOBS
                self.use(op.IMPORTS, self._module(modules, tables.IMPORT_ITEM if may_be_item else tables.IMPORT), line)
            if name == tables.GLOBS:
                self._glob(node, self.path(steps))
                continue
            expr = self.path(steps) if len(steps) == 1 or not steps[-2] else self.item("::".join(steps))
            if len(steps) > 1:
                self.use(op.IMPORTS, expr, line)
            self.bind_named(f"{steps[-1]} as _" if name == "_" else name, expr)
            self.publish(node, name)
        return 0

    def _glob(self, node: Node, module: int) -> None:
        table = self.scope.members if self.scope.members is not None else {}
        for key in (tables.GLOBS, tables.PUBLIC + tables.GLOBS) if is_public(node) else (tables.GLOBS,):
            earlier = self.code.exprs[table[key]][1] if key in table else ()
            table[key] = self.expr(op.GROUP, (*earlier, module))

    def visit_extern_crate_declaration(self, node: Node) -> int:
        name, alias = node.child_by_field_name("name"), node.child_by_field_name("alias")
        if name is not None:
            steps = ["crate"] if text(name) == "self" else ["", text(name)]
            self.use(op.IMPORTS, self._module(steps, tables.IMPORT), line_of(name))
            self.bind(text(alias or name) + tables.MODULE, self.path(steps))
            self.publish(node, text(alias or name))
        return 0

    def on_namespace(self, node: Node, parts: Parts) -> int:
        name = text(parts["name"][0]).removeprefix("r#")
        self.publish(node, name)
        if "body" not in parts:
            self._declare_module(node, name)
            return 0
        index = self.define(kinds.NAMESPACE, name)
        self.bind(name + tables.MODULE, self.expr(op.DEFINED, index))
        outer = self.enter(index)
        self._inline.append(name)
        self.visit(parts["body"][0])
        self._inline.pop()
        self.scope = outer
        return 0

    def _declare_module(self, node: Node, name: str) -> None:
        """Its files are relative to the module's own folder, or with a leading `./` to that of this file."""
        spelled = [path for each in attributes_of(node) for path in _PATH_ATTRIBUTE.findall(text(each))]
        files = [posixpath.join(*(self._inline or ["."]), path) for path in spelled]
        usual = [posixpath.join(*self._inline, each) for each in (f"{name}.rs", f"{name}/mod.rs")]
        specifier = "\n".join(files or usual)
        self.code.data.setdefault("modules", []).append([specifier, list(self._inline)])
        self.bind(name + tables.MODULE, self.imported(specifier, line_of(node), tables.DECLARATION))


def _leaves(tree: Node, prefix: list[str]) -> Iterator[tuple[list[str], str, int]]:
    """Each path in a `use`, with the name that it binds and its line."""
    found = children(tree)
    if tree.type == "use_list":
        for each in found:
            yield from _leaves(each, prefix)
    elif tree.type == "scoped_use_list":
        yield from _leaves(found[-1], prefix + (_steps(text(found[0])) if len(found) > 1 else [""]))
    elif tree.type == "use_wildcard":
        if steps := prefix + (_steps(text(found[0])) if found else []):
            yield steps, tables.GLOBS, line_of(tree)
    else:
        renames = tree.type == "use_as_clause"
        steps = prefix + _steps(text(found[0] if renames else tree))
        steps = steps[:-1] if steps[-1] == "self" and len(steps) > 1 else steps
        yield steps, text(found[-1]) if renames else steps[-1], line_of(tree)
