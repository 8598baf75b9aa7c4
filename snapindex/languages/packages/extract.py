"""Imports, modifiers, annotations and constructors."""

from tree_sitter import Node

from snapindex.languages import grammars
from snapindex.languages.packages.rules import CONSTRUCTOR, WILDCARD, joined
from snapindex.languages.walk.extractor import Extractor
from snapindex.languages.walk.patterns import Parts
from snapindex.languages.walk.walker import children, first, line_of, text
from snapindex.model import code as kinds
from snapindex.model import operators as op
from snapindex.model.code import NOTHING
from snapindex.model.facts import EXPORTED, IMPLICIT

_VARIABLES = ("variable_declarator", "property_declaration", "val_definition", "var_definition", "enum_constant")
_VARIABLE_NAMES = ("identifier", "variable_declaration")


def dotted(node: Node) -> str:
    return "".join(text(node).split()).replace("`", "")


def _has_error(grammar: str, source: bytes) -> bool:
    return grammars.parse(grammar, source).root_node.has_error


def _holder(node: Node) -> str:
    """The name of the variable in whose value a node stands."""
    while node.parent is not None:
        node = node.parent
        if node.type in _VARIABLES:
            name = next((each for each in children(node) if each.type in _VARIABLE_NAMES), None)
            return dotted(name).partition(":")[0] if name else ""
    return ""


