"""Routes that are declared in nested blocks."""

from collections.abc import Iterator

from snapindex.languages.frameworks.entities import is_closure
from snapindex.languages.frameworks.source import Site
from snapindex.languages.frameworks.terms import Term
from snapindex.model import operators as op


def calls_around(site: Site) -> Iterator[Term]:
    """The calls that were given the closures in which a site stands, from the inside out."""
    entity = site.term.unit.entity(site.inside) if site.inside >= 0 else None
    while entity is not None and is_closure(entity):
        for place in (site.term.at(each).parts for each in entity.definition.bases):
            if place[0] == op.EXPECTED:
                yield site.term.at(place[1])
        entity = entity.parent


def chain(call: Term) -> Iterator[Term]:
    """A call, then those on whose results it is made."""
    while call.is_call:
        yield call
        call = call.receiver
