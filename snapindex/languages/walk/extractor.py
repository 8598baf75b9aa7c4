"""Roles that declare functions, types and namespaces."""

from collections.abc import Callable

from tree_sitter import Node

from snapindex.languages.walk.patterns import Parts
from snapindex.languages.walk.variables import FLAGS, Variables, flags_in
from snapindex.languages.walk.walker import children, first, line_of, text
from snapindex.model import code as kinds
from snapindex.model import operators as op
from snapindex.model.code import INTERFACE_FORMS, NOTHING
from snapindex.model.facts import PROTOTYPE


class Extractor(Variables):
    late_binding = False  # A nested function sees locals that are declared after it.

    _results: list[int] | None = None  # What the function being walked returns.

    def on_function(self, node: Node, parts: Parts) -> int:
        """A `@name`, `@generics`, `@parameters`, a `@returns` type, and a `@body` or an expression as `@result`.

        With an `@owner`, it is a method of that type, declared outside it.
        """
        name, form = text(parts["name"][0]), self.form
        if "owner" not in parts:
            return self.function(node, parts, name, form)
        outer = self.enter(self.extension(parts["owner"][0]))
        expr = self.function(node, parts, name, form)
        self.scope = outer
        return expr

    def function(self, node: Node, parts: Parts, name: str, form: str = "", flags: int = 0, bind: bool = True) -> int:
        """Declare a function that is a symbol."""
        bodiless = "body" not in parts and "result" not in parts
        is_method = self.scope.members is not None and not self.at_top()
        form = form or ("method" if is_method else "function")
        symbol, symbol_node = self.symbol("function", form, name, node, parts, bodiless * PROTOTYPE)
        index = self.define(
            kinds.FUNCTION, name, symbol_node, flags | flags_in(parts, FLAGS) | bodiless * kinds.ABSTRACT
        )
        expr = self.expr(op.DEFINED, index)
        if bind:
            self.bind_named(name, expr)
        self._function(index, symbol, node, parts)
        return expr

    def on_closure(self, node: Node, parts: Parts) -> int:
        """An anonymous function, with the captures of a named one. Without a body it is a function type."""
        is_type = "body" not in parts and "result" not in parts
        index = self.define(
            kinds.FUNCTION, "", "", flags_in(parts, FLAGS) | (kinds.ABSTRACT if is_type else kinds.CLOSURE)
        )
        self._function(index, self.owner, node, parts)
        expr = self.expr(op.DEFINED, index)
        return self.expr(op.TYPE_OF, expr) if is_type else expr

    def _function(self, index: int, symbol: int, node: Node, parts: Parts) -> None:
        owner, self.owner = self.owner, symbol
        self.code.definitions[index].decorators.extend(self.decorators(parts))
        nested = self.scope.members is None
        outer = self.enter(index)
        outer_caller = self.caller
        caller = self.caller = symbol if self.code.definitions[index].node else outer_caller
        self.generics(parts)
        self.parameters(parts)
        if "returns" in parts:
            self.settle(index, self.annotation(parts["returns"][0]), kinds.TYPED)
        self.rest(node, parts)
        scope = self.scope

        def walk_body() -> None:
            saved = (self.scope, self.owner, self.caller, self.pending, self._results)
            self.scope, self.owner, self.caller, self.pending, self._results = scope, symbol, caller, [], []
            self.function_body(parts)
            if self._results and not self.code.definitions[index].flags & kinds.TYPED:
                self.settle(index, self.either(self._results))
            elif self._results and self.is_followed(declared := self.code.definitions[index].value):
                self.settle(index, self.holding(declared, self.either(self._results)))
            scope.names.update(scope.captured)
            for walk_nested in self.pending:
                walk_nested()
            self.scope, self.owner, self.caller, self.pending, self._results = saved

        self.scope, self.owner, self.caller = outer, owner, outer_caller
        self._schedule(walk_body, nested)

    def _schedule(self, walk_body: Callable[[], None], nested: bool) -> None:
        if self.late_binding and (nested or self._results is not None):
            self.pending.append(walk_body)
        else:
            walk_body()

    def function_body(self, parts: Parts) -> None:
        for value in self.values(parts.get("body", ())):
            if value and self.is_followed(self.code.definitions[self.scope.definition].value):
                self.returned(value)  # In some languages a block has the value of its last expression.
        for result in parts.get("result", ()):
            self.returned(self.visit(result))

    def returned(self, value: int) -> None:
        """Record one of the values that the function being walked returns."""
        if self._results is not None:
            self._results.append(value)
            if self.takes_context(value):
                function = self.code.definitions[self.scope.definition]
                if function.flags & kinds.TYPED:
                    self.expect(value, function.value)
                elif function.flags & kinds.CLOSURE and function.bases:
                    self.expect(value, self.expr(op.RESULT, function.bases[0]))

    def on_return(self, node: Node, parts: Parts) -> int:
        values = self.operands(node, parts)
        self.returned(values[0] if values else self.expr(op.NULL))
        return 0

    def decorators(self, parts: Parts) -> tuple[int, ...]:
        return self.values(parts.get("decorator", ()))

    def generics(self, parts: Parts) -> None:
        """Declare the children of `@generics`: bare names, or nodes with the role `@generic`."""
        for node in [child for each in parts.get("generics", ()) for child in children(each)]:
            if node.named_child_count:
                self.visit(node)
            else:
                self.on_generic(node, {})

    def parameters(self, parts: Parts) -> None:
        """Declare the children of `@parameters`: bare names, or nodes with the role `@parameter`."""
        for each in parts.get("parameters", ()):
            for node in [each] if each.type in self.names else children(each):
                if node.type in self.names:
                    self.on_parameter(node, {"name": [node]})
                else:
                    self.visit(node)

    def on_type(self, node: Node, parts: Parts) -> int:
        """A `@name`, `@generics`, each `@extends` and `@implements`, and a `@body`. The role names the form."""
        form = self.form or "class"
        name = text(parts["name"][0]) if "name" in parts else ""
        return self.type(node, parts, name, form)

    def type(self, node: Node, parts: Parts, name: str, form: str) -> int:
        """Declare a type. One without a name is no symbol."""
        symbol, symbol_node = self.symbol("type", form, name, node, parts) if name else (self.owner, "")
        index = self.define(
            kinds.TYPE, name, symbol_node, flags_in(parts, FLAGS) | (form in INTERFACE_FORMS) * kinds.INTERFACE
        )
        expr = self.expr(op.DEFINED, index)
        owner, self.owner = self.owner, symbol
        self.code.definitions[index].decorators.extend(self.decorators(parts))
        outer = self.enter(index)
        self.generics(parts)
        self.bases(index, parts)
        if name:
            inner, self.scope = self.scope, outer
            self.bind_named(name, expr)
            self.scope = inner
        self.rest(node, parts)
        self.values(parts.get("body", ()))
        self.scope, self.owner = outer, owner
        return expr

    def bases(self, index: int, parts: Parts) -> None:
        definition = self.code.definitions[index]
        # A base is named from outside the type: its members depend on it.
        self.scope.within = self.scope.parent.within if self.scope.parent else NOTHING
        inherits = op.EXTENDS if definition.flags & kinds.INTERFACE else op.INHERITS
        for capture, role in (("extends", inherits), ("implements", op.IMPLEMENTS)):
            for node in parts.get(capture, ()):
                base = self.unused(node)
                definition.bases.append(base)
                if definition.kind == kinds.EXTENSION:
                    self.note("conforms", (index, base, line_of(node)))
                self.use(role if definition.node else op.REFERS, base, line_of(node))
        self.scope.within = index

    def on_extension(self, node: Node, parts: Parts) -> int:
        """A `@body` of members for the type `@owner`, with `@generics` and each `@implements`."""
        index = self.define(kinds.EXTENSION, "")
        outer = self.enter(index)
        self.scope.within = outer.within
        self.generics(parts)
        self._extend(index, self.visit(parts["owner"][0]))
        self.bases(index, parts)
        self.rest(node, parts)
        self.values(parts.get("body", ()))
        self.scope = outer
        return 0

    def extension(self, owner: Node) -> int:
        """Define an extension of the type that a node spells."""
        index = self.define(kinds.EXTENSION, "")
        self._extend(index, self.unused(owner))
        return index

    def _extend(self, index: int, target: int) -> None:
        local = self.definition_of(target)
        name = self.last_name(target) if local == NOTHING else self.code.definitions[local].name
        self.code.definitions[index] = self.code.definitions[index]._replace(name=name or "_", value=target)

    def on_alias(self, node: Node, parts: Parts) -> int:
        """A `@name`, with `@generics`, for the type `@value`."""
        name = text(parts["name"][0])
        symbol, symbol_node = self.symbol("type", "alias", name, node, parts)
        index = self.define(kinds.ALIAS, name, symbol_node, kinds.TYPED)
        self.bind_named(name, self.expr(op.DEFINED, index))
        owner, self.owner = self.owner, symbol
        outer = self.enter(index)
        self.generics(parts)
        self.settle(index, self.expr(op.TYPE_OF, self.annotation(first(parts, "value"))))
        self.scope, self.owner = outer, owner
        return 0

    def on_namespace(self, node: Node, parts: Parts) -> int:
        """A `@name` and a `@body`. It is no symbol, and qualifies no name."""
        name = text(parts["name"][0])
        index = self.define(kinds.NAMESPACE, name)
        self.bind_named(name, self.expr(op.DEFINED, index))
        outer = self.enter(index)
        self.values(parts.get("body", ()))
        self.scope = outer
        return 0

    def imported(self, specifier: str, line: int, form: str = "", role: int = op.IMPORTS) -> int:
        """Record the import of a module, and return its expression."""
        module = self.expr(op.MODULE, specifier, form)
        self.use(role, module, line)
        return module

    def imported_name(self, module: int, name: str, line: int, role: int = op.IMPORTS) -> int:
        """Record the import of a name from a module, and return its expression."""
        member = self.expr(op.MEMBER, module, name)
        self.use(role, member, line)
        return member
