"""From changed blobs to their facts, extracting only those that the store has never seen."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field
from functools import cached_property
from importlib import import_module
from pathlib import Path
from typing import NamedTuple

from snapindex.git.objects import Objects
from snapindex.git.repo import Repo
from snapindex.indexing.pool import Effort, Pool, batched
from snapindex.languages.rules import provided_keys, rules_for
from snapindex.model.facts import Facts
from snapindex.store.records import CODE, FileEntry, Record, encode_facts
from snapindex.store.snapshot import Snapshot

_BATCH_BYTES = 256 * 1024
_BYTES_PER_FILE = 2048  # What even an empty file costs.
_BATCHES_WORTH_PYGIT2 = 16
_FILES_READ_AHEAD = 40


class Task(NamedTuple):
    blob: str
    language: str
    size: int
    paths: list[str]
    content: bytes | None  # Where git does not have it.


class Extracted(NamedTuple):
    record: Record
    provided: dict[str, set[str]]  # The scope keys of each path, found here as the code is at hand.


@dataclass
class Extraction:
    top: Path
    large: bool

    @cached_property
    def _objects(self) -> Objects:
        return Objects(Repo(self.top), self.large)

    def run(self, batch: Sequence[Task]) -> Iterator[Extracted]:
        from snapindex.languages.extraction import extract

        from_git = iter(self._objects.read([task.blob for task in batch if task.content is None]))
        for task in batch:
            facts = extract(next(from_git) if task.content is None else task.content, task.language)
            try:
                extracted = _packed(task, facts)
            except Exception as error:  # Such as a lone surrogate or an enormous number, which JSON cannot hold.
                problem = f"its facts could not be stored: {type(error).__name__}"
                extracted = _packed(task, Facts(terms=facts.terms, lines=facts.lines, problem=problem))
            yield extracted

    def give_up(self, item: Task) -> Extracted:
        return _packed(item, Facts(skipped="the parser crashed or hung"))


@dataclass
class Outcome:
    entries: dict[str, FileEntry] = field(default_factory=dict)
    provided: dict[str, set[str]] = field(default_factory=dict)


def extract_all(repo: Repo, base: Snapshot, tasks: list[Task], effort: Effort, replace: bool) -> Outcome:
    """Store the facts of each task's blob."""
    outcome = Outcome()

    def noted(results: Iterator[Extracted]) -> Iterator[Record]:
        for record, provided in results:
            outcome.entries.update(dict.fromkeys(provided, record.entry))
            outcome.provided.update(provided)
            yield record

    # The largest go first, so that no worker is left with one at the end.
    ordered = sorted(tasks, key=lambda task: (-task.size, task.blob, task.language))
    batches = batched(ordered, lambda task: task.size + _BYTES_PER_FILE, _BATCH_BYTES)
    job = Extraction(repo.top, large=len(batches) >= _BATCHES_WORTH_PYGIT2)
    with Pool(job, batches, effort, "Parsing") as results:
        _prepare_linking(base, tasks)
        base.facts.add(noted(results), replace)
    return outcome


def _prepare_linking(base: Snapshot, tasks: list[Task]) -> None:
    """Use the wait for the first result. An edited file will mostly lead the linker where it led before."""
    import_module("snapindex.indexing.layering")
    for language in {task.language for task in tasks}:
        rules_for(language)
    targets = {verdict[2] for verdict in base.links(tasks[0].paths[0]).verdicts}
    for path in sorted({target.partition(":")[2].partition("#")[0] for target in targets})[:_FILES_READ_AHEAD]:
        if (entry := base.file(path)) and not entry.skipped:
            base.facts.read_ahead(entry.key, CODE)


def _packed(task: Task, facts: Facts) -> Extracted:
    provided = {path: set() if facts.skipped else provided_keys(path, task.language, facts.code) for path in task.paths}
    return Extracted(encode_facts(task.blob, task.language, facts), provided)
