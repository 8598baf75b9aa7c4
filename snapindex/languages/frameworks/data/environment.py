"""Who reads or sets which environment variable."""

from collections.abc import Iterator

from snapindex.languages.frameworks.records import Environment
from snapindex.languages.frameworks.source import Place, Source
from snapindex.languages.frameworks.terms import Term
from snapindex.model import operators as op


def read(source: Source, language: Environment) -> None:
    stored = {(expr, line) for expr, line in source.file.body.notes.get("stored", ())}
    for term, name, place in (*_keyed(source, language), *_members(source, language.objects)):
        is_set = (term.index, place.line) in stored or (term.is_call and term.callee.is_named(language.writers))
        source.touch("writes" if is_set else "reads", f"env:{name}", place)


def _keyed(source: Source, language: Environment) -> Iterator[tuple[Term, str, Place]]:
    """A key may be one of several, as in a loop over their names."""
    functions, mappings = f"{language.functions} {language.writers}", f"{language.mappings} {language.objects}"
    for site in source.named(language.watched()):
        term = site.term
        if term.callee.is_named(functions if term.is_call else mappings):
            names = (each.literal for each in term.argument(0, "key").origins())
            yield from ((term, name, site.place) for name in names if name)


def _members(source: Source, objects: str) -> Iterator[tuple[Term, str, Place]]:
    if not objects:
        return
    exprs, uses = source.unit.code.exprs, source.file.body.uses
    methods = {expr for role, expr, _ in uses if role == op.CALLS}
    for use in uses:
        role, expr, _ = use
        if role != op.REFERS or exprs[expr][0] != op.MEMBER or expr in methods:
            continue
        term = Term(source.unit, expr)
        holder = term.receiver.origin if term.receiver.parts[0] == op.HOLDING else term.receiver  # Behind a cast.
        if op.last_name(holder.unit.code.exprs, holder.index) and holder.is_named(objects):
            yield from ((term, term.name, place) for place in source.places_of(use))
