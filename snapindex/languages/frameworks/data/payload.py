"""Payload's collections, which are named by the slug of their config."""

import re

from snapindex.languages.frameworks.entities import value_of
from snapindex.languages.frameworks.outside import depends_on
from snapindex.languages.frameworks.records import Orm
from snapindex.languages.frameworks.source import Source
from snapindex.languages.frameworks.terms import Term
from snapindex.languages.places import folders_above
from snapindex.languages.schemas.tables import READS, WRITES
from snapindex.languages.values import UNKNOWN
from snapindex.model import code as kinds
from snapindex.model import operators as op


def read(source: Source, orm: Orm) -> None:
    for entity in (*source.entities(kinds.VARIABLE), *source.entities(kinds.FUNCTION)):
        config = value_of(entity)
        if _is_config(config, orm) and (slug := config.field("slug").literal):
            source.define(f"collection:{slug}", source.line_of(entity))
    for call, line, _ in source.calls(orm.calls.split()):
        # A config without a type is known to be one only by standing here.
        for config in call.option("collections").items() if call.callee.comes_from(orm.modules) else ():
            if not any(_is_config(each, orm) for each in config.steps()) and (slug := config.field("slug").literal):
                source.define(f"collection:{slug}", line)
    for kind, names in ((READS, orm.reads_given), (WRITES, orm.writes_given)):
        for site in source.calls(names.split()):
            slug, sure = site.term.option("collection").literal, site.term.callee.comes_from(orm.modules)
            if slug and (sure or _may_be_client(site.term.receiver)):
                source.touch(kind, f"collection:{slug}", site.place, sure)


def _may_be_client(receiver: Term) -> bool:
    """By its usual name or, where nothing is known of it, by the project's manifest."""
    if receiver.name == "payload":
        return True
    context, folders = receiver.unit.context, folders_above(receiver.unit.path)
    return receiver.values == [UNKNOWN] and any(depends_on(context, folder, "payload") for folder in folders)


def _is_config(config: Term, orm: Orm) -> bool:
    """By its declared type or, without one, by its fields and the folder in which such configs are kept."""
    if config.parts[0] == op.HOLDING:
        return config.at(config.parts[1]).comes_from(orm.modules)
    in_folder = re.search(orm.paths, config.unit.path) is not None
    return in_folder and config.field("fields").index != 0 and not _is_block(config)


def _is_block(config: Term) -> bool:
    """Blocks have a slug and fields too."""
    return "block" in config.unit.path.lower()
