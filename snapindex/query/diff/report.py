"""The answer of `diff`."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass
from typing import NamedTuple

from snapindex.languages.registry import LANGUAGES
from snapindex.query.answers import DEFAULT_LIMIT, Results, first, listing
from snapindex.query.calls import Call, calls_to
from snapindex.query.diff.broken import Break, broken, redirected, relinked
from snapindex.query.diff.changes import REMOVED, SIGNATURE, Change, changes
from snapindex.query.diff.selection import Widening, select_tests
from snapindex.query.diff.sides import Sides, sides_of
from snapindex.query.doubt import warn_of_unread
from snapindex.query.language_groups import is_code
from snapindex.query.wording import count, searched, some
from snapindex.workspace.workspace import Workspace


class Compared(NamedTuple):
    repo: str
    old: str | None
    new: str | None
    dirty: int  # Uncommitted files on top of `new`.


@dataclass(kw_only=True)
class Diff(Results[Change]):
    """The limit bounds the changes and the callers, never what is broken or the tests."""

    compared: list[Compared]
    broken: list[Break]
    callers: list[Call]  # Of what changed its signature.
    callers_total: int
    tests: list[str]
    widened: list[Widening]


def diff(workspace: Workspace, revisions: str | None = None, limit: int = DEFAULT_LIMIT) -> Diff:
    sides = sides_of(workspace, revisions)
    changed = changes(sides)
    files = relinked(sides, changed) if changed else []
    breaks = broken(sides, changed, files) if changed else []
    callers = [call for each in changed if each.change == SIGNATURE for call in calls_to(sides.new, each.id)]
    unsettled = [*(each.id for each in breaks), *redirected(files)]
    tests, widened = select_tests(sides, changed, unsettled)
    warn_of_unread(sides.new, (each.path for each in changed))
    _warn_of_syntax_errors(sides, changed)
    _warn_of_lost_tables(sides)
    compared = [Compared(new.name, old.state.commit, new.state.commit, new.state.dirty) for old, new in sides.pairs()]
    summary = _summary(changed) if changed else f"No symbol changed {searched(sides.new, sides.names)}"
    outcome = (
        f"; {count(len(breaks), 'use')} broken, {count(len(tests), 'test file')} to run." if changed or tests else "."
    )
    return Diff(
        message=summary + outcome,
        **listing(sides.new, changed, limit),
        compared=compared,
        broken=breaks,
        callers=first(sorted(callers, key=lambda call: (call.target, call.path, call.line, call.id)), limit),
        callers_total=len(callers),
        tests=tests,
        widened=widened,
    )


def _warn_of_syntax_errors(sides: Sides, changed: Sequence[Change]) -> None:
    """Half-written code can hide the symbols after it, which then look removed."""
    for path in sorted({each.path for each in changed if each.change == REMOVED}):
        file = sides.new.graph.file(path)
        if file and is_code(file.language) and not (file.entry.skipped or file.entry.problem):
            grammar = LANGUAGES[file.language].grammar
            if _has_error(grammar, sides.new.lines(path)) and not _has_error(grammar, sides.old.lines(path)):
                sides.new.warn(f"{path} seems to have a syntax error, so symbols in it may only look removed.")


def _warn_of_lost_tables(sides: Sides) -> None:
    """Its uses do not count as broken, as a table outlives the file that made it."""
    old, new = sides.old.graph, sides.new.graph
    for table in old.shared_ids("table"):
        if old.edges_in(table, ["defines"]) and not new.edges_in(table, ["defines"]):
            uses = new.edges_in(table, ["reads", "writes"])
            if places := sorted({f"{edge.path}:{line}" for edge in uses for line in edge.lines}):
                sides.new.warn(f"{table} is no longer defined, and still used at {some(places)}.")


def _has_error(grammar: str, lines: Sequence[str]) -> bool:
    from snapindex.languages.grammars import parse

    return parse(grammar, "\n".join([*lines, ""]).encode(errors="replace")).root_node.has_error


def _summary(changed: Sequence[Change]) -> str:
    kinds = ", ".join(f"{number:,} {kind}" for kind, number in sorted(Counter(each.change for each in changed).items()))
    return f"{count(len(changed), 'change')} in {count(len({each.path for each in changed}), 'file')} ({kinds})"
