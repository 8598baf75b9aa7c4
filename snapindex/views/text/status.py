"""The state of the index."""

from collections.abc import Iterator

from snapindex.query.doubt import Resolution
from snapindex.query.status import Status, Trouble
from snapindex.query.wording import size
from snapindex.views.text.rows import Dim, Row, place
from snapindex.views.text.scan import repo_rows


def rows(answer: Status) -> Iterator[Row]:
    yield from repo_rows(answer.repos)
    yield Dim("Files"), _counts(answer.languages)
    yield Dim("Symbols"), _counts(answer.kinds)
    yield Dim("Imports"), _rate(answer.imports)
    yield Dim("Calls"), _rate(answer.calls)
    yield Dim("Store"), size(answer.store_bytes)
    yield from _troubles("Skipped", answer.skipped, answer.skipped_total)
    yield from _troubles("Read in part", answer.problems, answer.problems_total)


def _counts(counts: dict[str, int]) -> str:
    return ", ".join(f"{number:,} {name}" for name, number in counts.items()) or "none"


def _rate(found: Resolution) -> str:
    if found.rate is None:
        return "none"
    parts = f"{found.resolved:,} inside, {found.external:,} outside, {found.unresolved:,} unresolved"
    return f"{found.rate:.1%} of {found.total:,} resolved ({parts})"


def _troubles(title: str, troubles: list[Trouble], total: int) -> Iterator[Row]:
    if troubles:
        yield f"{title}:" if total == len(troubles) else f"{title} ({len(troubles)} of {total:,}):"
        yield from (("", place(each.path), Dim(each.reason)) for each in troubles)
