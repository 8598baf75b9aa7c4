"""Rust's expressions, patterns and types."""

from tree_sitter import Node

from snapindex.languages.rust import tables
from snapindex.languages.rust.paths import RustPaths
from snapindex.languages.walk.patterns import Parts
from snapindex.languages.walk.walker import children, line_of, text
from snapindex.model import code as kinds
from snapindex.model import operators as op

# Associated types that the prelude's traits take as a type argument.
POSITIONAL = ("Item", "Output")
_MOST_BRANCHES = 4
_NO_BOUNDS = ("lifetime", "removed_trait_bound", "use_bounds")
_TRANSPARENT_PATTERNS = ("ref_pattern", "mut_pattern", "reference_pattern", "captured_pattern", "or_pattern")


def _is_item(node: Node) -> bool:
    return node.type.endswith("_item") or node.type in ("use_declaration", "macro_definition")


def bounds_in(node: Node) -> list[Node]:
    return [each for each in children(node) if each.type not in _NO_BOUNDS]


class RustExpressions(RustPaths):
    def on_use(self, node: Node, parts: Parts) -> int:
        name = text(node)
        if name in ("_", "None", "Self"):
            return self.expr(op.NULL) if name == "None" else self.local(name) or 0
        if name.startswith("r#") and self.local(name) is None:
            return self.refer(node, self.lookup(name[2:]), line_of(node))
        return super().on_use(node, parts)

    def visit_primitive_type(self, node: Node) -> int:
        return self.expr(op.BUILTIN, text(node))

    def visit_bounded_type(self, node: Node) -> int:
        bounds = self.values(bounds_in(node))
        return bounds[0] if len(bounds) == 1 else self.expr(op.GROUP, bounds)

    visit_trait_bounds = visit_bounded_type

    def on_applied(self, node: Node, parts: Parts) -> int:
        """A type or a function with type arguments."""
        head, *_, listed = children(node)
        generic, arguments = self.through(node, head), []
        for each in bounds_in(listed):
            is_binding = each.type == "type_binding"
            value = self.visit(children(each)[-1] if is_binding else each)
            if not is_binding or text(children(each)[0]) in POSITIONAL:
                arguments.append(value)
        return self.expr(op.INDEX, generic, tuple(arguments)) if arguments else generic

    def name_line(self, callee: Node) -> int:
        return super().name_line(children(callee)[0] if callee.type.startswith("generic") else callee)

    def on_call(self, node: Node, parts: Parts) -> int:
        call = super().on_call(node, parts)
        callee = self.code.exprs[self.code.exprs[call][1]]
        if callee[0] == op.INDEX and self.last_name(callee[1]) == "collect":
            return self._filled(self.instance(callee[2][0]), call)
        if callee[0] == op.INDEX and self.last_name(callee[1]) == "parse" and not self.code.exprs[call][2]:
            return self.expr(op.LIST, "Result", (self.instance(callee[2][0]),))
        if callee[0] == op.MEMBER and callee[2] == "push" and self._is_empty_vector(callee[1]):
            self.assign(text(parts["callee"][0].children[0]), self.expr(op.LIST, "Vec", self.code.exprs[call][2]))
        return call

    def _is_empty_vector(self, value: int) -> bool:
        """One whose type only its first item will tell."""
        made = self.code.exprs[value]
        maker = self.code.exprs[made[1]] if made[0] == op.CALL else made
        is_new = maker[0] == op.MEMBER and maker[2] in ("new", "with_capacity") and self.last_name(maker[1]) == "Vec"
        return (is_new and self.code.exprs[maker[1]][0] != op.INDEX) or made == (op.LIST, "Vec", ())

    def _filled(self, declared: int, value: int) -> int:
        """A declared type, with its `_` taken from the value."""
        return declared and self.special("filled", declared, value)

    def method_result(self, receiver: int, name: str) -> int:
        """The result of a call that no name in the source spells."""
        return receiver and self.expr(op.CALL, self.expr(op.MEMBER, receiver, name), ())

    def visit_field_expression(self, node: Node) -> int:
        value, *_, name = children(node)
        receiver = self.visit(value)
        if node == self._unused:
            return self.expr(op.MEMBER, receiver, text(name).removeprefix("r#"))
        return receiver and self.expr(op.MEMBER, receiver, tables.FIELD + text(name))

    def visit_try_expression(self, node: Node) -> int:
        return self.method_result(self.visit(children(node)[0]), "unwrap")

    def visit_index_expression(self, node: Node) -> int:
        nodes = children(node)
        collection = self.values(nodes)[0]
        return collection if nodes[-1].type == "range_expression" else self.method_result(collection, "index")

    def visit_struct_expression(self, node: Node) -> int:
        name, *_, body = children(node)
        callee = self.unused(name)
        fields = self.values([each for each in children(body) if each.type != "attribute_item"])
        self.call(callee, fields, self.name_line(name))
        return self.instance(callee)

    def visit_block(self, node: Node) -> int:
        """A block sees all of its items from the start, so they get a nameless namespace."""
        outer, nodes = self.scope, children(node)
        items = [each for each in nodes if _is_item(each) and "attribute" not in each.type]
        if items:
            self.enter(self.define(kinds.NAMESPACE, ""))
            self.values(items)
        self.enter()
        self.scope.definition = outer.definition
        value = self.last_of(each for each in nodes if each not in items)
        self.scope = outer
        return value

    def visit_expression_statement(self, node: Node) -> int:
        value = self.last_of(children(node))
        return value if value and node.children[-1].type != ";" else 0

    def _branches(self, values: list[int]) -> int:
        """Branches have one type, so any that is known will do."""
        known = tuple(dict.fromkeys(filter(None, values)))
        return self.special("branches", *known[:_MOST_BRANCHES]) if len(known) > 1 else next(iter(known), 0)

    def visit_if_expression(self, node: Node) -> int:
        outer = self.enter()
        self.visit(node.child_by_field_name("condition"))
        taken = self.visit(node.child_by_field_name("consequence"))
        self.scope = outer
        return self._branches([taken, self.visit(node.child_by_field_name("alternative"))])

    def visit_while_expression(self, node: Node) -> int:
        return self.on_scope(node, {})

    def visit_match_expression(self, node: Node) -> int:
        subject, values = self.visit(node.child_by_field_name("value")), []
        for arm in children(children(node)[-1]):
            outer, pattern = self.enter(), arm.child_by_field_name("pattern")
            if pattern is None:
                self.visit(arm)
            else:
                guard = pattern.child_by_field_name("condition")
                for each in children(pattern):
                    if each != guard:
                        self.bind_pattern(each, subject)
                self.visit(guard)
                values.append(self.visit(arm.child_by_field_name("value")))
            self.scope = outer
        return self._branches(values)

    def visit_for_expression(self, node: Node) -> int:
        pattern, value = node.child_by_field_name("pattern"), node.child_by_field_name("value")
        return self.on_loop(node, {"name": [pattern], "value": [value]}) if pattern and value else self.walk(node)

    def visit_let_declaration(self, node: Node) -> int:
        pattern, spelled = node.child_by_field_name("pattern"), node.child_by_field_name("type")
        value, declared = self.visit(node.child_by_field_name("value")), self.annotation(spelled)
        self.visit(node.child_by_field_name("alternative"))
        if spelled is not None and declared:
            self.expect(value, declared)
            value = self._filled(declared, value) if "<_" in text(spelled) else self.holding(declared, value)
        if pattern is not None:
            self.bind_pattern(pattern, value)
        return 0

    visit_let_condition = visit_let_declaration

    def visit_assignment_expression(self, node: Node) -> int:
        """`let x;` takes its type from the first assignment."""
        target, *_, source = children(node)
        value = self.visit(source)
        if self.local(text(target)) == 0:
            self.assign(text(target), value)
        self.expect(value, self.visit(target))
        return self.expr(op.KEYWORD, text(target), value) if target.type == "identifier" else 0

    def destructure(self, pattern: Node, value: int) -> list[tuple[Node, int]]:
        kind, found = pattern.type, children(pattern)
        if kind in ("identifier", "self", "shorthand_field_identifier") and not text(pattern)[:1].isupper():
            return [(pattern, value)]
        if kind in ("tuple_struct_pattern", "struct_pattern"):
            pairs = self._fields(found[0], found[1:], value)
        elif kind == "tuple_pattern":
            pairs = [(each, self.part(value, at) if value and at >= 0 else 0) for at, each in _placed(pattern)]
        elif kind == "slice_pattern":
            item = value and self.expr(op.ITEM, value)
            pairs = [(each, value if each.type == "captured_pattern" else item) for each in found]
        elif kind in _TRANSPARENT_PATTERNS:
            pairs = [(each, value) for each in found]
        else:
            self.visit(pattern)
            return []
        return [bound for each, part in pairs for bound in self.destructure(each, part)]

    def _fields(self, path: Node, fields: list[Node], value: int) -> list[tuple[Node, int]]:
        """The inner patterns of a struct's or a variant's, each with its value."""
        owner, variant = self.visit(path), text(path).rpartition("::")[2]
        named = [
            (text(each.child_by_field_name("name") or each), each) for each in fields if each.type == "field_pattern"
        ]
        pairs = [(name, children(each)[-1]) for name, each in named]
        if path.parent is not None and path.parent.type == "tuple_struct_pattern":
            pairs = [(str(position), each) for position, each in _placed(path.parent) if each != path]
        return [(each, self.special("field", value, owner, detail=f"{variant}.{name}")) for name, each in pairs]


def _placed(pattern: Node) -> list[tuple[int, Node]]:
    """The patterns between brackets, each with its position, which is negative after a `..`."""
    found, position = [], 0
    for child in pattern.children:
        if child.type == "remaining_field_pattern":
            position = -pattern.child_count
        elif child.is_named and not child.is_extra:
            found.append((position, child))
        position += child.type == ","
    return found
