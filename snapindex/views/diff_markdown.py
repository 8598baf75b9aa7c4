"""A diff as a comment on a pull request."""

import re
from collections.abc import Iterator

from snapindex.query.diff.changes import Change
from snapindex.query.diff.report import Diff
from snapindex.query.wording import count
from snapindex.views.text.rows import harmless, label

_MOST_CHARACTERS = 12_000  # Of each of five sections; GitHub takes 65,536 in a comment.


def diff_markdown(diff: Diff) -> str:
    lines = ["## What this change touches", "", diff.message if diff.results else "No symbol changed.", ""]
    broken = [f"{_site(each.path, each.line)} {each.kind} {_code(each.target)}" for each in diff.broken]
    callers = [f"{_site(call.path, call.line)} calls {_code(label(call.target))}" for call in diff.callers]
    widened = [f"{_code(each.reason)} ({count(len(each.tests), 'file')})" for each in diff.widened]
    lines += _section("Broken", broken, len(broken))
    lines += _section("Changes", [_change(change) for change in diff.results], diff.total)
    lines += _section("Callers of changed signatures", callers, diff.callers_total)
    lines += _section("Tests to run", [_code(path) for path in diff.tests], len(diff.tests))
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
    where = _code(change.path) if change.id.startswith("file:") else _site(change.path, change.line)
    name = "" if change.id.startswith("file:") else f"{_code(label(change.id, change.path))} at "
    origin = f", from {_code(change.previous)}" if change.previous else ""
    signatures = f": {_code(change.old_signature or '')} is now {_code(change.signature)}" if change.signature else ""
    return f"**{change.change}** {name}{where}{origin}{signatures}"


def _site(path: str, line: int) -> str:
    return _code(f"{path}:{line}")


def _code(text: str) -> str:
    """A code span, in which nothing is markup or a mention. Its fence outruns any backticks in the text."""
    fence = "`" * (max(map(len, re.findall("`+", text)), default=0) + 1)
    gap = " " if "`" in text or not text else ""
    return f"{fence}{gap}{harmless(text)}{gap}{fence}"
