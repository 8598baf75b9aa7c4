"""Elixir's module names, function names, and the directives that bring them into scope."""

from tree_sitter import Node

from snapindex.languages.elixir import tables
from snapindex.languages.walk.extractor import Extractor
from snapindex.languages.walk.walker import children, line_of, text
from snapindex.model import operators as op
from snapindex.model.code import NOTHING


def arguments_of(call: Node) -> list[Node]:
    return [each for child in call.named_children if child.type == "arguments" for each in children(child)]


def pairs_in(nodes: list[Node]) -> list[tuple[str, Node]]:
    """The keyword pairs among some arguments or items."""
    pairs = (children(pair) for node in nodes if node.type == "keywords" for pair in children(node))
    return [(text(pair[0]).strip().rstrip(":"), pair[-1]) for pair in pairs if pair]


def operator_of(node: Node) -> str:
    operator = node.child_by_field_name("operator")
    return text(operator) if operator else ""


class Names(Extractor):
    """A scope's names hold its aliases, as strings, and under `OPENED` its imports and uses."""

    module = ""  # The full name of the module being walked.
    quoting = ""  # Inside a `quote`, the prefix of the members that it declares.

    def this(self) -> int:
        return self.expr(op.DEFINED, self.scope.within) if self.scope.within != NOTHING else 0

    def add_member(self, name: str, expr: int) -> None:
        if self.scope.within != NOTHING:
            self.code.definitions[self.scope.within].members[self.quoting + name] = expr

    def opened(self) -> int:
        return self.local(tables.OPENED) or self.expr(op.TUPLE, ())

    def open(self, how: str, module: int) -> None:
        entry = self.expr(op.KEYWORD, how, module)
        self.scope.names[tables.OPENED] = self.expr(op.TUPLE, (entry, *self.code.exprs[self.opened()][1]))
        if self.scope.within != NOTHING and (self.quoting or how.startswith("use")):
            self.add_first(self.code.definitions[self.scope.within].members, self.quoting + tables.OPENED, entry)

    def full_name(self, node: Node) -> str:
        """The module that a node spells; empty where it is computed."""
        if node.type not in ("alias", "identifier", "dot") and text(node) != "unquote(__MODULE__)":
            return ""
        return self.expanded("".join(text(node).split()).replace("unquote(__MODULE__)", "__MODULE__"))

    def expanded(self, spelled: str) -> str:
        head, dot, rest = spelled.removeprefix("Elixir.").partition(".")
        if head == "__MODULE__":
            return self.module + dot + rest
        alias = None if spelled.startswith("Elixir.") else self.local(head)
        if not head[:1].isupper() or not spelled.replace(".", "").replace("_", "").isalnum():
            return ""
        return (self.code.exprs[alias][1] if alias else head) + dot + rest

    def module_named(self, full: str) -> int:
        return self.refined(tables.MODULE, self.expr(op.NAME, full, NOTHING), self._uses()) if full else 0

    def _uses(self) -> int:
        """The uses in scope, which may bring aliases."""
        entries = self.code.exprs[self.opened()][1]
        return self.expr(op.TUPLE, tuple(each for each in entries if self.code.exprs[each][1].startswith("use")))

    def visit_alias(self, node: Node) -> int:
        return self.refer(node, self.module_named(self.full_name(node)), line_of(node))

    def visit_dot(self, node: Node) -> int:
        return self.visit_alias(node) if children(node)[-1].type == "alias" else self.walk(node)

    def visit_identifier(self, node: Node) -> int:
        return self.this() if text(node) == "__MODULE__" else 0

    def function_named(self, module: int | None, name: str, arity: int | None) -> int:
        """A function of a module, or one in scope."""
        key = name if arity is None else f"{name}/{arity}"
        if module is not None:
            return self.refined(key, self.expr(op.MEMBER, module, name), module)
        return self.refined(self.quoting + key, self.expr(op.NAME, name, NOTHING), self.this(), self.opened())

    def set_alias(self, short: str, full: str) -> None:
        self.scope.names[short] = self.expr(op.STRING, full)
        if self.quoting:
            self.add_member(short, self.scope.names[short])

    def directive(self, word: str, nodes: list[Node]) -> None:
        """`alias`, `import`, `require` or `use`."""
        options = dict(pairs_in(nodes))
        for full, node in self._listed_modules(nodes[0]):
            self.imported(full, line_of(node))
            if word == "import":
                how = "only" if "only" in options and options["only"].type == "list" else "except"
                listed = pairs_in(children(options[how])) if how in options else []
                self.open(
                    " ".join([how, *(f"{name}/{text(arity)}" for name, arity in listed)]), self.module_named(full)
                )
            elif word == "use":
                chosen = [text(each)[1:] for each in nodes[1:2] if each.type == "atom"]
                self.open(" ".join(["use", tables.USING, *chosen]), self.module_named(full))
                self.use(op.REFERS, self.function_named(self.module_named(full), tables.USING, 1), line_of(node))
                self.values(nodes[1:])
            elif word == "alias" or "as" in options:
                self.set_alias(text(options["as"]) if "as" in options else full.rpartition(".")[2], full)

    def _listed_modules(self, node: Node) -> list[tuple[str, Node]]:
        """One module, or those of `Shop.{Cart, Tax}`."""
        inner = children(node)
        if node.type == "dot" and inner[-1].type == "tuple" and (outer := self.full_name(inner[0])):
            return [(f"{outer}.{text(each)}", each) for each in children(inner[-1])]
        return [(full, node)] if (full := self.full_name(node)) else []
