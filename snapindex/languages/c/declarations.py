"""C's declarations, and the preprocessor's. What a file declares at its top is exported under its full name."""

import re
from typing import NamedTuple

from tree_sitter import Node

from snapindex.languages.walk.extractor import Extractor
from snapindex.languages.walk.patterns import Parts
from snapindex.languages.walk.walker import children, line_of, of_type, text
from snapindex.model import code as kinds
from snapindex.model import operators as op
from snapindex.model.code import NOTHING
from snapindex.model.facts import EXPORTED, IMPLICIT, PROTOTYPE

_CALL_IN_MACRO = re.compile(r"""'\\?.'|(?<!\\)"(?:\\.|[^"\\])*"|(\.|->|::|##\s*)?\b([A-Za-z_]\w*)\s*\(""")
_KEYWORDS = frozenset({"if", "while", "for", "switch", "return", "sizeof", "defined", "typeof", "__attribute__"})


class Declarator(NamedTuple):
    name: Node | None
    signature: Node | None  # The innermost function declarator.
    is_function: bool  # Not a pointer to one.
    value: Node | None
    sizes: list[Node]  # Of an array.


def declarator(node: Node | None) -> Declarator:
    signature, is_function, value = None, False, None
    sizes: list[Node] = []
    while node is not None and node.type.endswith("declarator") and node.type != "structured_binding_declarator":
        if node.type == "init_declarator":
            value = node.child_by_field_name("value")
        elif node.type.endswith("function_declarator"):
            signature, is_function = node, True
        elif "pointer" in node.type or "array" in node.type:
            is_function = False
            sizes += node.children_by_field_name("size")
        inner = node.child_by_field_name("declarator")
        node = inner or (None if "abstract" in node.type else next(iter(children(node)), None))
    return Declarator(node, signature, is_function, value, sizes)


def _stands_alone(node: Node) -> bool:
    return node.next_sibling is not None and node.next_sibling.type == ";"


