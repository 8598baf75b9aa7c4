"""Rust's items: functions, types, traits and `impl` blocks."""

import re

from tree_sitter import Node

from snapindex.languages.rust import tables
from snapindex.languages.rust.expressions import POSITIONAL, bounds_in
from snapindex.languages.rust.macros import RustMacros
from snapindex.languages.rust.paths import attributes_of, is_public
from snapindex.languages.walk.patterns import Parts
from snapindex.languages.walk.walker import children, first, line_of, text
from snapindex.model import code as kinds
from snapindex.model import operators as op
from snapindex.model.code import NOTHING
from snapindex.model.facts import DECORATED, EXPORTED, IMPLICIT, Facts

# Attributes that hand an item to no framework.
_INERT = re.compile(
    r"#\[(allow|cfg|cfg_attr|cold|deny|deprecated|derive|doc|expect|inline|must_use|non_exhaustive|repr|rustfmt|serde"
    r"|track_caller|warn)\b"
)
# Attributes of serde and the like name functions in strings.
_NAMED_FUNCTION = re.compile(r'\b(?:default|skip_serializing_if|serialize_with|deserialize_with)\s*=\s*"([\w:]+)"')


class RustExtractor(RustMacros):
    attributes = frozenset({"attribute_item"})
    hoisted = frozenset({"type_item"})

    _variant = ""  # The one whose fields are being declared, with a final dot.

    def at_top(self) -> bool:
        within = self.scope.definition
        return super().at_top() and (within == NOTHING or bool(self.code.definitions[within].name))

    def _container(self) -> kinds.Definition | None:
        """The type, trait or `impl` whose body is being walked."""
        definition = self.code.definitions[self.scope.definition] if self.scope.definition != NOTHING else None
        return definition if definition and definition.kind in (kinds.TYPE, kinds.EXTENSION) else None

    def _declaring(self, node: Node, parts: Parts) -> Parts:
        if self._container() is None:
            self.publish(node, text(parts["name"][0]).removeprefix("r#"))
        attributes = attributes_of(node)
        return {**parts, "decorator": attributes} if attributes else parts

    def symbol_flags(self, node: Node, parts: Parts, name: str) -> int:
        container = self._container()
        is_implicit = bool(container.bases) and container.kind == kinds.EXTENSION if container else name == "main"
        in_public_trait = container and container.node and self.outline.symbols[self.owner].flags & EXPORTED
        is_exported = in_public_trait or (is_public(node) and text(node.children[0]) == "pub")
        is_decorated = any(not _INERT.match(text(each)) for each in parts.get("decorator", ()))
        return EXPORTED * bool(is_exported) | DECORATED * is_decorated | IMPLICIT * is_implicit

    def decorators(self, parts: Parts) -> tuple[int, ...]:
        """Each as a call with its strings, named or not, and bare names."""
        calls = []
        for attribute in [each for item in parts.get("decorator", ()) for each in children(item)]:
            path, *rest = children(attribute) or [attribute]
            tokens = [token for each in rest for token in (each.children if each.type == "token_tree" else [each])]
            arguments = []
            for at, token in enumerate(tokens):
                if token.type.endswith("string_literal"):
                    value, is_named = self.visit(token), at > 1 and text(tokens[at - 1]) == "="
                    arguments.append(self.expr(op.KEYWORD, text(tokens[at - 2]), value) if is_named else value)
                elif token.type == "identifier" and text(tokens[min(at + 1, len(tokens) - 1)]) != "=":
                    arguments.append(self.lookup(text(token)))
            calls.append(self.expr(op.CALL, self.item(text(path)), tuple(arguments)))
        return tuple(calls)

    def visit_attribute_item(self, node: Node) -> int:
        for path in _NAMED_FUNCTION.findall(text(node)):
            self.use(op.REFERS, self.item(path), line_of(node))
        return 0

    def on_function(self, node: Node, parts: Parts) -> int:
        name, form = text(parts["name"][0]).removeprefix("r#"), "method" if self._container() else "function"
        return self.function(node, self._declaring(node, parts), name, form)

    def parameters(self, parts: Parts) -> None:
        """A closure lists patterns, and a function type lists types."""
        for group in parts.get("parameters", ()):
            for node in [each for each in group.children if each.type == "_" or (each.is_named and not each.is_extra)]:
                pattern = node.child_by_field_name("pattern") if node.type == "parameter" else None
                if node.type == "self_parameter" or (pattern is not None and pattern.type == "self"):
                    self.bind("self", self.instance(self.local("Self") or 0))
                elif node.type in ("parameter", "attribute_item"):
                    self.visit(node)
                else:
                    self.on_parameter(node, {"name" if group.type == "closure_parameters" else "annotation": [node]})

    def generics(self, parts: Parts) -> None:
        """Bounds stand in the list or in a `where`, and may name any of the variables."""
        anchor = first(parts, "generics") or first(parts, "name") or first(parts, "owner")
        declared = [each for group in parts.get("generics", ()) for each in children(group)]
        declared = [each for each in declared if each.type == "type_parameter"]
        for each in declared:
            default = each.children_by_field_name("default_type")
            self.on_generic(each, {"name": children(each)[:1], "value": default})
        clauses = children(anchor.parent) if anchor and anchor.parent else []
        for each in declared + [one for clause in clauses if clause.type == "where_clause" for one in children(clause)]:
            if bounds := each.child_by_field_name("bounds"):
                self._bound(text(children(each)[0]), self.values(bounds_in(bounds)))

    def _bound(self, name: str, bounds: tuple[int, ...]) -> None:
        index = self.definition_of(self.local(name))
        if index == NOTHING or self.code.definitions[index].kind != kinds.GENERIC:
            return
        for bound in bounds:
            old = self.code.definitions[index].value
            if self.code.exprs[bound][0] == op.TYPE_OF and name in self.scope.names:
                # All that matters of an `F: Fn(A) -> B` is its signature, from which A and B are inferred.
                self.scope.names[name] = bound
                self.named.add(bound)
            self.settle(index, self.expr(op.GROUP, (old, self.instance(bound))) if old else self.instance(bound))

    def on_type(self, node: Node, parts: Parts) -> int:
        supertraits = [each for bounds in parts.get("supertraits", ()) for each in bounds_in(bounds)]
        return super().on_type(node, {**self._declaring(node, parts), "extends": supertraits})

    def bases(self, index: int, parts: Parts) -> None:
        definition = self.code.definitions[index]
        if definition.flags & kinds.INTERFACE:
            self.scope.names["Self"] = self.expr(op.TYPE_OF, self.expr(op.SELF, index))
        elif definition.kind == kinds.TYPE:
            self.scope.names["Self"] = self.expr(op.DEFINED, index)
        super().bases(index, parts)

    def on_extension(self, node: Node, parts: Parts) -> int:
        index = self.define(kinds.EXTENSION, "")
        outer = self.enter(index)
        self.generics(parts)
        owner = parts["owner"][0]
        target = self.unused(owner)
        self._extend(index, target)
        if self.code.definitions[index].name == "_":  # A primitive, a slice or a tuple.
            name = text(owner) if owner.type == "primitive_type" else "_"
            self.code.definitions[index] = self.code.definitions[index]._replace(name=name)
        self.scope.names["Self"] = target
        self.bases(index, parts)
        self.values(parts.get("body", ()))
        bases = self.code.definitions[index].bases
        for name in POSITIONAL:
            if bases and self.code.exprs[bases[0]][0] != op.INDEX and (given := self.scope.names.get(f"Self::{name}")):
                bases[0] = self.expr(op.INDEX, bases[0], (given,))
        self.scope = outer
        return 0

    def on_alias(self, node: Node, parts: Parts) -> int:
        if self._container() is None:
            return super().on_alias(node, self._declaring(node, parts))
        self._associate(text(parts["name"][0]), self.visit(parts["value"][0]))
        return 0

    def on_associated(self, node: Node, parts: Parts) -> int:
        """A trait's associated type, of which only the bounds are known."""
        name = text(parts["name"][0])
        index = self.define(kinds.GENERIC, name, value=self.annotation(first(parts, "bounds")))
        self._associate(name, self.expr(op.DEFINED, index))
        return 0

    def _associate(self, name: str, expr: int) -> None:
        self.bind(name, expr)
        self.scope.names[f"Self::{name}"] = expr

    def on_variable(self, node: Node, parts: Parts) -> int:
        """A constant or a static."""
        declared, value = self.annotation(first(parts, "annotation")), self.visit(first(parts, "value"))
        for name in parts.get("name", ()):
            self.declare(name, self.holding(declared, value), node, self._declaring(node, parts))
        return 0

    def on_field(self, node: Node, parts: Parts) -> int:
        self._field(text(parts["name"][0]), parts["annotation"][0])
        return 0

    def visit_ordered_field_declaration_list(self, node: Node) -> int:
        for position, spelled in enumerate(node.children_by_field_name("type")):
            self._field(str(position), spelled)
        return 0

    def _field(self, name: str, spelled: Node) -> None:
        """A variant's fields are the enum's, as `.Variant.name`."""
        declared, container = self.annotation(spelled), self._container()
        if container is not None:
            self.member_variable(container.members, f"{tables.FIELD}{self._variant}{name}", declared, kinds.TYPED)

    def visit_enum_variant(self, node: Node) -> int:
        """Making a variant is making the enum."""
        name, body = text(node.child_by_field_name("name") or node), node.child_by_field_name("body")
        enum = self.local("Self") or 0
        self.bind(name, enum if body else self.instance(enum))
        self._variant = f"{name}."
        self.visit(body)
        self._variant = ""
        return self.visit(node.child_by_field_name("value"))


def extract(source: bytes, language: str) -> Facts:
    return RustExtractor(source, language).extract()
