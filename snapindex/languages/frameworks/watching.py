"""What the walker keeps of a file for the readers of frameworks, beyond what linking needs."""

from functools import cache
from typing import NamedTuple

from snapindex.languages.frameworks.catalogue import frameworks_of
from snapindex.languages.frameworks.records import URL_PARAMETERS, VERB_PARAMETERS, Client, Routers, last_names


class Watch(NamedTuple):
    calls: frozenset[str]  # Callees and subscripted names, by their last name.
    makers: frozenset[str]  # Two calls of one of these differ, though they are spelled alike.
    types: frozenset[str]  # Variables and parameters of these types are told apart.
    router_types: frozenset[str]
    parameters: frozenset[str]  # Parameters of these names may be routers, where they have no type.
    url_parameters: frozenset[str]  # Empty in a language whose HTTP clients are not read.
    named_parameters: frozenset[str]  # All whose names matter.
    marks: tuple[bytes, ...]
    routing_marks: frozenset[bytes]  # In a file with one of these, any call may be handing a router on.


@cache
def watch_for(grammar: str) -> Watch:
    frameworks = frameworks_of(grammar)
    routers = [each for each in frameworks if isinstance(each, Routers)]
    parameters = frozenset(name for each in routers for name in each.parameters.split())
    has_clients = any(isinstance(each, Client) for each in frameworks)
    return Watch(
        calls=frozenset(name for each in frameworks for name in each.watched()),
        makers=frozenset(name for each in routers for name in last_names(each.makers)),
        types=frozenset(name for each in frameworks for name in f"{each.types} {each.holders}".split()),
        router_types=frozenset(name for each in routers for name in each.types.split()),
        parameters=parameters,
        url_parameters=URL_PARAMETERS if has_clients else frozenset(),
        named_parameters=parameters | URL_PARAMETERS | VERB_PARAMETERS,
        marks=tuple(sorted({mark.encode() for each in frameworks for mark in each.marks})),
        routing_marks=frozenset(mark.encode() for each in routers for mark in each.marks),
    )
