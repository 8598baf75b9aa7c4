"""Ruby's classes, modules, methods and blocks."""

from collections.abc import Iterator
from contextlib import contextmanager

from tree_sitter import Node

from snapindex.languages.ruby import tables
from snapindex.languages.ruby.branches import Branches
from snapindex.languages.walk.outline import comment_above
from snapindex.languages.walk.patterns import Parts
from snapindex.languages.walk.walker import children, first, line_of, text
from snapindex.model import code as kinds
from snapindex.model import operators as op
from snapindex.model.code import NOTHING
from snapindex.model.facts import EXPORTED, IMPLICIT

_HOOKS = frozenset({"included", "extended", "prepended", "inherited", "method_added", "const_missing"})
_CALLED_BY_RUBY = _HOOKS | {
    *("initialize", "initialize_copy", "initialize_dup", "initialize_clone", "method_missing", "respond_to_missing?"),
    *("to_s", "to_str", "to_a", "to_ary", "to_h", "to_hash", "to_proc", "to_json", "inspect", "hash", "eql?"),
    *("each", "call", "coerce", "marshal_dump", "marshal_load"),
}


def with_body(body: Node | None) -> Parts:
    """The captures of a function's body. An empty one still is no prototype."""
    return {"result": [body]} if body else {"body": []}


