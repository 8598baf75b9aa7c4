"""Tests that are written as blocks. As in RSpec, a group is a class without a name, below the group around it."""

from tree_sitter import Node

from snapindex.languages.ruby import tables
from snapindex.languages.ruby.expressions import literal_name
from snapindex.languages.ruby.macros import Macros
from snapindex.model import code as kinds
from snapindex.model import operators as op
from snapindex.model.code import NOTHING

_TESTS = frozenset({"it", "test", "specify", "scenario", "should"})
_GROUPS = frozenset({"describe", "context", "feature"})
_HELPERS = frozenset({"let", "let!", "subject", "subject!"})


class Specs(Macros):
    def in_group(self) -> bool:
        return self.scope.within != NOTHING and not self.code.definitions[self.scope.within].name

    def declares_spec(self, name: str, node: Node, nodes: list[Node], block: Node) -> bool:
        """Handle a test, a group or a helper. False for any other call."""
        title = literal_name(nodes[0]) if nodes else ""
        if title and name in _TESTS:
            parts = {**self.block_parts(block), "name": nodes[:1], "implicit": []}
            with self.restoring():
                self.this, self.method_name = self.receiver_of(tables.INSTANCE), title
                self.function(node, parts, " ".join(title.split()), "test", bind=False)
        elif nodes and name in _GROUPS and (self.scope.within == NOTHING or self.in_group()):
            self._group(nodes, block)
        elif self.in_group() and name in (*_HELPERS, *_TESTS):
            with self.restoring():
                self.this, self.method_name = self.receiver_of(tables.INSTANCE), name
                helper = self.visit(block)
            if title:
                self.add_method(title, helper, tables.INSTANCE)
            if name.startswith("subject"):
                self.add_method("subject", helper, tables.INSTANCE)
        else:
            return False
        return True

    def _group(self, nodes: list[Node], block: Node) -> None:
        described, index = self.values(nodes)[0], self.define(kinds.TYPE, "")
        members = self.code.definitions[index].members
        if self.in_group():
            self.add_first(members, tables.SUPERCLASS, self.expr(op.DEFINED, self.scope.within))
        outer = self.enter(index)
        with self.restoring():
            self.this, self.side = self.expr(op.DEFINED, index), tables.INSTANCE
            if nodes[0].type in ("constant", "scope_resolution"):
                self.giving("described_class", described, tables.INSTANCE)
                self.giving("subject", self.instance(described), tables.INSTANCE)
            self.visit(block.child_by_field_name("body"))
        self.scope = outer
