"""Go's packages, imports and declarations."""

import re

from tree_sitter import Node

from snapindex.languages.go.builds import optional_constraint
from snapindex.languages.go.statements import GoStatements
from snapindex.languages.walk.patterns import Parts
from snapindex.languages.walk.walker import children, line_of, text
from snapindex.model import code as kinds
from snapindex.model import operators as op
from snapindex.model.facts import EXPORTED, IMPLICIT, Facts

_FORMS = {"struct_type": "struct", "interface_type": "interface"}
_TYPE_NAMES = ("type_identifier", "qualified_type", "generic_type")
_VERSION = re.compile(r"[/.]v\d+$")


def _fields(node: Node, **captures: str) -> Parts:
    found = {capture: node.children_by_field_name(field) for capture, field in captures.items()}
    return {capture: [each for each in nodes if each.is_named] for capture, nodes in found.items() if nodes}


def _specs(declaration: Node) -> list[tuple[Node, Node]]:
    """Each spec, with the node that is its symbol: the whole declaration, unless it is one of a bracketed group."""
    found = children(declaration)
    if declaration.child_count == 2 and found and found[0].type != "var_spec_list":
        return [(found[0], declaration)]
    specs = [spec for each in found for spec in (children(each) if each.type == "var_spec_list" else (each,))]
    return [(spec, spec) for spec in specs]