class Declarations(Branches):
    def __init__(self, source: bytes) -> None:
        super().__init__(source)
        self.side = tables.INSTANCE  # The prefix of the methods that `def` adds here.
        self.visibility = "public"  # Or `private`, `protected`, `module_function`.
        self.method_name = ""
        self.block_value = 0  # What the first parameter of the next block holds.
        self._namespaces: list[str] = []

    def finish(self) -> None:
        if self._namespaces:
            self.code.data["namespaces"] = sorted(set(self._namespaces))

    @contextmanager
    def restoring(self) -> Iterator[None]:
        """Undo what a body changes of the place where the walk stands."""
        saved = (self.nesting, self.this, self.side, self.visibility, self.method_name, self.returns)
        yield
        self.nesting, self.this, self.side, self.visibility, self.method_name, self.returns = saved

    def doc(self, node: Node, parts: Parts) -> str:
        parent = node.parent
        if parent is not None and parent.type == "argument_list":  # As in `private def name`.
            return self.doc(parent.parent or parent, parts)
        # The comments above the first statement stand outside the body.
        return comment_above(parent if parent and node.prev_sibling is None else node, self.attributes)

    def symbol_flags(self, node: Node, parts: Parts, name: str) -> int:
        implicit = name in _CALLED_BY_RUBY or not (name[:1].isalpha() or name[:1] == "_") or "implicit" in parts
        return IMPLICIT * implicit | EXPORTED * (self.visibility in ("public", "module_function"))

    def qualified(self, name: str) -> tuple[str, int]:
        """A module qualifies its methods, but for constants it is a namespace."""
        in_module = self.owner != NOTHING and self.outline.symbols[self.owner].form == "module"
        return (name, self.owner) if in_module and name[:1].isupper() else super().qualified(name)

    def on_constant_scope(self, node: Node, parts: Parts) -> int:
        """A class or a module. A module that holds only other ones is no symbol."""
        form, full = self.form, self.full_name(text(parts["name"][0]))
        statements = [child for body in parts.get("body", ()) for child in children(body)]
        if form == "module" and statements and all(each.type in ("class", "module") for each in statements):
            self._namespaces.append(full)
            with self.restoring():
                self.nesting = (full, *self.nesting)
                self.values(statements)
        else:
            self.open_type(node, parts, full, form)
        return 0

    def open_type(self, node: Node, parts: Parts, full: str, form: str) -> None:
        name, above = full.rpartition("::")[2], first(parts, "extends")
        header = above or parts["name"][0]
        symbol, symbol_node = self.symbol("type", form, name, node, {**parts, "body": [header.next_sibling or header]})
        index = self.define(kinds.TYPE, name, symbol_node, kinds.INTERFACE * (form == "module"))
        members = self.code.definitions[index].members
        members[tables.FULL_NAME] = self.expr(op.STRING, full)
        self.merge(self.exports, full, self.expr(op.DEFINED, index))
        owner, self.owner = self.owner, symbol
        if above is not None:
            base = self.unused(above)
            self.add_module(index, tables.SUPERCLASS, base)
            self.use(op.INHERITS, base, line_of(above))
        outer = self.enter(index)
        self.scope.parent = None  # No local gets into a class or a method.
        with self.restoring():
            self.nesting = (full, *self.nesting) if node.type != "assignment" else self.nesting
            self.this, self.side, self.visibility = self.expr(op.DEFINED, index), tables.INSTANCE, "public"
            self.values(parts.get("body", ()))
        self.scope, self.owner = outer, owner

    def add_module(self, index: int, how: str, module: int) -> None:
        """List a superclass or a mixin. Later ones come first."""
        definition = self.code.definitions[index]
        self.add_first(definition.members, how, module)
        if how in (tables.SUPERCLASS, tables.INCLUDE):
            definition.bases.insert(0, module)

    def visit_singleton_class(self, node: Node) -> int:
        target = node.named_children[0]
        self.visit(target)
        with self.restoring():
            self.side, self.visibility = tables.SINGLETON if self._is_own(target) else "", "public"
            self.rest(node, {"value": [target]})
        return 0

    def _is_own(self, target: Node) -> bool:
        within = self.scope.within
        return within != NOTHING and text(target) in ("self", self.code.definitions[within].name)

    def on_method(self, node: Node, parts: Parts) -> int:
        name, target = text(parts["name"][0]), first(parts, "object")
        if target is None or self._is_own(target):
            return self.define_method(node, parts, name, self.side if target is None else tables.SINGLETON)
        if target.type != "constant":
            return self.define_method(node, parts, name, "")
        # `def Shop.open`, written outside `Shop`.
        index = self.define(kinds.EXTENSION, text(target), value=self.visit(target))
        outer = self.enter(index)
        self.define_method(node, parts, name, tables.SINGLETON)
        self.scope = outer
        return 0

    def define_method(self, node: Node, parts: Parts, name: str, side: str) -> int:
        """With no `side`, it is added to some one object, which is not followed."""
        within = self.scope.within
        flags = kinds.CONSTRUCTOR * (name == "initialize") | kinds.PRIVATE * (name in _HOOKS)
        with self.restoring():
            self.method_name, self.this = name, self.receiver_of(side)
            form = "function" if within == NOTHING else "method"
            expr = self.function(node, {**parts, **with_body(first(parts, "result"))}, name, form, flags, bind=False)
        self.add_method(name, expr, side)
        return 0

    def receiver_of(self, side: str) -> int:
        """What `self` is inside a method of that side."""
        if self.scope.within == NOTHING:
            return self.expr(op.NULL) if side else 0
        this = self.expr(op.SELF, self.scope.within) if side else 0
        return this if side == tables.INSTANCE else self.type_of(this)

    def add_method(self, name: str, expr: int, side: str) -> None:
        if not side:
            return
        table = self.exports if self.scope.within == NOTHING else self.code.definitions[self.scope.within].members
        table[side + name] = expr
        if self.visibility == "module_function":
            table[tables.SINGLETON + name] = expr

    def parameters(self, parts: Parts) -> None:
        function = self.code.definitions[self.scope.definition]
        if function.node and "block" not in parts:
            self.scope.parent = None
        value, self.block_value = self.block_value, 0
        super().parameters(parts)
        names = list(self.scope.names)
        if function.flags & kinds.CLOSURE and not names:
            self.scope.names.update(_1=value, _2=0, it=value)
        elif value and len(names) == 1:
            self.scope.names[names[0]] = value

    def function_body(self, parts: Parts) -> None:
        if not self.code.definitions[self.scope.definition].flags & kinds.CLOSURE:
            self.returns = self._results
        super().function_body(parts)

    def block_parts(self, block: Node) -> Parts:
        parameters, body = block.child_by_field_name("parameters"), block.child_by_field_name("body")
        return {"block": [], "parameters": [parameters] if parameters else [], **with_body(body)}

    def visit_block(self, node: Node) -> int:
        return self.on_closure(node, self.block_parts(node))

    visit_do_block = visit_block

    def visit_lambda(self, node: Node) -> int:
        parts = self.block_parts(node.named_children[-1])
        with self.restoring():
            self.returns = None
            return self.on_closure(node, {**parts, "parameters": node.children_by_field_name("parameters")})

    def visit_alias(self, node: Node) -> int:
        names = [text(child).removeprefix(":") for child in children(node)]
        self.alias(names[0], names[-1], line_of(node))
        return 0

    def alias(self, name: str, original: str, line: int) -> None:
        """Calls of an alias end on the method that it names."""
        within = self.scope.within
        table = self.exports if within == NOTHING else self.code.definitions[within].members
        target = table.get(self.side + original) or self.method(self.receiver_of(self.side), original)
        self.use(op.REFERS, target, line)
        self.add_method(name, target, self.side)
