"""Calls, `new`, decorators and JSX, and the callbacks that take their name from a route or a test's title."""

import re

from tree_sitter import Node

from snapindex.languages.javascript.functions import Functions
from snapindex.languages.javascript.standard import REQUIRED, SELECTED
from snapindex.languages.javascript.syntax import COMPONENT_WRAPPERS, FUNCTIONS, Naming, field
from snapindex.languages.walk.walker import children, line_of, text
from snapindex.model import code as kinds
from snapindex.model import operators as op

_VERBS = frozenset({"get", "post", "put", "patch", "delete", "head", "options", "all"})
_TEST_FUNCTIONS = frozenset(
    {"it", "test", "describe", "suite", "context", "specify", "bench", "xit", "fit", "xdescribe", "fdescribe", "xtest"}
)
_TEST_MODIFIERS = frozenset(
    {"only", "skip", "todo", "each", "for", "concurrent", "sequential", "serial", "parallel", "fails", "failing"}
    | {"skipIf", "runIf", "fixme", "step", "describe", "test"}
)
_LAZY_LOADERS = frozenset({"lazy", "dynamic", "defineAsyncComponent"})
_LONGEST_TITLE = 100
_PREFIXED = ("await_expression", "unary_expression", "binary_expression")
_STRINGS = ("string", "template_string")
_TYPE_NAME = re.compile(r"""(?<![\w.'"])[A-Z]\w*""")


