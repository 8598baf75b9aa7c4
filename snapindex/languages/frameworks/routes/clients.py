"""HTTP requests, with as much of their URL as is known."""

from snapindex.languages.frameworks.records import VERBS, Client
from snapindex.languages.frameworks.routes.rows import shown, verbs_in
from snapindex.languages.frameworks.source import Source
from snapindex.languages.frameworks.terms import DEEPEST, Term
from snapindex.languages.values import HOLE
from snapindex.model.routes import ANY, REQUESTS, RequestRow, join_paths


def read(source: Source, client: Client) -> None:
    for site in source.calls(client.watched()):
        if request := _request(site.term, client):
            verb, url = request
            if url.strip(HOLE):
                source.note(REQUESTS, RequestRow(source.function_at(site.line), verb, shown(_bare(url)), site.line))


def _bare(url: str) -> str:
    """Without the credentials, query and fragment, which say nothing of the route and may be secret."""
    scheme, mark, rest = url.partition("?")[0].partition("#")[0].rpartition("://")
    host, slash, path = rest.partition("/")
    return scheme + mark + (host.rpartition("@")[2] if mark else host) + slash + path


def _request(call: Term, client: Client) -> tuple[str, str] | None:
    name, callee = call.name, call.callee
    if name in client.functions.split():
        sends = callee.dotted.endswith(f".{name}") and callee.dotted.count(".") < 3
        return (_verb(call.option("method")), _url(call.argument(0)) or "") if sends else None
    if name in client.makers.split() or not callee.comes_from(client.modules):
        return None
    if name.upper() in VERBS:
        verb, url, sender = name.upper(), call.argument(0, "url"), call.receiver
    elif name == "request" and not call.argument(0).field("url").index:
        verb, url, sender = _verb(call.argument(0, "method")), call.argument(1, "url"), call.receiver
    else:  # The client itself is called, or is given one object.
        sender = call.receiver if name == "request" else callee
        verb, url = _verb(call.option("method")), call.argument(0, "url")
    base, path = _base(sender, client, 0), _url(url)
    if base is None or path is None:
        return None
    return verb, path if "://" in path or not base else join_paths(base, path)


def _url(given: Term) -> str | None:
    """A string, or what the standard library makes of a path and a base."""
    made = given.origin
    if made.is_call and made.callee.is_named("URL Request"):
        return made.argument(0).text
    if made.is_call and made.callee.is_named("urllib.parse.urljoin") and (path := made.argument(1).text):
        return path if path.startswith("/") else join_paths(HOLE, path)
    return given.text


def _verb(given: Term) -> str:
    return next(iter(verbs_in(given)), ANY) if given.index else "GET"


def _base(sender: Term, client: Client, depth: int) -> str | None:
    """The base URL of the library or of one of its clients. None for anything else of its, such as a response."""
    origin = sender.origin
    if origin.is_call and origin.name in client.makers.split():
        given = origin.option(client.base_option)
        return (given.text or HOLE) if given.index else ""
    for returned in origin.returned() if depth < DEEPEST else ():
        if (base := _base(returned, client, depth + 1)) is not None:
            return base
    names = sender.dotted.removesuffix(".default")
    if names[1:] in client.modules.split():
        return ""
    return HOLE if names.removesuffix("()").rpartition(".")[2] in f"{client.types} {client.makers}".split() else None