class PackageExtractor(Extractor):
    overloads = True
    array = "Array"
    standard: tuple[str, ...] = ()  # How the names of the packages begin that the prelude stands for.
    runtime_calls: frozenset[str] = frozenset()  # Functions that are called without being named.
    public_by_default = False

    def __init__(self, source: bytes, grammar: str) -> None:
        super().__init__(source, grammar)
        repaired = self.repaired(source)
        if repaired != source and (not _has_error(grammar, repaired) or _has_error(grammar, source)):
            self.source = repaired
        self.exports: dict[str, int] = {}
        self.code.exports = self.exports
        self.package = ""
        self.unexported: set[str] = set()  # Names at the top of the file that only it sees.
        self._holders: dict[int, str] = {}

    def repaired(self, source: bytes) -> bytes:
        """The source as the grammar reads it best. Every byte keeps its place."""
        return source

    def finish(self) -> None:
        namespaces = [each for each in self.code.definitions if each.kind == kinds.NAMESPACE]
        for namespace in namespaces:
            for name, expr in namespace.members.items():
                self.merge(self.exports, joined(namespace.name, name), expr)
        self.code.data.update(
            package=self.package, packages=sorted({self.package, *(each.name for each in namespaces)})
        )
        for name, expr in self.code.names.items():
            if name not in self.unexported:
                self.merge(self.exports, joined(self.package, name), expr)

    def overload(self, callee: int, arguments: tuple[int, ...]) -> int:
        return self.expr(op.ARITY, callee, len(arguments), arguments)

    def on_package(self, node: Node, parts: Parts) -> int:
        self.package = dotted(parts["name"][0])
        return 0

    def import_path(self, specifier: str, line: int, form: str = "") -> int:
        """Record the import of a full name and of the file that declares it."""
        module = self.imported(specifier, line, form)
        self.use(op.IMPORTS, self.special("sources", module), line)
        return module

    def import_name(self, specifier: str, name: str, line: int) -> None:
        module = self.import_path(specifier, line)
        if specifier.startswith(self.standard):
            module = self.expr(op.BUILTIN, specifier.rpartition(".")[2])
        if self.scope.members is self.code.names:
            self.unexported.add(name)
        earlier = self.code.names.get(name)
        self.bind_named(name, module)
        if earlier is not None:  # Functions of one name from several places overload each other.
            self.code.names[name] = self.expr(op.GROUP, (earlier, module))

    def import_all(self, specifier: str, line: int) -> None:
        self.code.opened.append(self.import_path(specifier, line, WILDCARD))

    def modifiers(self, node: Node) -> list[Node]:
        """A declaration's keywords and annotations."""
        return [each for child in node.children if child.type == "modifiers" for each in child.children]

    def keywords(self, node: Node) -> set[str]:
        return {text(each) for each in self.modifiers(node) if "annotation" not in each.type}

    def modified(self, node: Node, parts: Parts) -> Parts:
        """The captures, with those that the modifiers imply."""
        found = dict(parts)
        for each in self.modifiers(node):
            if "annotation" in each.type:
                found["decorator"] = [*found.get("decorator", ()), each]
            elif (word := text(each)) in ("static", "private", "protected", "public", "internal"):
                found[word] = [each]
            elif word in ("override", "operator", "implicit"):  # What it overrides may lie in a library.
                found["implicit"] = [each]
        return found

    def symbol_flags(self, node: Node, parts: Parts, name: str) -> int:
        within = self.scope.within
        in_interface = within != NOTHING and self.code.definitions[within].flags & kinds.INTERFACE
        public = "public" in parts or "protected" in parts
        public |= bool(self.public_by_default or in_interface) and "private" not in parts and "internal" not in parts
        exported = public and self.scope.members is not None
        flags = super().symbol_flags(node, parts, name) & ~EXPORTED
        return flags | exported * EXPORTED | (name in self.runtime_calls) * IMPLICIT

    def on_type(self, node: Node, parts: Parts) -> int:
        return super().on_type(node, self.modified(node, parts))

    def qualified(self, name: str) -> tuple[str, int]:
        """Outside a function, an anonymous class goes by what holds it. Else its methods would pass for its owner's."""
        holder = self._holders.get(self.scope.definition)
        return super().qualified(f"{holder}.{name}" if holder else name)

    def type(self, node: Node, parts: Parts, name: str, form: str) -> int:
        if not name and self.caller == NOTHING and node.type != "companion_object":
            self._holders[len(self.code.definitions)] = _holder(node) or ("" if self.owner == NOTHING else "init")
        return super().type(node, parts, name, form)

    def on_function(self, node: Node, parts: Parts) -> int:
        return super().on_function(node, self.modified(node, parts))

    def on_constructor(self, node: Node, parts: Parts, name: str = "") -> int:
        """A function that is kept apart from the type whose name it has."""
        parts = {**self.modified(node, parts), "constructor": [node]}
        name = name or text(parts["name"][0])
        self.bind_named(CONSTRUCTOR, self.function(node, parts, name, "constructor", bind=False))
        return 0

    def on_primary(self, node: Node, parts: Parts) -> int:
        """The parameters in a type's head: its constructor's, and its fields."""
        owner = self.scope.within
        if owner == NOTHING or self.scope.members is None:
            return self.walk(node)
        index = self.define(kinds.FUNCTION, "", flags=kinds.CONSTRUCTOR)
        self.bind(CONSTRUCTOR, self.expr(op.DEFINED, index))
        outer = self.enter(index)
        self.parameters({"parameters": [node]})
        inner, self.scope = self.scope, outer
        for name, value in inner.names.items():
            self.primary_member(name, value)
        return 0

    def primary_member(self, name: str, value: int) -> None:
        self.own_field(name, value)

    def on_decorator(self, node: Node, parts: Parts) -> int:
        """An annotation's `@name` and `@arguments`. It reads as a call, but only refers to its type."""
        callee = self.visit(parts["name"][0])
        arguments = first(parts, "arguments")
        return self.expr(op.CALL, callee, self.values(children(arguments)) if arguments else ())

    def expect_arguments(self, constructed: int, arguments: tuple[int, ...]) -> None:
        """Type the closures that a declaration hands to a constructor."""
        for position, argument in enumerate(arguments):
            if self.takes_context(argument):
                self.expect(argument, self.expr(op.EXPECTED, self.expr(op.CALL, constructed, arguments), position))

    def primary_parameters(self, definition: kinds.Definition) -> list[int]:
        made = self.code.exprs[definition.members.get(CONSTRUCTOR, 0)]
        primary = self.definition_of(made[1][0] if made[0] == op.GROUP else definition.members.get(CONSTRUCTOR))
        return [] if primary == NOTHING else [value for _, value, _ in self.code.definitions[primary].parameters]

    def add_copy(self, data_type: int) -> None:
        """Give a data class the method that its compiler writes."""
        copy = self.define(kinds.FUNCTION, "copy", "", kinds.TYPED, self.expr(op.SELF, self.definition_of(data_type)))
        self.code.definitions[self.definition_of(data_type)].members.setdefault("copy", self.expr(op.DEFINED, copy))

    def as_extension(self, method: kinds.Definition, receiver: int) -> int:
        """Declare a method once more, as an extension function of a type. The two share their node."""
        self.code.definitions.append(method._replace(bases=[receiver]))
        return self.expr(op.DEFINED, len(self.code.definitions) - 1)

    def in_closure(self) -> bool:
        index = self.scope.definition
        return index != NOTHING and bool(self.code.definitions[index].flags & kinds.CLOSURE)

    def add_to_file(self, extension: int) -> None:
        """Let the whole file find an extension that is declared inside something."""
        name = "." + self.code.definitions[self.definition_of(extension)].name
        self.unexported.add(name)
        self.merge(self.code.names, name, extension)

    def on_constant(self, node: Node, parts: Parts) -> int:
        """The `@name` of one of an enum's values."""
        enum = self.expr(op.DEFINED, self.scope.within) if self.scope.within != NOTHING else 0
        self.declare(parts["name"][0], self.instance(enum), node, {"annotation": [], "static": []})
        arguments = self.values(child for each in parts.get("arguments", ()) for child in children(each))
        self.expect_arguments(enum, arguments)
        self.rest(node, parts)
        if "body" in parts:
            self._constant_body(node, parts, enum)
        return 0

    def _constant_body(self, node: Node, parts: Parts, enum: int) -> None:
        """A value with a body is a subclass."""
        name = text(parts["name"][0])
        symbol, symbol_node = self.symbol("type", "constant", name, node, {**parts, "implicit": []})
        index = self.define(kinds.TYPE, name, symbol_node)
        self.code.definitions[index].bases.append(enum)
        owner, self.owner, outer = self.owner, symbol, self.enter(index)
        self.visit(parts["body"][0])
        self.scope, self.owner = outer, owner

    def on_thrown(self, node: Node, parts: Parts) -> int:
        """An expression that never gives a value, and so drops out of a choice."""
        self.walk(node)
        return self.expr(op.NULL)

    def on_quoted(self, node: Node, parts: Parts) -> int:
        """A string whose children are its text, its escapes and the code in it."""
        pieces: list[str | int] = []
        for child in node.named_children:
            if "escape" in child.type:
                piece: str | int = " " if text(child)[1:] in ("n", "r", "t") else text(child)[1:]
            elif "content" in child.type or "fragment" in child.type:
                piece = text(child)
            elif child.type.endswith(("_start", "_end", "_quote", "_encoding")):
                continue
            else:
                piece = self.visit(child)
            if pieces and isinstance(piece, str) and isinstance(pieces[-1], str):
                pieces[-1] += piece
            else:
                pieces.append(piece)
        if all(isinstance(piece, str) for piece in pieces):
            return self.string("".join(map(str, pieces)))
        return self.expr(op.JOINED, tuple(self.string(piece) if isinstance(piece, str) else piece for piece in pieces))

    def operation(self, method: str, operands: tuple[int, ...], line: int) -> int:
        """An operator, which is mostly the language's own. It is a call only where it proves to be the repo's."""
        if any(self.code.exprs[each][0] in (op.STRING, op.JOINED) for each in operands) and method in ("+", "plus"):
            return self.expr(op.JOINED, operands)
        if not operands or not operands[0]:
            return 0
        result = self.special("operator", self.expr(op.MEMBER, operands[0], method))
        self.use(op.REFERS, result, line)
        return result

    def passed_method(self, member: int, node: Node) -> int:
        """A reference to a method, which ends on the nearest of that name."""
        return self.refer(node, self.expr(op.ARITY, member, op.ANY_ARITY), line_of(node))
