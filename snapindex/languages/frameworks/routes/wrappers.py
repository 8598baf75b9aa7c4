"""URLs that are handed to a function of the repo. `workspace.requests` finds out whether it sends them."""

from snapindex.languages.frameworks.records import URL_PARAMETERS, VERB_PARAMETERS
from snapindex.languages.frameworks.routes.rows import verbs_in
from snapindex.languages.frameworks.routes.urls import Request, note_request
from snapindex.languages.frameworks.source import Place, Source
from snapindex.languages.frameworks.terms import Term
from snapindex.languages.values import Entity
from snapindex.model.routes import ANY


def read(source: Source) -> None:
    for expr, line in source.file.body.notes["urls"]:
        call = Term(source.unit, expr)
        for function in call.callee.functions:
            urls = _given(call, function, URL_PARAMETERS)
            if urls and function.id and function.unit.path:
                note_request(source, Request(_verb(call, function), urls[-1], through=function.id), Place(line))


def _given(call: Term, function: Entity, names: frozenset[str]) -> list[Term]:
    """The arguments that a call gives to the parameters of these names."""
    keywords, count = dict(call.keywords()), len(call.arguments)
    return [
        keywords[name] if name in keywords else call.arguments[position]
        for position, (name, *_) in enumerate(function.definition.parameters)
        if name in names and (name in keywords or position < count)
    ]


def _verb(call: Term, function: Entity) -> str:
    """Empty where the caller names none."""
    for given in _given(call, function, VERB_PARAMETERS):
        return next(iter(verbs_in(given)), ANY)
    option = call.option("method")
    if verbs := verbs_in(option):
        return verbs[0]
    return ANY if option.index and not option.literal else ""  # Any other string is a field of the body.
