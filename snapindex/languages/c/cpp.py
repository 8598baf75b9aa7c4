"""What C++ adds: classes, templates and the making of objects."""

from tree_sitter import Node

from snapindex.languages.c.declarations import C, Declarator, declarator
from snapindex.languages.c.namespaces import CppNamespaces, split
from snapindex.languages.c.rules import BY_ARGUMENTS, MADE
from snapindex.languages.walk.patterns import Parts
from snapindex.languages.walk.walker import children, line_of, of_type, text
from snapindex.model import code as kinds
from snapindex.model import operators as op
from snapindex.model.code import NOTHING

_MAKERS = ("make_unique", "make_shared")


class Cpp(CppNamespaces):
    queries = ("c.scm", "cpp.scm")
    wrappers = frozenset({"template_declaration"})
    overloads = True

    def __init__(self, source: bytes, grammar: str, is_header: bool) -> None:
        super().__init__(source, grammar, is_header)
        self._template: list[Node] = []  # The parameters of the declaration that is visited next.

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
        outer = self.scope
        if name is not None and name.type == "qualified_identifier":
            scopes, last = split(name)
            self.enter_owner(scopes, name)
            name = last
        if name is not None and name.type == "template_type":  # A specialisation shares the template's id.
            name = children(name)[0]
        bases = [base for clause in of_type(node, "base_class_clause") for base in children(clause)]
        parts: Parts = {"body": [body], "name": [name] if name else []}
        parts["extends"] = [base for base in bases if base.type != "access_specifier"]
        word = text(name) if name else ""
        expr = self.type(whole or node, parts, word, node.type.partition("_")[0])
        if self.scope is not outer:
            self.export_qualified(word, expr)
        self.scope = outer
        return expr

    def declared_function(self, node: Node, name: Node, signature: Node) -> int:
        outer, qualified = self.scope, name
        if name.type == "qualified_identifier":
            scopes, name = split(name)
            self.enter_owner(scopes, qualified)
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
        is_named = "constructor" not in parts and "implicit" not in parts
        is_virtual = of_type(node, "virtual") or of_type(signature, "virtual_specifier")
        form = "method" if "." in self.qualified(word)[0] else "function"
        expr = self.function(node, parts, word, form, kinds.VIRTUAL * bool(is_virtual), is_named)
        if is_named:
            self.export_qualified(word, expr)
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

    def destructure(self, pattern: Node, value: int) -> list[tuple[Node, int]]:
        name = declarator(pattern).name or pattern
        if name.type == "structured_binding_declarator":  # Of these, only a map's pairs have a known type.
            fields = (self.expr(op.MEMBER, value, field) for field in ("first", "second"))
            return [(each, next(fields, 0)) for each in children(name)]
        return super().destructure(name, value)

    def visit_field_initializer(self, node: Node) -> int:
        """It makes a base, where its name is a type's."""
        head, *arguments = children(node)
        self.values(arguments)
        if head.type != "field_identifier":
            self._note_made(self.unused(head), line_of(head))
        elif text(head)[:1].isupper():
            self._note_made(self.lookup(text(head)), line_of(head))
        return 0

    def _note_made(self, spelled: int, line: int) -> None:
        """Record a making that no brackets show. The rules drop it unless the type is a class."""
        self.use(op.REFERS, self.special(MADE, spelled), line)

    def call(self, callee: int, arguments: tuple[int, ...], line: int, types: tuple[int, ...] = ()) -> int:
        spelled = self.code.exprs[callee]
        if spelled[0] == op.INDEX and spelled[2] and self.last_name(callee) in _MAKERS:
            self._note_made(spelled[2][0], line)
        elif spelled[0] == op.NAME and any(arguments) and not self.is_watched(callee):
            callee = self.refined(BY_ARGUMENTS, callee, *filter(None, arguments))
        return super().call(callee, arguments, line, types)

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
        elif declared and self.scope.members is None and _is_made_in_place(name, found):
            self._note_made(self.type_of(declared), line_of(name))
        super().variable(node, name, declared, found)

    def _construct(self, declared: int, arguments: Node) -> None:
        if declared:
            self.call(self.code.exprs[declared][1], (), line_of(arguments))


def _is_made_in_place(name: Node, found: Declarator) -> bool:
    """As in `Pen pen;` and `Pen pen{1};`: no pointer, no reference, and no copy of a value."""
    is_plain = name.parent is not None and name.parent.type in ("declaration", "init_declarator")
    return is_plain and (found.value is None or found.value.type == "initializer_list")
