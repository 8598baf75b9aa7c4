"""Passes the progress of indexing on to the client that waits for it."""

import time
from collections.abc import Callable, Coroutine
from contextlib import suppress
from typing import Any

import anyio.from_thread

_SECONDS_BETWEEN_REPORTS = 0.25


class Reporter:
    """A listener for `indexing.progress`, called on the tool's thread."""

    def __init__(self, report: Callable[[float, float | None, str], Coroutine[Any, Any, None]]) -> None:
        self._report = report
        self._reports = 0
        self._due = 0.0

    def __call__(self, step: str, done: int, total: int) -> None:
        if time.monotonic() < self._due:
            return
        self._due = time.monotonic() + _SECONDS_BETWEEN_REPORTS
        # Progress must only rise, across steps and repos whose number is not known beforehand.
        self._reports += 1
        with suppress(Exception):  # The index is worth finishing even for a call that was cancelled.
            anyio.from_thread.run(self._report, self._reports, None, f"{step} files: {done:,} of {total:,}")
