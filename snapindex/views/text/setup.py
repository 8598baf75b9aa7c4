"""Changed files, the state of the hooks, and the doctor's checks."""

from collections.abc import Iterator

from snapindex.query.setup import Changes, CheckUp, HookStates
from snapindex.views.text.rows import Caution, Dim, Place, Row, Strong


def rows(answer: Changes | HookStates | CheckUp) -> Iterator[Row]:
    if isinstance(answer, Changes):
        yield from _changes(answer)
    elif isinstance(answer, HookStates):
        for each in answer.repos:
            yield Place(f"{each.repo} ({each.manager}: {each.folder})")
            yield from (("", event, state) for event, state in each.hooks.items())
    else:
        for check in answer.checks:
            yield Dim("ok") if check.status == "ok" else Caution(check.status), check.name, check.detail
            if check.fix:
                yield "", "", Strong(check.fix)


def _changes(answer: Changes) -> Iterator[Row]:
    for change in answer.changes:
        yield from change.diff.split("\n") if change.diff else [("", change.action, Place(change.path))]
    for snippet in answer.snippets or ():
        yield from ("", Strong(f"The {snippet.role}, for {snippet.path}:"), *snippet.text.splitlines())
    yield from answer.notes
