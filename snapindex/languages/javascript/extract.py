"""The facts of a JavaScript, TypeScript, Vue or Svelte file."""

from zlib import crc32

from tree_sitter import Node

from snapindex.languages.javascript import components, markup
from snapindex.languages.javascript.imports import Imports
from snapindex.model import code as kinds
from snapindex.model import operators as op
from snapindex.model.facts import EXPORTED, Facts, Symbol


class ComponentExtractor(Imports):
    """Reads the scripts of a component, and counts what its markup uses to the file."""

    def __init__(self, source: bytes, framework: str) -> None:
        self._component = components.split(source)
        self._framework = framework
        self._offered: dict[str, int] = {}
        language = self._component.language
        typed = language in ("ts", "typescript")
        super().__init__(self._component.script, "typescript" if typed else "tsx", typed or language == "tsx")

    def extract(self) -> Facts:
        facts = super().extract()
        facts.rest = crc32(self._component.markup.encode().strip(), facts.rest)
        return facts

    def visit_object(self, node: Node) -> int:
        """In Vue's options, `this` and the markup see the methods and the computed values."""
        instance = super().visit_object(node)
        options = self.code.definitions[self.definition_of(self.code.exprs[instance][1])]
        for name in ("components", "methods", "computed", "watch"):
            parts = self.code.exprs[options.members.get(name, 0)]
            if parts[0] != op.INSTANCE or self.definition_of(parts[1]) == kinds.NOTHING:
                continue
            group = self.code.definitions[self.definition_of(parts[1])]
            if name != "watch":
                self._offered.update(group.members)
            if name in ("methods", "computed"):
                options.bases.append(parts[1])
            if name in ("computed", "watch") and "methods" in options.members:
                group.bases.append(self.type_of(options.members["methods"]))
        return instance

    def _use_in_markup(self, use: markup.Use) -> None:
        first, *members = use.names
        # Svelte reads the store `count` as `$count`.
        name = first if first in self.code.names else first.removeprefix("$")
        if name not in self.code.names and name not in self._offered and not use.is_call:
            return
        self.value_names.add(name)
        expr = self._offered.get(name) or self.lookup(name)
        for member in members:
            self.use(op.REFERS, expr, use.line)
            expr = self.expr(op.MEMBER, expr, member)
        self.use(op.CALLS if use.is_call else op.REFERS, expr, use.line)

    def finish(self) -> None:
        for specifier, line in self._component.sources:
            self.imported(specifier, line)
        for use in markup.uses(self._component.markup, self._framework):
            self._use_in_markup(use)
        if "default" not in self.exports:
            self.outline.add(Symbol("function", "default", 1, 1, 1, "component", flags=EXPORTED), 0, 0)
            self.exports["default"] = self.defined(kinds.FUNCTION, "default", "function#default")
        super().finish()


def extract(source: bytes, language: str) -> Facts:
    if language in ("vue", "svelte"):
        return ComponentExtractor(source, language).extract()
    # The TSX grammar reads JavaScript too, so there is one set of node types to know.
    return Imports(source, "typescript" if language == "typescript" else "tsx", language != "javascript").extract()
