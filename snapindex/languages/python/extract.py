"""Python's functions, classes and module variables."""

import re

from tree_sitter import Node, Tree

from snapindex.languages.python.parameters import PythonParameters, decorator_names
from snapindex.languages.python.public import public_names
from snapindex.languages.python.repair import repaired
from snapindex.languages.walk.outline import Outline, first_paragraph
from snapindex.languages.walk.patterns import Parts
from snapindex.languages.walk.walker import children, first, line_of, text
from snapindex.model import code as kinds
from snapindex.model import operators as op
from snapindex.model.code import NOTHING
from snapindex.model.facts import DECORATED, DOC_LIMIT, EXPORTED, IMPLICIT, PROTOTYPE, Facts

# Decorators that say how a function is called, and hand it to no framework.
_DECORATOR_FLAGS = {
    "staticmethod": kinds.STATIC,
    "property": kinds.PROPERTY,
    "cached_property": kinds.PROPERTY,
    "abstractproperty": kinds.PROPERTY,
    "classmethod": 0,
    "overload": 0,
    "override": 0,
    "final": 0,
    "dataclass": 0,
}
_EMPTY_BASES = ("object", "Generic", "Protocol", "ABC")  # They give no members that a repo could mean.


class PythonExtractor(PythonParameters):
    __slots__ = ("_decorators", "_nested", "_yields")

    wrappers = frozenset({"decorated_definition"})
    late_binding = True
    array = "list"

    def __init__(self, source: bytes) -> None:
        super().__init__(source)
        self._decorators: list[Node] = []  # Of the definition that is visited next.
        self._yields: dict[int, list[int]] = {}
        self._nested: dict[int, dict[str, int]] = {}  # The classes in each class.

    def parse(self) -> Tree:
        tree = super().parse()
        if tree.root_node.has_error:
            self.source, tree = repaired(self.source, tree)
            self.outline = Outline(self.source)
        return tree

    def rest(self, node: Node, parts: Parts) -> None:
        if "parameters" not in parts:  # The pattern of a function leaves nothing out.
            super().rest(node, parts)
        for name, expr in self._neighbours().items() if self._nested else ():  # The header has ended.
            if self.scope.names.get(name) == expr:
                del self.scope.names[name]

    def _neighbours(self) -> dict[str, int]:
        """The classes beside a definition in a class. Its header sees them, and its body does not."""
        return self._nested.get(self.code.definitions[self.scope.definition].parent, {})

    def visit_decorated_definition(self, node: Node) -> int:
        self._decorators = [child for child in node.named_children if child.type == "decorator"]
        return self.visit(node.child_by_field_name("definition"))

    def _decorated(self, parts: Parts) -> list[str]:
        """Give a definition its decorators, and return their last names."""
        if self._decorators:
            parts["decorator"], self._decorators = self._decorators, []
        return decorator_names(parts)

    def visit_decorator(self, node: Node) -> int:
        inner = children(node)[0]
        return self.visit(inner) if inner.type == "call" else self.call(self.unused(inner), (), line_of(inner))

    def on_function(self, node: Node, parts: Parts) -> int:
        name, decorators = text(parts["name"][0]), self._decorated(parts)
        flags = kinds.CONSTRUCTOR * (name in ("__init__", "__new__"))
        if name.startswith("__") and not name.endswith("__"):  # Python renames it for its class.
            flags |= kinds.PRIVATE
        for decorator in decorators:
            flags |= _DECORATOR_FLAGS.get(decorator, kinds.PROPERTY * decorator.lower().endswith("property"))
        if "overload" in decorators:
            self._overloaded.add(name)
        elif name not in self._overloaded:
            self.supersede(name, node)
        accessor = "setter" in decorators or "deleter" in decorators
        return self.function(node, parts, name, flags=flags, bind=not accessor)

    def on_type(self, node: Node, parts: Parts) -> int:
        self._decorated(parts)
        keywords = [text(base).partition("=") for base in parts.get("extends", ()) if "keyword" in base.type]
        options = [name.strip() for name, _, value in keywords if value.strip() != "False"]
        if "extends" in parts:  # What is left out here is still visited.
            parts["extends"] = [
                base for base in parts["extends"] if base.type in ("identifier", "attribute", "subscript", "call")
            ]
        defined = super().on_type(node, parts)
        if self.scope.members is not None and not self.at_top():
            self._nested.setdefault(self.scope.definition, {})[text(parts["name"][0])] = defined
        # An option such as `table=True` says of a class what a decorator might.
        definition = self.code.definitions[self.definition_of(defined)]
        definition.decorators.extend(self.expr(op.KEYWORD, option, 0) for option in options)
        if any(self.last_name(base) == "NamedTuple" for base in definition.bases):
            inner = self.code.definitions[self.definition_of(defined) :]
            fields = [each.name for each in inner if each.kind == kinds.VARIABLE and each.name in definition.members]
            self.code.data.setdefault("fields", {})[definition.node] = fields
        return defined

    def bases(self, index: int, parts: Parts) -> None:
        super().bases(index, parts)
        definition = self.code.definitions[index]
        for base in sorted(definition.bases, key=lambda each: self.last_name(each) not in _EMPTY_BASES):
            if self.code.exprs[base][0] == op.INDEX:
                definition.generics.extend(self.code.exprs[base][2])
        definition.bases[:] = [base for base in definition.bases if self.last_name(base) not in _EMPTY_BASES]
        inner, self.scope = self.scope, self.scope.parent or self.scope
        self.supersede(definition.name, parts["name"][0])  # Only now, for a base may have the same name.
        self.scope = inner

    def generics(self, parts: Parts) -> None:
        if self._nested:
            self.scope.names.update(self._neighbours())
        for node in [children(child)[0] for each in parts.get("generics", ()) for child in children(each)]:
            inner = children(node)
            self.on_generic(node, {"name": inner[:1], "bound": inner[1:]} if inner else {})

    def visit_yield(self, node: Node) -> int:
        value = next(iter(self.values(children(node))), 0)
        delegates = node.child_count > 2
        self._yields.setdefault(self.scope.definition, []).append(self.expr(op.ITEM, value) if delegates else value)
        declared = self.code.definitions[self.scope.definition].value if self._results is not None else 0
        return 0 if delegates or not declared else self.expr(op.MEMBER, declared, "sent")

    def function_body(self, parts: Parts) -> None:
        super().function_body(parts)
        index = self.scope.definition
        if "body" in parts:
            self.hide_globals((parts.get("returns") or parts["parameters"])[0].end_point[0] + 1)
        if index in self._yields:
            definition = self.code.definitions[index]
            self.code.definitions[index] = definition._replace(flags=definition.flags & ~kinds.ASYNC)
            self._results = [self.expr(op.LIST, "Iterator", tuple(self._yields[index]))]

    def assigned_at_top(self, target: Node, value: int, assignment: Node, typed: bool) -> None:
        name, parts, members = text(target), self.code.exprs[value], self.scope.members or {}
        if parts[0] == op.NULL and name in members:  # The fallback of an optional import.
            return
        if name in members and not typed and self._replaces(name, parts, assignment):
            self.supersede(name, assignment)
        if not self.at_top() and not name.startswith("_") and self._may_change(parts[0], assignment, typed):
            read = self.special("attribute", value, self.expr(op.SELF, self.scope.definition))
            value = self.expr(op.HOLDING, read, value)
        if parts[0] == op.CALL and self.last_name(parts[1]) == "TypeVar":
            keywords = {
                each[1]: each[2] for each in map(self.code.exprs.__getitem__, parts[2]) if each[0] == op.KEYWORD
            }
            self._type_variables.add(name)
            bound = keywords.get("bound", 0)
            if self.code.exprs[bound][0] == op.STRING:
                bound = self.name(self.code.exprs[bound][1])
            value = self.expr(op.DEFINED, self.define(kinds.GENERIC, name, value=self.instance(bound)))
        super().assigned_at_top(target, value, assignment, typed)

    def _replaces(self, name: str, value: kinds.Expr, assignment: Node) -> bool:
        """Whether an assignment leaves nothing of what a name was: no declared type, and no function to wrap."""
        old = self.definition_of(self.code.names.get(name))
        definition = None if old == NOTHING else self.code.definitions[old]
        if definition and definition.kind == kinds.VARIABLE and definition.flags & kinds.TYPED:
            return False
        return value[0] != op.CALL or name not in re.findall(r"\w+", text(assignment))[1:]

    def _may_change(self, operator: int, assignment: Node, typed: bool) -> bool:
        """Whether a value in a class's body may be read as another: a descriptor, or a member of an enum."""
        if typed:
            return assignment.children[-1].type == "call"
        has_bases = bool(self.code.definitions[self.scope.definition].bases)
        return operator == op.CALL or (has_bases and operator not in (op.DEFINED, op.NAME))

    def doc(self, node: Node, parts: Parts) -> str:
        body = first(parts, "body")
        string = body.named_child(0) if body and body.named_child_count else None
        content = string.named_child(1) if string and string.type == "string" and string.named_child_count > 2 else None
        if content is None:
            return "" if body else super().doc(node, parts)
        end = min(content.end_byte, content.start_byte + 4 * DOC_LIMIT)
        return first_paragraph(self.source[content.start_byte : end].decode(errors="ignore"))

    def symbol_flags(self, node: Node, parts: Parts, name: str) -> int:
        decorators = decorator_names(parts)
        flags = DECORATED * any(each not in _DECORATOR_FLAGS for each in decorators) | PROTOTYPE * (
            "overload" in decorators
        )
        return flags | IMPLICIT * (name.startswith("__") and name.endswith("__"))

    def survey(self, root: Node) -> None:
        super().survey(root)
        if "__all__" in self.code.names:
            listed, is_complete = public_names(self.source, root)
            if is_complete:
                self.code.data["all"] = sorted(listed)
            for index, symbol in enumerate(self.outline.symbols):
                if symbol.name in listed:
                    self.outline.flag(index, EXPORTED)


def extract(source: bytes, language: str) -> Facts:
    return PythonExtractor(source).extract()
