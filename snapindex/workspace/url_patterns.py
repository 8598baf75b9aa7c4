"""Which endpoints a URL may reach, where parts of either are not known."""

import re
from collections import defaultdict
from collections.abc import Iterable, Sequence
from typing import NamedTuple

from snapindex.model.routes import ANY, UNKNOWN_PART

# A segment that takes any value, as the frameworks spell it, and one that takes the rest of the path.
_PARAMETER = re.compile(r"[:{<\[*(]")
_REST = re.compile(r"\*\w*|\{\*+\w+\}|\{\w+(?::path|\.\.\.)\}|<path:\w+>|\[+\.\.\.\w+\]+|:\w+[*+]")
_GROUP = re.compile(r"\([^()]*\)")
# A request to one of these is for their API, however alike the paths.
_THIRD_PARTIES = re.compile(
    r"(?:^|\.)(?:github|githubusercontent|gitlab|google|googleapis|stripe|paypal|slack|discord|twitter|x|facebook|openai"
    r"|anthropic|twilio|sendgrid|mailgun|microsoft|apple|spotify|notion|npmjs|pypi|typicode|httpbin)\.(?:com|org)$"
)


class _Pattern(NamedTuple):
    endpoint: str
    verb: str
    segments: Sequence[str]


class Patterns:
    def __init__(self, endpoints: Iterable[tuple[str, str]]) -> None:
        """Each endpoint's id, with a repo that defines it."""
        self._repos: dict[str, set[str]] = defaultdict(set)
        for endpoint, repo in endpoints:
            self._repos[endpoint].add(repo)
        self._by_word: dict[str, list[_Pattern]] = defaultdict(list)
        for endpoint in self._repos:
            verb, _, path = endpoint.partition(":")[2].partition(" ")
            segments = _segments(_GROUP.sub("{}", path.replace("/?", "/")))
            for word in {each for each in segments if not _PARAMETER.search(each)} if segments else {""}:
                self._by_word[word].append(_Pattern(endpoint, verb, segments))

    def match(self, verb: str, url: str, repo: str) -> list[str]:
        """The endpoints that fit best, and among those the repo's own. They share a literal segment with the URL."""
        host, path = _split(url)
        segments = _segments(path)
        if _THIRD_PARTIES.search(host) or (host and not segments):
            return []
        scores = {
            pattern.endpoint: (*score, pattern.verb == verb, repo in self._repos[pattern.endpoint])
            for word in segments or [""]
            for pattern in self._by_word.get(word, ())
            if ANY in (verb, pattern.verb) or verb == pattern.verb
            if (score := _score(pattern.segments, segments, open_start=host == UNKNOWN_PART))
        }
        best = max(scores.values(), default=None)
        return sorted(endpoint for endpoint, score in scores.items() if score == best)


def _segments(path: str) -> list[str]:
    return [each for each in path.split("/") if each]


def _split(url: str) -> tuple[str, str]:
    """The host and the path. An unknown start of a URL may hold a host and the start of the path too."""
    if "://" in url:
        host, _, path = url.partition("://")[2].partition("/")
        return host, path
    if url.startswith(UNKNOWN_PART):
        return UNKNOWN_PART, url.removeprefix(UNKNOWN_PART)
    return "", url


def _takes(segment: str, given: str) -> bool:
    """Whether a segment is a parameter that this value fits."""
    if segment.startswith("<int:") or segment.endswith(":int}"):
        return not given.isalpha()
    return _PARAMETER.search(segment) is not None


def _score(pattern: Sequence[str], url: Sequence[str], open_start: bool) -> tuple[int, ...] | None:
    """How well a URL fits, higher being better; None where it does not."""
    if pattern and pattern[0] == UNKNOWN_PART:  # A prefix of any length.
        pattern = pattern[1:]
        url = url[max(len(url) - len(pattern), 0) :]
    takes_rest = bool(pattern) and _REST.fullmatch(pattern[-1]) is not None
    if takes_rest:
        url = [*url[: len(pattern) - 1], UNKNOWN_PART] if len(url) >= len(pattern) - 1 else url
    skipped = len(pattern) - len(url)
    if skipped < 0 or (skipped and not open_start) or any(map(_PARAMETER.search, pattern[:skipped])):
        return None
    pairs = list(zip(pattern[skipped:], url, strict=True))
    # What follows a last, literal segment is most often a query string.
    literal = [wanted == (given.removesuffix(UNKNOWN_PART) if given is url[-1] else given) for wanted, given in pairs]
    if not all(same or _takes(*pair) for same, pair in zip(literal, pairs, strict=True)):
        return None
    return (sum(literal), not takes_rest, -skipped) if any(literal) or not pairs else None