class GoExtractor(GoStatements):
    def __init__(self, source: bytes, grammar: str) -> None:
        super().__init__(source, grammar)
        self._imports: dict[str, int] = {}
        self._extensions: dict[str, int] = {}  # One for all of a type's methods in the file.
        self._receiver: dict[str, int] = {}  # What the receiver of the method being declared binds.

    def finish(self) -> None:
        self.code.exports = {name: expr for name, expr in self.code.names.items() if name not in ("_", "init")}
        self.code.names.update(self._imports)

    def symbol_flags(self, node: Node, parts: Parts, name: str) -> int:
        is_entry = name in ("main", "init", "_") and self.at_top()
        return EXPORTED * (name[:1].isupper() and self.scope.members is not None) | IMPLICIT * is_entry

    def visit_package_clause(self, node: Node) -> int:
        self.code.data = {"package": text(children(node)[-1]), "optional": optional_constraint(self.source)}
        return 0

    def visit_import_spec(self, node: Node) -> int:
        *alias, path = children(node)
        specifier = text(path).strip('"`')
        module = self.imported(specifier, line_of(path))
        if not alias:
            # A package names itself. Where it departs from its path, the rules find it under the quoted path.
            last = _VERSION.sub("", specifier).rpartition("/")[2]
            self._imports[re.split(r"[-.]", last.removeprefix("go-"))[0]] = self._imports[f'"{specifier}"'] = module
        elif alias[0].type == "dot":
            self.code.opened.append(module)
        elif alias[0].type != "blank_identifier":
            self._imports[text(alias[0])] = module
        return 0

    def on_method(self, node: Node, parts: Parts) -> int:
        owner = parts["owner"][0]
        while owner.type in ("pointer_type", "parenthesized_type"):
            owner = children(owner)[0]
        name, *arguments = children(owner) if owner.type == "generic_type" else (owner,)
        target = self.lookup(text(name))
        # The receiver gives names of its own to the type's variables.
        variables = {
            text(variable): self.special("variable", target, detail=str(position))
            for position, variable in enumerate(children(arguments[0]) if arguments else ())
        }
        if variables:
            target = self.expr(op.INDEX, target, tuple(variables.values()))
            self.named.update(variables.values())
        if text(name) not in self._extensions:
            self._extensions[text(name)] = self.define(kinds.EXTENSION, text(name), value=target)
        self._receiver = variables | {text(each): self.instance(target) for each in parts.get("self", ())}
        outer = self.enter(self._extensions[text(name)])
        self.scope.within = outer.within
        self.function(node, parts, text(parts["name"][0]), "method")
        self.scope = outer
        return 0

    def generics(self, parts: Parts) -> None:
        self.scope.names.update(self._receiver)
        self._receiver = {}
        for group in parts.get("generics", ()):
            for declaration in children(group):
                found = _fields(declaration, name="name", bound="type")
                for name in found.get("name", ()):
                    self.on_generic(name, {**found, "name": [name]})

    def visit_parameter_declaration(self, node: Node) -> int:
        parts = _fields(node, name="name", annotation="type")
        return self.on_parameter(node, {**parts, "variadic": []} if node.type.startswith("variadic") else parts)

    visit_variadic_parameter_declaration = visit_parameter_declaration

    def visit_parameter_list(self, node: Node) -> int:
        """The type of a function's results, which are locals too where they have names."""
        results = []
        for declaration in children(node):
            spelled, names = self.visit(declaration.child_by_field_name("type")), _fields(declaration, name="name")
            for name in names.get("name", ()):
                self.bind(text(name), self.instance(spelled))
            results += [spelled] * len(names.get("name") or (None,))
        return results[0] if len(results) == 1 else self.expr(op.TUPLE, tuple(results))

    def visit_type_declaration(self, node: Node) -> int:
        for spec, whole in _specs(node):
            parts = _fields(spec, name="name", generics="type_parameters", value="type")
            if "name" not in parts or "value" not in parts:
                self.visit(spec)
            elif spec.type == "type_alias":
                self.on_alias(whole, parts)
            elif form := _FORMS.get(parts["value"][0].type):
                shape = parts.pop("value")[0]
                self.type(whole, {**parts, **self._shape(shape)}, text(parts["name"][0]), form)
            else:
                self.type(whole, parts, text(parts["name"][0]), "type")
        return 0

    def visit_struct_type(self, node: Node) -> int:
        return self.type(node, self._shape(node), "", _FORMS[node.type])

    visit_interface_type = visit_struct_type

    def _shape(self, node: Node) -> Parts:
        """The body of a struct or an interface, and what it embeds."""
        members = children(node)
        if node.type == "struct_type":
            fields = [_fields(each, name="name", type="type") for body in members for each in children(body)]
            return {"body": members, "extends": [each["type"][0] for each in fields if list(each) == ["type"]]}
        terms = {each: children(each) for each in members if each.type == "type_elem"}
        embedded = {each: types[0] for each, types in terms.items() if len(types) == 1 and types[0].type in _TYPE_NAMES}
        return {"body": [each for each in node.children[1:] if each not in embedded], "extends": [*embedded.values()]}

    def bases(self, index: int, parts: Parts) -> None:
        super().bases(index, parts)
        definition = self.code.definitions[index]
        if "body" in parts and not definition.flags & kinds.INTERFACE:  # What a struct embeds is a field too.
            for node, base in zip(parts["extends"], definition.bases, strict=True):
                name = text(node).partition("[")[0].rpartition(".")[2]
                self.member_variable(definition.members, name, self.instance(base), kinds.TYPED)
        for node in parts.get("value", ()):  # As in `type Celsius float64`.
            underlying = self.visit(node)
            if node.type == "function_type":
                definition.members["_call"] = self.instance(underlying)
            else:
                definition.bases.append(underlying)
                self.settle(index, 0, kinds.TYPED)

    def visit_field_declaration(self, node: Node) -> int:
        parts = _fields(node, name="name", annotation="type")
        if "name" in parts:
            declared = self.annotation(node.child_by_field_name("type"))
            for name in parts["name"]:
                self.declare(name, declared, node, parts)
        return 0

    def visit_var_declaration(self, node: Node) -> int:
        values: list[int] = []
        for spec, whole in _specs(node):
            parts, given = _fields(spec, name="name", annotation="type"), spec.child_by_field_name("value")
            names, literal = parts.get("name", []), next(iter(children(given)), None) if given else None
            if literal and literal.type == "func_literal" and len(names) == 1 and self.at_top():
                signature = _fields(literal, parameters="parameters", returns="result", body="body")
                self.function(whole, {"name": names, **signature}, text(names[0]))
                continue
            if given or "annotation" in parts:  # A bare constant repeats the one above it.
                declared = self.annotation(spec.child_by_field_name("type"))
                values = [self.holding(declared, value) for value in self.spread(given, len(names))]
            elif not names:
                self.visit(spec)
            for name, value in zip(names, values + [0] * len(names), strict=False):
                self.declare(name, value, whole, parts)
        return 0

    visit_const_declaration = visit_var_declaration


def extract(source: bytes, language: str) -> Facts:
    return GoExtractor(source, language).extract()
