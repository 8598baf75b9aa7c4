"""Koa's applications and routers, which `koa-mount` may put under a prefix."""

from snapindex.languages.frameworks.records import Mount, Routers
from snapindex.languages.frameworks.routes.routers import RouterReader
from snapindex.languages.frameworks.routes.rows import Router
from snapindex.languages.frameworks.source import Source
from snapindex.languages.frameworks.terms import Term


def read(source: Source, framework: Routers) -> None:
    _Koa(source, framework).read()


class _Koa(RouterReader):
    def mount(self, parent: Router, call: Term, mount: Mount) -> None:
        """`use(mount(prefix, child))` is read as `use(prefix, child)`."""
        given = call.argument(0).origin
        is_wrapped = given.is_call and given.callee.dotted in (".koa-mount", ".koa-mount.default")
        super().mount(parent, given if is_wrapped else call, mount)
