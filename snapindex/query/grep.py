"""Every line that matches a pattern, with the symbol that it stands in.

`git grep` rules out most files. The rest are matched as they were indexed, so that a file's encoding and line ends
change nothing, and no value from a `.env` file is shown.
"""

import re
from collections.abc import Iterable, Iterator
from contextlib import suppress
from dataclasses import dataclass
from typing import NamedTuple

from snapindex.git.command import Command, path_text
from snapindex.git.objects import Objects
from snapindex.languages.text import shown_text
from snapindex.model.errors import SnapindexError
from snapindex.query.answers import DEFAULT_LIMIT, Results, first, listing
from snapindex.query.wording import count, searched
from snapindex.workspace.member import Member
from snapindex.workspace.workspace import Workspace

_LONGEST_TEXT = 300
_NOT_PLAIN = r"[^\x01-\x0c\x0e-\x7f]|^%PDF"  # Git's bytes are not the text of such a file.
_POSIX_CLASSES = {
    "alpha": "a-zA-Z",
    "digit": "0-9",
    "alnum": "a-zA-Z0-9",
    "upper": "A-Z",
    "lower": "a-z",
    "space": r"\s",
    "blank": r" \t",
    "xdigit": "0-9a-fA-F",
}


class Line(NamedTuple):
    local: str  # The path within its repo.
    number: int
    text: str


class Match(NamedTuple):
    id: str  # The innermost symbol around the line, else its file.
    path: str
    line: int
    text: str


@dataclass(kw_only=True)
class Matches(Results[Match]):
    pass


def grep(
    workspace: Workspace, pattern: str, regex: bool = False, ignore_case: bool = False, limit: int = DEFAULT_LIMIT
) -> Matches:
    compiled = _compile(pattern, regex, ignore_case)
    found = [(member, line) for member in workspace.members for line in _matching_lines(workspace, member, compiled)]
    matches = []
    for member, line in first(found, limit):
        file = workspace.graph.file_in(member, line.local)
        matches.append(Match(file.id_at(line.number), file.path, line.number, line.text))
    files = len({(member, line.local) for member, line in found})
    message = f"{count(len(found), 'matching line')} in {count(files, 'file')}."
    if not found:
        message = f"No line matches '{pattern}' {searched(workspace)}."
    return Matches(message=message, **listing(workspace, matches, 0, len(found)))


def candidate_texts(
    workspace: Workspace, member: Member, paths: Iterable[str], pattern: re.Pattern[str] | None
) -> Iterator[tuple[str, str]]:
    """The text of those files of a repo that may match, skipped ones included."""
    files = member.snapshot.files()
    changed = set(member.repo.status().changes) if member.state.dirty else set()
    ruled_out = _without_match(member, pattern) - changed if pattern else set()
    wanted = [path for path in paths if path not in ruled_out and "binary" not in files[path].skipped]
    for path, content in member.state.read_many(wanted):
        if files[path].skipped and path in changed:
            workspace.warn(f"{member.rooted(path)} is uncommitted and skipped ({files[path].skipped}): not searched.")
        elif files[path].skipped:
            content = next(iter(Objects(member.repo).read([files[path].blob]))) or b""
        if text := shown_text(content, files[path].language):
            yield path, text


def _matching_lines(workspace: Workspace, member: Member, pattern: re.Pattern[str]) -> Iterator[Line]:
    for path, text in candidate_texts(workspace, member, member.snapshot.files(), pattern):
        for number, line in enumerate(text.removesuffix("\n").split("\n"), 1):
            if match := pattern.search(line):
                yield Line(path, number, _excerpt(line, match.start()))


def _compile(pattern: str, regex: bool, ignore_case: bool) -> re.Pattern[str]:
    if not pattern or "\n" in pattern:
        raise SnapindexError("bad_pattern", "The pattern must be one line of text, and not empty.")
    source = pattern if regex else re.escape(pattern)
    for name, members in _POSIX_CLASSES.items():
        source = source.replace(f"[:{name}:]", members)
    try:
        return re.compile(source, re.IGNORECASE if ignore_case else 0)
    except (re.error, OverflowError, RecursionError) as error:
        advice = "Mend it, or leave out --regex to match it as text"
        raise SnapindexError("bad_pattern", f"'{pattern}' is no regular expression: {error}. {advice}.") from None


def _without_match(member: Member, pattern: re.Pattern[str]) -> set[str]:
    """The committed files that surely hold no match. Empty if git lacks Perl patterns or reads this one otherwise."""
    commit = member.state.commit
    if commit is None or "{," in pattern.pattern:
        return set()
    options = ["--files-without-match", "--text", "--perl-regexp", "-z", "--no-color", "--no-recurse-submodules"]
    options += ["--ignore-case"] if pattern.flags & re.IGNORECASE else []
    with suppress(SnapindexError):
        arguments = ["grep", *options, "-e", pattern.pattern, "-e", _NOT_PLAIN, commit, "--"]
        listed = Command(member.repo.top, arguments, LC_ALL="C").output()
        return {path_text(row[len(commit) + 1 :]) for row in listed.split(b"\0")}
    return set()


def _excerpt(line: str, at: int) -> str:
    if len(line) <= _LONGEST_TEXT:
        return line
    start = max(0, at - _LONGEST_TEXT // 3)
    return ("…" if start else "") + line[start : start + _LONGEST_TEXT] + "…"
