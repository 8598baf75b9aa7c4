"""XML as a tree whose elements know their lines, which those of `ElementTree` do not."""

import re
from dataclasses import dataclass, field
from xml.parsers import expat

from snapindex.languages.text import Unreadable

# The encoding that it names was undone when the file was decoded.
_DECLARATION = re.compile(rb"<\?xml\s[^>\n]*>")


@dataclass(slots=True)
class Element:
    tag: str
    line: int
    attributes: dict[str, str] = field(default_factory=dict)
    text: str = ""
    children: list["Element"] = field(default_factory=list)

    def find_all(self, path: str) -> list["Element"]:
        """The elements at a path of tags, where `*` stands for any."""
        found = [self]
        for tag in path.split("/"):
            found = [child for element in found for child in element.children if tag in (child.tag, "*")]
        return found

    def text_of(self, path: str) -> str:
        return next((element.text.strip() for element in self.find_all(path)), "")


def parse(source: bytes) -> Element:
    """The root element."""
    parser = expat.ParserCreate("utf-8")
    parser.UseForeignDTD(True)  # Maven accepts HTML's entities; this has them skipped. No DTD is ever read.
    parser.buffer_text = True
    unclosed = [Element("", 0)]

    def start(tag: str, attributes: dict[str, str]) -> None:
        element = Element(tag.rpartition(":")[2], parser.CurrentLineNumber, attributes)
        unclosed[-1].children.append(element)
        unclosed.append(element)

    def add_text(text: str) -> None:
        unclosed[-1].text += text

    def refuse_entity(*_: object) -> None:
        raise Unreadable("the XML declares entities, which are not expanded")

    parser.StartElementHandler = start
    parser.EndElementHandler = lambda _: unclosed.pop()
    parser.CharacterDataHandler = add_text
    parser.EntityDeclHandler = refuse_entity
    try:
        parser.Parse(_DECLARATION.sub(b"", source, count=1), True)
    except expat.ExpatError as error:
        raise Unreadable(f"invalid XML at line {error.lineno}: {expat.ErrorString(error.code)}") from None
    return unclosed[0].children[0]
