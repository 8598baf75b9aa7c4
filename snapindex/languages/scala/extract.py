"""Scala's declarations and imports."""

from tree_sitter import Node

from snapindex.languages.packages.extract import dotted
from snapindex.languages.packages.rules import WILDCARD, joined
from snapindex.languages.scala.expressions import ARITHMETIC, OPENED, ScalaExpressions
from snapindex.languages.scala.rules import READ
from snapindex.languages.walk.patterns import Parts
from snapindex.languages.walk.walker import children, first, line_of, of_type, text
from snapindex.model import code as kinds
from snapindex.model import operators as op
from snapindex.model.code import NOTHING
from snapindex.model.facts import Facts


class Scala(ScalaExpressions):
    public_by_default = True
    late_binding = True
    standard = ("scala.collection.", "scala.concurrent.Future", "scala.util.Try", "scala.util.Success")
    runtime_calls = frozenset({"main", "toString", "equals", "hashCode", "apply", "unapply", "update"}) | ARITHMETIC

    _extended = 0  # What the `extension` being walked extends.

    def on_package(self, node: Node, parts: Parts) -> int:
        around = self.code.definitions[self.scope.within].name if self.scope.within != NOTHING else self.package
        package = joined(around, dotted(parts["name"][0]))
        if "body" in parts:
            outer = self.enter(self.define(kinds.NAMESPACE, package))
            self.values(parts["body"])
            self.scope = outer
        else:
            self.package = package
            self.code.data.setdefault("clauses", []).append(package)
        return 0

    def visit_import_declaration(self, node: Node) -> int:
        path: list[str] = []
        for each in [*node.children[1:], node]:
            if each.type in ("identifier", "operator_identifier"):
                path.append(text(each).strip("`"))
            elif (each.type == "," or each == node) and path:
                self._import(path[:-1], path[-1], path[-1], line_of(node))
                path = []
            elif each.is_named and each != node and not each.is_extra:
                for selector in children(each) if each.type == "namespace_selectors" else [each]:
                    name, alias = (text(selector.child_by_field_name(field) or selector) for field in ("name", "alias"))
                    if alias != "_" or name == "_":
                        self._import(
                            path, "" if selector.type == "namespace_wildcard" else name, alias, line_of(selector)
                        )
                path = []
        return 0

    def _import(self, path: list[str], name: str, alias: str, line: int) -> None:
        if path and (self.local(path[0]) is not None or self._is_in_scope(path[0])):
            source = self.refined(READ, self.lookup(path[0]))
            for step in path[1:]:
                source = self.refined(READ, self.expr(op.MEMBER, source, step))
            if name:
                self._bind_import(alias, self.imported_name(source, name, line))
            else:
                self._open(source)
        elif name:
            specifier = ".".join([*path, name])
            module = self.import_path(specifier, line)
            self._bind_import(alias, self.expr(op.BUILTIN, name) if specifier.startswith(self.standard) else module)
        elif path:
            self.code.data.setdefault("wildcards", []).append(".".join(path))
            self._open(self.import_path(".".join(path), line, WILDCARD))

    def _open(self, source: int) -> None:
        """Outside its block an import comes last, and is there for its extensions."""
        if self.scope.parent is None:
            self.code.opened.append(source)
        else:
            earlier = self.code.exprs[opened][1] if (opened := self.local(OPENED)) else ()
            self.scope.names[OPENED] = self.expr(op.TUPLE, (source, *earlier))
            self.code.opened.insert(0, source)

    def _is_in_scope(self, name: str) -> bool:
        index = self.scope.within
        while index != NOTHING and name not in self.code.definitions[index].members:
            index = self.code.definitions[index].parent
        return index != NOTHING

    def _bind_import(self, alias: str, expr: int) -> None:
        """An import is seen from there on, and is no member."""
        self.named.add(expr)
        self.scope.names[alias] = expr
        self.unexported.add(f".{alias}")
        self.merge(self.code.names, f".{alias}", expr)  # It may be an extension.

    def modifiers(self, node: Node) -> list[Node]:
        found = [each.children[0] if each.type == "access_modifier" else each for each in super().modifiers(node)]
        return [*found, *(each for each in node.children if each.type == "annotation")]

    def on_type(self, node: Node, parts: Parts) -> int:
        clause = node.child_by_field_name("extend")
        listed = [each for each in clause.children_by_field_name("type") if each.is_named] if clause else []
        bases = [base for each in listed for base in (children(each) if each.type == "compound_type" else [each])]
        found = {**parts, "extends": bases, **({"static": []} if self.form == "object" else {})}
        enum = self.enclosing_type() if "enum_case" in node.type else NOTHING
        expr = super().on_type(node, found)
        definition = self.code.definitions[self.definition_of(expr)]
        if enum != NOTHING and not bases:
            definition.bases.append(self.expr(op.DEFINED, enum))
        if of_type(node, "case") or enum != NOTHING:
            self._add_fields(expr)
        if "implicit" in self.keywords(node):
            self._add_extensions(definition)
        return expr

    def bases(self, index: int, parts: Parts) -> None:
        super().bases(index, parts)
        self.code.definitions[index].bases.reverse()  # The last trait is sought first.

    def _add_fields(self, case_class: int) -> None:
        """What patterns take apart."""
        self.add_copy(case_class)
        definition = self.code.definitions[self.definition_of(case_class)]
        for number, value in enumerate(self.primary_parameters(definition), 1):
            definition.members[f"_{number}"] = value

    def _add_extensions(self, implicit_class: kinds.Definition) -> None:
        """Declare each method once more, as an extension of what the class wraps."""
        wrapped = self.primary_parameters(implicit_class)[:1]
        for name, expr in implicit_class.members.items() if wrapped else ():
            index = self.definition_of(expr)
            if index != NOTHING and self.code.definitions[index].node.startswith("function"):
                extension = self.as_extension(self.code.definitions[index], wrapped[0])
                self.bind(name, extension)
                self.add_to_file(extension)

    def visit_extension_definition(self, node: Node) -> int:
        names, around = dict(self.scope.names), self._extended
        for each in node.children_by_field_name("type_parameters"):
            self.generics({"generics": [each]})
        for parameter in (each for group in node.children_by_field_name("parameters")[:1] for each in children(group)):
            self._extended = self.annotation(parameter.child_by_field_name("type"))
            self.scope.names[text(parameter.child_by_field_name("name") or parameter)] = self._extended
        self.values(each for each in node.children_by_field_name("body") if each.is_named)
        self.scope.names, self._extended = names, around
        return 0

    def generics(self, parts: Parts) -> None:
        for node in parts.get("generics", ()):
            for each in children(node):
                name = each.child_by_field_name("name") or each
                after = each.child_by_field_name("bound") or each.next_named_sibling
                if name.type == "identifier":
                    self.on_generic(
                        each,
                        {"name": [name], "bound": children(after) if after and after.type == "upper_bound" else []},
                    )

    def on_function(self, node: Node, parts: Parts) -> int:
        lists = of_type(node, "parameters")
        generics = of_type(node, "type_parameters")
        found = self.modified(node, {**parts, "parameters": lists, "generics": generics})
        if text(parts["name"][0]) == "this" and self.scope.within != NOTHING:
            return self.on_constructor(node, found, self.code.definitions[self.scope.within].name)
        explicit = [each for each in lists if not of_type(each, "implicit", "using")]
        if not explicit:
            found["getter"] = []
        extended, self._extended = self._extended, 0
        expr = self.function(node, found, text(parts["name"][0]).strip("`"))
        self._extended = extended
        self._curry(self.definition_of(expr), [len(children(each)) for each in explicit])
        if extended:
            self.code.definitions[self.definition_of(expr)].bases.append(extended)
            self.add_to_file(expr)
        return 0

    def _curry(self, index: int, sizes: list[int]) -> None:
        """Let a method with several lists of parameters return a function that takes the next."""
        method = self.code.definitions[index]
        rows, result = method.parameters[: sum(sizes)], method.value
        for size in reversed(sizes[1:]):
            inner = self.define(kinds.FUNCTION, "", "", method.flags & kinds.TYPED, result)
            self.code.definitions[inner].parameters.extend(rows[len(rows) - size :])
            rows, result = rows[: len(rows) - size], self.expr(op.DEFINED, inner)
        self.code.definitions[index] = method._replace(parameters=rows, value=result)

    def on_parameter(self, node: Node, parts: Parts) -> int:
        is_repeated = (spelled := first(parts, "annotation")) and spelled.type == "repeated_parameter_type"
        return super().on_parameter(node, {**parts, "variadic": []} if is_repeated else parts)

    def on_variable(self, node: Node, parts: Parts) -> int:
        return super().on_variable(node, self.modified(node, parts))

    def visit_self_type(self, node: Node) -> int:
        name, *required = children(node)
        this = self.on_self(node, {})
        self.scope.names[text(name)] = (
            self.expr(op.GROUP, (this, *map(self.annotation, required))) if required else this
        )
        for each in required:  # Its members are in scope, though it is no base.
            self.code.opened.append(self.annotation(each))
        return 0


def extract(source: bytes, language: str) -> Facts:
    return Scala(source, "scala").extract()
