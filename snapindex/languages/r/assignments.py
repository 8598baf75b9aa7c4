"""R's functions, variables and classes, all of which are made by assignment."""

import re

from tree_sitter import Node

from snapindex.languages.r.syntax import arguments_of, callee_name, function_parts, name_of
from snapindex.languages.walk.extractor import Extractor
from snapindex.languages.walk.patterns import Parts
from snapindex.languages.walk.recorder import Scope
from snapindex.languages.walk.walker import children, line_of, text
from snapindex.model import code as kinds
from snapindex.model import operators as op
from snapindex.model.code import NOTHING
from snapindex.model.facts import EXPORTED, IMPLICIT

_CLASS_MAKERS = frozenset({"R6Class", "setRefClass", "setClass"})
_MEMBER_LISTS = frozenset({"public", "private", "active", "methods"})
# Hooks, and methods of the base package's generics.
_CALLED_BY_R = re.compile(
    r"initialize|finalize|\.on(Load|Attach|Unload)"
    r"|(print|format|summary|plot|length|c|toString|predict|all\.equal|Ops|as\.\w+|\W+)\..+"
)


def class_key(name: str) -> str:
    """The name under which `new` and `contains` find a class. Its generator may be called anything."""
    return f"class {name}"


class Assignments(Extractor):
    late_binding = True

    def __init__(self, source: bytes) -> None:
        super().__init__(source, "r")
        self.reference_classes: set[int] = set()  # Their methods call each other by bare names.

    def doc(self, node: Node, parts: Parts) -> str:
        return re.split(r"(?:^|\s)@\w", super().doc(node, parts).removeprefix("@title "))[0]

    def symbol_flags(self, node: Node, parts: Parts, name: str) -> int:
        flags = IMPLICIT * bool("implicit" in parts or _CALLED_BY_R.fullmatch(name))
        above = node.prev_sibling
        while above is not None and above.type == "comment":
            flags |= EXPORTED * ("@export" in text(above))
            above = above.prev_sibling
        return flags

    def parameters(self, parts: Parts) -> None:
        parameters = [each for listed in parts["parameters"] for each in listed.children_by_field_name("parameter")]
        self.scope.names.update({name_of(each.child_by_field_name("name")): 0 for each in parameters})
        self.values(default for each in parameters for default in each.children_by_field_name("default"))

    def visit_function_definition(self, node: Node) -> int:
        return self.on_closure(node, function_parts(node))

    def visit_for_statement(self, node: Node) -> int:
        variable = node.children_by_field_name("variable")
        if self.scope.members is None:
            self.scope.names.update(dict.fromkeys(map(name_of, variable), 0))
        self.rest(node, {"variable": variable})
        return 0

    def assignment(self, node: Node, target: Node, given: Node, is_outer: bool = False) -> int:
        name = name_of(target)
        while given.type == "parenthesized_expression" and children(given):
            given = children(given)[-1]
        if not name:
            return self._replacement(node, target, given)
        parts = {"name": [target]}
        if given.type == "function_definition":
            value = self.function(node, {**parts, **function_parts(given)}, name, bind=False)
        elif callee_name(given) in _CLASS_MAKERS:
            value = self.declare_class(node, given, name)
        else:
            value = self.record(given, name) if callee_name(given) == "list" and self.at_top() else self.visit(given)
            if self.at_top() or (is_outer and self.local(name) is None):
                is_new = self.at_top() and name not in self.code.names
                symbol = self.symbol("value", "variable", name, node, parts)[1] if is_new else ""
                if self.at_top():
                    self.member_variable(self.code.names, name, value, node=symbol)
                return value
        self._store(name, value, is_outer)
        return value

    def _store(self, name: str, value: int, is_outer: bool) -> None:
        if self.definition_of(value) != NOTHING:
            self.named.add(value)
        if not is_outer:
            self.bind(name, value)
        elif not self.assign(name, value):
            self.merge(self.code.names, name, value)

    def _replacement(self, node: Node, target: Node, given: Node) -> int:
        """`self$size <- 1` sets a field, and `size(x) <- 1` calls `size<-`."""
        holder, field = target.child_by_field_name("lhs"), name_of(target.child_by_field_name("rhs"))
        if holder is not None and name_of(holder) and field and given.type == "function_definition":
            parts = {"name": [target], **function_parts(given)}
            value = self.function(node, parts, f"{name_of(holder)}.{field}", bind=False)
        else:
            value = self.visit(given)
        if callee_name(target):
            arguments = self.values(each for _, each in arguments_of(target))
            self.call(self.lookup(f"{callee_name(target)}<-"), (*arguments, value), line_of(target))
        elif name_of(holder) in ("self", "private") and field and self.scope.within != NOTHING:
            self.member_variable(self.code.definitions[self.scope.within].members, field, value)
        elif field and (record := self._made_here(holder)) != NOTHING:
            self.visit(holder)
            self.merge(self.code.definitions[record].members, field, value)
        else:
            self.unused(target)
        return value

    def _made_here(self, holder: Node | None) -> int:
        """The list, environment or class of this file that a name holds."""
        value = self.local(name_of(holder))
        index = self.definition_of(self.code.names.get(name_of(holder)) if value is None else value)
        if index != NOTHING and self.code.definitions[index].kind != kinds.VARIABLE:
            return index if self.code.definitions[index].kind == kinds.TYPE else NOTHING
        parts = self.code.exprs[(value or 0) if index == NOTHING else self.code.definitions[index].value]
        return self.definition_of(parts[1]) if parts[0] == op.INSTANCE else NOTHING

    def record(self, call: Node, holder: str = "") -> int:
        """A list or an environment. The functions in one that has a name at the top of the file are symbols."""
        index = self.define(kinds.TYPE, "")
        for name, given in arguments_of(call):
            if holder and name and given.type == "function_definition":
                value = self._named_argument(given, f"{holder}.{name}")
            else:
                value = self.visit(given)
            if name:
                self.code.definitions[index].members[name] = value
        return self.instance(self.expr(op.DEFINED, index))

    def _named_argument(self, function: Node, name: str, flags: int = 0) -> int:
        argument = function.parent or function
        parts = {"name": argument.children_by_field_name("name"), **function_parts(function)}
        return self.function(argument, parts, name, "", flags, bind=False)

    def adds_methods(self, call: Node) -> bool:
        """Handle `Account$methods(...)`. False for any other call."""
        head = call.named_children[0]
        is_adding = head.type == "extract_operator" and name_of(head.child_by_field_name("rhs")) == "methods"
        index = self._made_here(head.child_by_field_name("lhs")) if is_adding else NOTHING
        if index == NOTHING or not self.code.definitions[index].node:
            return False
        first = arguments_of(call)[0][1]
        outer = self._enter_class(index)
        self._members(first if callee_name(first) == "list" else call, 0)
        self.scope = outer
        return True

    def _enter_class(self, index: int) -> Scope:
        outer, this = self.enter(index), self.expr(op.SELF, index)
        self.scope.names.update({"self": this, "private": this, ".self": this, "super": self.expr(op.SUPER, index)})
        return outer

    def declare_class(self, node: Node, call: Node, name: str) -> int:
        arguments = arguments_of(call)
        symbol, symbol_node = self.symbol("type", "class", name, node, {"body": [each for _, each in arguments[1:2]]})
        index = self.define(kinds.TYPE, name, symbol_node)
        expr = self.expr(op.DEFINED, index)
        owner, self.owner = self.owner, symbol
        if arguments and callee_name(call) != "R6Class":
            self.code.names[class_key(name_of(arguments[0][1]))] = expr
            self.reference_classes.add(index)
        outer = self._enter_class(index)
        self.code.definitions[index].members["new"] = expr
        for keyword, value in arguments:
            if keyword in ("inherit", "contains"):
                base = self.lookup(class_key(name_of(value))) if value.type == "string" else self.unused(value)
                self.code.definitions[index].bases.append(base)
                self.use(op.INHERITS, base, line_of(value))
            elif keyword in _MEMBER_LISTS and callee_name(value) == "list":
                self._members(value, kinds.PROPERTY * (keyword == "active"))
            else:
                self.visit(value)
        self.scope, self.owner = outer, owner
        return expr

    def _members(self, listed: Node, flags: int) -> None:
        members = self.code.definitions[self.scope.within].members
        for name, value in arguments_of(listed):
            if name and value.type == "function_definition":
                members[name] = self._named_argument(value, name, flags | kinds.CONSTRUCTOR * (name == "initialize"))
            else:
                self.member_variable(members, name, self.visit(value))
