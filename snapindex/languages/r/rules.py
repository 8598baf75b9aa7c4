"""R's sourced files and packages. The files in a folder named `R` share their names."""

import posixpath
from collections.abc import Iterable, Sequence

from snapindex.languages.loading import LoadingRules
from snapindex.languages.places import folders_above
from snapindex.languages.rules import Context, File
from snapindex.languages.values import UNKNOWN, Function, Namespace, Outside, Unit, Value
from snapindex.model.code import INTERFACE, NOTHING, Code
from snapindex.model.graph import Edge
from snapindex.model.ids import symbol_id
from snapindex.model.operators import last_name

PACKAGE = "package"  # The form of a module that is no path.
METHOD = "method"  # The text of a `REFINED` name that may be a method of its second operand.

_PACKAGE = "r-package:"
_APPS = ("app.R", "server.R", "ui.R")  # Shiny loads the `R` folder beside these.


def _key(folder: str, inner: str = "") -> str:
    return f"r-folder:{posixpath.join(folder, inner).rstrip('/')}"


class RRules(LoadingRules):
    language = "r"

    def provides(self, path: str, code: Code) -> Iterable[str]:
        yield from super().provides(path, code)
        folder, name = posixpath.split(path)
        is_test_helper = folder.endswith("testthat") and name.startswith(("helper", "setup"))
        if PACKAGE in code.data:
            yield _PACKAGE + code.data[PACKAGE]
        elif posixpath.basename(folder) == "R" or is_test_helper:
            yield from (_key(folder), *(f"{_key(folder)}:{each}" for each in code.names))

    def module(self, context: Context, unit: Unit, specifier: str, form: str) -> Value:
        if form == PACKAGE:
            return self.published(context, specifier) or Outside(specifier)
        if specifier.startswith(("/", "~", "http:", "https:")):
            return Outside(specifier)
        # The path starts at the working folder, which is usually the script's or one above it.
        paths = (posixpath.join(folder, specifier) for folder in folders_above(unit.path))
        return self.first_file(context, paths) or UNKNOWN

    def published(self, context: Context, specifier: str) -> Value | None:
        paths = context.providers(_PACKAGE + specifier)
        return Namespace(context, self, _key(posixpath.dirname(paths[0]), "R")) if paths else None

    def files(self, context: Context, key: str) -> Sequence[str]:
        return context.providers(key)

    def ambient(self, context: Context, unit: Unit, name: str) -> Value | None:
        folder, file_name = posixpath.split(unit.path)
        keys = [_key(folder), *([_key(folder, "R")] if file_name in _APPS else [])]
        if "/tests/" in f"/{unit.path}":
            keys.append(_key(f"/{unit.path}".rpartition("/tests/")[0].lstrip("/"), "R"))
        found = (self.member(context, key, name) for key in keys)
        return super().ambient(context, unit, name) or next(filter(None, found), None)

    def special(self, context: Context, unit: Unit, tag: str, operands: Sequence[int], text: str) -> Value:
        """A method, or a function whose name the file itself gives to data."""
        name = last_name(unit.code.exprs, operands[0])
        if text == METHOD:
            method = context.member(context.evaluate(unit, operands[1]), name)
            return method if type(method) is Function else context.evaluate(unit, operands[0])
        found = (context.member(context.evaluate(unit, module), name) for module in reversed(unit.code.passed_on))
        return next((each for each in found if type(each) is Function), UNKNOWN)

    def link(self, context: Context, file: File) -> None:
        """`area.circle` overrides `area`, if that calls `UseMethod`."""
        path = file.unit.path
        functions = {each.name: each for each in file.symbols if each.kind == "function" and each.parent == NOTHING}
        for symbol in functions.values():
            steps = symbol.name.split(".")
            for end in range(1, len(steps)):
                generic = context.name(file.unit, ".".join(steps[:end]))
                if type(generic) is Function and generic.entity.definition.flags & INTERFACE:
                    method = symbol_id("function", path, symbol.name)
                    file.links.edges.append(Edge(method, "overrides", generic.entity.id, path, [symbol.line]))


RULES = RRules()
