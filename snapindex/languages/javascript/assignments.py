"""Assignments, which in JavaScript also declare: CommonJS exports, prototypes, and members of objects and of `this`."""

from tree_sitter import Node

from snapindex.languages.javascript.functions import function_parts
from snapindex.languages.javascript.standard import WHOLE_MODULE
from snapindex.languages.javascript.syntax import FUNCTIONS, Naming, field
from snapindex.languages.javascript.variables import Variables, assigned_value
from snapindex.languages.walk.walker import text
from snapindex.model import code as kinds
from snapindex.model import operators as op

_NAMEABLE = FUNCTIONS | {"class", "object"}
_EXPORTS = ("exports", "module.exports")
_KEEP_THEIR_TYPE = (op.CALL, op.AWAITED, op.LIST, op.INSTANCE, op.PARAMETER)


class Assignments(Variables):
    def __init__(self, source: bytes, grammar: str, typed: bool) -> None:
        super().__init__(source, grammar, typed)
        self._additions: dict[str, int] = {}  # For `a` and `A.prototype`, the literal that holds what is added to it.

    def visit_assignment_expression(self, node: Node) -> int:
        target, value = field(node, "left"), field(node, "right")
        if target.type == "member_expression":
            return self._assign_member(node, target, value)
        held = self.visit(value)
        if target.type == "identifier":
            self._reassign(target, held)
        else:
            for name, part in self.destructure(target, held):
                self._reassign(name, part)
        return held

    def visit_augmented_assignment_expression(self, node: Node) -> int:
        target = field(node, "left")
        if field(node, "operator").type not in ("??=", "||=", "&&="):
            return self.walk(node)
        held = self.visit_assignment_expression(node)
        return self.lookup(text(target)) if target.type == "identifier" else self._as_declared(target, held)

    def _as_declared(self, target: Node, held: int) -> int:
        is_field = self.typed and target.type == "member_expression" and field(target, "object").type == "this"
        return self.unused(target) if is_field else held

    def _reassign(self, target: Node, value: int) -> None:
        """A variable may hold any of the values that it is given, unless it has a type."""
        name, scope = text(target), self._scope_of(text(target))
        if scope is None:
            self.expect(value, self.visit(target) if name != "exports" else 0)
            index = self.definition_of(self.code.names.get(name))
            variable = None if index == kinds.NOTHING else self.code.definitions[index]
            if variable and variable.kind == kinds.VARIABLE and not self._is_settled(variable.value):
                self.member_variable(self.code.names, name, value)
        elif name in scope.fixed or self._is_settled(scope.names[name]):
            self.expect(value, scope.names[name])
        else:
            scope.names[name] = self.either((scope.names[name], value))

    def _is_settled(self, value: int) -> bool:
        return self.typed and self.code.exprs[value][0] in _KEEP_THEIR_TYPE

    def _assign_member(self, node: Node, target: Node, value: Node) -> int:
        receiver, key = field(target, "object"), field(target, "property")
        if receiver.type == "this" and not self.typed:
            return self._assign_field(node, key, value)
        owner = text(receiver) if receiver.end_byte - receiver.start_byte < 80 else ""
        if owner in _EXPORTS or text(target) == "module.exports":
            return self._export(node, key, value, WHOLE_MODULE if owner == "module" else text(key))
        if self._takes_members(owner.removesuffix(".prototype")):
            return self._add_member(node, owner, key, value)
        held = self.visit(value)
        self.expect(held, self.visit(target))
        return held

    def _named(self, value: Node, naming: Naming) -> int:
        """Visit a value, naming it if it is a function, a class or an object that has no name yet."""
        if (inner := assigned_value(value)).type in _NAMEABLE:
            self.namings.setdefault(inner.id, naming)
        return self.visit(value)

    def _export(self, node: Node, key: Node, value: Node, name: str) -> int:
        inner = assigned_value(value)
        if name != WHOLE_MODULE:
            held = self._named(value, Naming(name, key, node))
        elif inner.type == "object":
            held = self._named(value, Naming("", key, node))
        else:
            own_name = inner.child_by_field_name("name") if inner.type in _NAMEABLE else None
            held = self._named(value, Naming(text(own_name) if own_name else "default", own_name or key, node))
        self.exports[name] = held
        return held

    def _assign_field(self, node: Node, key: Node, value: Node) -> int:
        this = self.local("this") or 0
        parts = self.code.exprs[this]
        index = parts[1] if parts[0] == op.SELF else self.definition_of(parts[1]) if parts[0] == op.INSTANCE else -1
        held = self.visit(value)
        if index != kinds.NOTHING:
            members = self.code.definitions[index].members
            known = self.definition_of(members.get(text(key)))
            is_field = known != kinds.NOTHING and self.code.definitions[known].kind == kinds.VARIABLE
            rebinds = self.source.startswith(b"this.%s.bind(" % (key.text or b""), value.start_byte)
            if not rebinds and (is_field or text(key) not in members):
                self.member_variable(members, text(key), held)
        return held

    def _takes_members(self, name: str) -> bool:
        """Whether this is the top of the file, and the name one that the file declares."""
        if self.scope.definition != kinds.NOTHING or self.local(name) is not None:
            return False
        return name in self.code.names and self.code.exprs[self.code.names[name]][0] in (op.DEFINED, op.GROUP)

    def _add_member(self, node: Node, owner: str, key: Node, value: Node) -> int:
        name, variable = text(key), owner.removesuffix(".prototype")
        if name == "prototype":
            prototype = self._prototype(variable)
            held = self._named(value, Naming(variable, key, node))
            self.code.definitions[prototype].bases.append(self.type_of(held))
            return held
        literal = self._added_to(variable) if owner == variable else self._prototype(variable)
        receiver = self.lookup(variable) if owner == variable else self.instance_of(literal)
        held = self._named(value, Naming(f"{variable}.{name}", key, node, True, receiver=receiver))
        if held and self.code.exprs[held][0] != op.STRING:
            self.code.definitions[literal].members[name] = held
        return held

    def _added_to(self, variable: str) -> int:
        if variable not in self._additions:
            self._additions[variable] = self.literal()
        return self._additions[variable]

    def _prototype(self, constructor: str) -> int:
        declared = self.definition_of(self.code.names.get(constructor))
        if declared != kinds.NOTHING and self.code.definitions[declared].kind == kinds.TYPE:
            return declared
        prototype = self._added_to(f"{constructor}.prototype")
        self.code.definitions[self._added_to(constructor)].members["prototype"] = self.instance_of(prototype)
        return prototype

    def visit_function_declaration(self, node: Node) -> int:
        """A function with a capital name that assigns to `this`, or has a prototype, is a constructor."""
        name = field(node, "name")
        spelled = text(name)
        if self.typed or self.scope.parent is not None or not spelled[:1].isupper():
            return super().visit_function_declaration(node)
        if (
            self.source.find(b"this.", node.start_byte, node.end_byte) >= 0
            or f"{spelled}.prototype".encode() in self.source
        ):
            self.receiver = self.instance_of(self._prototype(spelled))
        else:
            self.receiver = 0
        return self.function(node, {**function_parts(node), "name": [name]}, spelled, "function")

    def finish(self) -> None:
        """Let constructors return their instances, and join each variable with what was added to it."""
        names, definitions = self.code.names, self.code.definitions
        for name, literal in self._additions.items():
            added = definitions[literal].members
            if name in names and added:
                index = self.definition_of(names[name])
                if "prototype" in added and index != kinds.NOTHING and definitions[index].kind == kinds.FUNCTION:
                    self.settle(index, added["prototype"], kinds.TYPED)
                names[name] = self.expr(op.GROUP, (names[name], self.instance_of(literal)))
        super().finish()
