"""Files that nobody wrote by hand or that no parser should meet, known by checks that cost almost nothing."""

from snapindex.languages.registry import TEXT

NESTING_LIMIT = 500
NESTED_TOO_DEEPLY = "nested too deeply"

_LFS_POINTER = b"version https://git-lfs.github.com/spec/"
# Smaller files are cheap to read, whatever they hold.
_GENERATED_BYTES = 10_000
_MINIFIED_LINE_BYTES = 500
_BUNDLE_MARKS = (b"function __webpack_require__(", b"\nvar __commonJS = ", b"\nvar __toESM = ", b"parcelRequire =")
_DUMP_HEADERS = (b"-- MySQL dump", b"-- MariaDB dump", b"-- PostgreSQL database dump", b"-- phpMyAdmin SQL Dump")
_DUMP_INSERTS = 1000
# People write these with a paragraph to a line, and their brackets need not match.
_PROSE = ("markdown", "rst", "html", "csv", "pdf", "dotenv")
_TO_ROUND = bytes.maketrans(b"[{]}", b"(())")
_NOT_BRACKETS = bytes(set(range(256)) - set(b"()[]{}"))


def is_lfs_pointer(content: bytes) -> bool:
    return content.startswith(_LFS_POINTER)


def reason_to_skip(source: bytes, language: str, lines: int) -> str:
    """Why the text is not worth reading; empty for an ordinary file."""
    if language == "sql" and _is_dump(source):
        return "database dump"
    if language in _PROSE:
        return ""
    if language != TEXT and _is_nested_too_deeply(source):
        return NESTED_TOO_DEEPLY
    if len(source) < _GENERATED_BYTES:
        return ""
    if _is_minified(source, language, lines):
        return "minified"
    if language == "javascript" and any(mark in source for mark in _BUNDLE_MARKS):
        return "bundle"
    return ""


def _is_minified(source: bytes, language: str, lines: int) -> bool:
    if language not in ("javascript", "json", TEXT) or len(source) < lines * _MINIFIED_LINE_BYTES:
        return False
    if language == TEXT:
        return source.count(b" ") * 12 < len(source)  # Prose has a space every few letters.
    # One long string, such as an inlined image, leaves the code around it worth reading.
    return language == "json" or (source.count(b";") + source.count(b",")) * 100 > len(source)


def _is_dump(source: bytes) -> bool:
    """A dump of the schema alone is not one: many projects keep their tables in such a file."""
    inserts = source.count(b"\nINSERT INTO ")
    if inserts > _DUMP_INSERTS:
        return True
    if not any(header in source[:1000] for header in _DUMP_HEADERS):
        return False
    # Rails and dbmate end a schema with the list of migrations that made it.
    return b" FROM stdin;\n" in source or inserts > source.count(b"schema_migrations")


def _is_nested_too_deeply(source: bytes) -> bool:
    brackets = source.translate(_TO_ROUND, _NOT_BRACKETS)
    if len(brackets) <= NESTING_LIMIT:
        return False
    opening, closing = b"(" * (NESTING_LIMIT + 1), b")" * (NESTING_LIMIT - 2)
    if opening in brackets:
        return True
    # Shallow pairs may stand between the levels. The levels must then close too, as brackets in strings never do.
    brackets = brackets.replace(b"()", b"").replace(b"()", b"")
    return opening in brackets and closing in brackets
