"""What all kinds of edit have in common."""

from abc import ABC, abstractmethod

# What an edit found in a file and could not tell from the file later, such as `{}` against `{ }`.
Found = dict[str, str]


class Refused(Exception):
    """The file cannot be edited safely. The argument says why, as the end of a sentence about the file."""


class Edit(ABC):
    """One addition to a text. A file that does not exist is the empty text."""

    executable = False

    @abstractmethod
    def is_in(self, text: str) -> bool:
        """Whether the text holds the addition, in this or another release's wording."""

    @abstractmethod
    def add(self, text: str, found: Found) -> str:
        """The text with the addition. Adding twice is adding once."""

    @abstractmethod
    def remove(self, text: str, found: Found) -> str:
        """The text without the addition, which it holds."""

    def snippet(self) -> str:
        """The addition alone, for a person to paste."""
        return self.add("", {})


def newline_of(text: str) -> str:
    return "\r\n" if "\r\n" in text else "\n"


def append(text: str, lines: str) -> str:
    """Add lines after a blank one. The result lacks a final newline if the text did, which tells `cut` what to undo."""
    newline = newline_of(text)
    lines = lines.replace("\n", newline)
    if not text:
        return lines + newline
    return text + newline + lines + newline if text.endswith("\n") else text + 2 * newline + lines


def cut(text: str, start: int, end: int) -> str:
    """Undo `append`, given where its lines now stand."""
    before, after = text[:start], text[end:]
    if not after:
        return _less_newline(_less_newline(before))
    shorter = _less_newline(before)
    return (shorter if shorter.endswith("\n") else before) + after.removeprefix("\r").removeprefix("\n")


def _less_newline(text: str) -> str:
    return text[:-2] if text.endswith("\r\n") else text.removesuffix("\n")
