"""`import` and `export`."""

import re

from tree_sitter import Node

from snapindex.languages.javascript.assignments import Assignments
from snapindex.languages.javascript.standard import GLOBAL_BLOCK, WHOLE_MODULE
from snapindex.languages.javascript.syntax import FUNCTIONS, Naming, field, key_text, unwrapped
from snapindex.languages.walk.walker import children, line_of, text
from snapindex.model import code as kinds
from snapindex.model import operators as op
from snapindex.model.facts import EXPORTED

# An imported name: the local name (empty for a re-export), its expression, its line, and whether it says `type`.
_Imported = tuple[str, int, int, bool]
_REFERENCE = re.compile(rb"""///\s*<reference\s+path=["']([^"']+)""")


def _says_type(node: Node) -> bool:
    """The grammar takes the `type` of `export type *` for an error."""
    words = (child.text if child.is_error else child.type.encode() for child in node.children[:2])
    return any(word in (b"type", b"typeof") for word in words)


class Imports(Assignments):
    def __init__(self, source: bytes, grammar: str, typed: bool) -> None:
        super().__init__(source, grammar, typed)
        # Whether an import serves types alone is known only at the end.
        self._imports: list[tuple[int, int, bool, list[_Imported]]] = []

    def _source(self, node: Node, source: Node) -> tuple[int, list[_Imported]]:
        module = self.expr(op.MODULE, key_text(source), "")
        self._imports.append((module, line_of(source), _says_type(node), []))
        return module, self._imports[-1][3]

    def visit_import_statement(self, node: Node) -> int:
        source, clause = node.child_by_field_name("source"), node.named_child(0)
        if source is None or clause is None:
            return self.walk(node)
        module, names = self._source(node, source)
        for part in children(clause) if clause.type == "import_clause" else ():
            if part.type == "identifier":
                names.append((text(part), self.expr(op.MEMBER, module, "default"), line_of(part), False))
            elif part.type == "namespace_import":
                names.append((text(part.children[-1]), module, line_of(source), False))
            else:
                names += [self._specifier(each, module) for each in children(part) if each.type == "import_specifier"]
        for name, expr, _, _ in names:
            self.bind_named(name, expr)
        return 0

    def _specifier(self, node: Node, module: int) -> _Imported:
        name = field(node, "name")
        alias = node.child_by_field_name("alias") or name
        member = self.expr(op.MEMBER, module, key_text(name))
        return key_text(alias), member, line_of(name), node.start_byte != name.start_byte

    def visit_import_require_clause(self, node: Node) -> int:
        self.bind_named(text(node.children[0]), self.required(key_text(field(node, "source")), line_of(node)))
        return 0

    def visit_import_alias(self, node: Node) -> int:
        found = children(node)
        self.bind_named(text(found[0]), self.visit(found[-1]))
        return 0

    def visit_export_statement(self, node: Node) -> int:
        self._decorators = tuple(node.children_by_field_name("decorator"))
        keyword = next((child for child in node.children if child.type in ("default", "=")), None)
        exports = self.exports if self.scope.parent is None else {}
        if (declaration := node.child_by_field_name("declaration")) is not None:
            self.visit(declaration)
            for name in self._declared_names(declaration):
                exports["default" if keyword else name] = self.lookup(name)
        elif (source := node.child_by_field_name("source")) is not None:
            self._pass_on(node, source, exports)
        elif keyword is not None:
            name = "default" if keyword.type == "default" else WHOLE_MODULE
            exports[name] = self._default(node, keyword, children(node)[-1])
        else:
            for each in _specifiers(node):
                name = text(field(each, "name"))
                (self.type_names if _says_type(node) or _says_type(each) else self.value_names).add(name)
                exports[key_text(each.child_by_field_name("alias") or field(each, "name"))] = self.lookup(name)
        self._decorators = ()
        self.code.data["module"] = True
        return 0

    def _declared_names(self, node: Node) -> list[str]:
        if node.type in ("identifier", "type_identifier", "shorthand_property_identifier_pattern"):
            return [text(node)]
        for name in ("name", "left", "object"):
            if (inner := node.child_by_field_name(name)) is not None:
                return self._declared_names(inner)
        return [name for child in children(node) for name in self._declared_names(child)]

    def _default(self, node: Node, keyword: Node, value: Node) -> int:
        inner = unwrapped(value)
        if inner.type in FUNCTIONS or inner.type == "class":
            own_name = inner.child_by_field_name("name")
            naming = Naming(text(own_name) if own_name else "default", own_name or keyword, node, inner != value)
            self.namings[inner.id] = naming
        elif inner.type not in ("identifier", "member_expression"):
            return self.declare_value("default", keyword, node, value)
        elif value.type == "identifier":  # Exporting a name is no use of it.
            return self.unused(value)
        return self.visit(value)

    def _pass_on(self, node: Node, source: Node, exports: dict[str, int]) -> None:
        module, names = self._source(node, source)
        clause = node.named_children[0]
        if clause.type == "namespace_export":
            exports[key_text(clause.children[-1])] = module
        elif clause.type == "export_clause":
            for each in _specifiers(node):
                alias, member, line, is_type = self._specifier(each, module)
                exports[alias] = member
                names.append(("", member, line, is_type))
        elif exports is self.exports:
            self.code.passed_on.append(module)

    def visit_ambient_declaration(self, node: Node) -> int:
        block = node.named_child(0)
        if block is None or block.type != "statement_block":
            return self.walk(node)
        index = self.define(kinds.NAMESPACE, GLOBAL_BLOCK)
        self.merge(self.code.names, GLOBAL_BLOCK, self.expr(op.DEFINED, index))
        outer = self.enter(index)
        self.walk(block)
        self.scope = outer
        return 0

    def visit_comment(self, node: Node) -> int:
        if reference := _REFERENCE.match(self.source, node.start_byte, node.end_byte):
            path = reference[1].decode(errors="replace")
            self.imported(path if path.startswith(".") else f"./{path}", line_of(node), role=op.IMPORTS_TYPE)
        return super().visit_comment(node)

    def finish(self) -> None:
        super().finish()
        for module, line, says_type, names in self._imports:
            only_types = [says_type or is_type or self._serves_types(name) for name, _, _, is_type in names]
            self.use(op.IMPORTS_TYPE if says_type or (names and all(only_types)) else op.IMPORTS, module, line)
            for (_, expr, at, _), is_type in zip(names, only_types, strict=True):
                if expr != module:
                    self.use(op.IMPORTS_TYPE if is_type else op.IMPORTS, expr, at)
        if self._imports:
            self.code.data["module"] = True
        if WHOLE_MODULE in self.exports and len(self.exports) > 1:
            others = self.literal()
            self.code.definitions[others].members.update(self.exports)
            self.exports[WHOLE_MODULE] = self.expr(op.GROUP, (self.exports[WHOLE_MODULE], self.instance_of(others)))
        self.code.exports = self.exports
        self._flag_exports()

    def _serves_types(self, name: str) -> bool:
        return name in self.type_names and name not in self.value_names

    def _flag_exports(self) -> None:
        """Flag what is exported, with the members of classes and objects that are not private."""
        exported: set[str] = set()
        seen, pending = {0}, list(self.exports.values())
        while pending:
            if (expr := pending.pop()) not in seen:
                seen.add(expr)
                pending += self._reached(expr, exported)
        for index, symbol in enumerate(self.outline.symbols):
            is_private = symbol.signature.startswith(("private ", "#"))
            if not is_private and f"{symbol.kind}#{symbol.name}" in exported:
                self.outline.flag(index, EXPORTED)

    def _reached(self, expr: int, nodes: set[str]) -> list[int]:
        operator, *operands = self.code.exprs[expr]
        if operator == op.NAME:
            return [self.code.names.get(operands[0], 0)]
        if operator in (op.GROUP, op.EITHER):
            return list(operands[0])
        if operator != op.DEFINED:
            return operands[:1] if operator in (op.INSTANCE, op.TYPE_OF) else []
        definition = self.code.definitions[operands[0]]
        nodes.add(definition.node)
        holds = [definition.value] if definition.kind in (kinds.VARIABLE, kinds.ALIAS) and definition.node else []
        is_declared = definition.kind == kinds.VARIABLE and definition.flags & kinds.TYPED
        return [*definition.members.values(), *([] if is_declared else holds)]


def _specifiers(export: Node) -> list[Node]:
    clauses = [child for child in export.named_children if child.type == "export_clause"]
    return [each for clause in clauses for each in clause.named_children if each.type == "export_specifier"]
