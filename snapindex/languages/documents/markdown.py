"""The headings, links and code spans of Markdown."""

import re
from collections.abc import Iterator

from snapindex.languages.documents.html import html_headings, html_links, plain
from snapindex.languages.documents.sections import Heading, Mention, blank, linked, prose_facts, quoted
from snapindex.model.facts import Facts

_FRONT_MATTER = re.compile(r"\A(---|\+\+\+)[ \t]*\n(?=[\w#\"'])(?:[^\n]*\n)*?\1[ \t]*$", re.M)
_TITLE = re.compile(r"""^title[ \t]*[:=][ \t]*["']?([^\n]*[^\s"'])""", re.M)
_HIDDEN = re.compile(
    r"""^[ \t>]*+(?:[-*+][ ]+|\d+\.[ ]+)?(?:
          (`{3,}+)[^`\n]*$.*?(?:^[ \t>]*+\1`*[ \t]*$|\Z)
        | (~{3,}+).*?(?:^[ \t>]*+\2~*[ \t]*$|\Z))
      | ^[ ]{0,3}<!--.*?(?:-->|\Z)
      | ^<pre\b.*?(?:</pre>|\Z)""",
    re.M | re.DOTALL | re.VERBOSE,
)
# Indented lines are code below a heading or a paragraph. Below a list item or a tag they are its content.
_INDENTED = re.compile(r"^(?!\d+[.)] |\[\^)([\w#\[].*\n)((?:\n++(?:(?: {4}|\t).*\n?)++)++)", re.M)
_MARKED = re.compile(r"^ {0,3}(#{1,6})[ \t]+(.*)", re.M)
_UNDERLINED = re.compile(r"^ {0,3}(?![-*+>] |\d+[.)] |#|[|<]|[-=*_]{3})(\S.*)\n {0,3}(=+|--+)[ \t]*$", re.M)
_CUSTOM_ANCHOR = re.compile(r"\{:? ?#([\w-]+) ?\}$")
_NAMED_ANCHOR = re.compile(r"""<a (?:id|name)=["']([^"']+)""")
_CODE = re.compile(r"(?<!`)(`{1,3})(?!`)([^\n]{1,500}?)(?<!`)\1(?!`)")
_INLINE_COMMENT = re.compile(r"<!--[^<>]*-->")
_INLINE_LINK = re.compile(r"\](?<!\\\])\(\s*+(?:<([^<>\n]*)>|((?:[^\s()]|\([^\s()]*\))++))(?=[\s)])")
_DEFINITION = re.compile(r"""^ {0,3}\[(?!\^)[^]\n]+\]:[ \t]*<?([^\s>]+)>?[ \t]*(?:$|["'(])""", re.M)
_IMAGE = re.compile(r"!\[[^][]*\](?:\([^()]*\)|\[[^][]*\])")
_LABEL = re.compile(r"\[([^][]*)\](?:\([^()]*\)|\[[^][]*\])")
_EMPHASIS = re.compile(r"(?<![\w\\])(\*{1,3}|_|~~)(?=[^\s_*])(.+?)(?<=[^\s_])\1(?!\w)")
_ESCAPE = re.compile(r"\\([^\w\s]|_)")
_TITLE_LIMIT = 1000


def extract(source: bytes, language: str) -> Facts:
    original = source.decode()
    text = _HIDDEN.sub(blank, _FRONT_MATTER.sub(blank, original))
    text = _INDENTED.sub(lambda found: found[1] + blank(found)[len(found[1]) :], text)
    prose = _INLINE_COMMENT.sub(blank, _CODE.sub(blank, text))
    headings = [*_headings(text), *(heading for heading in html_headings(prose) if heading.level)]
    # Site generators show the title of the front matter as the first heading.
    front = _FRONT_MATTER.match(original)
    if front and (title := _TITLE.search(front[0])) and all(heading.level > 1 for heading in headings):
        headings.append(Heading(title.start(), 1, title[1]))
    return prose_facts(source, text, headings, _mentions(text, prose))


def _headings(text: str) -> Iterator[Heading]:
    for found in _MARKED.finditer(text):
        title = found[2].strip()
        unclosed = title.rstrip("#")
        yield _heading(found.start(), len(found[1]), unclosed if unclosed[-1:] in " \t" else title)
    for found in _UNDERLINED.finditer(text):
        yield _heading(found.start(), 1 if found[2][0] == "=" else 2, found[1])


def _heading(offset: int, level: int, markup: str) -> Heading:
    markup = markup.strip()[:_TITLE_LIMIT]
    anchors = _CUSTOM_ANCHOR.findall(markup) + _NAMED_ANCHOR.findall(markup)
    # Code is set aside while the markup around it is removed, as it may hold `<T>` or `*`.
    spans = iter([code for _, code in _CODE.findall(markup)])
    title = _CODE.sub("\0", _CUSTOM_ANCHOR.sub("", markup).replace("\0", ""))
    title = _ESCAPE.sub(r"\1", _EMPHASIS.sub(r"\2", _LABEL.sub(r"\1", _IMAGE.sub("", title))))
    title = re.sub("\0", lambda _: next(spans, ""), plain(title))
    return Heading(offset, level, title.strip(), anchors)


def _mentions(text: str, prose: str) -> Iterator[Mention]:
    for found in _CODE.finditer(text):
        if not text.startswith("](", found.end()):  # The label of a link means what the link does.
            yield from quoted(found.start(), found[2].strip())
    for found in _INLINE_LINK.finditer(prose):
        yield from linked(found.start(), found[1] or found[2] or "")
    for found in _DEFINITION.finditer(prose):
        yield from linked(found.start(), found[1])
    yield from html_links(prose)
