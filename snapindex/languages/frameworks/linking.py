"""Hands a linked file to the readers of the frameworks that it shows signs of."""

import re
from functools import cache
from importlib import import_module

from snapindex.languages.frameworks.catalogue import frameworks_of
from snapindex.languages.frameworks.data.query_uses import link_queries
from snapindex.languages.frameworks.outside import is_within
from snapindex.languages.frameworks.source import Source
from snapindex.languages.registry import LANGUAGES
from snapindex.languages.rules import File


def link_frameworks(file: File) -> None:
    grammar, source = LANGUAGES[file.unit.language].grammar, Source(file)
    link_queries(source)
    used = {position for module in file.links.leaving for position in _holding(grammar, module)}
    marks = set(file.body.notes.get("marks", ()))
    for position, framework in enumerate(frameworks_of(grammar)):
        on_path = framework.paths and re.search(framework.paths, source.path)
        shows_signs = position in used or on_path or (marks and not marks.isdisjoint(framework.marks))
        if shows_signs and (framework.in_tests or not source.is_test):
            import_module(f"{__package__}.{framework.reader}").read(source, framework)
    if "urls" in file.body.notes:
        import_module(f"{__package__}.routes.wrappers").read(source)
    file.links.edges += source.edges()


@cache
def _holding(grammar: str, module: str) -> list[int]:
    """The positions of the frameworks that a module is part of."""
    return [position for position, each in enumerate(frameworks_of(grammar)) if is_within(module, each.modules)]