class C(Extractor):
    queries: tuple[str, ...] = ("c.scm",)
    names = frozenset({"identifier", "field_identifier", "type_identifier"})

    def __init__(self, source: bytes, grammar: str, is_header: bool) -> None:
        super().__init__(source, grammar)
        self.is_header = is_header
        self.file_scope = self.scope

    def finish(self) -> None:
        # A name means what the included files make of it, so the file binds none for itself.
        self.code.exports, self.code.names = self.code.names, {}

    def symbol_flags(self, node: Node, parts: Parts, name: str) -> int:
        implicit = name == "main" or name.startswith(("operator", "~"))
        return super().symbol_flags(node, parts, name) | IMPLICIT * implicit | EXPORTED * self.is_header

    def visit_preproc_include(self, node: Node) -> int:
        path = text(children(node)[0])
        if path[:1] in '"<':
            self.imported(path[1:-1], line_of(node), path[0])
            self.code.data.setdefault("includes", []).append([path[1:-1], path[0]])
        return 0

    def visit_preproc_def(self, node: Node) -> int:
        name, body = node.child_by_field_name("name"), node.child_by_field_name("value")
        if name is not None and body is not None and self.at_top():
            word = text(body).strip()
            value = self.lookup(word) if word.isidentifier() and word != text(name) else 0
            symbol = self.symbol("value", "macro", text(name), node, {"name": [name]})[1]
            self.member_variable(self.code.names, text(name), value, 0, symbol)
            if value:
                self.use(op.REFERS, value, line_of(body))
            self._calls_in(body, set())
        return 0

    def visit_preproc_function_def(self, node: Node) -> int:
        name, parameters = children(node)[:2]
        body = node.child_by_field_name("value")
        outer, self.scope = self.scope, self.file_scope
        symbol, symbol_node = self.symbol(
            "function", "macro", text(name), node, {"name": [name], "body": [body] if body else []}
        )
        self.bind(text(name), self.defined(kinds.FUNCTION, text(name), symbol_node, kinds.PRIVATE))
        saved, self.owner, self.caller = (self.owner, self.caller), symbol, symbol
        if body is not None:
            self._calls_in(body, {text(name), *map(text, children(parameters))})
        self.scope, (self.owner, self.caller) = outer, saved
        return 0

    def _calls_in(self, body: Node, bound: set[str]) -> None:
        """The grammar leaves a macro's body as text."""
        spelled = text(body)
        for match in _CALL_IN_MACRO.finditer(spelled):
            if match[2] and match[2] not in bound and match[2] not in _KEYWORDS:
                callee = self.expr(op.MEMBER, 0, match[2]) if match[1] else self.lookup(match[2])
                self.use(op.CALLS, callee, line_of(body) + spelled.count("\n", 0, match.start(2)))

    def visit_field_expression(self, node: Node) -> int:
        field = node.child_by_field_name("field") or node
        return self.expr(op.MEMBER, self.visit(node.child_by_field_name("argument")), text(field))

    def visit_pointer_expression(self, node: Node) -> int:
        """A pointer and what it points at have the same members."""
        return self.through(node, children(node)[-1])

    def visit_subscript_expression(self, node: Node) -> int:
        return self.special("item", *self.values(children(node))[:1])

    def visit_struct_specifier(self, node: Node) -> int:
        name, body = node.child_by_field_name("name"), node.child_by_field_name("body")
        if body is not None:
            return self.record(node, name, body)
        if name is not None and name.type == "type_identifier" and self.at_top() and _stands_alone(node):
            self.forward(text(name))
        return self.visit(name)

    visit_union_specifier = visit_enum_specifier = visit_struct_specifier

    def forward(self, name: str) -> None:
        """Declare a type that is defined elsewhere."""
        self.bind(name, self.defined(kinds.TYPE, name, "", kinds.ABSTRACT))

    def record(self, node: Node, name: Node | None, body: Node, whole: Node | None = None) -> int:
        parts: Parts = {"body": [body], "name": [name] if name else []}
        return self.type(whole or node, parts, text(name) if name else "", node.type.partition("_")[0])

    def rest(self, node: Node, parts: Parts) -> None:
        if not node.type.endswith(("_definition", "declaration", "_specifier", "function_declarator")):
            super().rest(node, parts)

    def visit_enumerator(self, node: Node) -> int:
        return self.visit(node.child_by_field_name("value"))

    def visit_type_definition(self, node: Node) -> int:
        spelled = node.child_by_field_name("type")
        found = [declarator(each) for each in node.children_by_field_name("declarator")]
        named = [(each.name, each) for each in found if each.name is not None]
        body, tag = (spelled.child_by_field_name(field) if spelled else None for field in ("body", "name"))
        if spelled is not None and body is not None and named and (tag is None or text(tag) == text(named[0][0])):
            value = self.instance(self.record(spelled, named.pop(0)[0], body, node))
        else:
            if tag is not None and body is None and spelled and spelled.type.endswith("_specifier") and self.at_top():
                self.forward(text(tag))
            value = self.annotation(spelled)
        for name, each in named:
            if tag is None or text(name) != text(tag):
                symbol = self.symbol("type", "alias", text(name), node, {"name": [name]})[1]
                target = self.expr(op.TYPE_OF, 0 if each.signature else value)
                self.bind_named(text(name), self.defined(kinds.ALIAS, text(name), symbol, kinds.TYPED, target))
        return 0

    def visit_function_definition(self, node: Node) -> int:
        found = declarator(node.child_by_field_name("declarator"))
        if found.name is None or found.signature is None:
            return self.walk(node)
        return self.declared_function(node, found.name, found.signature)

    def declared_function(self, node: Node, name: Node, signature: Node) -> int:
        return self.function(node, self.function_parts(node, name, signature), text(name))

    def function_parts(self, node: Node, name: Node, signature: Node) -> Parts:
        parts: Parts = {"name": [name], "parameters": signature.children_by_field_name("parameters")}
        for capture, field in (("returns", "type"), ("body", "body")):
            if found := node.children_by_field_name(field):
                parts[capture] = found
        if any(text(each) == "static" for each in of_type(node, "storage_class_specifier")):
            parts["private" if self.at_top() else "static"] = []
        return parts

    def visit_declaration(self, node: Node) -> int:
        spelled = node.child_by_field_name("type")
        found = [declarator(each) for each in node.children_by_field_name("declarator")]
        in_function = self.scope.members is None
        functions = [each for each in found if each.is_function and not in_function]
        declared = self.annotation(spelled) if len(functions) < len(found) or not found else 0
        for each in found:
            if each.name is None:
                continue
            if each in functions and each.signature is not None:
                self.declared_function(node, each.name, each.signature)
            elif not each.is_function or self.constructs(declared, each):
                self.variable(node, each.name, 0 if each.signature and not each.is_function else declared, each)
            elif self.grammar != "cpp":  # A prototype inside a function.
                name = text(each.name)
                self.merge(self.code.names, name, self.defined(kinds.FUNCTION, name, "", kinds.ABSTRACT))
        return 0

    visit_field_declaration = visit_declaration

    def constructs(self, declared: int, found: Declarator) -> bool:
        """Whether what looks like a prototype inside a function is a variable. Records the construction if so."""
        return False

    def variable(self, node: Node, name: Node, declared: int, found: Declarator) -> None:
        spelled = found.value or node.child_by_field_name("value") or node.child_by_field_name("default_value")
        self.values(found.sizes)
        value = self.visit(spelled)
        parts: Parts = {"annotation": []} if declared else {}
        for storage in map(text, of_type(node, "storage_class_specifier")):
            parts["private" if storage == "static" else storage] = []
        for each, part in self.destructure(name, declared or value):
            self.declare(each, part, node, parts)
            if "extern" in parts and spelled is None and self.at_top():
                self.outline.flag(len(self.outline.symbols) - 1, PROTOTYPE)
                index = self.definition_of((self.scope.members or {}).get(text(each)))
                if index != NOTHING:
                    self.settle(index, part, kinds.ABSTRACT)

    def visit_parameter_declaration(self, node: Node) -> int:
        spelled, found = node.child_by_field_name("type"), declarator(node.child_by_field_name("declarator"))
        if spelled is None or text(node) == "void":
            return 0
        parts: Parts = {"name": [found.name] if found.name else []}
        if found.signature is None:
            parts["annotation"] = [spelled]
        if default := node.children_by_field_name("default_value"):
            parts["value"] = default
        if node.type.startswith("variadic"):
            parts["variadic"] = []
        return self.on_parameter(node, parts)
