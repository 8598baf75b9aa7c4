"""Lua's calls, among them `require` and `setmetatable`."""

import re

from tree_sitter import Node

from snapindex.languages.lua.assignments import Assignments, content_of
from snapindex.languages.lua.rules import CALLED, REQUIRED, SENT
from snapindex.languages.walk.walker import children, line_of, text
from snapindex.model import operators as op
from snapindex.model.code import CONSTRUCTOR, NOTHING
from snapindex.model.facts import Facts

_FROM_SELF = re.compile(r"self|\{\s*__index\s*=\s*self,?\s*\}")  # A metatable by which an object inherits from `self`.


class Lua(Assignments):
    def visit_function_call(self, node: Node) -> int:
        head, nodes = children(node)[0], children(children(node)[-1])
        name = text(head) if head.type == "identifier" else ""
        if name == "pcall" and len(nodes) == 2 and text(nodes[0]) == "require" and content_of(nodes[1]):
            return self.expr(op.TUPLE, (0, self._require(nodes[1], "")))
        if name in ("require", "dofile") and nodes and content_of(nodes[0]):
            return self._require(nodes[0], "path" if name == "dofile" else "")
        is_test = name in ("it", "test") and len(nodes) == 2 and nodes[1].type == "function_definition"
        if is_test and content_of(nodes[0]):
            parts = {**self.function_parts(nodes[1]), "implicit": []}
            self.function(node, parts, " ".join(content_of(nodes[0]).split()), "test", bind=False)
            return 0
        callee = self.unused(head)
        arguments = self.values(nodes)
        call = self.call(callee, arguments, self.name_line(head))
        if head.type == "method_index_expression" and self.code.exprs[callee][0] == op.MEMBER:
            return self.expr(op.HOLDING, self.special(SENT, call, callee, self.code.exprs[callee][1]), call)
        if name != "setmetatable" or len(nodes) != 2:
            return call
        if self.scope.definition != NOTHING and _FROM_SELF.fullmatch(text(nodes[1])):
            maker = self.scope.definition
            self.settle(maker, self.code.definitions[maker].value, CONSTRUCTOR)
        return self._with_metatable(nodes[0], *arguments)

    def _require(self, specifier: Node, form: str) -> int:
        module = self.imported(content_of(specifier), line_of(specifier), form)
        self.code.passed_on.append(module)
        return self.special(REQUIRED, module)

    def _with_metatable(self, node: Node, value: int, metatable: int) -> int:
        table = self.table_of(value)
        if table == NOTHING:
            table, value = self.new_table()
            if node.type == "identifier" and self.local(text(node)) is not None:
                self.scope.names[text(node)] = value
        self.inherit(table, self.expr(op.MEMBER, metatable, "__index"))
        if (described := self.table_of(metatable)) != NOTHING and "__call" in self.code.definitions[described].members:
            self.set_field(self.code.definitions[table].members, CALLED, self.expr(op.MEMBER, metatable, "__call"))
        return value


def extract(source: bytes, language: str) -> Facts:
    return Lua(source, "lua").extract()
