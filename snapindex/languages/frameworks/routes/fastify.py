"""Fastify's plugins that take no prefix, and those that `@fastify/autoload` finds in a folder."""

import posixpath

from snapindex.languages.frameworks.records import Mount, Routers
from snapindex.languages.frameworks.routes.routers import RouterReader
from snapindex.languages.frameworks.routes.rows import Router, add_mount, prefix_in
from snapindex.languages.frameworks.source import Site, Source
from snapindex.languages.frameworks.terms import Term
from snapindex.languages.javascript.standard import WHOLE_MODULE
from snapindex.languages.places import beside, folders_above
from snapindex.model.routes import ROUTES


def read(source: Source, framework: Routers) -> None:
    reader = _Fastify(source, framework)
    reader.read()
    reader.offer_to_folder()


def _folder(path: str) -> Router:
    """It has a prefix only if it, or one above it, is loaded."""
    return Router(f"fastify {path}/", proven=False)


class _Fastify(RouterReader):
    def call(self, site: Site) -> None:
        call = site.term
        if call.name != "register" or not call.argument(0).comes_from("@fastify/autoload fastify-autoload"):
            super().call(site)
            return
        steps = [each.literal for each in call.option("dir").origin.arguments[1:]]  # After the file's own folder.
        option = call.option("options").field("prefix")
        for parent in self.receivers(call) if steps and all(steps) else ():
            folder = _folder(beside(self.source.path, posixpath.join(*steps)))
            add_mount(self.source, parent._replace(proven=True), prefix_in(option) if option.index else "", folder.name)

    def prefixes(self, call: Term, arguments: list[Term], mount: Mount) -> list[str]:
        """`fastify-plugin` gives a plugin its parent's router, whatever the prefix."""
        wrappers = (each for each in self.tracer.layers(arguments[0]) if each.callee.comes_from("fastify-plugin"))
        if any(not each.option("encapsulate").index for each in wrappers):
            return []
        return super().prefixes(call, arguments, mount)

    def offer_to_folder(self) -> None:
        """Put the file's plugin under its folder, and each folder under the one above."""
        exports = self.source.unit.code.exports or {}
        exported = Term(self.source.unit, exports.get("default") or exports.get(WHOLE_MODULE, 0))
        plugins = self.tracer.fillers(exported) if self.source.file.links.notes.get(ROUTES) else []
        if not plugins:
            return
        add_mount(self.source, _folder(posixpath.dirname(self.source.path)), "", self.tracer.parameter(plugins[0], 0))
        for folder in filter(None, folders_above(self.source.path)):
            above, name = posixpath.split(folder)
            add_mount(self.source, _folder(above), name, _folder(folder).name)
