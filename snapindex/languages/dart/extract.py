"""Dart's directives and declarations."""

from collections.abc import Sequence

from tree_sitter import Node

from snapindex.languages.dart.expressions import runs
from snapindex.languages.dart.statements import TYPE_HEADS, DartStatements
from snapindex.languages.walk.patterns import Parts
from snapindex.languages.walk.walker import children, line_of, of_type, text
from snapindex.model import code as kinds
from snapindex.model import operators as op
from snapindex.model.code import NOTHING
from snapindex.model.facts import DECORATED, EXPORTED, IMPLICIT, Facts

_FORMS = {"class_definition": "class", "mixin_declaration": "mixin", "enum_declaration": "enum"}
_VARIABLES = ("initialized_identifier_list", "static_final_declaration_list", "identifier_list")
_INERT = ("@override", "@protected", "@visibleForTesting", "@immutable", "@deprecated", "@Deprecated", "@mustCallSuper")


def _annotations(node: Node) -> list[Node]:
    found, before = of_type(node, "annotation"), node.prev_named_sibling
    while before is not None and before.type == "annotation":
        found, before = [before, *found], before.prev_named_sibling
    return found


def _head(node: Node, names: list[Node]) -> Parts:
    """What all declarations capture. The walk must not visit the rest on its own."""
    parts = {"name": names, "decorator": _annotations(node), "generics": of_type(node, "type_parameters")}
    return {capture: nodes for capture, nodes in parts.items() if nodes} | {"skipped": children(node)}


def _uris(node: Node) -> list[Node]:
    return [node] if node.type == "uri" else [uri for each in children(node) for uri in _uris(each)]


