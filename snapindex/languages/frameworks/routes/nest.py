"""The prefix and the versions that a NestJS application puts before the paths of its controllers."""

from snapindex.languages.frameworks.records import Controllers
from snapindex.languages.frameworks.routes.controllers import ControllerReader
from snapindex.languages.frameworks.routes.rows import Router, add_mount, prefix_in
from snapindex.languages.frameworks.source import Source
from snapindex.languages.frameworks.terms import Term
from snapindex.languages.values import Entity

# A controller cannot see whether versions are a part of paths, so it hangs under both of the first two routers.
_IN_PATH, _NOT_IN_PATH, _UNVERSIONED = "versions in path", "versions elsewhere", "unversioned"


def read(source: Source, framework: Controllers) -> None:
    reader = _Nest(source, framework)
    reader.read()
    if not source.is_test:
        reader.read_settings()


def _segments(version: Term) -> list[str]:
    """An empty one for `VERSION_NEUTRAL`."""
    return [each.literal and f"v{each.literal}" for each in version.items()]


class _Nest(ControllerReader):
    def routers(self, owner: Entity, method: Entity) -> list[Router]:
        own = [each.argument(0) for each in self.marks(method, "Version")]
        shared = [each.option("version") for each in self.marks(owner, "Controller")]
        segments = next(filter(None, map(_segments, own + shared)), [])
        for segment in segments:
            child = self._router(f"version {segment}").name
            add_mount(self.source, self._router(_IN_PATH, proven=False), segment, child)
            add_mount(self.source, self._router(_NOT_IN_PATH, proven=False), "", child)
        return [self._router(f"version {each}") for each in segments] or [self._router(_UNVERSIONED)]

    def full_path(self, prefix: str, path: str, owner: Entity, method: Entity) -> str:
        return super().full_path(prefix.rstrip("/"), path, owner, method)

    def read_settings(self) -> None:
        calls = (site.term for site in self.source.calls(self.framework.calls.split()))
        settings = {call.name: call for call in calls if call.callee.comes_from(self.framework.modules)}
        if not settings:
            return
        top = self._router("top")
        if prefixing := settings.get("setGlobalPrefix"):
            top = top.under(prefix_in(prefixing.argument(0)))
        versioning, defaults = settings.get("enableVersioning"), [""]
        if versioning and versioning.option("type").name in ("URI", ""):
            add_mount(self.source, top, "", self._router(_IN_PATH).name)
            defaults = _segments(versioning.option("defaultVersion")) or defaults
        else:
            add_mount(self.source, top, "", self._router(_NOT_IN_PATH).name)
        for segment in defaults:
            add_mount(self.source, top, segment, self._router(_UNVERSIONED).name)

    def _router(self, part: str, proven: bool = True) -> Router:
        """The applications of one repo each have a `src` of their own."""
        application, inside, _ = f"/{self.source.path}".partition("/src/")
        return Router(f"nestjs {application if inside else ''} {part}", proven)
