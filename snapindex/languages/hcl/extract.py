"""HCL blocks, each named by the address that Terraform gives it: `var.region`, `aws_instance.web`."""

from tree_sitter import Node

from snapindex.languages.walk.extractor import Extractor
from snapindex.languages.walk.outline import comment_above
from snapindex.languages.walk.patterns import Parts
from snapindex.languages.walk.walker import children, line_of, of_type, text
from snapindex.model import code as kinds
from snapindex.model import operators as op
from snapindex.model.code import NOTHING
from snapindex.model.facts import DOC_LIMIT, IMPLICIT, Facts

_PREFIXES = {"resource": [], "variable": ["var"]}
_OWN_OBJECTS = frozenset({"each", "count", "self", "path", "terraform"})
_MODULE_SETTINGS = frozenset({"source", "version", "count", "for_each", "providers", "depends_on"})


def _body(block: Node) -> list[Node]:
    return [item for child in block.named_children if child.type == "body" for item in children(child)]


def _attributes(block: Node) -> dict[str, Node]:
    return {text(item.named_children[0]): item for item in _body(block) if item.type == "attribute"}


def _setting(block: Node, name: str) -> str:
    """An attribute's text, without quotes."""
    attribute = _attributes(block).get(name)
    return text(children(attribute)[-1]).strip('"') if attribute else ""


def _header(block: Node) -> list[str]:
    """A block's type and labels."""
    return [text(child).strip('"') for child in block.named_children if child.type in ("identifier", "string_lit")]


class Hcl(Extractor):
    def doc(self, node: Node, parts: Parts) -> str:
        # The comments above the first item stand outside the body.
        above = comment_above(node.parent if node.parent and node.prev_sibling is None else node, self.attributes)
        description = _setting(node, "description")
        return above or " ".join(description.split()[1:-1] if description[:2] == "<<" else [description])[:DOC_LIMIT]

    def symbol_flags(self, node: Node, parts: Parts, name: str) -> int:
        """Other blocks have their effect without being named."""
        return 0 if name.startswith(("var.", "local.", "data.")) else IMPLICIT

    def _declare(self, node: Node, address: str, form: str) -> int:
        """Declare a block or an attribute, and walk what it holds."""
        braces = of_type(node, "block_start")
        self.owner, symbol = self.symbol("value", form, address, node, {"body": braces})
        index = self.define(kinds.VARIABLE, address, symbol)
        self.code.names.setdefault(address, self.expr(op.DEFINED, index))
        self.walk(node)
        if form == "module" and (source := _setting(node, "source")):
            self.settle(index, self._module(node, source))
        self.owner = NOTHING
        return 0

    def _module(self, block: Node, source: str) -> int:
        attributes = _attributes(block)
        module = self.imported(source, line_of(attributes["source"]))
        for name, attribute in attributes.items():
            if name not in _MODULE_SETTINGS:
                self.use(op.REFERS, self.expr(op.MEMBER, module, f"var.{name}"), line_of(attribute))
        return module

    def visit_attribute(self, node: Node) -> int:
        return self._declare(node, text(node.named_children[0]), "key") if self.owner == NOTHING else self.walk(node)

    def visit_block(self, node: Node) -> int:
        form, *labels = _header(node) or [""]
        if self.owner != NOTHING:
            return self._binding(node, [_setting(node, "iterator"), *labels] if form == "dynamic" else [])
        if form != "locals":
            return self._declare(node, ".".join(_PREFIXES.get(form, [form]) + labels) or form, form)
        for name, attribute in _attributes(node).items():
            self._declare(attribute, f"local.{name}", "local")
        return 0

    def _binding(self, node: Node, names: list[str]) -> int:
        outer = self.enter()
        self.scope.names.update(dict.fromkeys(names, 0))
        self.walk(node)
        self.scope = outer
        return 0

    def visit_for_tuple_expr(self, node: Node) -> int:
        heads = of_type(node, "for_intro", "template_for_start")
        return self._binding(
            node, [text(each) for head in heads for each in children(head) if each.type == "identifier"]
        )

    visit_for_object_expr = visit_template_for = visit_for_tuple_expr

    def visit_function_call(self, node: Node) -> int:
        self.call(self.expr(op.BUILTIN, text(node.named_children[0])), (), line_of(node))
        return self.walk(node)

    def visit_variable_expr(self, node: Node) -> int:
        steps = [text(node), *_steps_after(node)]
        length = 3 if steps[0] == "data" else 2
        if len(steps) >= length and steps[0] not in _OWN_OBJECTS and self.local(steps[0]) is None:
            block = self.expr(op.NAME, ".".join(steps[:length]), NOTHING)
            self.use(op.REFERS, block, line_of(node))
            if steps[0] == "module" and len(steps) > 2:
                self.use(op.REFERS, self.expr(op.MEMBER, block, f"output.{steps[2]}"), line_of(node))
        return 0


def _steps_after(node: Node) -> list[str]:
    """The attribute names that follow a variable, past any subscripts."""
    steps, after = [], node.next_named_sibling
    if after is None and node.parent and node.parent.type == "binary_operation" and node.parent.parent:
        after = node.parent.parent.next_named_sibling  # The grammar leaves the right operand's steps outside.
    while after is not None and after.type in ("get_attr", "index", "splat"):
        if after.type != "index":
            steps += text(after).replace("[*]", "").replace(".*", "").partition("[")[0].split(".")[1:]
        after = after.next_named_sibling
    return steps


def extract(source: bytes, language: str) -> Facts:
    return Hcl(source, "hcl").extract()
