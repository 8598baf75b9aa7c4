"""Changes, what they break, and the tests to run."""

from collections.abc import Iterator

from snapindex.query.calls import Call
from snapindex.query.diff.broken import Break
from snapindex.query.diff.changes import Change
from snapindex.query.diff.report import Diff
from snapindex.query.wording import count
from snapindex.views.text.rows import Caution, Dim, Row, label, place, section

_MOST_ROWS = 50
_MOST_REASONS = 10


def rows(answer: Diff) -> Iterator[Row]:
    for change in answer.results:
        name = "(file)" if change.id.startswith("file:") else label(change.id, change.path)
        yield "", change.change, place(change.path, change.line), name, Dim(_remark(change))
    broken = [_site(use, f"{use.kind} {use.target}") for use in answer.broken]
    yield from section(Caution("Broken:"), broken, len(broken), _MOST_ROWS)
    callers = [_site(call, f"calls {label(call.target)}") for call in answer.callers]
    yield from section("Callers of changed signatures:", callers, answer.callers_total, len(callers))
    yield from section("Tests to run:", [("", place(path)) for path in answer.tests], len(answer.tests), _MOST_ROWS)
    reasons: list[Row] = [f"  {each.reason} ({count(len(each.tests), 'file')})" for each in answer.widened]
    yield from section("Widened, because:", reasons, len(reasons), _MOST_REASONS)


def _site(use: Break | Call, remark: str) -> Row:
    return "", place(use.path, use.line), label(use.id, use.path), Dim(remark)


def _remark(change: Change) -> str:
    if change.signature is not None:
        return f"{change.old_signature} -> {change.signature}"
    return f"from {change.previous}" if change.previous else ""
