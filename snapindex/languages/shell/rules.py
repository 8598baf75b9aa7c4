"""Which file a shell script sources or runs."""

import posixpath
from collections.abc import Iterable

from snapindex.languages.loading import LoadingRules
from snapindex.languages.places import closest, folders_above
from snapindex.languages.rules import Context, File
from snapindex.languages.shell.paths import ANYWHERE, HERE
from snapindex.languages.values import DOUBT, UNKNOWN, Outside, Unit, Value, either
from snapindex.model.code import NOTHING, Code
from snapindex.model.graph import Edge
from snapindex.model.ids import file_id, symbol_id

_FILE_NAME = "shell-file:"


class ShellRules(LoadingRules):
    language = "shell"

    def provides(self, path: str, code: Code) -> Iterable[str]:
        return (*super().provides(path, code), _FILE_NAME + posixpath.basename(path))

    def module(self, context: Context, unit: Unit, specifier: str, form: str) -> Value:
        folders = list(folders_above(unit.path))
        if specifier.startswith(("/", "~")):
            return Outside(specifier) if ANYWHERE not in specifier else UNKNOWN
        if ANYWHERE in specifier:
            return self._by_ending(context, unit, specifier.rpartition(ANYWHERE)[2])
        if specifier.startswith(HERE):
            return self.first_file(context, [specifier.replace(HERE, folders[0] or ".")]) or UNKNOWN
        # The path starts at the working folder, which is usually the script's or one above it.
        return self.first_file(context, (posixpath.join(folder, specifier) for folder in folders)) or UNKNOWN

    def _by_ending(self, context: Context, unit: Unit, ending: str) -> Value:
        """`$ROOT/lib/log.sh` likely is the nearest script whose path ends so."""
        ending = posixpath.normpath(ending) if ending.startswith("/") else ""
        paths = context.providers(_FILE_NAME + posixpath.basename(ending)) if ending else ()
        found = closest(unit.path, [path for path in paths if f"/{path}".endswith(ending)])
        return either([context.unit(found[0]) or UNKNOWN, DOUBT]) if len(found) == 1 else UNKNOWN

    def link(self, context: Context, file: File) -> None:
        """Running a script refers to it."""
        path, lines = file.unit.path, dict[tuple[str, str], list[int]]()
        for specifier, owner, line in file.body.notes.get("scripts", ()):
            script = self.module(context, file.unit, specifier, "")
            if type(script) is Unit and script is not file.unit:
                symbol = None if owner == NOTHING else file.symbols[owner]
                source = symbol_id(symbol.kind, path, symbol.name) if symbol else file_id(path)
                lines.setdefault((source, file_id(script.path)), []).append(line)
        file.links.edges += [Edge(source, "references", target, path, at) for (source, target), at in lines.items()]


RULES = ShellRules()
