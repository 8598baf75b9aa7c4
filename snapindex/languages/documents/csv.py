"""A table of data, as its header and a sample of its rows."""

import csv
import io
from collections import Counter
from zlib import crc32

from snapindex.languages.documents.keys import KEY_LIMIT
from snapindex.languages.documents.outline import part
from snapindex.languages.terms import count_terms
from snapindex.model.facts import Facts

SAMPLE_LINES = 50
_SEPARATORS = "\t;|,"  # Where several fit equally well, the rarer in prose and numbers wins.


def extract(source: bytes, language: str) -> Facts:
    sample = b"\n".join(source.split(b"\n", SAMPLE_LINES)[:SAMPLE_LINES]).decode()
    _, line, header = max((_header(sample, separator) for separator in _SEPARATORS), key=lambda found: found[0])
    names = dict.fromkeys(" ".join(cell.split()) for cell in header if cell.strip())
    # A first row that starts with a number or a date is data: the file has no header.
    if _is_number(next(iter(names), "")):
        names = {}
    columns = [part("value", name, line, line, "column") for name in list(names)[:KEY_LIMIT]]
    return Facts(columns, terms=count_terms(sample, columns), rest=crc32(source))


def _header(sample: str, separator: str) -> tuple[tuple[int, ...], int, list[str]]:
    """How well the separator fits, and the line and cells of the first full row: titles and comments may precede it."""
    reader = csv.reader(io.StringIO(sample), delimiter=separator, skipinitialspace=True)
    rows: list[tuple[int, list[str]]] = []
    line = 1
    try:
        for row in reader:
            is_note = row and (row[0].startswith(("# ", "##")) or row[0].lower().startswith("sep="))
            if any(map(str.strip, row)) and not is_note:
                rows.append((line, row))
            line = reader.line_num + 1
    except csv.Error:
        pass  # A field too large to be a name; the rows before it still count.
    if not rows:
        return (), 1, []
    widths = Counter(len(row) for _, row in rows)
    width = max(widths, key=lambda width: (widths[width], width))
    full = [(line, row) for line, row in rows if len(row) >= width]
    filled = [sum(bool(cell.strip()) for cell in row) for _, row in full]
    line, header = next(found for found, count in zip(full, filled, strict=True) if count * 2 > max(filled))
    # The wrong separator cuts quoted cells and decimal numbers in two.
    is_whole = not _is_number(header[0]) and not any(cell.count('"') % 2 for cell in header + full[-1][1])
    return (width > 1, is_whole, widths[width], width), line, header


def _is_number(cell: str) -> bool:
    return any(map(str.isdigit, cell)) and not any(map(str.isalpha, cell))
