"""Hands a linked file to the readers of the frameworks that it shows signs of."""

import re
from functools import cache
from importlib import import_module

from snapindex.languages.frameworks.catalogue import frameworks_of
from snapindex.languages.frameworks.outside import is_within
from snapindex.languages.frameworks.source import Place, Source
from snapindex.languages.registry import LANGUAGES
from snapindex.languages.rules import File
from snapindex.languages.schemas.tables import READS, WRITES


def link_frameworks(file: File) -> None:
    grammar, source = LANGUAGES[file.unit.language].grammar, Source(file)
    _link_queries(source)
    used = {position for module in file.links.leaving for position in _holding(grammar, module)}
    marks = set(file.body.notes.get("marks", ()))
    for position, framework in enumerate(frameworks_of(grammar)):
        on_path = framework.paths and re.search(framework.paths, source.path)
        if position in used or on_path or (marks and not marks.isdisjoint(framework.marks)):
            import_module(f"{__package__}.{framework.reader}").read(source, framework)
    if "urls" in file.body.notes:
        import_module(f"{__package__}.routes.wrappers").read(source)
    file.links.edges += source.edges()


def _link_queries(source: Source) -> None:
    """SQL in a constant is run by the functions that name the constant."""
    for kind, table, line, constant, around in source.file.body.notes.get("queries", ()):
        named = source.places_naming(constant) if constant and kind in (READS, WRITES) else []
        for place in (Place(line, around), *named):
            source.touch(kind, f"table:{table}", place)


@cache
def _holding(grammar: str, module: str) -> list[int]:
    """The positions of the frameworks that a module is part of."""
    return [position for position, each in enumerate(frameworks_of(grammar)) if is_within(module, each.modules)]
