"""Python's parameters: the receiver, fixtures, and those typed by the method that they override."""

from tree_sitter import Node

from snapindex.languages.python.statements import PythonStatements
from snapindex.languages.walk.patterns import Parts
from snapindex.languages.walk.walker import children, line_of, text
from snapindex.model import code as kinds
from snapindex.model import operators as op
from snapindex.model.code import NOTHING

_CLASS_METHODS = ("__new__", "__init_subclass__", "__class_getitem__")


class PythonParameters(PythonStatements):
    __slots__ = ("_overloaded", "_type_variables")

    def __init__(self, source: bytes) -> None:
        super().__init__(source)
        self._type_variables: set[str] = set()
        self._overloaded: set[str] = set()

    def parameters(self, parts: Parts) -> None:
        function = self.code.definitions[self.scope.definition]
        nodes = [
            node for each in parts.get("parameters", ()) for node in children(each) if "separator" not in node.type
        ]
        is_method = function.name and function.parent != NOTHING and function.parent == self.scope.within
        if is_method and nodes and not function.flags & kinds.STATIC and not text(nodes[0]).startswith("*"):
            this = self.expr(op.SELF, function.parent)
            of_class = function.name in _CLASS_METHODS or "classmethod" in decorator_names(parts)
            receiver = nodes.pop(0)
            if receiver.type == "typed_parameter":
                self._name_receiver(text(receiver.named_children[-1]), this)
            self.bind(text((children(receiver) or [receiver])[0]), self.expr(op.TYPE_OF, this) if of_class else this)
        takes_fixtures = function.name.startswith("test") or "fixture" in decorator_names(parts)
        for node in nodes:
            self._parameter(node, takes_fixtures)
        if is_method and not function.name.startswith("_") and self.code.definitions[function.parent].bases:
            self._inherit_parameters()

    def _inherit_parameters(self) -> None:
        method = (self.expr(op.DEFINED, self.scope.definition),)
        for name, value in self.scope.names.items():
            if not value:
                self.scope.names[name] = self.expr(op.SPECIAL, "inherited", method, name)

    def _name_receiver(self, annotation: str, this: int) -> None:
        """A type variable on `self` or `cls` is the older spelling of `Self`."""
        name = annotation.rpartition("[")[2].strip("]\"'")
        is_whole = "[" not in annotation or annotation.partition("[")[0].lower().endswith("type")
        if is_whole and name in self._type_variables:
            self.scope.names[name] = self.expr(op.TYPE_OF, this)

    def _parameter(self, node: Node, takes_fixtures: bool) -> None:
        if node.type == "tuple_pattern":  # Python 2.
            self._store(node, self.parameter("", 0))
            return
        name, declared, flags = node, 0, 0
        if node.type.endswith("parameter"):
            name, default = node.named_children[0], node.child_by_field_name("value")
            declared = self.annotation(node.child_by_field_name("type"))
            flags = kinds.OPTIONAL * (default is not None)
            self.visit(default)
        spelled = text(name)
        if spelled.startswith("**"):
            if self.code.definitions[self.scope.definition].name in self._overloaded:
                self.parameter("", 0, kinds.VARIADIC)
            self.bind(spelled.lstrip("* "), self.expr(op.LIST, "dict", ()))
            return
        value = self.parameter(spelled.lstrip("* "), declared, flags | kinds.VARIADIC * spelled.startswith("*"))
        if takes_fixtures and not flags and spelled.isidentifier():
            fixture = self.expr(op.SPECIAL, "fixture", (self.expr(op.DEFINED, self.scope.definition),), spelled)
            self.use(op.REFERS, fixture, line_of(name))
            value = declared or self.expr(op.SPECIAL, "provided", (fixture,), "")
        self.bind(spelled.lstrip("* "), value)


def decorator_names(parts: Parts) -> list[str]:
    if "decorator" not in parts:
        return []
    return [text(node).partition("(")[0].rpartition(".")[2].strip("@ \n") for node in parts["decorator"]]
