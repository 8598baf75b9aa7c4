"""What a NestJS application puts before the paths of its controllers: its prefix, a version, and a module's path."""

from snapindex.languages.frameworks.entities import decorated_methods, lineage
from snapindex.languages.frameworks.records import DEEPEST, Controllers
from snapindex.languages.frameworks.routes.controllers import ControllerReader
from snapindex.languages.frameworks.routes.rows import Router, add_mount, prefix_in, verbs_in
from snapindex.languages.frameworks.source import Source
from snapindex.languages.frameworks.terms import Term
from snapindex.languages.values import Entity
from snapindex.model.routes import ANY, PREFIXES, join_paths

# A controller cannot see whether versions are a part of paths, so it hangs under both of the first two routers.
_IN_PATH, _NOT_IN_PATH, _UNVERSIONED = "versions in path", "versions elsewhere", "unversioned"


def read(source: Source, framework: Controllers) -> None:
    reader = _Nest(source, framework)
    reader.read()
    reader.read_settings()
    reader.read_module_paths()


def _segments(version: Term) -> list[str]:
    """An empty one for `VERSION_NEUTRAL`."""
    return [each.literal and f"v{each.literal}" for each in version.items()]


class _Nest(ControllerReader):
    def routers(self, owner: Entity, method: Entity) -> list[Router]:
        """A controller has a router for each of its versions."""
        routers = self._versions(owner, method)
        for segment, router in routers.items():
            if segment is None:
                add_mount(self.source, self._router(_UNVERSIONED), "", router.name)
            else:
                add_mount(self.source, self._router(_IN_PATH, proven=False), segment, router.name)
                add_mount(self.source, self._router(_NOT_IN_PATH, proven=False), "", router.name)
        return list(routers.values())

    def _versions(self, owner: Entity, method: Entity) -> dict[str | None, Router]:
        own = [each.argument(0) for each in self.marks(method, "Version")]
        shared = [each.option("version") for each in self.marks(owner, "Controller")]
        segments = next(filter(None, map(_segments, own + shared)), None)
        return {each: self._router(f"{owner.id} {each}") for each in segments or (None,)}

    def full_path(self, prefix: str, path: str, owner: Entity, method: Entity) -> str:
        return super().full_path(prefix.rstrip("/"), path, owner, method)

    def read_settings(self) -> None:
        prefixing, versioning = self._setting("setGlobalPrefix"), self._setting("enableVersioning")
        if not prefixing and not versioning:
            return
        top, defaults = self._router("top"), [""]
        if prefixing:
            top = top.under(prefix_in(prefixing.argument(0)))
            self._exempt(top.prefix, prefixing.option("exclude"))
        if versioning and versioning.option("type").name in ("URI", ""):
            add_mount(self.source, top, "", self._router(_IN_PATH).name)
            defaults = _segments(versioning.option("defaultVersion")) or defaults
        else:
            add_mount(self.source, top, "", self._router(_NOT_IN_PATH).name)
        for segment in defaults:
            add_mount(self.source, top, segment, self._router(_UNVERSIONED).name)

    def _setting(self, name: str) -> Term | None:
        calls = (site.term for site in self.source.calls([name]))
        return next((call for call in calls if call.callee.comes_from(self.framework.modules)), None)

    def _exempt(self, prefix: str, routes: Term) -> None:
        """Each is a path, or an object with a path and a verb."""
        for route in routes.items():
            if path := route.literal or route.field("path").literal:
                for verb in verbs_in(route.field("method")) or [ANY]:
                    self.source.note("exempt", (self._router("").name, prefix, verb, path))

    def read_module_paths(self) -> None:
        for site in self.source.calls(["register"]):
            if site.term.callee.is_named("RouterModule.register"):
                self._place_modules(site.term.argument(0), "", 0)

    def _place_modules(self, routes: Term, outer: str, depth: int) -> None:
        """Each is a module, or an object with a path, a module and children."""
        for route in routes.items() if depth < DEEPEST else ():
            own = route.field("path")
            path = join_paths(outer, prefix_in(own)) if own.index else outer
            for module in (route.field("module") if own.index else route).types:
                for mark in self.marks(module, "Module"):
                    self._place_controllers(mark.option("controllers"), path)
            self._place_modules(route.field("children"), path, depth + 1)

    def _place_controllers(self, controllers: Term, path: str) -> None:
        for owner in (owner for each in controllers.items() for owner in each.types):
            methods = (method for base in lineage(owner) for method in decorated_methods(base))
            for name in sorted({each.name for method in methods for each in self._versions(owner, method).values()}):
                self.source.note(PREFIXES, (name, path))

    def _router(self, part: str, proven: bool = True) -> Router:
        """The applications of one repo each have a `src` of their own."""
        application, inside, _ = f"/{self.source.path}".partition("/src/")
        return Router(f"nestjs {application if inside else ''} {part}", proven)
