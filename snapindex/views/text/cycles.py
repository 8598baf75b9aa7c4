"""Each group of files, and the imports of one round trip."""

from collections.abc import Iterator

from snapindex.query.cycles import Cycles
from snapindex.query.wording import count, some
from snapindex.views.text.rows import Dim, Row, place


def rows(answer: Cycles) -> Iterator[Row]:
    for cycle in answer.results:
        caveat = ", only through imports inside functions" if cycle.deferred else ""
        yield f"{count(len(cycle.files), 'file')}{caveat}:"
        for step in cycle.imports:
            yield (
                "",
                place(step.path, step.line),
                f"imports {step.target}",
                Dim("in a function" if step.deferred else ""),
            )
        if others := sorted(set(cycle.files) - {step.path for step in cycle.imports}):
            yield Dim(f"  also {some(others)}")
