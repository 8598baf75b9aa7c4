"""Payload's collections, which are named by the slug of their config."""

from snapindex.languages.frameworks.records import Orm
from snapindex.languages.frameworks.source import Source
from snapindex.languages.frameworks.terms import Term
from snapindex.languages.schemas.tables import DEFINES, READS, WRITES
from snapindex.model import code as kinds
from snapindex.model import operators as op


def read(source: Source, orm: Orm) -> None:
    for entity in (*source.entities(kinds.VARIABLE), *source.entities(kinds.FUNCTION)):
        config = Term(source.unit, entity.definition.value)
        if _is_typed(config, orm) and (slug := config.field("slug").literal):
            source.touch(DEFINES, f"collection:{slug}", source.line_of(entity))
    for call, line, _ in source.calls(orm.calls.split()):
        # A config without a type is known to be one only by standing here.
        for config in call.option("collections").items() if call.callee.comes_from(orm.modules) else ():
            if not any(_is_typed(each, orm) for each in config.steps()) and (slug := config.field("slug").literal):
                source.touch(DEFINES, f"collection:{slug}", line)
    for kind, names in ((READS, orm.reads_given), (WRITES, orm.writes_given)):
        for call, line, _ in source.calls(names.split()):
            sure = call.callee.comes_from(orm.modules)
            if (sure or call.receiver.name == "payload") and (slug := call.option("collection").literal):
                source.touch(kind, f"collection:{slug}", line, sure)


def _is_typed(config: Term, orm: Orm) -> bool:
    return bool(config.parts[0] == op.HOLDING and config.at(config.parts[1]).comes_from(orm.modules))