class Calls(Functions):
    def visit_call_expression(self, node: Node) -> int:
        return self._call(node, field(node, "function"))

    def _call(self, node: Node, head: Node) -> int:
        if head.type in _PREFIXED:  # The grammar reads `await f<T>(x)` as `(await f)<T>(x)`.
            self.visit(head.child_by_field_name("left"))
            value = self._call(node, head.children[-1])
            return self.expr(op.AWAITED, value) if head.type == "await_expression" else 0
        listed = field(node, "arguments")
        nodes = children(listed) if listed.type == "arguments" else [listed]
        if nodes and nodes[0].type in _STRINGS and (module := self._loaded(head, nodes[0])):
            return module
        callee = self.unused(head)
        if (nodes and nodes[-1].type in FUNCTIONS) or (len(nodes) > 2 and nodes[1].type in FUNCTIONS):
            self._name_callback(callee, nodes)
        types = self.type_arguments(node.child_by_field_name("type_arguments"))
        if listed.type == "template_string":
            self._tag_types(head, listed)
        arguments = self.values(nodes)
        call = self.call(callee, arguments, head.end_point[0] + 1, types)
        return self._result(call, callee, arguments) if arguments else call

    def _tag_types(self, tag: Node, template: Node) -> None:
        """The names in the type arguments of a tagged template, which are hidden from the grammar."""
        for name in _TYPE_NAME.findall(self.source[tag.end_byte : template.start_byte].decode(errors="replace")):
            self.type_names.add(name)
            self.use(op.REFERS, self.lookup(name), tag.end_point[0] + 1)

    def _result(self, call: int, callee: int, arguments: tuple[int, ...]) -> int:
        """The value of a call, which for a few well-known functions is more than their types can say."""
        exprs, name, first = self.code.exprs, self.last_name(callee), arguments[0]
        if name == "all" and exprs[first][0] == op.TUPLE and exprs[callee][1] == self.lookup("Promise"):
            settled = tuple(self.expr(op.AWAITED, each) for each in exprs[first][1])
            return self.expr(op.LIST, "Promise", (self.expr(op.TUPLE, settled),))
        if name in _LAZY_LOADERS and exprs[first][0] == op.DEFINED and b"import(" in self.source:
            return self.expr(op.MEMBER, self.expr(op.AWAITED, self.expr(op.CALL, first, ())), "default")
        if name in ("filter", "find") and self.typed and self._may_be_predicate(first):
            return self.special(SELECTED, call, self.expr(op.CALL, first, ()), detail=name)
        return first if name in COMPONENT_WRAPPERS else call

    def _may_be_predicate(self, test: int) -> bool:
        index = self.definition_of(test)
        if index == kinds.NOTHING:
            return self.code.exprs[test][0] in (op.NAME, op.MEMBER)
        return bool(self.code.definitions[index].flags & kinds.TYPED)

    def _loaded(self, head: Node, specifier: Node) -> int:
        """The value of `import("...")` or `require("...")`; nothing for any other call."""
        is_import = head.type == "import"
        if not is_import and not (head.type == "identifier" and head.text == b"require"):
            return 0
        spelled = text(specifier)[1:-1]
        if "${" in spelled:
            return 0
        if not is_import:
            return self.required(spelled, line_of(specifier))
        if self._in_type:
            return self.imported(spelled, line_of(specifier), role=op.IMPORTS_TYPE)
        return self.expr(op.LIST, "Promise", (self.imported(spelled, line_of(specifier)),))

    def required(self, specifier: str, line: int) -> int:
        return self.special(REQUIRED, self.imported(specifier, line, "require"))

    def visit_new_expression(self, node: Node) -> int:
        head, listed = field(node, "constructor"), node.child_by_field_name("arguments")
        callee = self.unused(head)
        types = self.type_arguments(node.child_by_field_name("type_arguments"))
        return self.call(callee, self.values(children(listed)) if listed else (), head.end_point[0] + 1, types)

    def visit_decorator(self, node: Node) -> int:
        inner = children(node)[0]
        if inner.type == "call_expression":
            return self.visit(inner)
        return self.call(self.unused(inner), (), line_of(inner))

    def _name_callback(self, callee: int, nodes: list[Node]) -> None:
        callback = nodes[-1] if nodes[-1].type in FUNCTIONS else nodes[1]
        if callback.child_by_field_name("name") is not None:
            return
        title = text(nodes[0])[1:-1] if nodes[0].type in _STRINGS else ""
        name = title if title and self._is_test(callee) else self._route(callee, title)
        if name := " ".join(name.split())[:_LONGEST_TITLE].rstrip():
            self.namings[callback.id] = Naming(name, nodes[0], callback, in_context=True, implicit=True)

    def _is_test(self, callee: int) -> bool:
        """Whether a callee is `it` or its like, also as `it.each([...])` or `Deno.test`."""
        parts = self.code.exprs[callee]
        while parts[0] in (op.CALL, op.INDEX) or (parts[0] == op.MEMBER and parts[2] in _TEST_MODIFIERS):
            if parts[0] == op.MEMBER and parts[2] == "test":
                return True
            parts = self.code.exprs[parts[1]]
        return parts[0] == op.NAME and parts[1] in _TEST_FUNCTIONS

    def _route(self, callee: int, path: str) -> str:
        """`GET /a` for `app.get("/a", ...)` and for `app.route("/a").get(...)`."""
        exprs = self.code.exprs
        parts = exprs[callee]
        if parts[0] != op.MEMBER or parts[2] not in _VERBS:
            return ""
        earlier = exprs[parts[1]]
        while not path and earlier[0] == op.CALL and exprs[earlier[1]][0] == op.MEMBER:
            _, receiver, method = exprs[earlier[1]]
            if method == "route" and earlier[2] and exprs[earlier[2][0]][0] == op.STRING:
                path = exprs[earlier[2][0]][1]
            earlier = exprs[receiver]
        return f"{parts[2].upper()} {path}" if path.startswith(("/", "*")) else ""

    def visit_jsx_opening_element(self, node: Node) -> int:
        name = node.child_by_field_name("name")
        if name is None:
            return 0
        attributes = node.children_by_field_name("attribute")
        if name.type != "member_expression" and (name.type != "identifier" or text(name)[:1].islower()):
            for attribute in attributes:
                self.walk(attribute)
            return 0
        callee = self.unused(name)
        types = self.type_arguments(node.child_by_field_name("type_arguments"))
        self.call(callee, self._props(attributes), name.end_point[0] + 1, types)
        return 0

    visit_jsx_self_closing_element = visit_jsx_opening_element

    def visit_jsx_closing_element(self, node: Node) -> int:
        return 0

    def visit_jsx_expression(self, node: Node) -> int:
        return self.on_inner(node, {})

    def _props(self, attributes: list[Node]) -> tuple[int, ...]:
        """The argument of a component, where it holds a callback whose parameters the component types."""
        callbacks = {}
        for attribute in attributes:
            found = attribute.named_children
            value = self.visit(found[-1]) if found else 0
            if len(found) > 1 and self.takes_context(value):
                callbacks[text(found[0])] = value
        if not callbacks:
            return ()
        props = self.define(kinds.TYPE, "", flags=kinds.CLOSURE)
        self.code.definitions[props].members.update(callbacks)
        return (self.instance_of(props),)
