"""What the walk keeps for frameworks: the calls that they read, and which router a value is."""

from collections import Counter

from tree_sitter import Node

from snapindex.languages.frameworks.data.queries import queries_in, shared_queries
from snapindex.languages.frameworks.watching import watch_for
from snapindex.languages.walk.walker import Walker
from snapindex.model import operators as op
from snapindex.model.code import NOTHING

_GRAPHQL_TAGS = (b"gql", b"gql(", b"graphql", b"/* GraphQL */ ", b"buildSchema(")
_PATH_STARTS = (b'"/', b"'/", b"`/", b"}/")


class Watched(Walker):
    def __init__(self, source: bytes, grammar: str) -> None:
        super().__init__(source, grammar)
        self.watch = watch_for(grammar)
        self.watched = self.watch.calls
        self._routing = False  # The file deals with routers, so any call may be handing one on.
        # The file spells a path or takes one, so any call may be handing a URL to a wrapper.
        self.has_urls = bool(self.watch.url_parameters) and any(start in source for start in _PATH_STARTS)
        self._labels: Counter[str] = Counter()
        for mark in self.watch.marks:
            if mark in source:
                self._mark(mark)

    def _mark(self, mark: bytes) -> None:
        self.note("marks", mark.decode())
        self._routing |= mark in self.watch.routing_marks

    def survey(self, root: Node) -> None:
        queries = queries_in(self.source, root)
        for row in queries:
            self.note("queries", row)
        if shared := shared_queries(queries, self.outline.symbols):
            self.code.data["queries"] = shared

    def declare_graphql(self, template: Node) -> None:
        """A template that is tagged or commented as GraphQL declares its types."""
        start = template.start_byte
        if self.source.endswith(_GRAPHQL_TAGS, 0, start) or self.source.startswith(b"`#graphql", start):
            from snapindex.languages.frameworks.data.graphql import types_in  # It loads a grammar.

            for symbol in types_in(template):
                self.outline.add(symbol._replace(parent=self.owner), start, start)

    def last_name(self, expr: int) -> str:
        return op.last_name(self.code.exprs, expr)

    def is_watched(self, callee: int) -> bool:
        """This is asked of every call, so the two common sorts of callee take the short way."""
        parts = self.code.exprs[callee]
        name = parts[2] if parts[0] == op.MEMBER else parts[1] if parts[0] == op.NAME else self.last_name(callee)
        return name in self.watched or self._routing

    def bind_named(self, name: str, expr: int) -> None:
        if name not in self.watched and self.last_name(expr) in self.watched:  # An import under another name.
            self.watched |= {name}
        super().bind_named(name, expr)

    def noted_call(self, callee: int, arguments: tuple[int, ...], line: int) -> int:
        """The expression of a watched call. A label tells two routers apart, or two closures that fill them."""
        name, label = self.last_name(callee), []
        is_bare = not arguments and self.code.exprs[callee][0] != op.MEMBER
        takes_closure = any(self.definition_of(each) != NOTHING for each in arguments)
        if name in self.watch.makers or is_bare or takes_closure:
            place = f"{self.outline.symbols[self.owner].name if self.owner != NOTHING else ''}:{name}"
            self._labels[place] += 1
            label.append(f"{place}:{self._labels[place]}")
        call = self.expr(op.CALL, callee, arguments, *label)
        self.note("calls", (call, line, self.scope.definition))
        return call

    def may_hold_url(self, arguments: Node) -> bool:
        """For a walker that skips the arguments of most calls."""
        spelled = self.source[arguments.start_byte : arguments.end_byte].decode(errors="replace")
        return "/" in spelled or any(name in spelled for name in self.watch.url_parameters)

    def is_url(self, expr: int) -> bool:
        """Whether an argument holds a path, or a parameter that may be one."""
        parts = self.code.exprs[expr]
        if parts[0] == op.STRING:
            return bool(parts[1].startswith("/"))
        if parts[0] == op.PARAMETER:
            return self.code.definitions[parts[1]].parameters[parts[2]][0] in self.watch.url_parameters
        if parts[0] == op.JOINED:
            return any(map(self.is_url, parts[1]))
        return parts[0] == op.KEYWORD and self.is_url(parts[2])

    def subscripted(self, index: int, receiver: int, line: int) -> int:
        """Frameworks read the subscripts of what they watch, as they read its calls."""
        if self.last_name(receiver) in self.watched:
            self.note("calls", (index, line, self.scope.definition))
        return index

    def sought(self, key: int, mapping: int, line: int) -> None:
        """Tell frameworks of a key that is looked up in what they watch, where the expression does not keep it."""
        if self.last_name(mapping) in self.watched:
            self.subscripted(self.expr(op.INDEX, mapping, (key,)), mapping, line)

    def stored(self, target: int, line: int) -> int:
        """Tell frameworks that a member or a subscript of what they watch is assigned to, not read."""
        parts = self.code.exprs[target]
        if parts[0] in (op.MEMBER, op.INDEX) and self.last_name(parts[1]) in self.watched:
            self.note("stored", (target, line))
        return target

    def holding(self, declared: int, value: int) -> int:
        """The value of a variable that may have a declared type. The type hides no string, router or client."""
        if declared and value and (self.code.exprs[value][0] in (op.STRING, op.JOINED) or self.is_followed(declared)):
            return self.expr(op.HOLDING, declared, value)
        return declared or value

    def follows(self, name: str, declared: int) -> bool:
        """Whether a parameter may be a router or a URL, so that it matters which parameter it is."""
        if name in self.watch.url_parameters and self._type_name(declared) in ("", "str"):
            self.has_urls = True
            return True
        followed = self.is_followed(declared) if declared else name in self.watch.parameters
        if followed and not self._routing and (not declared or self._type_name(declared) in self.watch.router_types):
            self._mark(min(self.watch.routing_marks))
        return self._routing and (followed or not declared)

    def is_followed(self, declared: int) -> bool:
        return self._type_name(declared) in self.watch.types

    def _type_name(self, declared: int) -> str:
        parts = self.code.exprs[declared]
        return self.last_name(parts[1]) if parts[0] == op.INSTANCE else ""
