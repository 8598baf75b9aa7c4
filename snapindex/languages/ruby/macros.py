"""Calls in a class's body that make methods: accessors, delegation and Active Record's associations."""

from tree_sitter import Node

from snapindex.languages.ruby import tables
from snapindex.languages.ruby.declarations import Declarations
from snapindex.languages.ruby.expressions import literal_name
from snapindex.languages.walk.walker import line_of
from snapindex.model import code as kinds
from snapindex.model import operators as op

ATTRIBUTES = frozenset({"attr", "attr_reader", "attr_writer", "attr_accessor"})
_TO_ONE = ("belongs_to", "has_one")
_TO_MANY = ("has_many", "has_and_belongs_to_many")


def _options(nodes: list[Node]) -> dict[str, str]:
    pairs = (node for node in nodes if node.type == "pair")
    return {literal_name(pair.named_children[0]): literal_name(pair.child_by_field_name("value")) for pair in pairs}


class Macros(Declarations):
    def attribute(self, maker: str, argument: Node, node: Node) -> None:
        """An accessor's reader and writer are one symbol."""
        if not (name := literal_name(argument)):
            self.visit(argument)
            return
        shown = f"{name}=" if maker == "attr_writer" else name
        held = self.special(tables.VARIABLE, self.receiver_of(self.side), detail=f"@{name}")
        symbol = self.symbol("function", "attribute", shown, node, {"name": [argument]})[1]
        expr = self.defined(kinds.FUNCTION, shown, symbol, value=held)
        self.add_method(shown, expr, self.side)
        if maker in ("attr_writer", "attr_accessor"):
            self.add_method(f"{name}=", expr, self.side)
            self.store_variable(f"{self.side}@{name}", 0)

    def make_methods(self, maker: str, nodes: list[Node]) -> None:
        """Add the methods, which are no symbols, that a macro makes."""
        names, options = [name for node in nodes if (name := literal_name(node))], _options(nodes)
        if not names:
            return
        if maker == "delegate" and options.get("to") and "prefix" not in options:
            self._delegate(options["to"], {name: name for name in names}, nodes[0])
        elif maker == "def_delegators":
            self._delegate(names[0], {name: name for name in names[1:]}, nodes[0])
        elif maker == "def_delegator" and names[1:]:
            self._delegate(names[0], {names[-1]: names[1]}, nodes[0])
        elif maker == "scope":
            self.giving(
                names[0], self.special(tables.RELATION, self.receiver_of(tables.SINGLETON), 0), tables.SINGLETON
            )
        elif maker in (*_TO_ONE, *_TO_MANY) and not {"polymorphic", "source"} & options.keys():
            self._association(names[0], options.get("class_name"), maker in _TO_MANY)

    def giving(self, name: str, value: int, side: str) -> None:
        self.add_method(name, self.defined(kinds.FUNCTION, name, value=value), side)

    def _delegate(self, to: str, originals: dict[str, str], node: Node) -> None:
        """Calls of a delegated method end on the one that it passes to."""
        this = self.receiver_of(self.side)
        if to.startswith("@"):
            target = self.special(tables.VARIABLE, this, detail=to)
        else:
            self.use(op.REFERS, self.method(this, to), line_of(node))
            target = self.expr(op.CALL, self.method(this, to), ())
        for name, original in originals.items():
            self.use(op.REFERS, self.method(target, original), line_of(node))
            self.add_method(name, self.method(target, original), self.side)

    def _association(self, name: str, class_name: str | None, is_many: bool) -> None:
        from inflection import camelize, singularize  # Only models need it.

        spelled = camelize(singularize(name) if is_many else name) if class_name is None else class_name
        head, *inner = spelled.removeprefix("::").split("::")
        model = self.constant(head, () if spelled.startswith("::") else self.nesting)
        for step in inner:
            model = self.constant_in(model, step)
        self.giving(name, self.special(tables.RELATION if is_many else tables.RECORD, model, 0), tables.INSTANCE)
