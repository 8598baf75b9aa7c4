"""Who runs a piece of SQL: the function that holds it, and those that name its constant."""

from snapindex.languages.frameworks.source import Place, Source
from snapindex.languages.schemas.tables import READS, WRITES


def link_queries(source: Source) -> None:
    for kind, table, line, constant, around in source.file.body.notes.get("queries", ()):
        named = source.places_naming(constant) if constant and kind in (READS, WRITES) else []
        for place in (Place(line, around), *named):
            source.touch(kind, f"table:{table}", place)
