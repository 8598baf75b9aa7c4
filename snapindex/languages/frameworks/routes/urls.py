"""Notes a request with as much of its URL as is known, and its function as a wrapper if that is given the URL."""

from collections.abc import Mapping
from typing import NamedTuple

from snapindex.languages.frameworks.routes.rows import shown
from snapindex.languages.frameworks.source import Place, Source
from snapindex.languages.frameworks.terms import Term
from snapindex.languages.frameworks.texts import text_of
from snapindex.languages.values import HOLE
from snapindex.model.routes import PASSED_PART, REQUESTS, WRAPPERS, RequestRow, join_paths


class Request(NamedTuple):
    verb: str
    url: Term
    base: str = ""  # That of its client.
    through: str = ""  # The function of the repo to which it is handed.
    default_verb: str = ""  # Where the verb is open, that of a wrapper whose caller names none.


def note_request(source: Source, request: Request, place: Place) -> None:
    line, url = place.line, _url(request, {})
    if url.strip(HOLE):
        source.note(REQUESTS, RequestRow(source.function_at(place), request.verb, shown(url), line, request.through))
    for parameter, function in source.url_parameters.items():
        url = _url(request, {parameter: PASSED_PART})
        if PASSED_PART in url:
            verb = request.default_verb or request.verb
            source.note(WRAPPERS, RequestRow(function, verb, shown(url), line, request.through))


def _url(request: Request, given: Mapping[Term, str]) -> str:
    path = _text(request.url, given)
    if path is None:
        return ""
    return _bare(path if "://" in path or not request.base else join_paths(request.base, path))


def _text(url: Term, given: Mapping[Term, str]) -> str | None:
    """A string, or what the standard library makes of a path and a base."""
    made = url.origin
    if made.name in ("toString", "href") and made.receiver.index:
        made = made.receiver.origin
    if made.is_call and made.callee.is_named("URL Request"):
        return text_of(made.argument(0), given)
    if made.is_call and made.callee.is_named("urllib.parse.urljoin") and (path := text_of(made.argument(1), given)):
        return path if path.startswith("/") else join_paths(HOLE, path)
    return text_of(url, given)


def _bare(url: str) -> str:
    """Without the credentials, query and fragment, which say nothing of the route and may be secret."""
    scheme, mark, rest = url.partition("?")[0].partition("#")[0].rpartition("://")
    host, slash, path = rest.partition("/")
    return scheme + mark + (host.rpartition("@")[2] if mark else host) + slash + path
