"""Worker processes. One that crashes or hangs costs only the item it was working on.

`multiprocessing` will not do: its pools break when a worker dies, and it starts a worker by running the caller's
script again. Here a worker is forked where that is safe, and is otherwise a fresh Python that imports only us.
"""

import faulthandler
import gc
import os
import pickle
import signal
import subprocess
import sys
import threading
from collections.abc import Iterator, Sequence
from contextlib import suppress
from typing import IO, Any, NoReturn, Protocol, TypeVar

from snapindex.model.errors import SnapindexError

SECONDS_PER_BATCH = 30.0

_ITEMS_PER_FULL_COLLECTION = 2000
_BOOT = "import sys; sys.path[:] = sys.argv[1:]; from snapindex.indexing.workers import main; main()"

Item = TypeVar("Item", contravariant=True)
Result = TypeVar("Result", covariant=True)


class Job(Protocol[Item, Result]):
    """It is pickled for a spawned worker, so it makes its tools when it first runs."""

    def run(self, batch: Sequence[Item]) -> Iterator[Result]:
        """One result for each item."""

    def give_up(self, item: Item) -> Result:
        """The result for an item that kills its worker."""


class Died(Exception):
    """The worker crashed, or ended itself for taking too long."""


class Worker:
    def __init__(self, job: Job[Any, Any]) -> None:
        self._process: subprocess.Popen[bytes] | None = None
        self._job = job
        self._ready = False
        try:
            if _can_fork():
                self._fork(job)
            else:
                self._spawn()
        except OSError as error:
            raise _cannot_start(str(error)) from error

    def ask(self, batch: Sequence[object]) -> list[Any]:
        try:
            if not self._ready:
                if self._process:
                    _send(self._requests, (self._job, SECONDS_PER_BATCH))
                self._ready = pickle.load(self._replies)
            _send(self._requests, batch)
            reply: list[Any] | Exception = pickle.load(self._replies)
        except (EOFError, OSError, pickle.UnpicklingError):
            # Were a broken installation taken for bad files, they would all be stored as skipped.
            raise (Died() if self._ready else _cannot_start("it ended at once")) from None
        if isinstance(reply, Exception):
            raise reply
        return reply

    def kill(self) -> None:
        if self._process:
            self._process.kill()
        else:
            with suppress(OSError):
                os.kill(self._pid, signal.SIGKILL)

    def close(self) -> None:
        self.kill()
        for pipe in (self._requests, self._replies):
            with suppress(OSError):
                pipe.close()
        if self._process:
            self._process.wait()
        else:
            with suppress(OSError):
                os.waitpid(self._pid, 0)

    def _fork(self, job: Job[Any, Any]) -> None:
        (their_input, requests), (replies, their_output) = os.pipe(), os.pipe()
        self._pid = os.fork()
        if self._pid == 0:
            try:
                os.dup2(their_input, 0)
                os.dup2(their_output, 1)
                gc.freeze()  # The parent's garbage must not be finalised here, as its files are about to close.
                # Holding a pipe's other end, a worker would not notice that its parent has died.
                os.closerange(3, os.sysconf("SC_OPEN_MAX"))
                _serve(job, SECONDS_PER_BATCH)
            finally:
                os._exit(1)
        os.close(their_input)
        os.close(their_output)
        self._requests: IO[bytes] = os.fdopen(requests, "wb")
        self._replies: IO[bytes] = os.fdopen(replies, "rb")

    def _spawn(self) -> None:
        # With -P, and the current folder off the path, nothing is imported from the repo that we stand in.
        command = [sys.executable, "-P", "-c", _BOOT, *filter(None, sys.path)]
        pipe = subprocess.PIPE
        self._process = subprocess.Popen(command, stdin=pipe, stdout=pipe, stderr=subprocess.DEVNULL)
        assert self._process.stdin and self._process.stdout
        self._requests, self._replies = self._process.stdin, self._process.stdout


def main() -> NoReturn:
    """A spawned worker."""
    _serve(None, 0)


def _serve(job: Job[Any, Any] | None, seconds: float) -> NoReturn:
    """Answer batches until the parent closes the pipe or dies."""
    requests, replies = os.fdopen(os.dup(0), "rb"), os.fdopen(os.dup(1), "wb")
    nowhere = os.open(os.devnull, os.O_RDWR)
    for standard in (0, 1, 2):
        os.dup2(nowhere, standard)
    signal.signal(signal.SIGINT, signal.SIG_IGN)
    faulthandler.disable()
    gc.disable()  # Collecting between batches is far cheaper than as objects pile up.
    if job is None:
        job, seconds = pickle.load(requests)
    _send(replies, True)
    served = 0
    while True:
        batch = pickle.load(requests)
        _send(replies, _answer(job, batch, seconds, nowhere))
        served += len(batch)
        gc.collect(2 if served > _ITEMS_PER_FULL_COLLECTION else 0)
        served %= _ITEMS_PER_FULL_COLLECTION + 1


def _answer(job: Job[Any, Any], batch: Sequence[object], seconds: float, nowhere: int) -> list[object] | Exception:
    # This watchdog is a thread in C, so it ends the process even while a parser holds the interpreter.
    faulthandler.dump_traceback_later(seconds, file=nowhere, exit=True)
    try:
        return list(job.run(batch))
    except Exception as error:
        return error
    finally:
        faulthandler.cancel_dump_traceback_later()


def _send(pipe: IO[bytes], message: object) -> None:
    pipe.write(pickle.dumps(message, pickle.HIGHEST_PROTOCOL))
    pipe.flush()


def _can_fork() -> bool:
    return sys.platform == "linux" and threading.active_count() == 1 and not os.environ.get("SNAPINDEX_SPAWN")


def _cannot_start(cause: str) -> SnapindexError:
    return SnapindexError("worker_failed", f"A worker process could not start ({cause}). Run `snapindex doctor`.")
