"""Roles that bind variables, and the symbols that all declarations share."""

from tree_sitter import Node

from snapindex.languages.walk.expressions import Expressions
from snapindex.languages.walk.outline import comment_above
from snapindex.languages.walk.patterns import Parts
from snapindex.languages.walk.walker import children, first, line_of, text
from snapindex.model import code as kinds
from snapindex.model import operators as op
from snapindex.model.code import NOTHING
from snapindex.model.facts import DECORATED, EXPORTED, IMPLICIT, Symbol

# Captures whose mere presence says something.
FLAGS = {
    "static": kinds.STATIC,
    "getter": kinds.PROPERTY,
    "async": kinds.ASYNC,
    "constructor": kinds.CONSTRUCTOR,
    "private": kinds.PRIVATE,
    "optional": kinds.OPTIONAL,
    "variadic": kinds.VARIADIC,
}
SYMBOL_FLAGS = {"public": EXPORTED, "decorator": DECORATED, "implicit": IMPLICIT, "constructor": IMPLICIT}


def flags_in(parts: Parts, table: dict[str, int]) -> int:
    flags = 0
    for capture in parts:
        flags |= table.get(capture, 0)
    return flags


class Variables(Expressions):
    names: frozenset[str] = frozenset({"identifier"})  # Node types that a pattern binds.
    tuples: frozenset[str] = frozenset()  # Patterns whose children take the parts of a value.
    wrappers: frozenset[str] = frozenset()  # Nodes around a declaration that belong to it, as an export does.
    attributes: frozenset[str] = frozenset()  # Siblings that may stand between a declaration and its comment.
    array = ""  # The prelude's type of a variadic parameter.

    def doc(self, node: Node, parts: Parts) -> str:
        return comment_above(node, self.attributes)

    def symbol_flags(self, node: Node, parts: Parts, name: str) -> int:
        """Bits from `model.facts`. `node` includes the wrappers."""
        return flags_in(parts, SYMBOL_FLAGS)

    def qualified(self, name: str) -> tuple[str, int]:
        """The qualified name and the parent of a symbol declared here."""
        names, index = [name], self.scope.definition
        while index != NOTHING:
            outer = self.code.definitions[index]
            if outer.node:
                return ".".join([outer.node.partition("#")[2], *reversed(names)]), self.owner
            if outer.kind == kinds.EXTENSION:
                names.append(outer.name)
            index = outer.parent
        return ".".join(reversed(names)), self.owner

    def symbol(self, kind: str, form: str, name: str, node: Node, parts: Parts, flags: int = 0) -> tuple[int, str]:
        """Add a declaration to the outline. Returns its index, and its node for a definition."""
        whole = node
        while self.wrappers and (parent := whole.parent) is not None and parent.type in self.wrappers:
            whole = parent
        at = first(parts, "name") or node
        start, opening = node.start_byte, whole
        for decorator in parts.get("decorator", ()):
            if decorator.start_byte < opening.start_byte:  # Some grammars put it before the declaration.
                opening = decorator
            if start < decorator.end_byte <= at.start_byte:
                start = decorator.end_byte
        body = first(parts, "body") or first(parts, "result")
        end = body.start_byte if body else node.end_byte
        if not body and kind == "value" and (line_end := self.source.find(b"\n", at.end_byte)) >= 0:
            end = line_end
        signature = self.outline.signature(node, start, min(end, node.end_byte))
        qualified, parent_index = self.qualified(name)
        closing = body if body and body.end_byte > whole.end_byte else whole  # In Dart, the body is a sibling.
        line, (last_row, last_column) = line_of(at), closing.end_point
        flags |= self.symbol_flags(whole, parts, name)
        lines = (line, line_of(opening), max(last_row + (last_column > 0), line))
        symbol = Symbol(kind, qualified, *lines, form, signature, self.doc(whole, parts), 0, parent_index, flags)
        return self.outline.add(symbol, opening.start_byte, closing.end_byte), f"{kind}#{qualified}"

    def destructure(self, pattern: Node, value: int) -> list[tuple[Node, int]]:
        """Each name that a pattern binds, with its value."""
        if pattern.type in self.names:
            return [(pattern, value)]
        positional = value and pattern.type in self.tuples
        return [
            found
            for position, child in enumerate(children(pattern))
            for found in self.destructure(child, self.part(value, position) if positional else 0)
        ]

    def part(self, value: int, position: int) -> int:
        parts = self.code.exprs[value]
        if parts[0] == op.TUPLE and position < len(parts[1]):
            return int(parts[1][position])
        return self.expr(op.PART, value, position)

    def bind_pattern(self, pattern: Node, value: int) -> None:
        """Bind locals, also where the scope is a file's or a type's."""
        for name, part in self.destructure(pattern, value):
            self.scope.names[text(name)] = part

    def member_variable(self, table: dict[str, int], name: str, value: int, flags: int = 0, node: str = "") -> int:
        """Declare a field or a top-level variable, or add a value to the one of that name. Returns its index."""
        index = self.definition_of(table.get(name))
        if index == NOTHING or self.code.definitions[index].kind != kinds.VARIABLE:
            index = self.define(kinds.VARIABLE, name, node, flags, value)
            self.merge(table, name, self.expr(op.DEFINED, index))
        elif not (old := self.code.definitions[index]).flags & kinds.TYPED:
            self.settle(index, value if flags & kinds.TYPED else self.either((old.value, value)), flags)
        return index

    def own_field(self, name: str, value: int) -> None:
        """Declare a typed field of the type around the walk, as a parameter of its constructor may."""
        self.member_variable(self.code.definitions[self.scope.within].members, name, value, kinds.TYPED)

    def at_top(self) -> bool:
        """Whether variables declared here are symbols."""
        within = self.scope.definition
        return self.scope.members is not None and (
            within == NOTHING or self.code.definitions[within].kind == kinds.NAMESPACE
        )

    def declare(self, name: Node, value: int, node: Node, parts: Parts) -> None:
        """Declare one variable, of whichever sort the scope makes it."""
        word, members, typed = text(name), self.scope.members, "annotation" in parts
        if members is None:
            self.bind(word, value)
            if typed:
                self.scope.fixed.add(word)
            return
        symbol = ""
        if self.at_top() and word != "_":
            symbol = self.symbol("value", "variable", word, node, {**parts, "name": [name]})[1]
        self.member_variable(members, word, value, flags_in(parts, FLAGS) | typed * kinds.TYPED, symbol)

    def on_variable(self, node: Node, parts: Parts) -> int:
        """Each `@name` (a pattern), with an `@annotation`, a `@value` or both."""
        declared = self.annotation(first(parts, "annotation"))
        value = self.visit(first(parts, "value"))
        if declared:
            self.expect(value, declared)
        self.values(parts.get("decorator", ()))
        self.rest(node, parts)
        for pattern in parts.get("name", ()):
            for name, part in self.destructure(pattern, self.holding(declared, value)):
                self.declare(name, part, node, parts)
        return declared or value

    def on_assign(self, node: Node, parts: Parts) -> int:
        """A `@value` for a `@target` that is declared elsewhere."""
        value = self.visit(first(parts, "value"))
        self.expect(value, self.visit(parts["target"][0]))
        return value

    def on_loop(self, node: Node, parts: Parts) -> int:
        """A `@name` (a pattern) for each item of a `@value`, perhaps with an `@annotation`."""
        items = self.expr(op.ITEM, self.visit(first(parts, "value")))
        outer = self.enter()
        item = self.annotation(first(parts, "annotation")) or items
        for pattern in parts.get("name", ()):
            self.bind_pattern(pattern, item)
        self.rest(node, parts)
        self.scope = outer
        return 0

    def on_parameter(self, node: Node, parts: Parts) -> int:
        """Each `@name` (a pattern), with an `@annotation` and a default `@value`. With `@field`, it is one too."""
        function = self.code.definitions[self.scope.definition] if self.scope.definition != NOTHING else None
        if function is None or function.kind != kinds.FUNCTION:
            return self.on_variable(node, parts)
        declared = self.annotation(first(parts, "annotation"))
        default = self.visit(first(parts, "value"))
        self.values(parts.get("decorator", ()))
        flags = flags_in(parts, FLAGS) | ("value" in parts) * kinds.OPTIONAL
        for pattern in parts.get("name") or (None,):
            value = self.parameter(text(pattern) if pattern else "", declared, flags) or self.either((default, 0))
            for name, part in self.destructure(pattern, value) if pattern else ():
                self.bind(text(name), part)
                if declared:
                    self.scope.fixed.add(text(name))
                if "field" in parts and self.scope.within != NOTHING:
                    self.own_field(text(name), part)
        return 0

    def parameter(self, name: str, declared: int, flags: int = 0) -> int:
        """Add a parameter to the function being walked, and return its value inside."""
        function = self.code.definitions[self.scope.definition]
        function.parameters.append((name if name.isidentifier() else "", declared, flags))
        if flags & kinds.VARIADIC:
            return self.expr(op.LIST, self.array, (declared,))
        if (not flags and self.follows(name, declared)) or (not declared and function.flags & kinds.CLOSURE):
            return self.expr(op.PARAMETER, self.scope.definition, len(function.parameters) - 1)
        return declared

    def on_generic(self, node: Node, parts: Parts) -> int:
        """A type variable's `@name`, with each `@bound` and a default `@value`."""
        name = text(first(parts, "name") or node)
        index = self.define(kinds.GENERIC, name)
        expr = self.scope.names[name] = self.expr(op.DEFINED, index)
        self.named.add(expr)
        if self.scope.definition != NOTHING:
            self.code.definitions[self.scope.definition].generics.append(expr)
        bounds = tuple(self.annotation(bound) for bound in parts.get("bound", ()))
        self.settle(index, self.expr(op.GROUP, bounds) if len(bounds) > 1 else next(iter(bounds), 0))
        self.code.definitions[index].bases.extend(self.annotation(default) for default in parts.get("value", ()))
        return 0
