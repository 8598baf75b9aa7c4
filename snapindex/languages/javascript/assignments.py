"""Assignments, which in JavaScript also declare: CommonJS exports, prototypes, and members of objects and of `this`."""

from tree_sitter import Node

from snapindex.languages.javascript.functions import function_parts
from snapindex.languages.javascript.standard import WHOLE_MODULE
from snapindex.languages.javascript.syntax import FUNCTIONS, Naming, field
from snapindex.languages.javascript.variables import Variables, assigned_value
from snapindex.languages.walk.walker import children, line_of, text
from snapindex.model import code as kinds
from snapindex.model import operators as op
from snapindex.model.code import NOTHING

_NAMEABLE = FUNCTIONS | {"class", "object"}
_EXPORTS = ("exports", "module.exports")
_KEEP_THEIR_TYPE = (op.CALL, op.AWAITED, op.LIST, op.INSTANCE, op.PARAMETER)
# Calls that give their first argument the members of their second.
_EXTENDERS = (b"Object.assign(", b"Object.setPrototypeOf(", b"util.inherits(", b"inherits(")
_ASSERTIONS = (b"assert", b"invariant")
_LONGEST_OWNER = 80


class Assignments(Variables):
    def __init__(self, source: bytes, grammar: str, typed: bool) -> None:
        super().__init__(source, grammar, typed)
        self._additions: dict[int, int] = {}  # For a name's expression, the literal that holds what is added to it.

    def visit_assignment_expression(self, node: Node) -> int:
        target, value = field(node, "left"), field(node, "right")
        if self.proofs:
            self.forget(target, node)
        if target.type == "member_expression":
            return self._assign_member(node, target, value)
        held = self.visit(value)
        if target.start_byte != node.start_byte:  # The grammar takes `using file = open()` for an assignment.
            self.declare(target, held, node, {})
        elif target.type == "subscript_expression":
            self.expect(held, self.stored(self.visit(target), line_of(target)))
        else:
            for name, part in self.destructure(target, held):
                self._reassign(name, part, node)
        return held

    def visit_augmented_assignment_expression(self, node: Node) -> int:
        target = field(node, "left")
        if field(node, "operator").type not in ("??=", "||=", "&&="):
            return self.walk(node)
        held = self.visit_assignment_expression(node)
        return self.either((self.unused(target), held)) if b"(" not in (target.text or b"") else held

    def _reassign(self, target: Node, value: int, assignment: Node) -> None:
        """A variable may hold any of the values that it is given, unless it has a type."""
        name = text(target)
        scope = self._scope_of(name)
        if scope is None:
            self.expect(value, self.visit(target))
            index = self.definition_of(self.code.names.get(name))
            if self._is_open_variable(index):
                self.member_variable(self.code.names, name, value)
        elif name in scope.fixed or self._is_settled(scope.names[name]):
            self.expect(value, scope.names[name])
        else:
            scope.names[name] = self.either((scope.names[name], value))
            if assignment.type == "assignment_expression" and scope.definition == self.scope.definition:
                self.assigned(target, value, assignment)

    def _is_settled(self, value: int) -> bool:
        return self.typed and self.code.exprs[value][0] in _KEEP_THEIR_TYPE

    def _is_open_variable(self, index: int) -> bool:
        if index == NOTHING:
            return False
        variable = self.code.definitions[index]
        return variable.kind == kinds.VARIABLE and not self._is_settled(variable.value)

    def _assign_member(self, node: Node, target: Node, value: Node) -> int:
        receiver, key = field(target, "object"), field(target, "property")
        owner = text(receiver) if receiver.end_byte - receiver.start_byte < _LONGEST_OWNER else ""
        if owner in _EXPORTS or (owner == "module" and text(key) == "exports"):
            return self._export(node, key, value, WHOLE_MODULE if owner == "module" else text(key))
        if self._takes_members(owner.removesuffix(".prototype"), value):
            return self._add_member(node, owner, key, value)
        held = self.visit(value)
        self.expect(held, self.stored(self.visit(target), line_of(key)))
        if owner == "this" and not self.source.startswith(b"this.%s.bind(" % (key.text or b""), value.start_byte):
            self._assign_field(text(key), self.documented_value(self.documented(node.start_byte).get("@type")) or held)
        return held

    def _named(self, value: Node, naming: Naming) -> int:
        """Visit a value, naming it if it is a function, a class or an object that has no name yet."""
        if (inner := assigned_value(value)).type in _NAMEABLE:
            self.namings.setdefault(inner.id, naming)
        return self.visit(value)

    def _export(self, node: Node, key: Node, value: Node, name: str) -> int:
        inner, naming = assigned_value(value), Naming(name, key, node)
        if name == WHOLE_MODULE:
            own_name = inner.child_by_field_name("name") if inner.type in _NAMEABLE else None
            unnamed = "" if inner.type == "object" else "default"
            naming = Naming(text(own_name) if own_name else unnamed, own_name or key, node)
        held = self._named(value, naming)
        exported, parts = held, self.code.exprs[held]
        if parts[0] == op.CALL and self.is_watched(parts[1]):  # Frameworks follow a value only through variables.
            exported = self.expr(op.DEFINED, self.define(kinds.VARIABLE, name, "", 0, held))
        self.exports[name] = self.either((self.exports.get(name, exported), exported))
        return held

    def declare_value(self, name: str, at: Node, node: Node, value: Node | None) -> int:
        """After `const api = module.exports = {}`, what is added to the variable is exported too."""
        expr = super().declare_value(name, at, node, value)
        while value is not None and value.type == "assignment_expression":
            if field(value, "left").text == b"module.exports":
                self.exports[WHOLE_MODULE] = self.lookup(name)
            value = field(value, "right")
        return expr

    def _assign_field(self, name: str, value: int) -> None:
        """In JavaScript this declares a field. In TypeScript it types one that is declared without a type."""
        this = self.code.exprs[self.local("this") or 0]
        index = this[1] if this[0] == op.SELF else self.definition_of(this[1]) if this[0] == op.INSTANCE else NOTHING
        if index != NOTHING:
            members = self.code.definitions[index].members
            if self._is_open_variable(self.definition_of(members[name])) if name in members else not self.typed:
                self.member_variable(members, name, value)

    def _table_of(self, name: str) -> dict[str, int]:
        scope = self._scope_of(name)
        return self.code.names if scope is None else scope.names

    def _takes_members(self, name: str, value: Node) -> bool:
        """Whether assigning to a member of this name declares it: beside the declaration of a function or an object."""
        scope, expr = self._scope_of(name), self._table_of(name).get(name, 0)
        operator = self.code.exprs[expr][0]
        if scope is None:
            is_beside = self.scope.definition == NOTHING
        else:
            is_beside = scope.definition == self.scope.definition and not self.typed
        is_object = operator == op.INSTANCE and assigned_value(value).type in FUNCTIONS
        return is_beside and (is_object or operator in (op.DEFINED, op.GROUP))

    def _add_member(self, node: Node, owner: str, key: Node, value: Node) -> int:
        name, variable = text(key), owner.removesuffix(".prototype")
        if name == "prototype":
            return self._inherit(self._prototype(variable), self._named(value, Naming(variable, key, node)))
        if owner == variable and assigned_value(value).type not in (*_NAMEABLE, "identifier", "new_expression"):
            return self.visit(value)
        literal = self._added_to(variable) if owner == variable else self._prototype(variable)
        receiver = self.lookup(variable) if owner == variable else self.instance_of(literal)
        held = self._named(value, Naming(f"{variable}.{name}", key, node, True, receiver=receiver))
        self.code.definitions[literal].members[name] = held
        return held

    def _inherit(self, literal: int, value: int) -> int:
        self.code.definitions[literal].bases.insert(0, self.type_of(value))
        return value

    def _added_to(self, name: str) -> int:
        table = self._table_of(name)
        if table[name] not in self._additions:
            literal, is_named = self.literal(), table[name] in self.named
            table[name] = self.expr(op.GROUP, (table[name], self.instance_of(literal)))
            self._additions[table[name]] = literal
            if is_named:
                self.named.add(table[name])
        return self._additions[table[name]]

    def _prototype(self, constructor: str, prototype: int = NOTHING) -> int:
        """The type of what a class or a constructor function makes."""
        declared = self._table_of(constructor)[constructor]
        index = self.definition_of(self.code.exprs[declared][1][0] if declared in self._additions else declared)
        kind = self.code.definitions[index].kind if index != NOTHING else None
        if kind == kinds.TYPE:
            return index
        members = self.code.definitions[self._added_to(constructor)].members
        known = self.code.exprs[members.get("prototype", 0)]
        if known[0] == op.INSTANCE:
            return self.definition_of(known[1])
        prototype = self.literal() if prototype == NOTHING else prototype
        members["prototype"] = self.instance_of(prototype)
        if kind == kinds.FUNCTION:
            self.settle(index, members["prototype"], kinds.TYPED)
        return prototype

    def visit_function_declaration(self, node: Node) -> int:
        """A function with a capital name that uses `this` is a constructor."""
        name = field(node, "name")
        if self.typed or not text(name)[:1].isupper() or self.source.find(b"this.", name.end_byte, node.end_byte) < 0:
            return super().visit_function_declaration(node)
        prototype = self.literal()
        self.receiver = self.instance_of(prototype)
        expr = self.function(node, {**function_parts(node), "name": [name]}, text(name), "function")
        if self._table_of(text(name)).get(text(name)) == expr:
            self._prototype(text(name), prototype)
        return expr

    def visit_expression_statement(self, node: Node) -> int:
        inner = node.child(0)
        if self.typed or inner is None or not self.source.startswith(_EXTENDERS, node.start_byte):
            self.visit(inner)
        else:
            self._extend_object(inner)
        if inner is not None and self.source.startswith(_ASSERTIONS, node.start_byte):
            self._asserted(node, inner)
        return 0

    def _asserted(self, statement: Node, call: Node) -> None:
        """An assertion proves the condition that it is given, or what its own signature says."""
        if call.type == "call_expression":
            takes_condition = field(call, "function").text in _ASSERTIONS
            for condition in children(field(call, "arguments"))[:1] if takes_condition else [call]:
                self.assume_after(statement, condition, True)

    def _extend_object(self, call: Node) -> None:
        """`Object.assign(A.prototype, {...})`, `util.inherits(A, B)` and their like."""
        found = children(field(call, "arguments")) if call.type == "call_expression" else []
        owner = text(found[0]) if len(found) > 1 else ""
        variable, inherits = owner.removesuffix(".prototype"), b"inherits" in (field(call, "function").text or b"")
        is_declared = bool(found) and self._takes_members(variable, call)
        if (is_declared or owner in _EXPORTS) and found[1].type == "object":
            self.namings[found[1].id] = Naming(variable if is_declared else "", found[1], call)
        parts = self.code.exprs[self.visit(call)]
        if parts[0] != op.CALL or len(parts[2]) < 2:
            return
        source = parts[2][1]
        if is_declared and inherits:
            self._inherit(self._prototype(variable), self.expr(op.MEMBER, source, "prototype"))
        elif is_declared:
            self._inherit(self._added_to(variable) if owner == variable else self._prototype(variable), source)
        elif owner in _EXPORTS:
            self.code.passed_on.append(source)
