"""The calls by which a library sends an HTTP request."""

from snapindex.languages.frameworks.records import DEEPEST, VERBS, Client
from snapindex.languages.frameworks.routes.rows import verbs_in
from snapindex.languages.frameworks.routes.urls import Request, note_request
from snapindex.languages.frameworks.source import Source
from snapindex.languages.frameworks.terms import Term
from snapindex.languages.values import HOLE
from snapindex.model.routes import ANY

_TAKING_VERB = ("request", "stream")


def read(source: Source, client: Client) -> None:
    has_default_base = f".defaults.{client.base_option}" in source.file.body.notes.get("marks", ())
    for site in source.calls(client.watched()):
        if request := _request(site.term, client, has_default_base):
            note_request(source, request, site.place)


def _request(call: Term, client: Client, has_default_base: bool) -> Request | None:
    name, callee = call.name, call.callee
    if client.functions:
        return _fetched(call, client)
    if name in client.makers.split() or not callee.comes_from(client.modules):
        return None
    verb = name.removesuffix("Form").upper()
    if verb in VERBS or name in _TAKING_VERB:
        base = _base(call.receiver, client, 0) if call.receiver.index else _base_of_import(callee, client)
    else:
        base = _base(callee, client, 0)
    if base is None:
        return None
    if (own := call.option(client.base_option)).index:
        base = own.text or HOLE
    elif not base and has_default_base:
        base = HOLE
    if verb in VERBS:
        return Request(verb, _given(call, 0, "url"), base)
    if name in _TAKING_VERB and not call.argument(0).field("url").index:
        method = _given(call, 0, "method")
        request = _with_method(method, _given(call, 1, "url"), base)
        return request if method.index else request._replace(verb=ANY)
    # The client itself is called, or is given one object.
    return _with_method(call.option("method"), call.argument(0, "url"), base)


def _given(call: Term, position: int, name: str) -> Term:
    """An argument by its name or place. A field of that name in another is a part of the body."""
    return dict(call.keywords()).get(name) or call.argument(position)


def _base_of_import(function: Term, client: Client) -> str | None:
    """The library's own functions, imported by name, have no base URL."""
    return "" if function.dotted[1:].rpartition(".")[0] in client.modules.split() else None


def _fetched(call: Term, client: Client) -> Request | None:
    """Through the global function, perhaps on `window`, or through a module that stands in for it."""
    dotted = call.callee.dotted.removesuffix(".default")
    is_global = call.name in client.functions.split() and dotted.endswith(f".{call.name}") and dotted.count(".") < 3
    if not is_global and dotted[1:] not in client.modules.split():
        return None
    url, method = call.argument(0), call.option("method")
    if not method.index and url.origin.callee.is_named("Request"):
        method = url.origin.option("method")
    return _with_method(method, url, "")


def _with_method(method: Term, url: Term, base: str) -> Request:
    if verbs := verbs_in(method) if method.index else ["GET"]:
        return Request(verbs[0], url, base)
    is_choice = all(each.literal for each in method.origins())  # As in `body ? "POST" : "GET"`.
    return Request(ANY, url, base, default_verb=ANY if is_choice else "GET")


def _base(sender: Term, client: Client, depth: int) -> str | None:
    """The base URL of the library or of one of its clients. None for anything else of its, such as a response."""
    for origin in sender.origins():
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
