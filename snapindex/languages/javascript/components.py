"""Vue and Svelte files: their scripts, and the names of those that their markup uses."""

import re
from collections.abc import Iterator
from typing import NamedTuple

_ATTRIBUTES = rb"""(?:[^>"']|"[^"]*"|'[^']*'){0,2000}"""
_BLOCK = re.compile(
    rb"<!--.*?(?:-->|\Z)|<(?P<tag>script|style)(?P<attributes>\s%s)?>(?P<content>.*?)(?:</(?P=tag)\s*>|\Z)"
    % _ATTRIBUTES,
    re.DOTALL,
)
_LANGUAGE = re.compile(rb"""\blang\s*=\s*["']?(\w+)""")
_NOT_SCRIPT = re.compile(rb"""\btype\s*=\s*["']?[^"'\s]*(?:json|template|html)""")
_NOT_NEWLINE = re.compile(rb"[^\n]")
_TAG = re.compile(r"<([A-Z][\w$]*|[a-z]\w*(?:-\w+)+)[\s/>.]")
_EXPRESSIONS = {
    "vue": re.compile(r"""\{\{((?:(?!\{\{).)*?)\}\}|\s(?:v-|[:@#])[\w:.\[\]-]*=(?:"([^"]*)"|'([^']*)')""", re.DOTALL),
    "svelte": re.compile(r"\{((?:[^{}]|\{[^{}]*\})*)\}|\s(?:use|transition|in|out|animate):([\w$]+)"),
}
_NAME = re.compile(r""""[^"\n]*"|'[^'\n]*'|(?<![\w$.#@/])(?P<name>[A-Za-z_$][\w$]*)(?P<call>\()?""")


class Component(NamedTuple):
    script: bytes  # The file with all but its scripts blanked, so that every line stays where it is.
    markup: str  # The other way round.
    language: str  # As a script's `lang` names it.


def split(source: bytes) -> Component:
    script, markup, language = bytearray(_NOT_NEWLINE.sub(b" ", source)), bytearray(source), "js"
    for block in _BLOCK.finditer(source):
        markup[block.start() : block.end()] = script[block.start() : block.end()]
        if block["tag"] == b"script" and not _NOT_SCRIPT.search(block["attributes"] or b""):
            start, end = block.span("content")
            script[start:end] = block["content"]
            if end < len(source):
                script[end] = ord(";")
            if named := _LANGUAGE.search(block["attributes"] or b""):
                language = named[1].decode()
    return Component(bytes(script), markup.decode(errors="replace"), language)


def uses(markup: str, framework: str) -> Iterator[tuple[str, bool, int]]:
    """Each name that tags and expressions use, with whether it is called, and its line."""
    found = [(tag.start(), _component_name(tag[1]), True) for tag in _TAG.finditer(markup)]
    for expression in _EXPRESSIONS[framework].finditer(markup):
        for token in _NAME.finditer(markup, *expression.span(expression.lastindex or 0)):
            if token["name"]:
                found.append((token.start(), token["name"], bool(token["call"])))
    line, counted = 1, 0
    for offset, name, is_call in sorted(found):
        line, counted = line + markup.count("\n", counted, offset), offset
        yield name, is_call, line


def _component_name(tag: str) -> str:
    """`date-picker` is `DatePicker`."""
    return "".join(word[:1].upper() + word[1:] for word in tag.split("-"))
