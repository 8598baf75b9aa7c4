"""The walk over a syntax tree, and the roles that shape it."""

import sys
from collections.abc import Callable, Hashable, Iterable, Sequence
from functools import cache, partial
from pathlib import Path
from typing import Any, cast

from tree_sitter import Node, Tree

from snapindex.languages import grammars
from snapindex.languages.walk.outline import Outline
from snapindex.languages.walk.patterns import Parts, Patterns
from snapindex.languages.walk.recorder import Recorder
from snapindex.model import operators as op
from snapindex.model.facts import Facts

Visit = Callable[[Any, Node], int]


def text(node: Node) -> str:
    return (node.text or b"").decode(errors="replace")


def line_of(node: Node) -> int:
    return node.start_point[0] + 1


def first(parts: Parts, capture: str) -> Node | None:
    return parts[capture][0] if parts.get(capture) else None


def children(node: Node) -> list[Node]:
    """The named children, less comments."""
    nodes = node.named_children
    for child in nodes:
        if child.is_extra:
            return [each for each in nodes if not each.is_extra]
    return nodes


def of_type(node: Node, *types: str) -> list[Node]:
    return [child for child in node.children if child.type in types]


def position_of(nodes: Sequence[Node], *types: str) -> int:
    """Where the first node of one of these types stands; past the end where none does."""
    return next((at for at, node in enumerate(nodes) if node.type in types), len(nodes))


class Walker(Recorder):
    queries: tuple[str, ...] = ("query.scm",)  # Beside the subclass's module.
    exits: frozenset[str] = frozenset()  # Statements after which a branch does not go on.
    hoisted: frozenset[str] = frozenset()  # Declarations that their whole block sees.

    def __init__(self, source: bytes, grammar: str) -> None:
        super().__init__()
        self.source = source
        self.grammar = grammar
        self.outline = Outline(source)
        self.form = ""  # What follows the dot in the role being handled, as in `@type.interface`.
        self.pending: list[Callable[[], None]] = []  # Bodies to walk when the enclosing function ends.
        self._patterns, self.visits = _prepare(cast(Hashable, type(self)), grammar)
        self._cursor = self._patterns.cursor()

    def extract(self) -> Facts:
        sys.setrecursionlimit(max(op.STACK, sys.getrecursionlimit()))
        tree = self.parse()
        self.walk(tree.root_node)
        for walk_body in self.pending:
            walk_body()
        self.finish()
        self.survey(tree.root_node)
        symbols, rest = self.outline.finish()
        return Facts(symbols, self.code, self.body(), rest=rest)

    def parse(self) -> Tree:
        return grammars.parse(self.grammar, self.source)

    def finish(self) -> None:
        """Complete the facts after the walk."""

    def survey(self, root: Node) -> None:
        """Note what is found by searching the text, not by the walk."""

    def visit(self, node: Node | None) -> int:
        if node is None:
            return 0
        visit = self.visits.get(node.kind_id)
        return self.walk(node) if visit is None else visit(self, node)

    def walk(self, node: Node) -> int:
        """Visit the children of a node that has no value."""
        nodes = node.named_children
        if self.hoisted:
            nodes = sorted(nodes, key=lambda child: child.type not in self.hoisted)
        for child in nodes:
            self.visit(child)
        return 0

    def matched(self, node: Node) -> int:
        """Handle a node by the query alone. A `visit_` method may fall back on this."""
        found = self._patterns.match(self._cursor, node)
        if found is None:
            return self.walk(node)
        role, _, self.form = found[0].partition(".")
        return int(getattr(self, f"on_{role}")(node, found[1]) or 0)

    def rest(self, node: Node, parts: Parts) -> None:
        """Visit what the captures leave out, so that no call in it is lost."""
        self._visit_around(node, [captured for nodes in parts.values() for captured in nodes])

    def _visit_around(self, node: Node, taken: list[Node]) -> None:
        for child in node.named_children:
            if child not in taken:
                start, end = child.start_byte, child.end_byte
                inside = [each for each in taken if start <= each.start_byte and each.end_byte <= end]
                if inside:
                    self._visit_around(child, inside)
                else:
                    self.visit(child)

    def values(self, nodes: Iterable[Node]) -> tuple[int, ...]:
        exprs = []
        for node in nodes:
            visit = self.visits.get(node.kind_id)
            exprs.append(self.walk(node) if visit is None else visit(self, node))
        return tuple(exprs)

    def last_of(self, nodes: Iterable[Node]) -> int:
        """Visit nodes, of which the last gives the value."""
        values = self.values(nodes)
        return values[-1] if values else 0

    def leaves(self, body: Node) -> bool:
        """Whether the code after a branch is not reached from it."""
        last = body.named_child(body.named_child_count - 1) if body.named_child_count else None
        return body.type in self.exits or (last is not None and last.type in self.exits)

    def goes_on(self, body: Node) -> bool:
        """Visit a branch, and say whether the code after it is reached."""
        self.visit(body)
        return not self.leaves(body)

    def on_skip(self, node: Node, parts: Parts) -> int:
        """Nothing in it is code."""
        return 0

    def on_scope(self, node: Node, parts: Parts) -> int:
        """A block with locals of its own. Its value is that of its `@result`."""
        outer = self.enter()
        if parts:
            self.rest(node, parts)
        else:
            self.walk(node)
        value = self.visit(first(parts, "result"))
        self.scope = outer
        return value

    def on_choice(self, node: Node, parts: Parts) -> int:
        """At most one `@branch` runs, else `@otherwise`. Needed where assignments change a local's type."""
        self.rest(node, parts)
        bodies = parts.get("branch", []) + parts.get("otherwise", [])
        self.branch([partial(self.goes_on, body) for body in bodies], "otherwise" in parts)
        return 0


@cache
def _prepare(walker: type[Walker], grammar: str) -> tuple[Patterns, dict[int, Visit]]:
    language = grammars.language(grammar)
    folder = Path(sys.modules[walker.__module__].__file__ or "").parent
    roles = {name[3:] for name in dir(walker) if name.startswith("on_")}
    patterns = Patterns(language, "\n".join((folder / name).read_text("utf-8") for name in walker.queries), roles)
    visits: dict[int, Visit] = {}
    for kind_id in range(language.node_kind_count):
        kind = language.node_kind_for_id(kind_id) or ""
        if not language.node_kind_is_named(kind_id):
            continue
        if hasattr(walker, f"visit_{kind}"):
            visits[kind_id] = getattr(walker, f"visit_{kind}")
        elif kind in patterns.fixed:
            visits[kind_id] = _fixed(walker, patterns.fixed[kind])
        elif kind in patterns.matched:
            visits[kind_id] = walker.matched
    return patterns, visits


def _fixed(walker: type[Walker], capture: str) -> Visit:
    role, _, form = capture.partition(".")
    handle = getattr(walker, f"on_{role}")

    def visit(self: Walker, node: Node) -> int:
        self.form = form
        return handle(self, node, {}) or 0

    return visit
