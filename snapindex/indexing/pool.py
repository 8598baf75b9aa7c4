"""Sharing a job among workers, with results in the order of its items."""

import os
import threading
from collections.abc import Callable, Generator, Iterator, Sequence
from typing import Generic, NamedTuple, TypeVar

from snapindex.indexing.progress import progress
from snapindex.indexing.workers import Died, Job, Worker

Item = TypeVar("Item")
Result = TypeVar("Result")

_BATCHES_PER_WORKER = 3  # With fewer, starting the worker costs more than it saves.
_BATCHES_WORTH_A_BAR = 8


class Effort(NamedTuple):
    """How a build may use the machine."""

    jobs: int | None = None  # None: every core.
    progress: bool = False  # Show a bar, if stderr is a terminal.
    most: int = 12  # Workers, unless `jobs` is given: each takes memory.

    def workers_for(self, batches: int) -> int:
        cores = len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else os.cpu_count() or 1
        return max(1, min(self.jobs or min(cores, self.most), batches // _BATCHES_PER_WORKER))


def batched(items: Sequence[Item], weight: Callable[[Item], int], limit: int) -> list[list[Item]]:
    batches: list[list[Item]] = []
    total = limit
    for item in items:
        if total >= limit:
            batches.append([])
            total = 0
        batches[-1].append(item)
        total += weight(item)
    return batches


class Pool(Generic[Item, Result]):
    """The work starts at once. Each worker is fed by a thread, which replaces it if it dies."""

    def __init__(self, job: Job[Item, Result], batches: list[list[Item]], effort: Effort, label: str) -> None:
        self._job = job
        self._batches = batches
        self._label = label
        self._with_bar = effort.progress and len(batches) >= _BATCHES_WORTH_A_BAR
        self._waiting = iter(range(len(batches)))
        self._finished: dict[int, list[Result]] = {}
        self._failure: BaseException | None = None
        self._closed = False
        self._changed = threading.Condition()
        # All are forked before any thread starts.
        self._workers = [Worker(job) for _ in range(effort.workers_for(len(batches)))]
        slots = range(len(self._workers))
        self._threads = [threading.Thread(target=self._feed, args=[slot], daemon=True) for slot in slots]
        for thread in self._threads:
            thread.start()

    def __enter__(self) -> Iterator[Result]:
        self._results = self._collect()
        return self._results

    def __exit__(self, *exception: object) -> None:
        self._results.close()
        with self._changed:
            self._closed = True
            for worker in self._workers:
                worker.kill()
        for thread in self._threads:
            thread.join()
        for worker in self._workers:
            worker.close()

    def _collect(self) -> Generator[Result, None, None]:
        with progress(self._label, sum(map(len, self._batches)), self._with_bar) as advance:
            for number in range(len(self._batches)):
                with self._changed:
                    while number not in self._finished and not self._failure:
                        self._changed.wait(1)  # Windows delivers Ctrl-C only between waits.
                    if self._failure:
                        raise self._failure
                    results = self._finished.pop(number)
                advance(len(results))
                yield from results

    def _feed(self, slot: int) -> None:
        try:
            for number in self._waiting:
                results = self._run(slot, self._batches[number])
                with self._changed:
                    self._finished[number] = results
                    self._changed.notify()
        except BaseException as error:
            with self._changed:
                self._failure = error
                self._changed.notify()

    def _run(self, slot: int, batch: list[Item], retry: bool = True) -> list[Result]:
        """After a death each item is tried alone, which finds the culprit and forgives a stray kill."""
        try:
            return self._workers[slot].ask(batch)
        except Died:
            with self._changed:
                if self._closed:
                    raise
                dead, self._workers[slot] = self._workers[slot], Worker(self._job)
            dead.close()
        if retry:
            return [result for item in batch for result in self._run(slot, [item], retry=False)]
        return [self._job.give_up(batch[0])]
