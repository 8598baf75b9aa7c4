"""Go's calls, literals and the statements that bind locals."""

from tree_sitter import Node

from snapindex.languages.walk.extractor import Extractor
from snapindex.languages.walk.patterns import Parts
from snapindex.languages.walk.walker import children, line_of, text
from snapindex.model import operators as op
from snapindex.model.code import NOTHING

_CALLS = ("call_expression", "type_conversion_expression")


class GoStatements(Extractor):
    array = "_slice"

    def on_call(self, node: Node, parts: Parts) -> int:
        name = text(parts["callee"][0])
        if name in ("new", "make") and self.local(name) is None and "arguments" in parts:
            arguments = self.values(children(parts["arguments"][0]))
            self.call(self.lookup(name), arguments, line_of(node))
            return self.instance(arguments[0]) if arguments else 0
        return super().on_call(node, parts)

    def on_sum(self, node: Node, parts: Parts) -> int:
        """Strings are joined; any other sum has the type of its left side."""
        operands = self.values(parts["value"])
        joined = self.expr(op.JOINED, operands)
        if any(self.code.exprs[each][0] in (op.STRING, op.JOINED) for each in operands):
            return joined
        return operands[0] and self.special("sum", operands[0], joined)

    def visit_composite_literal(self, node: Node) -> int:
        head, *_, body = children(node)
        return self._literal(self.unused(head), body, self.name_line(head))

    def _literal(self, of: int, body: Node, line: int) -> int:
        """A literal of a named type is a call to it. An inner literal may leave its type out."""
        spelled = self.code.exprs[of]
        is_collection = spelled[0] == op.INDEX and self.code.exprs[spelled[1]][0] == op.BUILTIN
        arguments = []
        for element in children(body):
            *keys, value = children(element) if element.type == "keyed_element" else (element,)
            inner = (children(value) or [value])[0]
            if inner.type == "literal_value":
                item = self.expr(op.TYPE_OF, self.expr(op.INDEX, self.instance(of), ()))
                argument = self._literal(spelled[2][-1] if is_collection else item, inner, line_of(inner))
            else:
                argument = self.visit(value)
            for key in keys:
                if is_collection or not text(key).isidentifier():
                    self.visit(key)
                else:  # A field's name, unless the type turns out to be a map or an array.
                    name = self.lookup(text(key))
                    self.use(op.REFERS, self.special("key", self.instance(of), name), line_of(key))
                    argument = self.expr(op.KEYWORD, text(key), argument)
            arguments.append(argument)
        local = self.definition_of(of)
        if not is_collection and (local == NOTHING or self.code.definitions[local].name):
            self.call(of, tuple(arguments), line)
        if is_collection and self._routing and self.last_name(spelled[2][-1]) == "string":  # As a route's verbs are.
            return self.expr(op.HOLDING, self.instance(of), self.expr(op.TUPLE, tuple(arguments)))
        return self.instance(of)

    def spread(self, values: Node | None, count: int) -> list[int]:
        """The value of each of so many targets. Past the first, those of `v, ok := m[k]` are unknown."""
        nodes = [] if values is None else children(values) if values.type == "expression_list" else [values]
        found = list(self.values(nodes))
        if count > 1 and len(nodes) == 1 and nodes[0].type in _CALLS:
            return [self.part(found[0], position) for position in range(count)]
        return (found + [0] * count)[:count]

    def _assign(self, node: Node, values: list[int] | None = None) -> int:
        left = node.child_by_field_name("left")
        targets = children(left) if left else []
        values = values or self.spread(node.child_by_field_name("right"), len(targets))
        declares = any(child.type == ":=" for child in node.children)
        for target, value in zip(targets, values, strict=False):
            name = text(target)
            if name == "_":
                continue
            if declares and name not in self.scope.names:
                self.scope.names[name] = value
            elif (old := self.local(name)) is None:
                self.visit(target)
            elif old and old != value and self.code.exprs[old][0] != op.INSTANCE:
                self.assign(name, self.special("reassigned", old, value))
        return 0

    visit_short_var_declaration = visit_assignment_statement = visit_receive_statement = _assign

    def visit_return_statement(self, node: Node) -> int:
        self.returned(self.spread(next(iter(children(node)), None), 1)[0])
        return 0

    def visit_range_clause(self, node: Node) -> int:
        """The variables are what the collection passes to `yield`: the prelude makes an iterator of each kind."""
        collection = self.visit(node.child_by_field_name("right"))
        callback = self._taken_by(collection, 0)
        return self._assign(node, [self._taken_by(callback, 0), self._taken_by(callback, 1)])

    def _taken_by(self, function: int, position: int) -> int:
        return function and self.expr(op.EXPECTED, self.expr(op.CALL, function, (0, 0)), position)

    def visit_type_switch_statement(self, node: Node) -> int:
        outer = self.enter()
        self.visit(node.child_by_field_name("initializer"))
        alias, subject = node.child_by_field_name("alias"), self.visit(node.child_by_field_name("value"))
        for case in children(node):
            if case.type in ("type_case", "default_case"):
                switch = self.enter()
                types = [each for each in case.children_by_field_name("type") if each.is_named]
                narrowed = [self.annotation(each) for each in types]
                if alias is not None:
                    self.bind(text(alias), narrowed[0] if len(types) == 1 and text(types[0]) != "nil" else subject)
                self.rest(case, {"annotation": types})
                self.scope = switch
        self.scope = outer
        return 0
