"""A Prisma schema. Data: `types` (their names), and `tables` (the client's name for each model, to its table)."""

import re

from snapindex.languages.documents.outline import outline_facts, part
from snapindex.languages.schemas.tables import DEFINES, table_name
from snapindex.model.facts import Facts, Symbol

# The format allows one block header, field or attribute to a line.
_CODE = re.compile(r'(?:"(?:\\.|[^"\\])*+"?|[^/"]|/(?!/))*+')
_BLOCK_COMMENT = re.compile(r"^[ \t]*/\*.*?(?:\*/|\Z)", re.MULTILINE | re.DOTALL)
_HEADER = re.compile(r"(model|view|enum|type|datasource|generator)\s+(\w+)\s*\{")
_FIELD = re.compile(r"\w+\s+([A-Za-z]\w*)")
_ATTRIBUTE = re.compile(r'@@(map|schema)\(\s*(?:name\s*:\s*)?"([^"]+)"')
_VARIABLE = re.compile(r'\benv\(\s*"([^"]+)"')
_SCALARS = ("String", "Boolean", "Int", "BigInt", "Float", "Decimal", "DateTime", "Json", "Bytes", "Unsupported")


def extract(source: bytes, language: str) -> Facts:
    text = _BLOCK_COMMENT.sub(lambda comment: "\n" * comment[0].count("\n"), source.decode())
    lines = [code[0].strip() if (code := _CODE.match(line)) else "" for line in text.split("\n")]
    symbols = _blocks(lines)
    facts = outline_facts(source, symbols)
    tables: dict[str, str] = {}
    notes: dict[str, list[list[str | int]]] = {"tables": [], "types": [], "env_reads": []}
    for index, symbol in enumerate(symbols):
        body = lines[symbol.line - 1 : symbol.end_line]
        if symbol.form in ("model", "view"):
            attributes = dict(_ATTRIBUTE.findall("\n".join(body)))
            table = table_name(attributes.get("map", symbol.name), attributes.get("schema", ""))
            tables[symbol.name[0].lower() + symbol.name[1:]] = table
            notes["tables"].append([DEFINES, table, symbol.line])
        for number, line in enumerate(body[1:] if symbol.form != "enum" else (), symbol.line + 1):
            if (field := _FIELD.match(line)) and field[1] not in _SCALARS:
                notes["types"].append(["references", field[1], index, number])
    for number, line in enumerate(lines, 1):
        notes["env_reads"] += [[name, number] for name in _VARIABLE.findall(line)]
    facts.code.data = {"types": sorted({symbol.name for symbol in symbols}), "tables": tables}
    facts.body.notes = {topic: rows for topic, rows in notes.items() if rows}
    return facts


def _blocks(lines: list[str]) -> list[Symbol]:
    """The blocks that are types. One that is never closed ends where the next begins."""
    headers = [(number, found) for number, line in enumerate(lines, 1) if (found := _HEADER.match(line))]
    limits = [number - 1 for number, _ in headers[1:]] + [len(lines)]
    symbols = []
    for (start, header), limit in zip(headers, limits, strict=False):
        form, name = header.groups()
        if form not in ("datasource", "generator"):
            end = next((number for number in range(start, limit + 1) if lines[number - 1].endswith("}")), limit)
            symbols.append(part("type", name, start, end, form)._replace(signature=f"{form} {name}"))
    return symbols