class DartExtractor(DartStatements):
    attributes = frozenset({"annotation"})

    def __init__(self, source: bytes, grammar: str) -> None:
        super().__init__(source, grammar)
        self._prefixes: dict[str, int] = {}
        self._superclasses: dict[int, int] = {}

    def finish(self) -> None:
        self.code.exports = dict(self.code.names)
        self.code.names.update(self._prefixes)

    def symbol_flags(self, node: Node, parts: Parts, name: str) -> int:
        annotations = [text(each) for each in parts.get("decorator", ())]
        is_implicit = "@override" in annotations or "constructor" in parts or name in ("main", "call", "toJson")
        is_public = self.scope.members is not None and "._" not in f".{self.qualified(name)[0]}"
        is_decorated = any(not each.startswith(_INERT) for each in annotations)
        return EXPORTED * is_public | DECORATED * is_decorated | IMPLICIT * (is_implicit or not name.isidentifier())

    def decorators(self, parts: Parts) -> tuple[int, ...]:
        return tuple(self.last(each.children) for each in parts.get("decorator", ()))

    def visit_import_specification(self, node: Node) -> int:
        module = self._library(node)
        if prefix := "".join(map(text, of_type(node, "identifier"))):
            self.merge(self._prefixes, prefix, module)
        else:
            self.code.opened.append(module)
        return 0

    def visit_library_export(self, node: Node) -> int:
        self.code.passed_on.append(self._library(node))
        return 0

    def visit_part_directive(self, node: Node) -> int:
        self.code.data.setdefault("parts", []).extend(text(uri).strip("'\"") for uri in _uris(node))
        return self.visit_library_export(node)

    def _library(self, directive: Node) -> int:
        """What a directive lets through. Of conditional imports, the default one gives the names."""
        modules = [self.imported(text(uri).strip("'\""), line_of(uri)) for uri in _uris(directive)]
        words = [" ".join(map(text, each.children[:1] + children(each))) for each in of_type(directive, "combinator")]
        if not modules or not words:
            return next(iter(modules), 0)
        return self.special("filtered", detail="\n".join([self.code.exprs[modules[0]][1], *words]))

    def visit_class_body(self, node: Node) -> int:
        self._declarations(node.children)
        return 0

    visit_extension_body = visit_enum_body = visit_lambda_expression = visit_class_body

    def walk(self, node: Node) -> int:
        return self.visit_class_body(node) if node.type == "program" else super().walk(node)

    def _declarations(self, nodes: Sequence[Node], holder: Node | None = None) -> None:
        """A function's body follows its signature, and a variable its type, as siblings."""
        start = 0
        for at, node in enumerate(nodes):
            if node.type.endswith("_signature"):
                self._function_at(node, holder or node)
            elif node.type == "declaration":
                self._declarations(node.children, node)
            elif node.type in _VARIABLES:
                declared, parts = self.declared(nodes[start:at]), _head(holder or node, [])
                for each in children(node):
                    self.variable(each.children or [each], declared, holder or each, parts)
            elif node.type in (*TYPE_HEADS, "type_arguments", "nullable_type", "."):
                continue
            elif node.type not in ("function_body", "initializers", "redirection"):
                self.visit(node)
            start = at + 1

    def _function_at(self, node: Node, whole: Node) -> None:
        signature = next((each for each in children(node) if each.type.endswith("_signature")), node)
        names, after = of_type(signature, "identifier"), whole.next_named_sibling
        operators = [each.next_sibling for each in of_type(signature, "operator") if each.next_sibling]
        if not (names := operators or names):
            return
        parts = _head(whole, names[-1:]) | {"signature": [signature], "generics": of_type(signature, "type_parameters")}
        parts["initializers"] = of_type(whole, "initializers", "redirection")
        while after is not None and after.is_extra:
            after = after.next_named_sibling
        if after is not None and after.type == "function_body":
            parts["body"] = [after]
        if "constructor" in signature.type:
            self._constructor(whole, parts, len(names) > 1)
        else:
            is_accessor = signature.type in ("getter_signature", "setter_signature")
            name = text(names[-1])
            expr = self.function(whole, parts, name, "property" * is_accessor, kinds.PROPERTY * is_accessor, bind=False)
            self.bind_named(name, expr)

    def _constructor(self, whole: Node, parts: Parts, is_named: bool) -> None:
        """The unnamed one is the member `new`. Where it has no body, its semicolon stands for one."""
        name, signature = text(parts["name"][0]), parts["signature"][0]
        parts |= {"constructor": [], "body": parts.get("body") or [whole.next_sibling or signature]}
        if signature.type.startswith("redirecting"):
            for target in runs(signature.children[signature.children.index(of_type(signature, "=")[0]) :]):
                self.run(target)
        expr = self.function(whole, parts, name, "named constructor" if is_named else "constructor", bind=False)
        owner = self.enclosing_type()
        if owner != NOTHING:
            made = self.expr(op.INDEX, self.expr(op.DEFINED, owner), tuple(self.code.definitions[owner].generics))
            self.settle(self.definition_of(expr), self.instance(made), kinds.TYPED)
        self.bind_named(name if is_named else "new", expr)

    def visit_initializer_list_entry(self, node: Node) -> int:
        """`super(...)` and `this(...)` make the type that they name."""
        head, *rest = node.children
        owner = self.enclosing_type()
        if head.type not in ("super", "this", ":") or of_type(node, "identifier") or owner == NOTHING:
            return self.last(node.children)
        is_super = head.type == "super"
        made = self._superclasses.get(owner, 0) if is_super else self.expr(op.DEFINED, owner)
        return self._suffixed(made, head, [each for each in rest if each.type == "arguments"])

    visit_redirection = visit_initializer_list_entry

    def visit_field_initializer(self, node: Node) -> int:
        return self.last([each for each in node.children if each.start_byte > of_type(node, "=")[0].start_byte])

    def visit_class_definition(self, node: Node) -> int:
        holder = (of_type(node, "mixin_application_class") or [node])[0]
        names = of_type(holder, "identifier")[:1]
        if not names:
            return self.walk(node)
        bodies = of_type(node, "class_body", "enum_body")
        parts = _head(node, names) | {"header": [holder]} | ({"body": bodies} if bodies else {})
        return self.type(node, parts, text(names[0]), _FORMS.get(node.type, "extension type"))

    visit_mixin_declaration = visit_enum_declaration = visit_extension_type_declaration = visit_class_definition

    def bases(self, index: int, parts: Parts) -> None:
        """Members are sought in the last mixin first, then in the superclass, then in the interfaces."""
        for header in parts.get("header", ()):
            holders = [header, *of_type(header, "superclass", "mixin_application")]
            mixins = [each for holder in holders for each in of_type(holder, "mixins")]
            interfaces = [each for holder in holders for each in of_type(holder, "interfaces")]
            for group in (*mixins, *holders, *interfaces):
                found = [each for each in runs(group.children) if each[0].type == "type_identifier"]
                for run in reversed(found) if group in mixins else found:
                    base = self.run(run, is_used=True)
                    self.code.definitions[index].bases.append(base)
                    self.use(op.IMPLEMENTS if group in interfaces else op.INHERITS, base, line_of(run[0]))
                    if group in holders:
                        self._superclasses[index] = base
            for field in of_type(header, "representation_declaration"):
                self.variable(field.children, self.declared(field.children), field)

    def visit_enum_constant(self, node: Node) -> int:
        name, *rest = [each for each in node.children if each.type != "annotation"]
        if (enum := self.enclosing_type()) != NOTHING:
            value = self.instance(self.expr(op.DEFINED, enum))
            self.bind(text(name), value)
            self.code.definitions[enum].members.setdefault("values", self.expr(op.LIST, "List", (value,)))
        for each in rest:
            self.values([one for listed in of_type(each, "arguments") for one in children(listed)])
        return 0

    def visit_extension_declaration(self, node: Node) -> int:
        index = self.define(kinds.EXTENSION, "")
        name = "".join(map(text, of_type(node, "identifier")))
        self.bind_named(name or "_", self.expr(op.DEFINED, index))
        outer = self.enter(index)
        self.generics({"generics": of_type(node, "type_parameters")})
        targets = [each for each in runs(node.children) if each[0].type in TYPE_HEADS]
        self._extend(index, self.run(targets[0]) if targets else 0)
        # The definition bears the name of what it extends. The rules need its own, to tell who imports it.
        self.code.definitions[index].decorators.append(self.string(name))
        self.values(of_type(node, "extension_body"))
        self.scope = outer
        return 0

    def visit_type_alias(self, node: Node) -> int:
        """`typedef Name = Type`, or the older `typedef Result Name(parameters)`."""
        equals = of_type(node, "=")
        names = [
            each for each in of_type(node, "type_identifier") if not equals or each.end_byte <= equals[0].start_byte
        ]
        return self.on_alias(node, _head(node, names[-1:]) | {"value": equals or node.children[:1]}) if names else 0

    def annotation(self, node: Node | None) -> int:
        """The type of a `typedef`, given its `=` or, in the older form, its keyword."""
        if node is None or node.parent is None:
            return 0
        siblings = node.parent.children
        if node.type == "=":
            return self.declared(siblings[siblings.index(node) :])
        return self.instance(self.visit_function_type(node.parent))


def extract(source: bytes, language: str) -> Facts:
    return DartExtractor(source, language).extract()
