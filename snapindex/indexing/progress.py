"""How far a build has come: a bar on a terminal, and calls to whoever listens."""

import sys
from collections.abc import Callable, Iterator
from contextlib import ExitStack, contextmanager
from contextvars import ContextVar

# Called with a step's label, and how many of its files are done, of how many.
LISTENER: ContextVar[Callable[[str, int, int], None] | None] = ContextVar("listener", default=None)


@contextmanager
def progress(label: str, total: int, with_bar: bool) -> Iterator[Callable[[int], None]]:
    """Gives a function to call with each number of files just done."""
    listener, bar, done = LISTENER.get(), None, 0

    def advance(files: int) -> None:
        nonlocal done
        done += files
        if bar:
            bar.update(files)
        if listener:
            listener(label, done, total)

    with ExitStack() as stack:
        if with_bar and sys.stderr and sys.stderr.isatty():
            from tqdm import tqdm

            tqdm.monitor_interval = 0  # Its thread would outlive the bar, and rule out forking.
            bar = stack.enter_context(tqdm(total=total, desc=label, unit=" files", leave=False))
        yield advance
