"""Edits to Markdown and scripts: a marked block in the user's file, or a whole file of ours."""

import zlib
from dataclasses import dataclass

from snapindex.integrations.edits.edit import Edit, Found, Refused, append, cut, newline_of

MARKDOWN_START = "<!-- snapindex:start (`snapindex install` rewrites this block) -->"
MARKDOWN_END = "<!-- snapindex:end -->"
SHELL_START = "# snapindex:start (`snapindex hooks install` rewrites this block)"
SHELL_END = "# snapindex:end"
SHEBANG = "#!/bin/sh\n"
SEAL = "Written by snapindex, which replaces or removes this file only while it is unchanged: "


def _block_span(text: str, start_mark: str, end_mark: str) -> tuple[int, int]:
    start = text.find(start_mark)
    end = text.find(end_mark, start)
    if end < 0:
        raise Refused(f"has lost the line `{end_mark}`")
    return start, end + len(end_mark)


@dataclass(frozen=True)
class MarkdownBlock(Edit):
    """A block at the end of a document."""

    body: str

    def is_in(self, text: str) -> bool:
        return MARKDOWN_START in text

    def add(self, text: str, found: Found) -> str:
        block = f"{MARKDOWN_START}\n{self.body}{MARKDOWN_END}"
        if not self.is_in(text):
            return append(text, block)
        start, end = _block_span(text, MARKDOWN_START, MARKDOWN_END)
        return text[:start] + block.replace("\n", newline_of(text[start:end])) + text[end:]

    def remove(self, text: str, found: Found) -> str:
        return cut(text, *_block_span(text, MARKDOWN_START, MARKDOWN_END))


@dataclass(frozen=True)
class ShellBlock(Edit):
    """A block at the top of a shell script, where no `exit` or `exec` can come before it."""

    body: str
    executable = True

    def is_in(self, text: str) -> bool:
        return SHELL_START in text

    def add(self, text: str, found: Found) -> str:
        block = f"{SHELL_START}\n{self.body}{SHELL_END}"
        if self.is_in(text):
            start, end = _block_span(text, SHELL_START, SHELL_END)
            return text[:start] + block + text[end:]
        if text == SHEBANG:
            found["script"] = text
        text = text or SHEBANG
        top = text.find("\n") + 1 if text.startswith("#!") else 0
        return f"{text[:top]}{block}\n{text[top:]}"

    def remove(self, text: str, found: Found) -> str:
        start, end = _block_span(text, SHELL_START, SHELL_END)
        rest = text[:start] + text[end:].removeprefix("\n")
        return found.pop("script", "") if rest == SHEBANG else rest


@dataclass(frozen=True)
class WholeFile(Edit):
    """A file of our own. Its last line holds a checksum, which tells an older release's file from an edited one."""

    body: str
    comment: str = "<!-- {} -->"
    executable: bool = False

    def is_in(self, text: str) -> bool:
        return SEAL in text

    def add(self, text: str, found: Found) -> str:
        if text and not self.is_in(text):
            raise Refused("was not written by snapindex")
        if text and not _is_unchanged(text):
            return text
        sealed = f"{self.body}\n{self.comment.format(SEAL + _checksum(self.body))}\n"
        return sealed.replace("\n", newline_of(text))

    def remove(self, text: str, found: Found) -> str:
        return "" if _is_unchanged(text) else text

    def snippet(self) -> str:
        return self.body


def _checksum(body: str) -> str:
    # Line endings are git's to change on checkout.
    content = body.replace("\r", "").strip().encode(errors="replace")
    return f"{zlib.crc32(content):08x}"


def _is_unchanged(text: str) -> bool:
    body, _, last_line = text.rstrip().rpartition("\n")
    return SEAL + _checksum(body) in last_line
