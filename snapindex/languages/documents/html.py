"""The headings and links of HTML, and of templates for it, which need not be well formed."""

import re
from collections.abc import Iterator
from html import unescape

from snapindex.languages.documents.sections import Heading, Mention, blank, linked, prose_facts
from snapindex.model.facts import Facts

_HIDDEN = re.compile(r"<!--.*?(?:-->|\Z)|<(script|style|textarea)\b([^<>]*)>(.*?)(?:</\1|\Z)", re.I | re.DOTALL)
_HEADING = re.compile(r"""<(h[1-6]|title)\b((?:="[^"<]*+"|[^<>])*+)>((?:[^<]|<(?!/?(?:h[1-6]|title)\b))*+)</\1""", re.I)
_ATTRIBUTE = r"""\s*=\s*(?:"([^"]*)"|'([^']*)'|([^\s"'<>]+))"""
_ID = re.compile(rf"\s(?:id|name){_ATTRIBUTE}", re.I)
_URL = re.compile(rf"""<[a-z](?>="[^"<]*+"|[^<>])*?\s(?:href|src){_ATTRIBUTE}""", re.I)
_MARKUP = re.compile(r"</?[A-Za-z][^<>]*>|\{%[^{}]*%\}|¶")


def extract(source: bytes, language: str) -> Facts:
    text = _HIDDEN.sub(_hide, source.decode())
    headings = list(html_headings(text))
    # The page's title stands in only for a missing first heading; those after it name drawings.
    titles = [] if any(heading.level == 1 for heading in headings) else [each for each in headings if not each.level]
    return prose_facts(source, text, titles[:1] + [each for each in headings if each.level], html_links(text))


def html_headings(text: str) -> Iterator[Heading]:
    """A `title` has level 0."""
    for found in _HEADING.finditer(text):
        anchors = ["".join(value) for value in _ID.findall(found[2] + found[3])]
        yield Heading(found.start(), int(found[1][1]) if len(found[1]) == 2 else 0, plain(found[3]), anchors)


def html_links(text: str) -> Iterator[Mention]:
    for found in _URL.finditer(text):
        yield from linked(found.end() - 1, unescape(found[1] or found[2] or found[3] or "").strip())


def plain(markup: str) -> str:
    return " ".join(unescape(_MARKUP.sub("", markup)).split())


def _hide(found: re.Match[str]) -> str:
    """A script's opening tag stays, for its `src`."""
    kept = found.start(3) - found.start() if found[1] else 0
    return found[0][:kept] + blank(found)[kept:]
