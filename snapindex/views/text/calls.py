"""Call sites and other uses."""

from collections.abc import Iterator

from snapindex.model.graph import EXACT
from snapindex.query.calls import Call, Calls
from snapindex.views.text.rows import Dim, Row, label, place, section

_MOST_UNRESOLVED = 10


def rows(answer: Calls) -> Iterator[Row]:
    name_targets = len({call.target for call in answer.results}) > 1
    for call in answer.results:
        yield "", place(call.path, call.line), label(call.id, call.path), Dim(", ".join(_remarks(call, name_targets)))
    sites = [("", place(site.path, site.line), label(site.id, site.path)) for site in answer.unresolved]
    most = len(sites) if len(sites) == answer.unresolved_total else min(len(sites), _MOST_UNRESOLVED)
    yield from section("Could not be decided:", sites, answer.unresolved_total, most)


def _remarks(call: Call, name_target: bool) -> Iterator[str]:
    if call.kind != "calls":
        yield call.kind
    if name_target:
        yield f"for {label(call.target)}"
    if call.through:
        yield f"through {label(call.through)}"
    if call.depth > 1:
        yield f"depth {call.depth}"
    if call.confidence != EXACT:
        yield call.confidence
