"""C++'s qualified names: namespaces, `using`, and what is defined outside its class or namespace."""

import re
from functools import cached_property

from tree_sitter import Node

from snapindex.languages.c.declarations import C
from snapindex.languages.c.rules import OPENED
from snapindex.languages.walk.patterns import Parts
from snapindex.languages.walk.walker import children, line_of, of_type, text
from snapindex.model import code as kinds
from snapindex.model import operators as op
from snapindex.model.code import NOTHING

# What shows a name to be a class's: its declaration, a constructor or destructor, or a `const` method.
_CLASS_SIGNS = re.compile(
    rb"\b(?:(?:class|struct) +(\w+)\b(?!::)|(\w+)::~?\2 ?\(|(\w+)::\w+ ?\([^(){};]*\) const\b|([A-Z]\w*)::\w+ *\{)"
)


class CppNamespaces(C):
    def __init__(self, source: bytes, grammar: str, is_header: bool) -> None:
        super().__init__(source, grammar, is_header)
        self._owners: dict[int, list[str]] = {}  # For each qualified definition, the classes that its id names.

    def finish(self) -> None:
        super().finish()
        exports = self.code.exports or {}
        for index, definition in enumerate(self.code.definitions):
            if definition.kind == kinds.NAMESPACE:
                for name, expr in definition.members.items():
                    self.merge(exports, f"{full_name(self.code, index)}::{name}", expr)
                definition.members.clear()
        self.code.exports = exports

    def visit_namespace_definition(self, node: Node) -> int:
        name, outer = node.child_by_field_name("name"), self.scope
        # The members of an inline or unnamed namespace are seen in the one around it.
        for part in text(name).split("::") if name is not None and node.children[0].type != "inline" else ():
            self._enter_namespace(part.strip())
        self.visit(node.child_by_field_name("body"))
        self.scope = outer
        return 0

    def _enter_namespace(self, name: str) -> None:
        index = self.define(kinds.NAMESPACE, name)
        known = self.code.data.setdefault("namespaces", [])
        if full_name(self.code, index) not in known:
            known.append(full_name(self.code, index))
        self.enter(index)

    def visit_namespace_alias_definition(self, node: Node) -> int:
        name, target = children(node)[0], children(node)[-1]
        head, *rest = text(target).lstrip(": ").split("::")
        expr = self.lookup(head.strip())
        for part in rest:
            expr = self.expr(op.MEMBER, expr, part.strip())
        self.bind(text(name), expr)
        return 0

    def visit_using_declaration(self, node: Node) -> int:
        expr = self.visit(children(node)[-1])
        if of_type(node, "namespace") and self.scope.members is None:
            self.open_here(expr)
        elif of_type(node, "namespace"):
            self.code.opened.append(expr)
            if self.is_header and self.scope is self.file_scope:
                self.code.data.setdefault("usings", []).append(text(children(node)[-1]).lstrip(":"))
        elif name := self.last_name(expr):
            self.bind_named(name, expr)
        return 0

    def open_here(self, namespace: int) -> None:
        """A `using namespace` in a block lasts as long as the block's locals."""
        earlier = self.local("using namespace")
        self.scope.names["using namespace"] = self.expr(op.GROUP, (earlier, namespace)) if earlier else namespace

    def on_use(self, node: Node, parts: Parts) -> int:
        opened, name = self.local("using namespace"), text(node)
        if opened is None or self.local(name) is not None:
            return super().on_use(node, parts)
        return self.refer(node, self.refined(OPENED, self.lookup(name), opened), line_of(node))

    def visit_namespace_identifier(self, node: Node) -> int:
        return self.on_use(node, {})

    def visit_qualified_identifier(self, node: Node) -> int:
        scopes, name = split(node)
        expr = self._scope(scopes, node)
        if name.type.startswith("template"):
            head, arguments = children(name)[0], children(name)[-1]
            member = self.refer(node, self.expr(op.MEMBER, expr, text(head)), line_of(head))
            return self.expr(op.INDEX, member, self.values(children(arguments)))
        return self.refer(node, self.expr(op.MEMBER, expr, text(name)), line_of(name))

    def _scope(self, scopes: list[Node], node: Node) -> int:
        expr = self.special("global") if node.children[0].type == "::" else None
        for scope in scopes:
            if expr is None:
                expr = self.visit(scope)
            else:
                name = children(scope)[0] if scope.type == "template_type" else scope
                expr = self.expr(op.MEMBER, expr, text(name))
        return expr or 0

    def enter_owner(self, scopes: list[Node], qualified: Node) -> None:
        """No file can be sure whether a qualifier is a class or a namespace, so enter it as both."""
        names = [text(children(scope)[0] if scope.type == "template_type" else scope) for scope in scopes]
        if not names:
            return
        within = self.scope.within
        for name in names:
            self.enter(self.define(kinds.NAMESPACE, name))
        index = self.define(kinds.EXTENSION, names[-1])
        self.enter(index)
        self.scope.within = within
        if scopes[-1].type == "template_type":
            self.generics({})
        self.settle(index, self._scope(scopes, qualified))
        self.scope.within = index
        is_class = scopes[-1].type == "template_type" or self._may_be_class(names[-1], within != NOTHING)
        around = [name for name in names[:-1] if not name.isupper() and self._may_be_class(name, False)]
        self._owners[index] = [*around, names[-1]] if is_class else []

    def export_qualified(self, name: str, expr: int) -> None:
        """Let what was just defined under a qualifier be found in the namespace of that name too."""
        if self.scope.definition in self._owners and (around := self.scope.parent) and around.members is not None:
            self.merge(around.members, name, expr)

    def _may_be_class(self, name: str, is_in_namespace: bool) -> bool:
        """Where the file gives no sign, the usual style decides. Only the id rests on this."""
        is_usual = is_in_namespace or not name.islower()
        return name in self._classes or (is_usual and f"namespace {name}".encode() not in self.source)

    @cached_property
    def _classes(self) -> set[str]:
        return {b"".join(groups).decode() for groups in _CLASS_SIGNS.findall(self.source)}

    def qualified(self, name: str) -> tuple[str, int]:
        owners = self._owners.get(self.scope.definition)
        return super().qualified(name) if owners is None else (".".join([*owners, name]), self.owner)


def full_name(code: kinds.Code, index: int) -> str:
    """A namespace's name with those of the namespaces around it."""
    definition = code.definitions[index]
    return (
        definition.name if definition.parent == NOTHING else f"{full_name(code, definition.parent)}::{definition.name}"
    )


def split(qualified: Node) -> tuple[list[Node], Node]:
    """The qualifiers of a name, and its last part."""
    scopes: list[Node] = []
    while qualified.type in ("qualified_identifier", "dependent_name") and qualified.named_child_count:
        scopes += qualified.children_by_field_name("scope")
        qualified = qualified.child_by_field_name("name") or children(qualified)[-1]
    return scopes, qualified
