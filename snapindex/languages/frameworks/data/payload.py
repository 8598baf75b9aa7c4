"""Payload's collections, which are named by the slug of their config."""

import re

from snapindex.languages.frameworks.entities import value_of
from snapindex.languages.frameworks.records import Orm
from snapindex.languages.frameworks.source import Source
from snapindex.languages.frameworks.terms import Term
from snapindex.languages.schemas.tables import DEFINES, READS, WRITES
from snapindex.model import code as kinds
from snapindex.model import operators as op


def read(source: Source, orm: Orm) -> None:
    for entity in (*source.entities(kinds.VARIABLE), *source.entities(kinds.FUNCTION)):
        config = value_of(entity)
        if _is_config(config, orm) and (slug := config.field("slug").literal):
            source.touch(DEFINES, f"collection:{slug}", source.line_of(entity))
    for call, line, _ in source.calls(orm.calls.split()):
        # A config without a type is known to be one only by standing here.
        for config in call.option("collections").items() if call.callee.comes_from(orm.modules) else ():
            if not any(_is_config(each, orm) for each in config.steps()) and (slug := config.field("slug").literal):
                source.touch(DEFINES, f"collection:{slug}", line)
    for kind, names in ((READS, orm.reads_given), (WRITES, orm.writes_given)):
        for call, line, _ in source.calls(names.split()):
            sure = call.callee.comes_from(orm.modules)
            if (sure or call.receiver.name == "payload") and (slug := call.option("collection").literal):
                source.touch(kind, f"collection:{slug}", line, sure)


def _is_config(config: Term, orm: Orm) -> bool:
    """By its declared type or, without one, by its fields and the folder in which such configs are kept."""
    if config.parts[0] == op.HOLDING:
        return config.at(config.parts[1]).comes_from(orm.modules)
    in_folder = re.search(orm.paths, config.unit.path) is not None
    return in_folder and config.field("fields").index != 0 and not _is_block(config)


def _is_block(config: Term) -> bool:
    """Blocks have a slug and fields too."""
    return "block" in config.unit.path.lower()
