"""Hands a linked file to the readers of the frameworks that it shows signs of."""

import re
from importlib import import_module

from snapindex.languages.frameworks.catalogue import frameworks_of
from snapindex.languages.frameworks.records import Framework
from snapindex.languages.frameworks.source import Source
from snapindex.languages.frameworks.terms import is_within
from snapindex.languages.registry import LANGUAGES
from snapindex.languages.rules import File


def link_frameworks(file: File) -> None:
    source = Source(file)
    for kind, table, line in file.body.notes.get("queries", ()):
        source.touch(kind, f"table:{table}", line)
    for framework in frameworks_of(LANGUAGES[file.unit.language].grammar):
        if _shows(file, framework):
            import_module(f"{__package__}.{framework.reader}").read(source, framework)
    file.links.edges += source.edges()


def _shows(file: File, framework: Framework) -> bool:
    return (
        any(mark in framework.marks for mark in file.body.notes.get("marks", ()))
        or any(is_within(module, framework.modules) for module in file.links.leaving)
        or bool(framework.paths and re.search(framework.paths, file.unit.path))
    )
