"""What all prose comes to: sections under headings, and mentions of other files and of symbols."""

import re
from bisect import bisect_right
from collections.abc import Iterable, Iterator, Sequence
from itertools import accumulate
from typing import NamedTuple

from snapindex.languages.documents.outline import outline_facts, part
from snapindex.model.facts import Facts, Symbol

SECTION_LIMIT = 1000

# The ways in which a document names something.
LINK = "link"  # A URL without a host, from the document's folder or the top of the repo.
PATH = "path"  # A path in code type, which may end in `::name`.
PYTHON = "python"  # A dotted name that starts with a module.
PAGE = "page"  # A Sphinx document, without its extension.
LABEL = "label"  # A Sphinx label.

_ABSOLUTE_URL = re.compile(r"[A-Za-z][\w+.-]*:|//")
_PATH = re.compile(r"([\w@./\[\]-]+\.[A-Za-z]\w{0,7})(?:(?:::|#)[\w.:]+?(?:\(\))?|:\d+)?")
_DOTTED = re.compile(r"([A-Za-z_]\w*(?:\.[A-Za-z_]\w*)+)(?:\(\))?")


class Heading(NamedTuple):
    offset: int
    level: int
    title: str
    anchors: Sequence[str] = ()  # Those given to it by hand.


class Mention(NamedTuple):
    offset: int
    way: str
    target: str


def prose_facts(source: bytes, text: str, headings: Iterable[Heading], mentions: Iterable[Mention]) -> Facts:
    """Offsets count in `text`, which has the lines of `source`."""
    starts = [0, *accumulate(len(line) + 1 for line in text.split("\n"))]
    kept = sorted((heading for heading in headings if heading.title), key=lambda heading: heading.offset)
    del kept[SECTION_LIMIT:]
    lines = [bisect_right(starts, heading.offset) for heading in kept]
    facts = outline_facts(source, _sections(kept, lines, source.split(b"\n")))
    if anchors := _anchors(kept, facts.symbols):
        facts.code.data["anchors"] = anchors
    rows = []
    for offset, way, target in sorted(mentions):
        line = bisect_right(starts, offset)
        rows.append([way, target, bisect_right(lines, line) - 1, line])
    if rows:
        facts.body.notes["mentions"] = rows
    return facts


def linked(offset: int, url: str) -> Iterator[Mention]:
    if url and not _ABSOLUTE_URL.match(url):
        yield Mention(offset, LINK, url)


def quoted(offset: int, code: str) -> Iterator[Mention]:
    """What a span of code may name. A bare name is no evidence, so only paths and dotted names count."""
    if "." not in code or len(code) > 200:
        return
    if _PATH.fullmatch(code):
        yield Mention(offset, PATH, code.removesuffix("()"))
    if dotted := _DOTTED.fullmatch(code):
        yield Mention(offset, PYTHON, dotted[1])


def blank(found: re.Match[str]) -> str:
    """Spaces in place of a match, which keep every offset and line."""
    return "\n".join([" " * len(line) for line in found[0].split("\n")])


def _sections(headings: list[Heading], lines: list[int], source_lines: list[bytes]) -> list[Symbol]:
    """A section runs to the next heading of its level or above."""
    sections: list[Symbol] = []
    unfinished: list[int] = []

    def finish(level: int, end: int) -> None:
        while end > 1 and not source_lines[end - 1].strip():
            end -= 1
        while unfinished and headings[unfinished[-1]].level >= level:
            index = unfinished.pop()
            sections[index] = sections[index]._replace(end_line=max(end, lines[index]))

    for heading, line in zip(headings, lines, strict=True):
        finish(heading.level, line - 1)
        sections.append(part("section", heading.title, line, line, "heading", unfinished[-1] if unfinished else -1))
        unfinished.append(len(sections) - 1)
    finish(0, len(source_lines))
    return sections


def _anchors(headings: list[Heading], sections: list[Symbol]) -> dict[str, str]:
    """The section that each fragment of a URL leads to, spelled as GitHub does."""
    anchors: dict[str, str] = {}
    repeats: dict[str, int] = {}
    for heading, section in zip(headings, sections, strict=True):
        slug = re.sub(r"[^\w -]", "", section.name.lower()).replace(" ", "-")
        repeats[slug] = repeats.get(slug, -1) + 1
        for anchor in (f"{slug}-{repeats[slug]}" if repeats[slug] else slug, *heading.anchors):
            anchors.setdefault(anchor.lower(), section.name)
    return anchors
