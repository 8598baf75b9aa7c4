"""Hands a linked file to the readers of the frameworks that it shows signs of."""

import re
from functools import cache
from importlib import import_module

from snapindex.languages.frameworks.catalogue import frameworks_of
from snapindex.languages.frameworks.outside import is_within
from snapindex.languages.frameworks.source import Source
from snapindex.languages.registry import LANGUAGES
from snapindex.languages.rules import File


def link_frameworks(file: File) -> None:
    grammar, source = LANGUAGES[file.unit.language].grammar, Source(file)
    for kind, table, line in file.body.notes.get("queries", ()):
        source.touch(kind, f"table:{table}", line)
        for use in source.uses_of_constant_at(line) if kind in ("reads", "writes") else ():
            source.touch(kind, f"table:{table}", use)
    used = {position for module in file.links.leaving for position in _holding(grammar, module)}
    marks = set(file.body.notes.get("marks", ()))
    for position, framework in enumerate(frameworks_of(grammar)):
        on_path = framework.paths and re.search(framework.paths, source.path)
        if position in used or on_path or (marks and not marks.isdisjoint(framework.marks)):
            import_module(f"{__package__}.{framework.reader}").read(source, framework)
    file.links.edges += source.edges()


@cache
def _holding(grammar: str, module: str) -> list[int]:
    """The positions of the frameworks that a module is part of."""
    return [position for position, each in enumerate(frameworks_of(grammar)) if is_within(module, each.modules)]
