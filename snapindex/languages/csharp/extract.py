"""C#'s declarations."""

import re

from tree_sitter import Node

from snapindex.languages.csharp.expressions import CSharpExpressions
from snapindex.languages.csharp.rules import type_key
from snapindex.languages.packages.extract import dotted
from snapindex.languages.packages.rules import WILDCARD, enclosing, joined
from snapindex.languages.walk.patterns import Parts
from snapindex.languages.walk.walker import children, first, line_of, of_type, text
from snapindex.model import code as kinds
from snapindex.model import operators as op
from snapindex.model.code import NOTHING
from snapindex.model.facts import Facts

_CONDITION = re.compile(rb"^[ \t]*#[ \t]*(?:if|elif|else|endif)\b.*", re.MULTILINE)
_TYPE_NAMES = ("identifier", "_name")  # How the types of their nodes end.


class CSharp(CSharpExpressions):
    hoisted = frozenset({"local_function_statement"})
    late_binding = True
    runtime_calls = frozenset({"Main", "ToString", "Equals", "GetHashCode", "Dispose", "GetEnumerator", "Deconstruct"})

    def repaired(self, source: bytes) -> bytes:
        """The grammar skips what follows an `#else`, so the conditions go and all branches stay."""
        return _CONDITION.sub(lambda line: b" " * len(line[0]), source) if b"#el" in source else source

    def finish(self) -> None:
        tables = [("", self.code.names)]
        tables += [(each.name, each.members) for each in self.code.definitions if each.kind == kinds.NAMESPACE]
        self.code.data["packages"] = sorted({package for package, names in tables if names}) or [""]
        self.code.opened.insert(0, self.special("usings"))
        for package, names in tables:
            for name, expr in names.items():
                is_shared = package or name.startswith(".") or "`" in name or f"{name}`0" in names
                if is_shared and (package or name.partition("`")[0] not in self.unexported):
                    self.merge(self.exports, joined(package, name), expr)

    def _record(self, topic: str, name: str) -> None:
        self.code.data[topic] = sorted({*self.code.data.get(topic, ()), name})

    def visit_using_directive(self, node: Node) -> int:
        found, is_global = children(node), node.children[0].type == "global"
        if not found:
            return 0
        specifier = dotted(found[-1]).removeprefix("global::").partition("<")[0]
        if self.package:
            self.code.data["usings_in"] = self.package
        if found[1:]:
            alias, module = text(found[0]), self.import_path(specifier, line_of(node))
            self.code.names[alias] = self.code.names[f"{alias}`0"] = module
            self.unexported.update(() if is_global else (alias,))
        elif is_global:
            self.import_path(specifier, line_of(node), WILDCARD)
            self._record("global", specifier)
        else:
            self.import_all(specifier, line_of(node))
        return 0

    def on_namespace(self, node: Node, parts: Parts) -> int:
        outer, package = self.scope, self.package
        for name in reversed(list(enclosing(dotted(parts["name"][0])))):
            self.package = joined(package, name)
            self.enter(self.define(kinds.NAMESPACE, self.package))
        self.rest(node, parts)
        if node.type == "namespace_declaration":  # The other sort lasts to the end of the file.
            self.scope, self.package = outer, package
        return 0

    def modifiers(self, node: Node) -> list[Node]:
        return of_type(node, "modifier")

    def modified(self, node: Node, parts: Parts) -> Parts:
        lists = of_type(node, "attribute_list")
        found = super().modified(node, parts)
        return {**found, "decorator": lists} if lists else found

    def decorators(self, parts: Parts) -> tuple[int, ...]:
        lists = parts.get("decorator", ())
        return self.values(each for node in lists for each in node.named_children if each.type == "attribute")

    def on_decorator(self, node: Node, parts: Parts) -> int:
        callee = self.unused(parts["name"][0])
        name = self.last_name(callee).removesuffix("Attribute") + "Attribute"
        declared = self.refined("0", self.expr(op.NAME, name, self.scope.within))
        self.use(op.REFERS, declared, line_of(node))
        arguments = first(parts, "arguments")
        return self.expr(op.CALL, callee, self.values(children(arguments)) if arguments else ())

    def bind_named(self, name: str, expr: int) -> None:
        index = self.definition_of(expr)
        if index != NOTHING and (definition := self.code.definitions[index]).kind == kinds.TYPE:
            super().bind_named(type_key(definition), expr)
            if definition.generics:
                return
        super().bind_named(name, expr)

    def on_type(self, node: Node, parts: Parts) -> int:
        if "partial" in self.keywords(node):
            self._record("partial", text(parts["name"][0]))
        listed = [each for child in node.children if child.type == "base_list" for each in children(child)]
        bases = [each.children[0] if each.type == "primary_constructor_base_type" else each for each in listed]
        return super().on_type(node, {**parts, "extends": [each for each in bases if each.type.endswith(_TYPE_NAMES)]})

    def bases(self, index: int, parts: Parts) -> None:
        outer, self._in_type = self._in_type, True
        super().bases(index, parts)
        self._in_type = outer

    def visit_delegate_declaration(self, node: Node) -> int:
        """A type whose one method is `Invoke`."""
        name, generics = node.child_by_field_name("name"), node.child_by_field_name("type_parameters")
        if name is None:
            return self.walk(node)
        parts = self.modified(node, {"name": [name], "generics": [generics] if generics else []})
        signature: Parts = {"returns": node.children_by_field_name("type")}
        signature["parameters"] = node.children_by_field_name("parameters")
        index = self.definition_of(self.type(node, {**parts, **signature}, text(name), "delegate"))
        outer = self.enter(index)
        for variable in self.code.definitions[index].generics:
            self.scope.names[self.code.definitions[self.definition_of(variable)].name] = variable
        invoke = self.define(kinds.FUNCTION, "Invoke", flags=kinds.ABSTRACT)
        self.bind("Invoke", self.expr(op.DEFINED, invoke))
        self._function(
            invoke, len(self.outline.symbols) - 1, name, {key: nodes for key, nodes in signature.items() if nodes}
        )
        self.scope = outer
        return 0

    def visit_type_parameter_constraints_clause(self, node: Node) -> int:
        found = children(node)
        index = self.definition_of(self.scope.names.get(text(found[0]))) if found else NOTHING
        spelled = (each.child_by_field_name("type") for each in found[1:])
        bounds = tuple(self.annotation(each) for each in spelled if each)
        if bounds and index != NOTHING:
            self.settle(index, self.expr(op.GROUP, bounds) if bounds[1:] else bounds[0])
        return 0

    def function(self, node: Node, parts: Parts, name: str, form: str = "", flags: int = 0, bind: bool = True) -> int:
        flags |= kinds.VIRTUAL * ("override" in self.keywords(node))
        return super().function(node, parts, name, form, flags, bind)

    def on_function(self, node: Node, parts: Parts) -> int:
        expr = super().on_function(node, parts)
        if any("this" in self.keywords(each) for each in parts["parameters"][0].named_children[:1]):
            self._add_extension(self.code.definitions[self.definition_of(expr)])
        return expr

    def _add_extension(self, method: kinds.Definition) -> None:
        """Declare a static method once more, as its first argument sees it."""
        around = self.scope.parent
        if around is not None and around.members is not None and method.parameters:
            (_, receiver, _), *others = method.parameters
            extension = self.as_extension(method._replace(parameters=others), receiver)
            self.merge(around.members, f".{method.name}", extension)
            self.bind(f".{method.name}", extension)
            self._record("extensions", method.name)

    def on_special_member(self, node: Node, parts: Parts) -> int:
        """An indexer, an operator or a finalizer: none is called by its name."""
        prefix = "operator " if "operator" in node.type else "~"
        name = "this[]" if self.form else prefix + dotted(parts["name"][0])
        self.function(node, {**self.modified(node, parts), "implicit": []}, name, "method")
        return 0

    def on_property(self, node: Node, parts: Parts) -> int:
        initial = parts.pop("value", [])
        if initial and initial[0].type == "arrow_expression_clause":
            parts["result"], initial = initial, []
        captures = {**self.modified(node, parts), "getter": [], "initial": initial}
        index = self.definition_of(self.function(node, captures, text(parts["name"][0]), "property"))
        for each in initial:
            self.expect(self.visit(each), self.code.definitions[index].value)
        return 0

    def visit_accessor_declaration(self, node: Node) -> int:
        if self.scope.members is None:
            self.bind("value", self.code.definitions[self.scope.definition].value)
        self.values(node.children_by_field_name("body"))
        return 0

    def parameters(self, parts: Parts) -> None:
        for each in parts.get("parameters", ()):
            # The grammar gives a `params` parameter no node of its own.
            name, spelled = each.child_by_field_name("name"), each.child_by_field_name("type")
            if name is None or spelled is None:
                super().parameters({"parameters": [each]})
                continue
            self.values(child for child in each.named_children if child.type == "parameter")
            declared = self.annotation(spelled)
            self.parameter(text(name), self.expr(op.ITEM, declared), kinds.VARIADIC)
            self.bind(text(name), declared)

    def on_parameter(self, node: Node, parts: Parts) -> int:
        has_default = any(child.type == "=" for child in node.children)
        return super().on_parameter(node, {**parts, "value": node.children[-1:]} if has_default else parts)

    def visit_variable_declaration(self, node: Node) -> int:
        spelled = node.child_by_field_name("type")
        declared = self.annotation(spelled)
        parts: Parts = {"annotation": []} if declared else {}
        for declarator in children(node)[1:]:
            name, *given = self.inside(declarator) or [declarator]
            value = self.last_of(given)
            if declared:
                self.expect(value, declared)
            for each, part in self.destructure(name, self.holding(declared, value)):
                self.declare(each, part, node, parts)
        return 0

    def on_deconstruct(self, node: Node, parts: Parts) -> int:
        self.bind_pattern(parts["name"][0], self.visit(parts["value"][0]))
        return 0


def extract(source: bytes, language: str) -> Facts:
    return CSharp(source, "csharp").extract()
