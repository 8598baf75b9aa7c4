"""PHP's names and types: namespaces, `use`, includes, and the types in doc comments."""

import re

from tree_sitter import Node

from snapindex.languages.packages.extract import PackageExtractor, dotted
from snapindex.languages.php.docblocks import split
from snapindex.languages.php.rules import ENDING, FILE, OR_GLOBAL
from snapindex.languages.walk.patterns import Parts
from snapindex.languages.walk.walker import children, first, line_of, text
from snapindex.model import code as kinds
from snapindex.model import operators as op
from snapindex.model.code import NOTHING

_ARRAYS = ("array", "iterable", "list", "non-empty-array", "non-empty-list", "Generator", "Iterator", "Traversable")
_NULLS = ("null", "false", "void", "never")
_SCALARS = ("string", "int", "float", "bool", "true", "integer", "boolean", "resource")
_PATH = re.compile(r"""\(?((?:dirname\()*)(__DIR__|__FILE__)?(?:,(\d))?\)*\.?['"]([^'"$]+)['"]\)?""")
_ENDING = re.compile(r"""\(?(?:[^'"]+\.['"]|"\{?\$\w+\}?)([\w./-]+\.\w+)['"]\)?""")


class PhpNames(PackageExtractor):
    array = "ArrayOf"
    overloads = False

    def __init__(self, source: bytes, grammar: str) -> None:
        super().__init__(source, grammar)
        self.aliases: dict[tuple[bool, str], str] = {}  # By whether it names a function or a constant.
        self.parents: dict[int, int] = {}  # The class that each extends.
        self.with_traits: set[int] = set()

    def on_namespace(self, node: Node, parts: Parts) -> int:
        self.package, self.aliases = dotted(parts["name"][0]) if "name" in parts else "", {}
        self.values(parts.get("body", ()))
        return 0

    def bind(self, name: str, expr: int) -> None:
        super().bind(name, expr)
        index = self.definition_of(expr)
        if index != NOTHING and self.code.definitions[index].node and self.scope.within == NOTHING:
            self.export(name, expr)

    def export(self, name: str, expr: int) -> None:
        self.merge(self.exports, self._in_namespace(name).replace("\\", "."), expr)
        self.code.data["packages"] = sorted({*self.code.data.get("packages", ()), self.package.replace("\\", ".")})

    def finish(self) -> None:
        """Names are exported as they are declared."""

    def _in_namespace(self, name: str) -> str:
        return f"{self.package}\\{name}" if self.package else name

    def visit_namespace_use_declaration(self, node: Node) -> int:
        found, group = children(node), node.child_by_field_name("body")
        prefix = f"{dotted(found[0])}\\" if group else ""
        clauses = children(group) if group else found
        # `function` or `const` stands before a whole list, or before one name in braces.
        all_values = any(each.child_by_field_name("type") for each in (node, *([] if group else clauses[:1])))
        for clause in clauses:
            is_value = all_values or clause.child_by_field_name("type") is not None
            if names := children(clause):
                full = (prefix + dotted(names[0])).lstrip("\\")
                self.aliases[is_value, dotted(names[-1]).rpartition("\\")[2]] = full
                self.import_path(full, line_of(clause))
        return 0

    def on_include(self, node: Node, parts: Parts) -> int:
        if match := _PATH.fullmatch(dotted(node.children[-1])):
            calls, anchor, levels, path = match.groups()
            up = calls.count("(") + int(levels or 1) - 1 - (anchor == "__FILE__")
            specifier = "./" + "../" * up + path.lstrip("/") if anchor else path
            self.code.data.setdefault("includes", []).append(specifier)
            self.imported(specifier, line_of(node), FILE)
        elif match := _ENDING.fullmatch(dotted(node.children[-1])):
            self.imported(match[1].lstrip("/"), line_of(node), ENDING)
        return self.walk(node)

    def full_name(self, spelled: str, is_value: bool = False) -> int:
        """A class, else a function or a constant."""
        head, slash, tail = spelled.partition("\\")
        if not is_value and spelled in ("self", "static", "$this", "parent"):
            return self._relative(spelled)
        if not is_value and (variable := self.local(spelled)) in self.named and variable:
            return variable
        alias = self.aliases.get((is_value and not slash, head))
        if not head:
            full = tail
        elif alias:
            full = alias + slash + tail
        else:
            full = self._in_namespace(spelled.removeprefix("namespace\\"))
        module = self.expr(op.MODULE, full, OR_GLOBAL if is_value and not slash and not alias else "")
        return self.refined("", self.expr(op.NAME, full.rpartition("\\")[2], NOTHING), module)

    def _relative(self, word: str) -> int:
        index = self.enclosing_type()
        if index == NOTHING:
            return 0
        if word == "parent":  # Traits come first among the bases, but are no parents.
            return self.parents.get(index, 0) if index in self.with_traits else self.expr(op.SUPER, index)
        if word == "self" and not self.code.definitions[index].flags & kinds.INTERFACE:
            return self.expr(op.DEFINED, index)
        return self.expr(op.TYPE_OF, self.expr(op.SELF, index))

    def class_name(self, node: Node) -> int:
        """A node that stands where a class does."""
        if node.type not in ("name", "qualified_name", "relative_name", "relative_scope"):
            return self.visit(node)
        expr = self.full_name(dotted(node))
        return self.refer(node, expr, line_of(node)) if self.code.exprs[expr][0] == op.SPECIAL else expr

    def on_use(self, node: Node, parts: Parts) -> int:
        if self._in_type:
            return self.class_name(node)
        return self.refer(node, self.full_name(dotted(node), is_value=True), line_of(node))

    def visit_primitive_type(self, node: Node) -> int:
        return self.doc_type(text(node))

    def doc_value(self, spelled: str, line: int = 0) -> int:
        return self.instance(self.doc_type(spelled, line))

    def doc_type(self, spelled: str, line: int = 0) -> int:
        """The type that a text spells. With a line, the classes in it count as used there."""
        spelled = spelled.lstrip("?")
        if (choices := split(spelled, "|"))[1:]:
            return self.either(self.doc_type(each, line) for each in choices)
        if (together := split(spelled, "&"))[1:]:
            return self.expr(op.GROUP, tuple(self.doc_type(each, line) for each in together))
        if spelled.endswith("[]"):
            return self.doc_type(f"array<{spelled[:-2]}>", line)
        if spelled[:1] == "(" and spelled[-1] == ")":
            return self.doc_type(spelled[1:-1], line)
        name, _, inner = spelled.partition("<")
        arguments = tuple(self.doc_type(each, line) for each in split(inner[:-1], ",")) if inner else ()
        if name.lstrip("\\") in _ARRAYS:
            item = arguments[1:2] or arguments[:1]  # Of two, the first is the key.
            return self.expr(op.INDEX, self.expr(op.BUILTIN, self.array), item or (0,))
        if name == "class-string" and arguments:
            return self.expr(op.TYPE_OF, arguments[0])
        if name in _NULLS or name in _SCALARS:
            return self.expr(op.NULL) if name in _NULLS else self.expr(op.BUILTIN, name)
        if not re.fullmatch(r"self|static|\$this|[\\A-Z][\w\\]*", name):
            return 0
        expr = self.full_name(name)
        if line and self.code.exprs[expr][0] == op.SPECIAL:
            self.use(op.REFERS, expr, line)
        return self.expr(op.INDEX, expr, arguments) if arguments else expr

    def typed(self, parts: Parts, capture: str, documented: str, line: int) -> int:
        """A value of the declared type, unless a comment says more."""
        declared = self.annotation(first(parts, capture))
        is_closer = not declared or "<" in documented or "[]" in documented
        return (self.doc_value(documented, line) if is_closer else 0) or declared
