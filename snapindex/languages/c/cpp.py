"""What C++ adds: namespaces, classes, templates, and members defined outside their class."""

from tree_sitter import Node

from snapindex.languages.c.declarations import C, Declarator, declarator
from snapindex.languages.walk.patterns import Parts
from snapindex.languages.walk.walker import children, line_of, of_type, text
from snapindex.model import code as kinds
from snapindex.model import operators as op
from snapindex.model.code import NOTHING


class Cpp(C):
    queries = ("c.scm", "cpp.scm")
    wrappers = frozenset({"template_declaration"})
    overloads = True

    def __init__(self, source: bytes, grammar: str, is_header: bool) -> None:
        super().__init__(source, grammar, is_header)
        self._template: list[Node] = []  # The parameters of the declaration that is visited next.

    def finish(self) -> None:
        super().finish()
        exports = self.code.exports or {}
        for index, definition in enumerate(self.code.definitions):
            if definition.kind == kinds.NAMESPACE:
                for name, expr in definition.members.items():
                    self.merge(exports, f"{full_name(self.code, index)}::{name}", expr)
                definition.members.clear()
        self.code.exports = exports

    def visit_namespace_definition(self, node: Node) -> int:
        name, outer = node.child_by_field_name("name"), self.scope
        # The members of an inline or unnamed namespace are seen in the one around it.
        for part in text(name).split("::") if name is not None and node.children[0].type != "inline" else ():
            self._enter_namespace(part.strip())
        self.visit(node.child_by_field_name("body"))
        self.scope = outer
        return 0

    def _enter_namespace(self, name: str) -> None:
        index = self.define(kinds.NAMESPACE, name)
        known = self.code.data.setdefault("namespaces", [])
        if full_name(self.code, index) not in known:
            known.append(full_name(self.code, index))
        self.enter(index)

    def visit_namespace_alias_definition(self, node: Node) -> int:
        name, target = children(node)[0], children(node)[-1]
        head, *rest = text(target).lstrip(": ").split("::")
        expr = self.lookup(head.strip())
        for part in rest:
            expr = self.expr(op.MEMBER, expr, part.strip())
        self.bind(text(name), expr)
        return 0

    def visit_using_declaration(self, node: Node) -> int:
        expr = self.visit(children(node)[-1])
        if of_type(node, "namespace"):
            self.code.opened.append(expr)
        elif name := self.last_name(expr):
            self.bind_named(name, expr)
        return 0

    def visit_namespace_identifier(self, node: Node) -> int:
        return self.on_use(node, {})

    def visit_qualified_identifier(self, node: Node) -> int:
        scopes, name = _split(node)
        expr = self._scope(scopes, node)
        if name.type.startswith("template"):
            head, arguments = children(name)[0], children(name)[-1]
            member = self.refer(node, self.expr(op.MEMBER, expr, text(head)), line_of(head))
            return self.expr(op.INDEX, member, self.values(children(arguments)))
        return self.refer(node, self.expr(op.MEMBER, expr, text(name)), line_of(name))

    def _scope(self, scopes: list[Node], node: Node) -> int:
        expr = self.special("global") if node.children[0].type == "::" else None
        for scope in scopes:
            if expr is None:
                expr = self.visit(scope)
            else:
                name = children(scope)[0] if scope.type == "template_type" else scope
                expr = self.expr(op.MEMBER, expr, text(name))
        return expr or 0

    def visit_field_expression(self, node: Node) -> int:
        receiver, field = self.visit(node.child_by_field_name("argument")), node.child_by_field_name("field") or node
        if receiver and of_type(node, "->"):
            receiver = self.special("pointed", receiver)
        if field.type == "qualified_identifier":
            return self.unused(field)
        while field.type in ("template_method", "dependent_name"):
            field = children(field)[0]
        return self.expr(op.MEMBER, receiver, text(field))

    def visit_pointer_expression(self, node: Node) -> int:
        inner = super().visit_pointer_expression(node)
        return self.special("pointed", inner) if inner and node.children[0].type == "*" else inner

    def visit_compound_literal_expression(self, node: Node) -> int:
        return self.on_call(node, {"callee": children(node)[:1], "arguments": children(node)[-1:]})

    def visit_template_declaration(self, node: Node) -> int:
        parameters, *declarations = children(node)
        self._template = [parameters]
        self.values(declarations)
        self._template = []
        return 0

    def generics(self, parts: Parts) -> None:
        template, self._template = self._template, []
        for node in [child for each in template for child in children(each)]:
            if "type_parameter" in node.type:
                self.visit(node)
            else:  # A constant takes a place among the arguments too.
                self.on_generic(declarator(node.child_by_field_name("declarator")).name or node, {})

    def visit_friend_declaration(self, node: Node) -> int:
        """Only a friend with a body declares anything of its own."""
        self.values(of_type(node, "function_definition"))
        return 0

    visit_class_specifier = C.visit_struct_specifier
    visit_optional_parameter_declaration = visit_variadic_parameter_declaration = C.visit_parameter_declaration

    def record(self, node: Node, name: Node | None, body: Node, whole: Node | None = None) -> int:
        if name is not None and name.type == "qualified_identifier":
            name = _split(name)[1]
        if name is not None and name.type == "template_type":  # A specialisation shares the template's id.
            name = children(name)[0]
        bases = [base for clause in of_type(node, "base_class_clause") for base in children(clause)]
        parts: Parts = {"body": [body], "name": [name] if name else []}
        parts["extends"] = [base for base in bases if base.type != "access_specifier"]
        return self.type(whole or node, parts, text(name) if name else "", node.type.partition("_")[0])

    def declared_function(self, node: Node, name: Node, signature: Node) -> int:
        outer, qualified = self.scope, name
        if name.type == "qualified_identifier":
            scopes, name = _split(name)
            self._enter_owner(scopes, qualified)
        if name.type == "template_function":
            name = children(name)[0]
        word, parts = "".join(text(name).split()), self.function_parts(node, name, signature)
        if trailing := of_type(signature, "trailing_return_type"):
            parts["returns"] = children(trailing[0])
        elif "returns" in parts and parts["returns"][0].type == "placeholder_type_specifier":
            del parts["returns"]
        if "body" in parts:
            parts["body"] = [*parts["body"], *of_type(node, "field_initializer_list")]
        if self.scope.within != NOTHING and self.code.definitions[self.scope.within].name == word.lstrip("~"):
            parts["constructor"] = []
        if self.at_top() and word.isupper() and "body" in parts and node.child_by_field_name("type") is None:
            word = self._enter_test(word, parts)
        # Inside its class, the class's name means the class and not a constructor.
        expr = self.function(node, parts, word, bind="constructor" not in parts and "implicit" not in parts)
        self.scope = outer
        return expr

    def _enter_test(self, macro: str, parts: Parts) -> str:
        """`TEST_F(Fixture, name) { ... }` is a method of the fixture. Returns the function's name."""
        words = [text(each) for each in children(parts.pop("parameters")[0]) if text(each).isidentifier()]
        parts["implicit"] = []
        if len(words) == 2:
            fixture = self.lookup(words[0]) if macro != "TEST" else 0
            self.enter(self.define(kinds.EXTENSION, words[0], value=fixture))
        return words[-1] if words else macro

    def _enter_owner(self, scopes: list[Node], qualified: Node) -> None:
        """Only what this file says of a qualifier tells a namespace from a class."""
        names = [text(children(scope)[0] if scope.type == "template_type" else scope) for scope in scopes]
        if names and f"namespace {names[-1]}".encode() not in self.source:
            index = self.define(kinds.EXTENSION, names[-1], value=self._scope(scopes, qualified))
            self.enter(index)
            return
        for name in names:
            self._enter_namespace(name)

    def destructure(self, pattern: Node, value: int) -> list[tuple[Node, int]]:
        name = declarator(pattern).name or pattern
        if name.type == "structured_binding_declarator":  # Of these, only a map's pairs have a known type.
            fields = (self.expr(op.MEMBER, value, field) for field in ("first", "second"))
            return [(each, next(fields, 0)) for each in children(name)]
        return super().destructure(name, value)

    def visit_field_initializer(self, node: Node) -> int:
        self.values(children(node)[1:])
        return 0

    def constructs(self, declared: int, found: Declarator) -> bool:
        arguments = found.signature.child_by_field_name("parameters") if found.signature else None
        if arguments is None or not children(arguments):
            return False
        self.values([each for argument in children(arguments) for each in children(argument)[:1]])
        self._construct(declared, arguments)
        return True

    def variable(self, node: Node, name: Node, declared: int, found: Declarator) -> None:
        if name.type == "qualified_identifier":  # The definition of a static member.
            self.visit(found.value)
            return
        if found.value is not None and found.value.type == "argument_list":
            self._construct(declared, found.value)
        super().variable(node, name, declared, found)

    def _construct(self, declared: int, arguments: Node) -> None:
        if declared:
            self.call(self.code.exprs[declared][1], (), line_of(arguments))


def full_name(code: kinds.Code, index: int) -> str:
    """A namespace's name with those of the namespaces around it."""
    definition = code.definitions[index]
    return (
        definition.name if definition.parent == NOTHING else f"{full_name(code, definition.parent)}::{definition.name}"
    )


def _split(qualified: Node) -> tuple[list[Node], Node]:
    """The qualifiers of a name, and its last part."""
    scopes: list[Node] = []
    while qualified.type in ("qualified_identifier", "dependent_name") and qualified.named_child_count:
        scopes += qualified.children_by_field_name("scope")
        qualified = qualified.child_by_field_name("name") or children(qualified)[-1]
    return scopes, qualified
