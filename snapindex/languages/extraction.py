"""The one way from a blob to its facts."""

from importlib import import_module
from zlib import crc32

from snapindex.languages.registry import LANGUAGES
from snapindex.languages.screening import NESTED_TOO_DEEPLY, is_lfs_pointer, reason_to_skip
from snapindex.languages.terms import count_terms
from snapindex.languages.text import Unreadable, count_lines, read_text, without_conflict_marks
from snapindex.model.facts import Facts

_CAUSE_LIMIT = 200


def extract(content: bytes, language: str) -> Facts:
    """Never raises: `skipped` says why a file gave no facts, and `problem` why it gave fewer than it holds."""
    if is_lfs_pointer(content):
        return Facts(skipped="Git LFS pointer")
    try:
        text = read_text(content, language)
    except Unreadable as cause:
        return Facts(skipped=str(cause))
    source = text.encode(errors="replace")
    lines = count_lines(source)
    if reason := reason_to_skip(source, language, lines):
        return Facts(lines=lines, skipped=reason)
    facts = _read(without_conflict_marks(source), language)
    facts.lines = lines
    if not facts.skipped:
        facts.terms = facts.terms or count_terms(text, facts.symbols)
        if not facts.symbols:
            facts.rest = crc32(source)
    return facts


def _read(source: bytes, language: str) -> Facts:
    """What the language's reader finds. Where it fails, the file is still searchable as text."""
    reader = LANGUAGES[language].reader
    if not reader:
        return Facts()
    try:
        facts: Facts = import_module(f"snapindex.languages.{reader}").extract(source, language)
    except RecursionError:
        return Facts(skipped=NESTED_TOO_DEEPLY)
    except Unreadable as cause:
        return Facts(problem=str(cause)[:_CAUSE_LIMIT])
    except Exception as error:  # One odd file must not end a whole index.
        return Facts(problem=f"the {language} reader failed: {type(error).__name__}: {error}"[:_CAUSE_LIMIT])
    return facts
