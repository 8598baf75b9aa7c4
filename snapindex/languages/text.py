"""From a file's bytes to its text, however it was saved."""

import codecs

# UTF-32 comes first, as its little-endian mark begins with that of UTF-16.
_MARKS = (
    (codecs.BOM_UTF32_LE, "utf-32"),
    (codecs.BOM_UTF32_BE, "utf-32"),
    (codecs.BOM_UTF16_LE, "utf-16"),
    (codecs.BOM_UTF16_BE, "utf-16"),
)
_SAMPLE_BYTES = 8000
# Control characters that text has no use for: all but tabs, line and page ends, and a terminal's codes.
_CONTROLS = bytes(set(range(32)) - set(b"\a\b\t\n\v\f\r\x1b"))
_CHARACTERS_PER_CONTROL = 20
_TO_SPACES = bytes(byte if byte == ord("\n") else ord(" ") for byte in range(256))
_CONFLICT_START = b"<" * 7 + b" "
_CONFLICT_MARKS = (b"|" * 7, b"=" * 7, b">" * 7)


class Unreadable(Exception):
    """A file's content is not what its language promises. The message is the cause, as `status` shows it."""


def decode(content: bytes) -> str | None:
    """The text, with no byte order mark and with `\\n` for every line ending. None where the content is binary."""
    if wide := _wide_encoding(content):
        text = content.decode(wide, errors="replace")
        if _is_binary(text[:_SAMPLE_BYTES].encode()):
            return None
    elif _is_binary(content[:_SAMPLE_BYTES]):
        return None
    else:
        text = _decode_narrow(content.removeprefix(codecs.BOM_UTF8))
    return text.replace("\r\n", "\n").replace("\r", "\n") if "\r" in text else text


def shown_text(content: bytes, language: str) -> str | None:
    """The text that is indexed and may be shown, its lines numbered as symbols count them. None where there is none.

    A PDF gives one line per page. A `.env` file gives its names, without values or comments.
    """
    try:
        return read_text(content, language)
    except Unreadable:
        return None


def read_text(content: bytes, language: str) -> str:
    """As `shown_text`, but raises `Unreadable` to say why there is none."""
    if language == "pdf":
        from snapindex.languages.documents.pdf import page_lines

        return page_lines(content)
    text = decode(content)
    if text is None:
        raise Unreadable("binary")
    if language == "dotenv":
        from snapindex.languages.schemas.dotenv import names_only

        return names_only(text)
    return text


def count_lines(source: bytes) -> int:
    return source.count(b"\n") + (source[-1:] not in (b"", b"\n"))


def as_spaces(source: bytes) -> bytes:
    """Blank text of the same length and lines."""
    return source.translate(_TO_SPACES)


def without_conflict_marks(source: bytes) -> bytes:
    """Both sides of each merge conflict as plain code, on their own lines."""
    if _CONFLICT_START not in source:
        return source
    lines, inside = source.split(b"\n"), False
    for number, line in enumerate(lines):
        if line.startswith(_CONFLICT_START) or (inside and line.partition(b" ")[0] in _CONFLICT_MARKS):
            lines[number], inside = b"", not line.startswith(b">")
    return b"\n".join(lines)


def _wide_encoding(content: bytes) -> str | None:
    for mark, encoding in _MARKS:
        if content.startswith(mark):
            return encoding
    sample = content[:_SAMPLE_BYTES]
    if 0 not in sample or len(content) % 2:
        return None
    # Without a mark, UTF-16 shows by the zero halves of its ASCII characters, which all fall on one side.
    even, odd = sample[::2].count(0), sample[1::2].count(0)
    if max(even, odd) * 8 < len(sample) or min(even, odd) * 10 > max(even, odd):
        return None
    return "utf-16-le" if odd > even else "utf-16-be"


def _is_binary(sample: bytes) -> bool:
    controls = len(sample) - len(sample.translate(None, _CONTROLS))
    # A stray NUL in a string literal, or the end-of-file mark of DOS, does not make source code binary.
    allowed = len(sample) // _CHARACTERS_PER_CONTROL + 1
    return controls > allowed or sample.count(0) > len(sample) // 500


def _decode_narrow(content: bytes) -> str:
    try:
        return content.decode()
    except UnicodeDecodeError:
        text = content.decode(errors="replace")
    # UTF-8 with a few damaged bytes is still UTF-8.
    damaged = text.count("\ufffd")
    if len(text) - len(text.encode("ascii", errors="ignore")) > 2 * damaged:
        return text
    try:
        return content.decode("cp1252")
    except UnicodeDecodeError:
        return content.decode("latin-1")
