"""Kotlin's imports and types."""

from tree_sitter import Node

from snapindex.languages.kotlin.expressions import child, word
from snapindex.languages.kotlin.functions import KotlinFunctions
from snapindex.languages.kotlin.repair import mended
from snapindex.languages.packages.extract import dotted
from snapindex.languages.packages.rules import CONSTRUCTOR
from snapindex.languages.walk.outline import comment_text
from snapindex.languages.walk.patterns import Parts
from snapindex.languages.walk.walker import children, line_of, of_type, text
from snapindex.model import code as kinds
from snapindex.model import operators as op
from snapindex.model.code import NOTHING
from snapindex.model.facts import Facts


class Kotlin(KotlinFunctions):
    public_by_default = True
    standard = ("java.util.", "kotlin.collections.", "kotlin.reflect.KClass", "kotlinx.coroutines.flow.")
    runtime_calls = frozenset({"main", "toString", "equals", "hashCode"})

    def repaired(self, source: bytes) -> bytes:
        return mended(source)

    def visit_import_header(self, node: Node) -> int:
        path, alias = child(node, "identifier"), child(node, "import_alias")
        specifier = ".".join(map(word, children(path))) if path else ""
        if child(node, "wildcard_import"):
            self.import_all(specifier, line_of(node))
        elif specifier:
            self.import_name(
                specifier, word(alias.children[-1]) if alias else specifier.rpartition(".")[2], line_of(node)
            )
        return 0

    def visit_file_annotation(self, node: Node) -> int:
        if (spelled := dotted(node)).startswith('@file:JvmName("'):
            self.code.data["facade"] = spelled.split('"')[1]
        return 0

    def doc(self, node: Node, parts: Parts) -> str:
        before = node.prev_sibling
        if before is None or before.type not in ("import_list", "package_header"):
            return super().doc(node, parts)
        while before.child_count:  # The grammar counts the first declaration's comment to the header.
            before = before.children[-1]
        is_right_above = before.end_point[0] + 1 == node.start_point[0]
        return comment_text(text(before)) if "comment" in before.type and is_right_above else ""

    def visit_annotation(self, node: Node) -> int:
        found = children(node)[-1:]
        found = children(found[0]) if found and found[0].type == "constructor_invocation" else found
        return self.on_decorator(node, {"name": found[:1], "arguments": found[1:]}) if found else 0

    def modified(self, node: Node, parts: Parts) -> Parts:
        found = super().modified(node, parts)
        if "private" in found and self.scope.members is self.code.names and "name" in parts:
            self.unexported.add(word(parts["name"][0]))
        return found

    def on_type(self, node: Node, parts: Parts) -> int:
        self.form = "interface" if child(node, "interface") else "enum" if child(node, "enum") else self.form
        listed = [each.children[0] for each in of_type(node, "delegation_specifier") if each.child_count]
        bases = [each if each.type == "user_type" else child(each, "user_type") for each in listed]
        expr = super().on_type(node, {**_delegated_body(listed), **parts, "extends": [base for base in bases if base]})
        definition = self.code.definitions[self.definition_of(expr)]
        if child(node, "enum"):
            definition.bases.append(self.expr(op.INDEX, self.expr(op.BUILTIN, "Enum"), (expr,)))
        if child(node, "fun"):  # Its name makes one of it from a lambda.
            maker = self.define(kinds.FUNCTION, "", flags=kinds.CONSTRUCTOR)
            self.code.definitions[maker].parameters.append(("", self.instance(expr), 0))
            definition.members[CONSTRUCTOR] = self.expr(op.DEFINED, maker)
        if "data" in self.keywords(node):
            self.add_copy(expr)
            self._add_components(definition)
        if node.type == "companion_object" and self.scope.members is not None:
            for name, member in definition.members.items():
                for each in self.code.exprs[member][1] if self.code.exprs[member][0] == op.GROUP else (member,):
                    self.merge(self.scope.members, name, each)
            self.scope.members.setdefault("Companion", expr)
        return self.instance(expr) if node.type == "object_literal" else expr

    def _add_components(self, data_class: kinds.Definition) -> None:
        for number, value in enumerate(self.primary_parameters(data_class), 1):
            data_class.members[f"component{number}"] = self.defined(kinds.FUNCTION, "", "", kinds.TYPED, value)

    def visit_value_arguments(self, node: Node) -> int:
        """Those of a supertype's constructor, as no other are visited whole."""
        arguments, owner = self.values(children(node)), self.enclosing_type()
        if owner != NOTHING:
            self.expect_arguments(next(iter(self.code.definitions[owner].bases), 0), arguments)
        return 0

    def visit_secondary_constructor(self, node: Node) -> int:
        keyword, owner = child(node, "constructor"), self.enclosing_type()
        if keyword is None or owner == NOTHING:
            return self.walk(node)
        body = [each for each in children(node) if each.type in ("constructor_delegation_call", "statements")]
        parts = {
            "name": [keyword],
            "parameters": of_type(node, "function_value_parameters"),
            "body": body,
        }
        return self.on_constructor(node, parts, self.code.definitions[owner].name)

    def visit_constructor_delegation_call(self, node: Node) -> int:
        arguments = self.values(children(node.children[-1]))
        return self.call(self.on_super(node, {}), arguments, line_of(node)) if child(node, "super") else 0


def _delegated_body(supertypes: list[Node]) -> Parts:
    """The grammar takes the body after `by other` for a lambda that is passed to `other`."""
    node = supertypes[-1] if supertypes and supertypes[-1].type == "explicit_delegation" else None
    while node is not None and node.type != "lambda_literal":
        node = node.children[-1] if node.child_count else None
    statements = node and child(node, "statements")
    return {"body": children(statements)} if statements else {}


def extract(source: bytes, language: str) -> Facts:
    return Kotlin(source, "kotlin").extract()
