"""What binds a name in Python: assignments and imports."""

from tree_sitter import Node

from snapindex.languages.python.annotations import PythonAnnotations
from snapindex.languages.walk.walker import children, line_of, text
from snapindex.model import code as kinds
from snapindex.model import operators as op
from snapindex.model.code import NOTHING

_SEQUENCES = frozenset({"pattern_list", "tuple_pattern", "list_pattern", "tuple", "list"})
_GROUPS = frozenset({"as_pattern_target", "parenthesized_expression"})
_COMPOUND = frozenset({"block", "ERROR"})
_CHAINED = (op.MEMBER, op.CALL, op.INDEX, op.PART, op.ITEM, op.AWAITED)  # Their first operand is where they start.


class PythonBindings(PythonAnnotations):
    __slots__ = ("_global_values", "_import_role", "_outer_names")

    def __init__(self, source: bytes) -> None:
        super().__init__(source)
        self._outer_names: dict[tuple[int, str], str] = {}  # `global` or `nonlocal`, by function and name.
        self._global_values: list[tuple[str, int]] = []
        self._import_role = op.IMPORTS

    def finish(self) -> None:
        for name, value in self._global_values:
            self.member_variable(self.code.names, name, value)

    def visit_assignment(self, node: Node) -> int:
        nodes = node.children
        if len(nodes) == 3 and nodes[1].type == "=":
            value = self.visit(nodes[2])
            if nodes[2].type == "false" and self.scope.members is not None:  # Frameworks read `abstract = False`.
                value = self.expr(op.HOLDING, 0, self.flag_or_value(nodes[2]))
            self._store(nodes[0], value, node)
            return value
        target, annotation = nodes[0], node.child_by_field_name("type")
        right = node.child_by_field_name("right")
        if annotation is not None and text(annotation).endswith("TypeAlias"):
            annotation, value = None, self.expr(op.TYPE_OF, self.annotation(right))
        else:
            value = self.visit(right)
        declared = 0 if annotation is None or text(annotation).endswith("Final") else self.annotation(annotation)
        if declared:
            self.expect(value, declared)
        self._store(target, self.holding(declared, value), node, bool(declared))
        return value

    def visit_named_expression(self, node: Node) -> int:
        value = self.visit(node.child_by_field_name("value"))
        inner = self.scope
        while self.scope.parent is not None and self.scope.parent.definition == inner.definition:
            self.scope = self.scope.parent  # It binds outside a comprehension.
        self._store(node.named_children[0], value)
        self.scope = inner
        return value

    def visit_delete_statement(self, node: Node) -> int:
        self.walk(node)
        for target in children(node) if self.scope.members is None else ():
            for each in children(target) if target.type == "expression_list" else [target]:
                if each.type == "identifier":
                    self._store(each, 0)
        return 0

    def supersede(self, name: str, node: Node) -> None:
        """Forget a top-level name that a node binds anew whatever happens. What ran before keeps the old meaning."""
        if name not in self.code.names or self.scope.definition != NOTHING:
            return
        outer = node.parent
        while outer is not None and outer.type not in _COMPOUND:
            outer = outer.parent
        if outer is None:
            old = self.code.names.pop(name)
            if early := self._early.pop(name, 0):
                self.code.exprs[early] = (op.SPECIAL, op.REFINED, (self.expr(op.NAME, name, NOTHING), old), "")

    def hide_globals(self, header_line: int) -> None:
        """A name that a function binds is its own throughout, also where it is read first."""
        for name in sorted(self.scope.names.keys() & self._free.keys()):
            free = self._free[name]
            last = [self.sites[role].get(free, (NOTHING, 0))[-2:] for role in (op.CALLS, op.REFERS)]
            if not any(owner == self.owner and line > header_line for owner, line in last):
                continue
            unknown = self.expr(op.SPECIAL, op.REFINED, (free, 0), "")
            for role in (op.CALLS, op.REFERS):
                for expr, sites in list(self.sites[role].items()):
                    while sites and sites[-2] == self.owner and sites[-1] > header_line:
                        if (local := self._rerooted(expr, free, unknown)) == expr:
                            break
                        self.use(role, local, sites.pop())
                        sites.pop()
                    if not sites:
                        del self.sites[role][expr]

    def _rerooted(self, expr: int, old: int, new: int) -> int:
        parts = self.code.exprs[expr]
        if parts[0] in _CHAINED:
            return self.expr(parts[0], self._rerooted(parts[1], old, new), *parts[2:])
        return new if expr == old else expr

    def _store(self, target: Node, value: int, assignment: Node | None = None, typed: bool = False) -> None:
        """Bind a target. Only an assignment declares a symbol or a field."""
        kind = target.type
        if kind == "identifier":
            self._store_name(target, value, assignment, typed)
        elif kind == "attribute":
            self._store_attribute(target, value, typed)
        elif kind in _SEQUENCES:
            nodes = children(target)
            for position, node in enumerate(nodes):
                value = 0 if "splat" in node.type else value  # Positions are lost from the star on.
                self._store(node, value and self.part(value, position), assignment)
        elif kind in _GROUPS or "splat" in kind:
            for node in children(target):
                self._store(node, value if kind in _GROUPS else 0, assignment)
        elif kind == "subscript" and self.source.find(b"environ[", target.start_byte, target.end_byte) >= 0:
            self.stored(self.visit(target), line_of(target))
        else:
            self.walk(target)

    def _store_name(self, target: Node, value: int, assignment: Node | None, typed: bool) -> None:
        name, scope = text(target), self.scope
        if self._outer_names and (keyword := self._outer_names.get((scope.definition, name))):
            if keyword == "global":
                self._global_values.append((name, value))
            else:
                self.assign(name, value)
        elif scope.members is None:
            if typed or name not in scope.fixed:
                self.bind(name, value)
            if typed:
                scope.fixed.add(name)
        elif assignment is None:
            scope.names[name] = value
        else:
            scope.names.pop(name, None)
            self.assigned_at_top(target, value, assignment, typed)

    def assigned_at_top(self, target: Node, value: int, assignment: Node, typed: bool) -> None:
        """Declare a variable of a module or a class."""
        self.declare(target, value, assignment, {"annotation": []} if typed else {})

    def _store_attribute(self, target: Node, value: int, typed: bool) -> None:
        member = self.code.exprs[self.visit(target)]
        receiver = self.code.exprs[member[1] if member[0] == op.MEMBER else 0]
        if receiver[0] == op.TYPE_OF:  # A field that a class method sets.
            receiver = self.code.exprs[receiver[1]]
        if receiver[0] == op.SELF:
            members = self.code.definitions[receiver[1]].members
            known = self.definition_of(members.get(member[2]))
            if known == NOTHING or self.code.definitions[known].kind == kinds.VARIABLE:
                self.member_variable(members, member[2], value, typed * kinds.TYPED)

    def visit_global_statement(self, node: Node) -> int:
        for name in children(node):
            self._outer_names[self.scope.definition, text(name)] = node.type.partition("_")[0]
        return 0

    visit_nonlocal_statement = visit_global_statement

    def visit_import_statement(self, node: Node) -> int:
        for item in node.children_by_field_name("name"):
            name, alias = _import_names(item)
            module = self.imported(name, line_of(item), role=self._import_role)
            top = name.partition(".")[0]
            self._bind_import(alias or top, module if alias or top == name else self.expr(op.MODULE, name, "top"))
        return 0

    def visit_import_from_statement(self, node: Node) -> int:
        source, *items = children(node)
        module = self.imported("".join(text(source).split()), line_of(node), role=self._import_role)
        for item in items:
            if item.type == "wildcard_import":
                self.code.opened.append(module)
                self.code.passed_on.append(module)
            elif item.type != "ERROR":
                name, alias = _import_names(item)
                self.supersede(alias or name, node)
                self._bind_import(alias or name, self.imported_name(module, name, line_of(item), self._import_role))
        return 0

    def _bind_import(self, name: str, expr: int) -> None:
        if self._outer_names.get((self.scope.definition, name)) == "global":
            self.merge(self.code.names, name, expr)
        self.bind_named(name, expr)


def _import_names(item: Node) -> tuple[str, str]:
    if item.type == "aliased_import":
        return text(item.named_children[0]), text(item.named_children[-1])
    return text(item), ""
