"""How a table is named, whichever file speaks of it."""

from typing import NamedTuple

DEFINES = "defines"
READS = "reads"
WRITES = "writes"
REFERENCES = "references"  # Alters, indexes or drops it, or points a foreign key at it.

# Stands for a parameter or an interpolated value. A name that holds it is not known.
BLANK = "_hole_"

_DEFAULT_SCHEMAS = ("", "public", "dbo", "main")


class TableUse(NamedTuple):
    kind: str  # The kind of the edge.
    table: str
    line: int  # Within the text that was read, from 1.


def table_name(name: str, schema: str = "") -> str:
    """The name in a `table:` id."""
    return (name if schema.lower() in _DEFAULT_SCHEMAS else f"{schema}.{name}").lower()
