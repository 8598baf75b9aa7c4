"""Blanks the conditionals and macros that stand where the grammars expect syntax. No line or offset moves."""

import re

from snapindex.languages.text import as_spaces

_MACRO = rb"(?:[A-Z][A-Z0-9]*_[A-Z0-9_]+|_+[A-Z][A-Z0-9_]+)"
_WORD = rb"[A-Za-z_][\w:<>]*"
_IN_THE_WAY = [
    re.compile(pattern, re.MULTILINE)
    for pattern in (
        # class EXPORT Name : Base {
        rb"\b(?:class|struct) +([A-Z][A-Z0-9_]+(?:\([^()\n]*\))?) +(?!final\b)\w+\s*(?:final\s*)?[:{]",
        # BEGIN_NAMESPACE, alone on its line between declarations.
        rb"(?<!,\n)(?<!\\\n)^[ \t]*(" + _MACRO + rb")[ \t]*$(?!\n\s*[,)=])",
        # EXPORT int name(
        rb"^[ \t]*(?:template ?<.*> )?(?:(?:static|inline|extern|explicit|virtual|friend) +)*"
        rb"(" + _MACRO + rb"(?: +" + _MACRO + rb")?)\s+(?=" + _WORD + rb"[ *&]+[A-Za-z_(])",
        # int CALLING_CONVENTION name(
        rb"^(?!#|return|typedef|static +[A-Z]|const +[A-Z]|extern +[A-Z])[a-z][\w *]*"
        rb"(?<!const)(?<!static)(?<!inline)[ *](" + _MACRO + rb") +\w+ ?\(",
        # int name() NOEXCEPT;
        # The bound keeps a long list without semicolons from being scanned once for each of its lines.
        rb"^(?![ \t]*(?:#|if\b|else\b|for\b|while\b|return\b|case\b))[^=\n(]*\w[ *&]+\w+\([^=;{}]{0,1000}\)"
        rb"(?: const)?\s+(" + _MACRO + rb"(?:\([^()\n]*\))?)\s*(?:[{;]|override)",
        # Apple's attributes, wherever they stand.
        rb"(?<!define )\b((?:API_(?:UN)?AVAILABLE|API_DEPRECATED\w*|NS_SWIFT_NAME)\((?:[^()]|\([^()]*\))*+\)"
        rb"|NS_(?:TYPED|STRING|EXTENSIBLE)_\w*ENUM\b|IBOutlet\b|IBInspectable\b)",
        # int field GUARDED_BY(lock);
        rb"^[ \t]*+(?!return|else|typedef|static|const|extern|unsigned)[\w:<>*, ]+[ *&](?!return\b)[a-z]\w*"
        rb"(?:\[.*\])?\s+(" + _MACRO + rb"\([^()\n]*\));",
    )
]
_CONDITIONAL = re.compile(rb"^[ \t]*#[ \t]*(if|el|endif)(?:.*\\\n)*.*", re.MULTILINE)
_NEVER = re.compile(rb"\s*#\s*if\s+0\s*(?:$|/)")
_APPLE_ENUM = re.compile(rb"\b(typedef +(?:NS|CF)_(?:\w*ENUM|OPTIONS) *\([\w ]+, *)(\w+) *\)(?=\s*\{)")


def blanked(source: bytes) -> bytes:
    mended = bytearray(_APPLE_ENUM.sub(_as_enum, source))
    _flatten_conditionals(mended)
    for pattern in _IN_THE_WAY:
        for start, end in [match.span(1) for match in pattern.finditer(mended)]:
            _blank(mended, start, end)
    return bytes(mended)


def _as_enum(match: re.Match[bytes]) -> bytes:
    return (b"enum".ljust(len(match[1])) + match[2]).ljust(len(match[0]))


def _flatten_conditionals(source: bytearray) -> None:
    """Keep every branch that may be built, so all but an `#if 0`. Where branches each open a brace, keep the first."""
    open_branches: list[list[int]] = []
    never: set[int] = set()
    for match in list(_CONDITIONAL.finditer(bytes(source))):
        _blank(source, *match.span())
        if match[1] == b"if":
            open_branches.append([match.end()])
            if _NEVER.match(match[0]):
                never.add(match.end())
        elif open_branches:
            open_branches[-1].append(match.end())
            if match[1] == b"endif":
                start, second, *later = open_branches.pop()
                first = source[start:second]
                if start in never:
                    _blank(source, start, second)
                elif later and (first.count(b"{") != first.count(b"}") or first.count(b"(") != first.count(b")")):
                    _blank(source, second, later[-1])


def _blank(source: bytearray, start: int, end: int) -> None:
    source[start:end] = as_spaces(bytes(source[start:end]))
