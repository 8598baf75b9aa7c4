"""The lines that a user types into `shell`, with history and completion."""

import os
from collections.abc import Callable, Iterable, Iterator, Sequence
from contextlib import suppress

import click
from prompt_toolkit import PromptSession
from prompt_toolkit.completion import CompleteEvent, Completer, Completion
from prompt_toolkit.document import Document
from prompt_toolkit.history import FileHistory, History, InMemoryHistory

from snapindex.model.errors import SnapindexError
from snapindex.query.api import Index
from snapindex.query.search.completion import completions


def typed_lines(index: Index, keywords: Sequence[str]) -> Iterator[str]:
    """Until Ctrl-D; Ctrl-C drops the line. `keywords` are the commands and flags to complete."""
    completer = _Completer(keywords, lambda start: index.ask(completions, start))
    session: PromptSession[str] = PromptSession(history=_history(), completer=completer, complete_while_typing=False)
    with suppress(EOFError):
        while True:
            with suppress(KeyboardInterrupt):
                yield session.prompt("search> ")


class _Completer(Completer):
    def __init__(self, keywords: Sequence[str], names: Callable[[str], list[str]]) -> None:
        self._keywords = keywords
        self._names = names

    def get_completions(self, document: Document, complete_event: CompleteEvent) -> Iterable[Completion]:
        word = document.get_word_before_cursor(WORD=True)
        if word.startswith((":", "-")):
            return [Completion(keyword, -len(word)) for keyword in self._keywords if keyword.startswith(word)]
        with suppress(SnapindexError):
            return [Completion(name, -len(word)) for name in self._names(word) if name.isprintable()] if word else []
        return []


def _history() -> History:
    path = os.path.join(click.get_app_dir("snapindex"), "history")
    try:
        os.makedirs(os.path.dirname(path), exist_ok=True)
        os.close(os.open(path, os.O_CREAT | os.O_WRONLY, 0o600))
    except OSError:
        return InMemoryHistory()
    return FileHistory(path)
