"""What is embedded of a file. The texts depend on its content alone, so a renamed file keeps its vectors."""

import re
from collections import defaultdict
from collections.abc import Iterator, Sequence
from functools import lru_cache
from typing import NamedTuple

from snapindex.languages.passages import line_owners
from snapindex.languages.terms import identifier_parts
from snapindex.languages.tests import is_test
from snapindex.model.facts import Symbol
from snapindex.vectors.models import CODE, PROSE

TEXTS_VERSION = 1  # Raise it when the same file would give other texts.

_PROSE_LANGUAGES = ("markdown", "rst", "html", "pdf")
_PROSE_EXTENSIONS = ("txt", "text", "adoc", "asciidoc", "org", "tex", "")
# Settings and data have keys rather than meaning, and keywords find those.
_DATA_LANGUAGES = ("csv", "dotenv", "json", "toml", "yaml", "tsconfig", "package.json", "composer", "requirements")
_DATA_EXTENSIONS = ("css", "log", "po", "pot", "snap", "sum", "svg", "xml")
_PIECE = 600  # Characters; about as many as a model reads.
_MOST_PIECES = 6  # Of one section.


class Text(NamedTuple):
    line: int  # Any line of the passage that it stands for.
    text: str


@lru_cache(maxsize=1 << 16)
def recipes_for(path: str, language: str) -> dict[str, str]:
    """For each model that reads the file, the kind of texts that it gets."""
    name = path.rpartition("/")[2]
    extension = name.rpartition(".")[2].lower() if "." in name else ""
    if language in _PROSE_LANGUAGES or (language == "text" and extension in _PROSE_EXTENSIONS):
        return {PROSE: "sections"}
    if language in _DATA_LANGUAGES or extension in _DATA_EXTENSIONS:
        return {}
    # Summaries let a question in any language find code. Those of tests would double the slower model's work.
    return {CODE: "code"} if is_test(path) else {CODE: "code", PROSE: "summaries"}


def texts_of(recipe: str, lines: Sequence[str], symbols: Sequence[Symbol], window: int) -> list[Text]:
    if recipe == "summaries":
        described = (symbol for symbol in symbols if symbol.kind in ("function", "type"))
        return [Text(symbol.line, f"{_words(symbol.name)}. {symbol.doc}".strip()) for symbol in described]
    passages = defaultdict(list)
    for number, (owner, line) in enumerate(zip(line_owners(lines, symbols, window), lines, strict=True), 1):
        if any(map(str.isalnum, line)):
            passages[owner].append(Text(number, line.strip()))
    texts: list[Text] = []
    for owner, own in passages.items():
        name = symbols[owner].name if owner >= 0 else ""
        if recipe == "sections":
            texts += list(_pieces(own))[:_MOST_PIECES]
        else:
            texts.append(Text(own[0].line, _words(" ".join([name, *(line.text for line in own)])[: 2 * _PIECE])))
    return texts


def _pieces(lines: Sequence[Text]) -> Iterator[Text]:
    start, piece = lines[0].line, ""
    for number, line in lines:
        for at in range(0, len(line), _PIECE):
            part = line[at : at + _PIECE]
            if len(piece) + len(part) > _PIECE and len(piece) > _PIECE // 4:
                yield Text(start, piece)
                start, piece = number, ""
            piece = f"{piece} {part}".lstrip()
    yield Text(start, piece)


def _words(code: str) -> str:
    """Models learn from sentences, so `retryUpload(file)` becomes `retry upload file`."""
    return " ".join(part for word in re.findall(r"\w+", code) for part in identifier_parts(word)).lower()
