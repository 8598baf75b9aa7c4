"""How facts and links are written as frames, and read back."""

from collections import Counter
from collections.abc import Sequence
from typing import Any, NamedTuple

from snapindex.model.code import Code, Definition
from snapindex.model.facts import Body, Facts, Symbol
from snapindex.model.graph import Edge
from snapindex.model.links import Links
from snapindex.store import frames

# The parts of a blob's facts, in the order of their frames.
SYMBOLS, CODE, BODY, TERMS = range(4)


class FileEntry(NamedTuple):
    """A row of the files table. A skipped file has no facts and no links."""

    blob: str
    language: str
    lines: int = 0
    length: int = 0  # The sum of its term counts.
    skipped: str = ""
    problem: str = ""
    rest: int = 0  # As in `Facts`.

    @property
    def key(self) -> str:
        return facts_key(self.blob, self.language)

    @property
    def lacks_grammar(self) -> bool:
        """Whether its problem lay with the installation, so that its facts hold only until that is mended."""
        return "grammar cannot be loaded" in self.problem


class Record(NamedTuple):
    """One blob's facts, ready to store."""

    entry: FileEntry
    kinds: dict[str, int]  # How many symbols of each kind.
    parts: list[bytes]


def facts_key(blob: str, language: str) -> str:
    return f"{blob} {language}"


def encode_facts(blob: str, language: str, facts: Facts) -> Record:
    entry = FileEntry(blob, language, facts.lines, sum(facts.terms.values()), facts.skipped, facts.problem, facts.rest)
    parts = (
        list(map(tuple, facts.symbols)),
        code_row(facts.code),
        (facts.body.uses, facts.body.notes),
        (list(facts.terms), list(facts.terms.values())),
    )
    kinds = dict(Counter([symbol.kind for symbol in facts.symbols]))
    return Record(entry, kinds, [] if facts.skipped else [frames.encode(part) for part in parts])


def decode_part(part: int, frame: bytes) -> Any:
    value = frames.decode(frame)
    if part == SYMBOLS:
        return list(map(Symbol._make, value))
    if part == CODE:
        return code_from(value)
    return Body(*value) if part == BODY else dict(zip(*value, strict=True))


def code_row(code: Code) -> Sequence[Any]:
    definitions = list(map(tuple, code.definitions))
    return code.exprs, definitions, code.names, code.exports, code.opened, code.passed_on, code.data


def code_from(row: Sequence[Any]) -> Code:
    return Code(row[0], list(map(Definition._make, row[1])), *row[2:])


def encode_links(links: Links) -> bytes:
    return frames.encode((links.verdicts, links.edges, links.unresolved, links.leaving, links.notes, links.counts))


def decode_links(frame: bytes) -> Links:
    verdicts, edges, *rest = frames.decode(frame)
    return Links(list(map(tuple, verdicts)), list(map(Edge._make, edges)), *rest)
