"""Rules for languages in which loading a file puts its top-level names into one shared scope.

Their extractors list the loaded files in `Code.passed_on`.
"""

import posixpath
import re
from collections.abc import Iterable

from snapindex.languages.rules import Context, Rules
from snapindex.languages.values import DOUBT, UNKNOWN, Unit, Value, alternatives, built_in, either, is_found
from snapindex.model.code import Code


def _stem(path: str) -> str:
    """A word that a file's path shares with any specifier that names it."""
    bare = re.sub(r"(?i)([./]init)?(\.(lua|r|sh|bash|zsh))?$", "", path, count=1)
    return bare.replace(".", "/").rpartition("/")[2]


class LoadingRules(Rules):
    language = ""

    def provides(self, path: str, code: Code) -> Iterable[str]:
        yield from (f"{self.language}:{name}" for name in code.names if not name.startswith("<"))
        yield from (f"{self.language}-loads:{_stem(code.exprs[module][1])}" for module in code.passed_on)

    def first_file(self, context: Context, paths: Iterable[str]) -> Unit | None:
        units = (context.unit(path) for path in map(posixpath.normpath, paths) if context.exists(path))
        return next((unit for unit in units if unit and unit.language == self.language), None)

    def ambient(self, context: Context, unit: Unit, name: str) -> Value | None:
        return _loaded(context, unit, name) if context.is_provided(f"{self.language}:{name}") else None

    def unbound(self, context: Context, unit: Unit, name: str) -> Value | None:
        """A file also sees the names of those that load it, which is likely: it may be loaded in other ways too."""
        if not context.is_provided(f"{self.language}:{name}"):
            return built_in(name)
        found = [each for loader in self._loaders(context, unit) if (each := _loaded(context, loader, name))]
        return either([*found, DOUBT]) if found else super().unbound(context, unit, name) or UNKNOWN

    def _loaders(self, context: Context, unit: Unit) -> list[Unit]:
        """The files that load one, directly or not."""

        def collect() -> list[Unit]:
            found = [unit]
            for each in found:
                candidates = context.providing(f"{self.language}-loads:{_stem(each.path)}")
                found += [other for other in candidates if other not in found and _loads(other, each)]
            return found[1:]

        return context.remember(("loaders", unit), collect, [])


def _loads(loader: Unit, unit: Unit) -> bool:
    return any(unit in alternatives(loader.context.evaluate(loader, module)) for module in loader.code.passed_on)


def _loaded(context: Context, unit: Unit, name: str) -> Value | None:
    found = context.exported(unit, name)
    return found if is_found(found) else None
