"""Valid TypeScript that the grammar fails on, respelled in as many bytes so that every position holds."""

import re

from tree_sitter import Tree

from snapindex.languages import grammars
from snapindex.languages.text import as_spaces

# A generic call signature on a line of its own, which the grammar joins to the type that ends the line before.
_SIGNATURE = re.compile(rb"\n[ \t]+(?=<\s*(?:const )?[A-Z]\w*\s*(?:extends\b|[,=]|>\())")
_ENDS_TYPE = re.compile(rb"""(?:[\w\])}'"`]|(?<!=)>)\Z""")
_VARIANCE = re.compile(rb"(?:(?<=[<,])\s*|\n[ \t]*)((?:in out|in|out) )(?=[A-Z_]\w*\s*(?:extends\b|[,=>]))")
_IMPORTED_TYPE = re.compile(rb"""import\(["'][^"'\n]+["']\)[\w.]+(\[\])""")
# The type arguments of a tagged template, which the grammar takes for two comparisons.
_TAG_ARGUMENTS = re.compile(rb"(?<=[\w)])<(?:[^<>`/=()$]|\$(?!\{)|<[^<>`/=()$]*+>)++>(?=`)")


def parse(grammar: str, source: bytes) -> Tree:
    if b">`" in source:
        source = _TAG_ARGUMENTS.sub(lambda found: as_spaces(found[0]), source)
    tree = grammars.parse(grammar, source)
    if tree.root_node.has_error and (mended := _mended(source)) != source:
        return grammars.parse(grammar, mended)
    return tree


def _mended(source: bytes) -> bytes:
    mended = bytearray(source)
    for indent in _SIGNATURE.finditer(source):
        if _ENDS_TYPE.search(_code_before(source, indent.start())):
            mended[indent.end() - 1] = ord(";")
    for pattern in (_VARIANCE, _IMPORTED_TYPE):
        for found in pattern.finditer(source):
            mended[found.start(1) : found.end(1)] = b" " * len(found[1])
    return bytes(mended)


def _code_before(source: bytes, end: int) -> bytes:
    """The last line before an offset that is neither blank nor a comment."""
    while end > 0:
        start = source.rfind(b"\n", 0, end)
        line = source[start + 1 : end].partition(b"//")[0].strip()
        if line and not line.startswith((b"/*", b"*")):
            return line
        end = start
    return b""
