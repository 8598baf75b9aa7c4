"""Who runs a piece of SQL: the function that holds it, and those that name its constant."""

from snapindex.languages.frameworks.entities import qualified
from snapindex.languages.frameworks.source import Place, Source
from snapindex.languages.schemas.tables import READS, WRITES
from snapindex.languages.values import Declared, Entity
from snapindex.model import operators as op


def link_queries(source: Source) -> None:
    for kind, table, line, constant, around in source.file.body.notes.get("queries", ()):
        named = source.places_naming(constant) if constant and kind in (READS, WRITES) else []
        for place in (Place(line, around), *named):
            source.touch(kind, f"table:{table}", place)
    _link_imported(source)


def _link_imported(source: Source) -> None:
    unit = source.unit
    for use in source.file.body.uses:
        named = unit.context.evaluate(unit, use[1]) if use[0] == op.REFERS else None
        if type(named) is Declared and named.entity.unit is not unit:
            for kind, table in _access_by(named.entity):
                for place in source.places_of(use):
                    source.touch(kind, f"table:{table}", place)


def _access_by(constant: Entity) -> list[list[str]]:
    """What `shared_queries` kept of it."""
    unit = constant.unit
    unit.context.unit(unit.path)  # The queries are in its data.
    found: list[list[str]] = unit.code.data.get("queries", {}).get(qualified(constant), [])
    return found
