"""Swift's declarations."""

import re

from tree_sitter import Node, Tree

from snapindex.languages import grammars
from snapindex.languages.swift.statements import SwiftStatements
from snapindex.languages.walk.patterns import Parts
from snapindex.languages.walk.walker import children, line_of, of_type, text
from snapindex.model import code as kinds
from snapindex.model import operators as op
from snapindex.model.facts import DECORATED, EXPORTED, IMPLICIT, Facts

_INERT = re.compile(
    r"@(available|discardableResult|frozen|inlin\w+|MainActor|preconcurrency|Sendable|usableFromInline)"
)
_TARGET = re.compile(r'\.(?:target|testTarget|executableTarget|macro)\(\s*name:\s*"([^"]+)"')
# What the grammar stumbles over, and names nothing. Every branch of an `#if` is read.
_UNPARSED = re.compile(
    rb"^[ \t]*#(?:if|elseif|else|endif|error|warning)\b.*|\bnonisolated\(\w+\)|(?<=[:>] )sending(?= [\w@(\[])",
    re.MULTILINE,
)
_SPECIAL_NAMES = {"init_declaration": "init", "deinit_declaration": "deinit", "subscript_declaration": "subscript"}
_MARKS = {"static": "static", "class": "static", "private": "private", "fileprivate": "private"}
_BODIES = ("function_body", "computed_property", "class_body", "enum_class_body", "protocol_body")


def _modifiers(node: Node) -> set[str]:
    words = {text(each) for group in of_type(node, "modifiers") for each in children(group)}
    return words | ({"static"} if of_type(node, "class") and node.type != "class_declaration" else set())


def _after(node: Node, token: str) -> list[Node]:
    """The named children that follow a token."""
    marks = of_type(node, token)
    return [each for each in children(node) if marks and each.start_byte >= marks[0].end_byte]


def _head(node: Node, name: Node) -> Parts:
    """What all declarations capture."""
    attributes = [each for group in of_type(node, "modifiers") for each in of_type(group, "attribute")]
    parts = {"name": [name], "decorator": attributes, "generics": of_type(node, "type_parameters")}
    parts |= {"body": of_type(node, *_BODIES), "parameter": of_type(node, "parameter")}
    marks: Parts = {_MARKS[word]: [] for word in sorted(_modifiers(node) & _MARKS.keys())}
    return {capture: nodes for capture, nodes in parts.items() if nodes} | marks


