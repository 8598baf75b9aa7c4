"""Vue and Svelte files: their scripts, apart from their markup."""

import re
from typing import NamedTuple

from snapindex.languages.text import as_spaces

_ATTRIBUTES = rb"""(?:[^<>"']|"[^"]*+"|'[^']*+')*+"""
_BLOCK = re.compile(
    rb"<!--.*?(?:-->|\Z)|<(?P<tag>script|style)(?P<attributes>\s%s)?>(?P<content>.*?)(?:</(?P=tag)\s*>|\Z)"
    % _ATTRIBUTES,
    re.DOTALL,
)
_LANGUAGE = re.compile(rb"""\blang\s*=\s*["']?(\w+)""")
_NOT_SCRIPT = re.compile(rb"""\btype\s*=\s*["']?[^"'\s]*(?:json|template|html)""")
_SOURCE = re.compile(rb"""\ssrc\s*=\s*["'](\.[^"']+)""")


class Component(NamedTuple):
    script: bytes  # The file with all but its scripts blanked, so that every line stays where it is.
    markup: str  # The other way round.
    language: str  # As a script's `lang` names it.
    sources: list[tuple[str, int]]  # The file that a block's `src` names, and its line.


def split(source: bytes) -> Component:
    script, markup, language = bytearray(as_spaces(source)), bytearray(source), "js"
    sources = []
    for block in _BLOCK.finditer(source):
        markup[block.start() : block.end()] = script[block.start() : block.end()]
        if elsewhere := _SOURCE.search(block["attributes"] or b""):
            sources.append((elsewhere[1].decode(errors="replace"), source.count(b"\n", 0, block.start()) + 1))
        if block["tag"] == b"script" and not _NOT_SCRIPT.search(block["attributes"] or b""):
            start, end = block.span("content")
            script[start:end] = block["content"]
            if end < len(source):
                script[end] = ord(";")
            if named := _LANGUAGE.search(block["attributes"] or b""):
                language = named[1].decode()
    return Component(bytes(script), markup.decode(errors="replace"), language, sources)
