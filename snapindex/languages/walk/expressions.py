"""Roles for expressions and types. Where a role's captures are absent, the node's children stand in."""

from tree_sitter import Node

from snapindex.languages.walk.patterns import Parts
from snapindex.languages.walk.walker import children, first, line_of, text
from snapindex.languages.walk.watched import Watched
from snapindex.model import operators as op
from snapindex.model.code import CLOSURE, EXTENSION, NOTHING, TYPE

LONGEST_STRING = 200


class Expressions(Watched):
    overloads = False  # Calls record how many arguments they pass.

    _in_type = False
    _unused: Node | None = None  # The name being visited whose use is recorded in another role.

    def annotation(self, node: Node | None) -> int:
        """A value of the type that a node spells."""
        outer, self._in_type = self._in_type, True
        spelled = self.visit(node)
        self._in_type = outer
        return self.instance(spelled)

    def unused(self, node: Node) -> int:
        """The expression of a callee or a base, without the reference that naming it would be."""
        outer, self._unused = self._unused, node
        expr = self.visit(node)
        self._unused = outer
        return expr

    def refer(self, node: Node, expr: int, line: int) -> int:
        if node != self._unused:
            self.use(op.REFERS, expr, line)
        return expr

    def through(self, node: Node, inner: Node) -> int:
        """Visit the part of a node that carries its name."""
        return self.unused(inner) if node == self._unused else self.visit(inner)

    def enclosing_type(self) -> int:
        index = self.scope.within
        while index != NOTHING and self.code.definitions[index].kind not in (TYPE, EXTENSION):
            index = self.code.definitions[index].parent
        return index

    def string(self, content: str) -> int:
        return self.expr(op.STRING, content) if len(content) <= LONGEST_STRING else self.expr(op.JOINED, (0,))

    def expect(self, expr: int, expected: int) -> None:
        """Tell a closure, or those in an object literal, what type its place expects."""
        parts = self.code.exprs[expr]
        if parts[0] == op.KEYWORD:
            self.expect(parts[2], expected)
        elif parts[0] == op.DEFINED:
            closure = self.code.definitions[parts[1]]
            if closure.flags & CLOSURE and not closure.bases:
                closure.bases.append(expected)
        elif parts[0] == op.INSTANCE and (literal := self.definition_of(parts[1])) != NOTHING:
            for name, member in self.code.definitions[literal].members.items():
                if self.takes_context(member):
                    self.expect(member, self.expr(op.MEMBER, expected, name))

    def takes_context(self, expr: int) -> bool:
        parts = self.code.exprs[expr]
        if parts[0] == op.KEYWORD:
            return self.takes_context(parts[2])
        if parts[0] == op.INSTANCE:
            literal = self.definition_of(parts[1])
            return literal != NOTHING and not self.code.definitions[literal].name
        return parts[0] == op.DEFINED and bool(self.code.definitions[parts[1]].flags & CLOSURE)

    def overload(self, callee: int, arguments: tuple[int, ...]) -> int:
        return self.expr(op.ARITY, callee, len(arguments))

    def call(self, callee: int, arguments: tuple[int, ...], line: int, types: tuple[int, ...] = ()) -> int:
        """Record a call whose name stands on `line`, and return its expression. `types` are its type arguments."""
        target = callee
        while self.code.exprs[target][0] == op.INDEX and self.overloads:
            target = self.code.exprs[target][1]
        self.use(op.CALLS, self.overload(target, arguments) if self.overloads else target, line)
        if self.owner != self.caller:  # A type or a decorated function depends on what its declaration calls.
            self.use(op.REFERS, target, line)
        called = self.expr(op.INDEX, callee, types) if types else callee
        call = (
            self.noted_call(called, arguments, line)
            if self.is_watched(callee)
            else self.expr(op.CALL, called, arguments)
        )
        if self.has_urls and any(map(self.is_url, arguments)):
            self.note("urls", (call, line))
        for position, argument in enumerate(arguments):
            if self.takes_context(argument):
                self.expect(argument, self.expr(op.EXPECTED, call, position))
        return call

    def on_use(self, node: Node, parts: Parts) -> int:
        """A bare name."""
        name = text(node)
        local = self.local(name)
        if local is None or (self._in_type and local not in self.named):
            return self.refer(node, self.expr(op.NAME, name, self.scope.within), line_of(node))
        return self.refer(node, local, line_of(node)) if local in self.named else local

    def on_member(self, node: Node, parts: Parts) -> int:
        """`@receiver` and `@name`."""
        found = children(node) if not parts else parts["receiver"] + parts["name"]
        receiver, name = found[0], found[-1]
        return self.refer(node, self.expr(op.MEMBER, self.visit(receiver), text(name)), line_of(name))

    def on_call(self, node: Node, parts: Parts) -> int:
        """A `@callee`, or a `@name` on a `@receiver`; `@type_arguments`; `@arguments` or each `@argument`."""
        if "callee" in parts:
            head = parts["callee"][0]
            callee = self.unused(head)
        else:
            head, receiver = parts["name"][0], first(parts, "receiver")
            if receiver is None:  # Methods and locals do not hide each other.
                callee = self.expr(op.NAME, text(head), self.scope.within)
            else:
                callee = self.expr(op.MEMBER, self.visit(receiver), text(head))
        if "type_arguments" in parts:
            callee = self.expr(op.INDEX, callee, self.values(children(parts["type_arguments"][0])))
        nodes = [child for each in parts.get("arguments", ()) for child in children(each)] + parts.get("argument", [])
        call = self.call(callee, self.values(nodes), self.name_line(head))
        self.rest(node, parts)
        return call

    def name_line(self, callee: Node) -> int:
        """The line of a callee's last name."""
        return callee.end_point[0] + 1

    def on_keyword(self, node: Node, parts: Parts) -> int:
        """An argument's `@name` and `@value`."""
        return self.expr(op.KEYWORD, text(parts["name"][0]), self.visit(first(parts, "value")))

    def on_index(self, node: Node, parts: Parts) -> int:
        """A `@receiver` with `@arguments` or each `@argument`: a generic type, or a subscript."""
        found = children(node)
        head = first(parts, "receiver") or found[0]
        nodes = [child for each in parts.get("arguments", ()) for child in children(each)] + parts.get("argument", [])
        receiver = self.through(node, head)
        index = self.expr(op.INDEX, receiver, self.values(nodes if parts else found[1:]))
        return self.subscripted(index, receiver, line_of(node))

    def on_inner(self, node: Node, parts: Parts) -> int:
        """Whatever its `@value` or last child is: brackets, a pointer, a nullable type."""
        found = parts.get("value") or children(node)
        if not found:
            return 0
        self.rest(node, {"value": found[-1:]})
        return self.through(node, found[-1])

    def on_cast(self, node: Node, parts: Parts) -> int:
        """A `@value` taken as an `@annotation`."""
        cast = self.annotation(parts["annotation"][0])
        self.expect(self.visit(first(parts, "value")), cast)
        return cast

    def operands(self, node: Node, parts: Parts) -> tuple[int, ...]:
        """Each `@value`, or each child."""
        if not parts:
            return self.values(children(node))
        self.rest(node, parts)
        return self.values(parts.get("value", ()))

    def on_either(self, node: Node, parts: Parts) -> int:
        return self.either(self.operands(node, parts))

    def on_group(self, node: Node, parts: Parts) -> int:
        return self.expr(op.GROUP, self.operands(node, parts))

    def on_tuple(self, node: Node, parts: Parts) -> int:
        return self.expr(op.TUPLE, self.operands(node, parts))

    def on_joined(self, node: Node, parts: Parts) -> int:
        return self.expr(op.JOINED, self.operands(node, parts))

    def on_await(self, node: Node, parts: Parts) -> int:
        return self.expr(op.AWAITED, self.either(self.operands(node, parts)))

    def on_list(self, node: Node, parts: Parts) -> int:
        """A literal of the prelude's type that the role names, as in `@list.Array`."""
        return self.expr(op.LIST, self.form, self.operands(node, parts))

    def on_builtin(self, node: Node, parts: Parts) -> int:
        """The prelude's type that the role names, with each `@value` as an argument: `T[]` is `@builtin.Array`."""
        builtin = self.expr(op.BUILTIN, self.form)
        return self.expr(op.INDEX, builtin, self.operands(node, parts)) if parts else builtin

    def on_literal(self, node: Node, parts: Parts) -> int:
        """An instance of the built-in type that the role names."""
        return self.instance(self.expr(op.BUILTIN, self.form))

    def on_string(self, node: Node, parts: Parts) -> int:
        """A string without code in it. Its text is the node's, less a prefix and quotes."""
        spelled = text(node).lstrip("rRbuU8L@#")
        return self.string(spelled.rstrip("#").strip(spelled[:1]) if spelled[:1] in "\"'`" else text(node))

    def on_fragment(self, node: Node, parts: Parts) -> int:
        """Literal text inside a `@joined` string."""
        return self.string(text(node))

    def on_null(self, node: Node, parts: Parts) -> int:
        return self.expr(op.NULL)

    def on_self(self, node: Node, parts: Parts) -> int:
        index = self.enclosing_type()
        this = 0 if index == NOTHING else self.expr(op.SELF, index)
        return self.expr(op.TYPE_OF, this) if self._in_type else this

    def on_super(self, node: Node, parts: Parts) -> int:
        index = self.enclosing_type()
        return 0 if index == NOTHING else self.expr(op.SUPER, index)
