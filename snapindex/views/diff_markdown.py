"""A diff as a comment on a pull request."""

from collections.abc import Iterator

from snapindex.model.ids import kind_of
from snapindex.query.diff.changes import Change
from snapindex.query.diff.report import Diff
from snapindex.query.wording import count
from snapindex.views.code_spans import code_span
from snapindex.views.text.rows import label

_MOST_CHARACTERS = 12_000  # Of each of five sections; GitHub takes 65,536 in a comment.


def diff_markdown(diff: Diff) -> str:
    lines = ["## What this change touches", "", diff.message if diff.results else "No symbol changed.", ""]
    broken = [f"{_site(each.path, each.line)} {each.kind} {code_span(each.target)}" for each in diff.broken]
    callers = [f"{_site(call.path, call.line)} calls {code_span(label(call.target))}" for call in diff.callers]
    widened = [f"{code_span(each.reason)} ({count(len(each.tests), 'file')})" for each in diff.widened]
    lines += _section("Broken", broken, len(broken))
    lines += _section("Changes", [_change(change) for change in diff.results], diff.total)
    lines += _section("Callers of changed signatures", callers, diff.callers_total)
    lines += _section("Tests to run", [code_span(path) for path in diff.tests], len(diff.tests))
    lines += _section("Why more tests were chosen", widened, len(widened))
    return "\n".join(lines)


def _section(title: str, items: list[str], total: int) -> Iterator[str]:
    if not items:
        return
    yield from (f"### {title} ({total:,})", "")
    room, shown = _MOST_CHARACTERS, 0
    while shown < len(items) and (room := room - len(items[shown]) - 3) > 0:
        yield f"- {items[shown]}"
        shown += 1
    if shown < total:
        yield f"- and {total - shown:,} more"
    yield ""


def _change(change: Change) -> str:
    if kind_of(change.id) == "file":
        subject = code_span(change.path)
    else:
        subject = f"{code_span(label(change.id, change.path))} at {_site(change.path, change.line)}"
    origin = f", from {code_span(change.previous)}" if change.previous else ""
    signatures = ""
    if change.signature:
        signatures = f": {code_span(change.old_signature or '')} is now {code_span(change.signature)}"
    return f"**{change.change}** {subject}{origin}{signatures}"


def _site(path: str, line: int) -> str:
    return code_span(f"{path}:{line}")
