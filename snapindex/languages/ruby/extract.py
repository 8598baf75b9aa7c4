"""Ruby's calls, among them those that declare something: `require`, `include`, `attr_reader`."""

import re

from tree_sitter import Node

from snapindex.languages.ruby import tables
from snapindex.languages.ruby.expressions import literal_name
from snapindex.languages.ruby.macros import ATTRIBUTES
from snapindex.languages.ruby.specs import Specs
from snapindex.languages.walk.walker import children, line_of, text
from snapindex.model import operators as op
from snapindex.model.code import NOTHING
from snapindex.model.facts import Facts

_LOADERS = frozenset({"require", "require_relative", "load", "autoload", "require_dependency"})
_VISIBILITIES = frozenset({"public", "private", "protected", "module_function"})
_SENDS = frozenset({"send", "public_send", "__send__", "try"})
_FIXTURES = frozenset({"setup", "teardown", "before", "after", "let"})
_CLASS_MAKERS = frozenset({"Class.new", "Struct.new", "Data.define"})
_ITERATORS = frozenset(
    {"each", "map", "flat_map", "select", "reject", "find", "any?", "all?", "sum", "sort_by", "group_by", "find_each"}
)
_FINDERS = frozenset(
    {"find", "find_by", "find_by!", "first", "last", "create", "create!", "find_or_create_by", "build"}
)
_QUERIES = frozenset({"all", "where", "not", "order", "includes", "joins", "limit", "distinct", "preload"})
_OTHER_SELF = frozenset({"instance_eval", "instance_exec", "class_eval", "class_exec", "module_eval"})
_CALLBACK = re.compile(r"(skip_|prepend_|append_)?(before|after|around)_\w+|validates?|helper_method|rescue_from")
_BESIDE_FILE = re.compile(r"""__dir__|File\.dirname\(?\s*__FILE__""")
_QUOTED = re.compile(r"""["'](?:#\{[^}]*\})?([^"'#]*)["']""")


