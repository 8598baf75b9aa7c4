"""PHP's declarations."""

from tree_sitter import Node

from snapindex.languages.php.docblocks import documented, tags
from snapindex.languages.php.expressions import PhpExpressions
from snapindex.languages.walk.patterns import Parts
from snapindex.languages.walk.walker import children, first, line_of, text
from snapindex.model import code as kinds
from snapindex.model import operators as op
from snapindex.model.code import NOTHING
from snapindex.model.facts import IMPLICIT, Facts


class Php(PhpExpressions):
    public_by_default = True
    hoisted = frozenset({"property_declaration", "use_declaration"})

    def modifiers(self, node: Node) -> list[Node]:
        return [child for child in node.children if child.type.endswith("_modifier")]

    def modified(self, node: Node, parts: Parts) -> Parts:
        lists = node.children_by_field_name("attributes")
        found = {**super().modified(node, parts), "declaration": [node]}
        return {**found, "decorator": lists} if lists else found

    def decorators(self, parts: Parts) -> tuple[int, ...]:
        groups = [group for node in parts.get("decorator", ()) for group in children(node)]
        return self.values(each for group in groups for each in children(group))

    def visit_attribute(self, node: Node) -> int:
        found = children(node)
        return self.expr(op.CALL, self.class_name(found[0]), self.values(children(found[-1])) if found[1:] else ())

    def symbol_flags(self, node: Node, parts: Parts, name: str) -> int:
        return super().symbol_flags(node, parts, name) | name.startswith("__") * IMPLICIT

    def generics(self, parts: Parts) -> None:
        """Declare what the doc comment does: type variables, and a class's magic properties."""
        declaration = first(parts, "declaration")
        definition = self.code.definitions[self.scope.definition]
        for tag, spelled, variable, rest in tags(declaration.prev_sibling) if declaration else ():
            if tag in ("template", "template-covariant"):
                words = rest.split()
                bound = self.doc_value(words[1]) if len(words) > 1 and words[0] == "of" else 0
                expr = self.scope.names[spelled] = self.defined(kinds.GENERIC, spelled, value=bound)
                self.named.add(expr)
                definition.generics.append(expr)
            elif tag in ("property", "property-read") and variable and definition.kind == kinds.TYPE:
                self.member_variable(definition.members, variable, self.doc_value(spelled), kinds.TYPED)

    def bases(self, index: int, parts: Parts) -> None:
        outer, self._in_type = self._in_type, True
        super().bases(index, parts)
        self._in_type = outer
        bases, declaration = self.code.definitions[index].bases, first(parts, "declaration")
        for tag, spelled, _, _ in tags(declaration.prev_sibling) if declaration else ():
            generic = self.doc_type(spelled) if tag.endswith(("extends", "implements")) else 0
            if self.code.exprs[generic][0] == op.INDEX:
                bases[:] = [generic if base == self.code.exprs[generic][1] else base for base in bases]
        if "extends" in parts:
            self.parents[index] = bases[0]
        if "cases" in parts:
            bases.append(self.expr(op.BUILTIN, "UnitEnum"))

    def visit_use_declaration(self, node: Node) -> int:
        """Traits, whose methods come before those of the parent."""
        if self.scope.within == NOTHING:
            return 0
        owner = self.code.definitions[self.scope.within]
        self.with_traits.add(self.scope.within)
        for name in children(node):
            if name.type == "use_list":
                self._adapt(name)
            else:
                owner.bases.insert(0, self.full_name(text(name)))
                self.use(op.INHERITS if owner.node else op.REFERS, owner.bases[0], line_of(name))
        return 0

    def _adapt(self, rules: Node) -> None:
        """`A::run insteadof B` and `A::run as start`."""
        for rule in children(rules):
            found = [each for each in children(rule) if each.type != "visibility_modifier"]
            if found[1:]:
                trait, _, method = text(found[0]).rpartition("::")
                source = self.full_name(trait) if trait else self.expr(op.SUPER, self.scope.within)
                self.bind(
                    text(found[-1]) if rule.type == "use_as_clause" else method, self.expr(op.MEMBER, source, method)
                )

    def on_function(self, node: Node, parts: Parts) -> int:
        if parts["name"][0].text == b"__construct":
            parts = {**parts, "constructor": []}
        return super().on_function(node, parts)

    def function_body(self, parts: Parts) -> None:
        if node := first(parts, "declaration"):
            result = self.typed(parts, "returns", documented(node, "return"), line_of(node))
            if result:
                self.settle(self.scope.definition, result, kinds.TYPED)
        super().function_body(parts)

    def on_parameter(self, node: Node, parts: Parts) -> int:
        name = text(parts["name"][0]).lstrip("& ")
        function = node.parent and node.parent.parent
        declared = self.typed(
            parts, "annotation", documented(function, "param", name) if function else "", line_of(node)
        )
        self.rest(node, parts)
        if self.scope.members is None:
            value = self.parameter(name[1:], declared, (node.type == "variadic_parameter") * kinds.VARIADIC)
            self.bind(name, value)
            if node.type == "property_promotion_parameter" and self.scope.within != NOTHING:
                self.own_field(name, value)
        return 0

    def on_properties(self, node: Node, parts: Parts) -> int:
        self.values(node.children_by_field_name("attributes"))
        for element in (each for each in node.named_children if each.type == "property_element"):
            name, *given = children(element)
            declared = self.typed(parts, "annotation", documented(node, "var", text(name)), line_of(node))
            value = self.values(given)[-1] if given else self.expr(op.NULL)
            self.declare(name, declared or value, node, {"annotation": []} if declared else {})
        self.values(each for each in node.named_children if each.type == "property_hook_list")
        return 0

    def visit_const_element(self, node: Node) -> int:
        name, *given = children(node)
        self.declare(name, self.last_of(given), node.parent or node, {})
        if self.at_top():
            self.export(text(name), self.code.names[text(name)])
        return 0


def extract(source: bytes, language: str) -> Facts:
    return Php(source, "php").extract()