class SwiftExtractor(SwiftStatements):
    def __init__(self, source: bytes, grammar: str) -> None:
        super().__init__(source, grammar)
        self._shared: set[str] = set()  # Top-level names that the module's other files see.
        self._in_public_body = False
        self._outer_types: dict[int, list[str]] = {}

    def parse(self) -> Tree:
        return grammars.parse(self.grammar, _UNPARSED.sub(lambda match: b" " * len(match[0]), self.source))

    def finish(self) -> None:
        self.code.exports = {name: expr for name, expr in self.code.names.items() if name in self._shared}
        if b"import PackageDescription" in self.source:
            pieces = _TARGET.split(self.source.decode(errors="replace"))
            paths = [re.findall(r'\bpath:\s*"([^"]*)"', rest)[:1] for rest in pieces[2::2]]
            self.code.data["targets"] = {name: "".join(path) for name, path in zip(pieces[1::2], paths, strict=True)}

    def symbol_flags(self, node: Node, parts: Parts, name: str) -> int:
        modifiers = _modifiers(node)
        is_private = bool(modifiers & {"private", "fileprivate"})
        if self.at_top() and not is_private:
            self._shared.add(name)
        is_public = bool(modifiers & {"public", "open"}) or (self._in_public_body and not is_private)
        is_implicit = "override" in modifiers or name in (*_SPECIAL_NAMES.values(), "body", "callAsFunction", "main")
        is_decorated = any(not _INERT.match(text(each)) for each in parts.get("decorator", ()))
        return EXPORTED * is_public | DECORATED * is_decorated | IMPLICIT * (is_implicit or not name.isidentifier())

    def decorators(self, parts: Parts) -> tuple[int, ...]:
        found = [children(each) for each in parts.get("decorator", ())]
        return tuple(self.expr(op.CALL, self.visit(name), self.values(rest)) for name, *rest in filter(None, found))

    def visit_import_declaration(self, node: Node) -> int:
        for path in of_type(node, "identifier"):
            name = text(path).partition(".")[0]
            self.code.names.setdefault(name, self.imported(name, line_of(path)))
            self.code.names[f"import {name}"] = self.expr(op.NULL)
        return 0

    def generics(self, parts: Parts) -> None:
        for group in parts.get("generics", ()):
            clauses = of_type(group.parent or group, "type_constraints") + of_type(group, "type_constraints")
            constraints = [
                one for clause in clauses for each in children(clause) for one in map(children, children(each))
            ]
            for name, *bounds in filter(None, map(children, of_type(group, "type_parameter"))):
                bounds += [each[-1] for each in constraints if len(each) > 1 and text(each[0]) == text(name)]
                self.on_generic(name, {"name": [name], "bound": bounds})

    def visit_class_declaration(self, node: Node) -> int:
        name, keyword = node.child_by_field_name("name"), node.child_by_field_name("declaration_kind")
        if name is None or keyword is None:
            return self.walk(node)
        parts, form = _head(node, name), text(keyword)
        parts["extends"] = [children(each)[0] for each in of_type(node, "inheritance_specifier")]
        outer = self._in_public_body
        self._in_public_body = form in ("extension", "protocol") and "public" in _modifiers(node)
        if form == "extension":
            self.on_extension(node, {"owner": parts.pop("name"), **parts})
        else:
            self.type(node, parts, text(name), form)
        self._in_public_body = outer
        return 0

    visit_protocol_declaration = visit_class_declaration

    def bases(self, index: int, parts: Parts) -> None:
        """A type's variables are members too, as its extensions name them."""
        definition = self.code.definitions[index]
        definition.members.update(
            {name: expr for name, expr in self.scope.names.items() if expr in definition.generics}
        )
        super().bases(index, parts)
        for owner in parts.get("owner", ()):
            self._outer_types[index] = list(map(text, of_type(owner, "type_identifier")[:-1]))
            self._constrain_element(index, owner.parent or owner)

    def _constrain_element(self, index: int, extension: Node) -> None:
        """`extension Array where Element == Item` extends `Array<Item>`."""
        for clause in of_type(extension, "type_constraints"):
            for constraint in of_type(clause, "type_constraint"):
                name, *bounds = children(children(constraint)[0]) or [constraint]
                if text(name) == "Element" and bounds:
                    target = self.code.definitions[index].value
                    self.settle(index, self.expr(op.INDEX, target, (self.visit(bounds[-1]),)))

    def qualified(self, name: str) -> tuple[str, int]:
        """An extension of a nested type names the types around that too."""
        qualified, parent = super().qualified(name)
        return ".".join([*self._outer_types.get(self.scope.definition, ()), qualified]), parent

    def visit_function_declaration(self, node: Node) -> int:
        special = _SPECIAL_NAMES.get(node.type)
        name = of_type(node, special)[0] if special else node.child_by_field_name("name") or node
        parts = _head(node, name)
        if results := [each for each in _after(node, "->") if each.type not in (*_BODIES, "type_constraints")]:
            parts["returns"] = results[-1:]
        is_initializer = special == "init"
        self.function(
            node, parts, text(name).strip("`"), "initializer" * is_initializer, kinds.CONSTRUCTOR * is_initializer
        )
        return 0

    visit_protocol_function_declaration = visit_subscript_declaration = visit_function_declaration
    visit_init_declaration = visit_deinit_declaration = visit_function_declaration

    def visit_property_declaration(self, node: Node) -> int:
        nodes = children(node)
        starts = [at for at, each in enumerate(nodes) if each.type == "pattern"]
        for start, end in zip(starts, [*starts[1:], len(nodes)], strict=False):
            self._property(node, nodes[start], nodes[start + 1 : end])
        return 0

    visit_protocol_property_declaration = visit_property_declaration

    def _property(self, node: Node, pattern: Node, rest: list[Node]) -> None:
        name = (of_type(pattern, "simple_identifier") or [pattern])[-1]
        parts, annotation = _head(node, name), [each for each in rest if each.type == "type_annotation"]
        if any(each.type in ("computed_property", "protocol_property_requirements") for each in rest):
            parts |= {"returns": annotation, "pattern": [pattern]} if annotation else {"pattern": [pattern]}
            self.function(node, parts, text(name).strip("`"), "property", kinds.PROPERTY)
            return
        declared, value = self.annotation(next(iter(annotation), None)), 0
        self.decorators(parts)
        for each in rest[len(annotation) :]:
            value = self.expecting(each, declared) or value
        value = self.holding(declared, value)
        if self.scope.members is None:
            self.match([pattern], value, True)
        elif name != pattern:
            self.declare(name, value, node, parts | ({"annotation": annotation} if annotation else {}))
            if text(name).startswith("`"):  # A keyword needs no backticks after a dot.
                self.scope.members[text(name).strip("`")] = self.scope.members[text(name)]

    def visit_computed_setter(self, node: Node) -> int:
        outer = self.enter()
        for name in ("newValue", "oldValue", *map(text, of_type(node, "simple_identifier"))):
            self.bind(name, self._declared_result())
        self.values(of_type(node, "statements"))
        self.scope = outer
        return 0

    visit_willset_clause = visit_didset_clause = visit_computed_setter

    def visit_enum_entry(self, node: Node) -> int:
        """Making a case is making the enum. What it carries is a member named as in `case.0`."""
        if self.scope.members is None or self.at_top():
            return self.walk(node)
        enum, case = self.expr(op.DEFINED, self.scope.definition), ""
        for child in children(node):
            if child.type == "simple_identifier":
                case = text(child).strip("`")
                self.scope.members[case] = self.instance(enum)
                self.scope.members.setdefault("allCases", self.expr(op.LIST, self.array, (self.instance(enum),)))
            elif child.type == "enum_type_parameters":
                self.scope.members[case] = enum
                for position, spelled in enumerate(each for each in children(child) if each.type.endswith("_type")):
                    self.member_variable(
                        self.scope.members, f"{case}.{position}", self.annotation(spelled), kinds.TYPED
                    )
        return 0

    def visit_typealias_declaration(self, node: Node) -> int:
        names, value = of_type(node, "type_identifier"), _after(node, "=")[-1:]
        return self.on_alias(node, {**_head(node, names[0]), "value": value}) if names and value else 0

    def visit_associatedtype_declaration(self, node: Node) -> int:
        for name in of_type(node, "type_identifier")[:1]:
            bound = self.annotation(next(iter(_after(node, ":")), None))
            self.bind(text(name), self.defined(kinds.GENERIC, text(name), value=bound))
        return 0


def extract(source: bytes, language: str) -> Facts:
    return SwiftExtractor(source, language).extract()