class Ruby(Specs):
    def visit_call(self, node: Node) -> int:
        field = node.child_by_field_name
        target, head, listed, block = field("receiver"), field("method"), field("arguments"), field("block")
        name, nodes = text(head) if head else "call", children(listed) if listed else []
        line = line_of(head or node)
        if head is not None and head.type == "super":
            return self.call(self._super(), self.values([*nodes, *filter(None, [block])]), line)
        may_be_spec = not self.method_name and (target is None or target.text == b"RSpec")
        if block is not None and may_be_spec and self.declares_spec(name, node, nodes, block):
            return 0
        if target is None and self._declares(name, node, nodes, block):
            return 0
        is_constant = name == "new" and target is not None and target.type in ("constant", "scope_resolution")
        receiver = None if target is None else self.unused(target) if is_constant else self.visit(target)
        if name == "class" and receiver is not None and not nodes:
            return self.expr(op.TYPE_OF, receiver)
        self._named_methods(name, receiver, nodes)
        if receiver is not None and name in _ITERATORS and [each.type for each in nodes] == ["block_argument"]:
            self.block_value = self.expr(op.ITEM, receiver)
        arguments = self.values(nodes) + ((self._block(name, receiver, block),) if block else ())
        if name == "raise" and nodes and nodes[0].type in ("constant", "scope_resolution"):
            self.use(op.CALLS, self.method(arguments[0], "new"), line)
        call = self.call(self.method(receiver, name), arguments, line)
        if receiver is not None and name in ("freeze", "dup", "clone", "tap"):
            return self.expr(op.HOLDING, receiver, call)
        if name in _FINDERS or name in _QUERIES:
            model = self.this if receiver is None else receiver
            found = self.special(tables.RECORD if name in _FINDERS else tables.RELATION, model, call)
            return self.expr(op.HOLDING, found, call)
        return call

    def _block(self, name: str, receiver: int | None, block: Node) -> int:
        if receiver is not None:
            is_item = name in _ITERATORS
            self.block_value = self.expr(op.ITEM, receiver) if is_item else receiver if name in ("tap", "then") else 0
        with self.restoring():
            if name in _OTHER_SELF:
                self.this = self.this if receiver is None else receiver
            elif name == "new" and receiver is not None and self.last_name(receiver) in ("Class", "Module", "Struct"):
                self.this, self.side = 0, ""
            elif receiver is None and not self.method_name and (name in _FIXTURES or _CALLBACK.fullmatch(name)):
                self.this = self.receiver_of(tables.INSTANCE)
            return self.visit(block)

    def visit_block_argument(self, node: Node) -> int:
        found, item, self.block_value = children(node), self.block_value, 0
        if found and (name := literal_name(found[0])):
            self.use(op.CALLS, self.method(item, name), line_of(node))
            return 0
        return self.last_of(found)

    def _super(self) -> int:
        receiver = self.this if self.scope.within != NOTHING and self.method_name else 0
        return self.refined(tables.SUPER, self.expr(op.NAME, self.method_name or "super", NOTHING), receiver)

    def visit_super(self, node: Node) -> int:
        return self.call(self._super(), (), line_of(node))

    def _named_methods(self, name: str, receiver: int | None, nodes: list[Node]) -> None:
        """Methods that a call names by symbols."""
        if nodes and (name in _SENDS or name == "method") and (named := literal_name(nodes[0])):
            self.use(op.CALLS if name in _SENDS else op.REFERS, self.method(receiver, named), line_of(nodes[0]))
        elif receiver is None and not self.method_name and self.scope.within != NOTHING and _CALLBACK.fullmatch(name):
            for node in nodes:
                is_option = node.type == "pair" and literal_name(node.named_children[0]) in ("if", "unless", "with")
                value = node.child_by_field_name("value") if is_option else None if name == "validates" else node
                if named := literal_name(value):
                    self.use(op.REFERS, self.method(self.receiver_of(tables.INSTANCE), named), line_of(node))

    def _declares(self, name: str, node: Node, nodes: list[Node], block: Node | None) -> bool:
        """Handle a call without a receiver that declares something. True where nothing is left to record."""
        title = literal_name(nodes[0]) if nodes else ""
        if name in _LOADERS and nodes:
            self._load(name, nodes[-1])
        elif block and title and name in ("define_method", "define_singleton_method"):
            side = self.side if name == "define_method" else tables.SINGLETON
            self.define_method(node, {**self.block_parts(block), "name": nodes[:1]}, title, side)
            return True
        elif name in _VISIBILITIES:
            self._set_visibility(name, nodes)
            return True
        elif name == "include" and self.scope.definition == NOTHING:
            for module in self.values(nodes):
                self.add_first(self.exports, tables.INCLUDE, module)
            return True
        elif self.scope.within != NOTHING and not self.method_name:
            return self._declares_in_type(name, node, nodes, block)
        return False

    def _declares_in_type(self, name: str, node: Node, nodes: list[Node], block: Node | None) -> bool:
        if name in ("include", "prepend", "extend"):
            how = tables.EXTEND if self.side == tables.SINGLETON else f"<{name}>"
            for argument in reversed(nodes):
                module = self.unused(argument)
                self.add_module(self.scope.within, how, module)
                if argument.type != "self":
                    is_base = how != tables.EXTEND and not self.in_group()
                    self.use(op.INHERITS if is_base else op.REFERS, module, line_of(argument))
        elif name in ATTRIBUTES:
            for argument in nodes:
                self.attribute(name, argument, node)
        elif name == "alias_method" and len(nodes) == 2 and all(map(literal_name, nodes)):
            self.alias(literal_name(nodes[0]), literal_name(nodes[1]), line_of(node))
        elif name == "class_methods" and block:
            with self.restoring():
                self.side = tables.GRANTED
                self.visit(block.child_by_field_name("body"))
        else:
            self.make_methods(name, nodes)
            return False
        return True

    def visit_identifier(self, node: Node) -> int:
        if text(node) in _VISIBILITIES and not self.method_name:
            self.visibility = text(node)
            return 0
        return super().visit_identifier(node)

    def _set_visibility(self, visibility: str, nodes: list[Node]) -> None:
        outer, self.visibility = self.visibility, visibility
        self.values(nodes)
        if visibility == "module_function" and self.scope.within != NOTHING:
            members = self.code.definitions[self.scope.within].members
            for name in map(literal_name, nodes):
                if tables.INSTANCE + name in members:
                    self.add_method(name, members[tables.INSTANCE + name], tables.SINGLETON)
        self.visibility = outer if nodes else visibility

    def _load(self, loader: str, argument: Node) -> None:
        path, spelled = literal_name(argument), text(argument)
        form = "relative" if loader == "require_relative" else ""
        if not path and ("__FILE__" in spelled or "__dir__" in spelled) and spelled.count("#{") <= 1:
            if "#{" in spelled and not _BESIDE_FILE.search(spelled.partition("#{")[2]):
                return
            pieces = [piece.strip("/") for piece in _QUOTED.findall(spelled)]
            path, form = "/".join(pieces), "relative"
            if not _BESIDE_FILE.search(spelled):  # `File.expand_path("../name", __FILE__)` starts at the file.
                path = path.removeprefix("../")
        if path:
            self.add_first(self.exports, tables.REQUIRES, self.imported(path, line_of(argument), form))

    def visit_assignment(self, node: Node) -> int:
        """`Point = Struct.new(:x) do ... end` declares a class."""
        target, value = node.named_children[0], node.child_by_field_name("right")
        if target.type != "constant" or value is None or value.type != "call":
            return super().visit_assignment(node)
        maker = ".".join(text(child) for child in value.named_children[:2])
        if maker not in _CLASS_MAKERS:
            return super().visit_assignment(node)
        listed, block = value.child_by_field_name("arguments"), value.child_by_field_name("block")
        nodes = children(listed) if listed else []
        parts = {"name": [target], "body": block.children_by_field_name("body") if block else []}
        if maker == "Class.new" and nodes:
            parts["extends"] = [nodes.pop(0)]
        self.values(nodes)
        self.open_type(node, parts, self.full_name(text(target)), "class")
        return 0


def extract(source: bytes, language: str) -> Facts:
    return Ruby(source).extract()
