"""Blanks the macros that stand where the grammars expect syntax. No macro is expanded, and no line or offset moves."""

import re

_MACRO = rb"(?:[A-Z][A-Z0-9]*_[A-Z0-9_]+|_+[A-Z][A-Z0-9_]+)"
_WORD = rb"[A-Za-z_][\w:<>]*"
_IN_THE_WAY = [
    re.compile(pattern, re.MULTILINE)
    for pattern in (
        # class EXPORT Name : Base {
        rb"\b(?:class|struct) +([A-Z][A-Z0-9_]+(?:\([^()\n]*\))?) +(?!final\b)\w+\s*(?:final\s*)?[:{]",
        # BEGIN_NAMESPACE, alone on its line between declarations.
        rb"(?:[;{}]|\*/|^#.*|^[ \t]*//.*|^)\n[ \t]*(" + _MACRO + rb")[ \t]*$(?!\n\s*[,)}=])",
        # EXPORT int name(
        rb"^[ \t]*(?:template ?<.*> )?(?:(?:static|inline|extern|explicit|virtual|friend) +)*"
        rb"(" + _MACRO + rb"(?: +" + _MACRO + rb")?)\s+(?=" + _WORD + rb"[ *&]+[A-Za-z_(])",
        # int CALLING_CONVENTION name(
        rb"^(?!#|return|typedef|static +[A-Z]|const +[A-Z]|extern +[A-Z])[a-z][\w *]*(?<!const)(?<!static)(?<!inline)[ *]"
        rb"(" + _MACRO + rb") +\w+ ?\(",
        # int name() NOEXCEPT {
        rb"\)(?: const)? +(" + _MACRO + rb"(?:\([^()\n]*\))?)\s*(?:\{|override)",
    )
]
# Its brace has no partner inside the same condition.
_LINKAGE = re.compile(rb'^#\s*if.*__cplusplus.*\n(\s*(?:extern "C"\s*\{|\};?).*)\n#\s*endif', re.MULTILINE)


def blanked(source: bytes) -> bytes:
    mended = bytearray(source)
    for pattern in (_LINKAGE, *_IN_THE_WAY):
        for start, end in [match.span(1) for match in pattern.finditer(mended)]:
            mended[start:end] = re.sub(rb"[^\n]", b" ", mended[start:end])
    return bytes(mended)
