"""The facts of a JavaScript, TypeScript, Vue or Svelte file."""

from zlib import crc32

from tree_sitter import Node

from snapindex.languages.javascript import components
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
        for group in (options.members.get(name, 0) for name in ("methods", "computed")):
            if self.code.exprs[group][0] == op.INSTANCE:
                options.bases.append(self.type_of(group))
                literal = self.definition_of(self.code.exprs[group][1])
                self._offered.update(self.code.definitions[literal].members if literal != kinds.NOTHING else {})
        return instance

    def finish(self) -> None:
        for spelled, is_call, line in components.uses(self._component.markup, self._framework):
            # Svelte reads the store `count` as `$count`.
            name = spelled if spelled in self.code.names else spelled.removeprefix("$")
            if name in self.code.names or name in self._offered or is_call:
                self.value_names.add(name)
                self.use(op.CALLS if is_call else op.REFERS, self._offered.get(name) or self.lookup(name), line)
        if "default" not in self.exports:
            self.outline.add(Symbol("function", "default", 1, 1, 1, "component", flags=EXPORTED), 0, 0)
            self.exports["default"] = self.defined(kinds.FUNCTION, "default", "function#default")
        super().finish()


def extract(source: bytes, language: str) -> Facts:
    if language in ("vue", "svelte"):
        return ComponentExtractor(source, language).extract()
    # The TSX grammar reads JavaScript too, so there is one set of node types to know.
    return Imports(source, "typescript" if language == "typescript" else "tsx", language != "javascript").extract()
