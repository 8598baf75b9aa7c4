"""Who reads or sets which environment variable."""

from collections.abc import Iterator

from snapindex.languages.frameworks.records import Environment
from snapindex.languages.frameworks.source import Source
from snapindex.languages.frameworks.terms import Term
from snapindex.model import operators as op


def read(source: Source, language: Environment) -> None:
    stored = {(expr, line) for expr, line in source.file.body.notes.get("stored", ())}
    for term, line in (*_keyed(source, language), *_members(source, language.objects)):
        name = term.name if term.parts[0] == op.MEMBER else term.argument(0, "key").literal
        if name:
            is_set = (term.index, line) in stored or (term.is_call and term.callee.is_named(language.writers))
            source.touch("writes" if is_set else "reads", f"env:{name}", line)


def _keyed(source: Source, language: Environment) -> Iterator[tuple[Term, int]]:
    for term, line, _ in source.named(language.watched()):
        if term.callee.is_named(f"{language.functions} {language.writers}" if term.is_call else language.mappings):
            yield term, line


def _members(source: Source, objects: str) -> Iterator[tuple[Term, int]]:
    if not objects:
        return
    exprs, uses = source.unit.code.exprs, source.file.body.uses
    methods = {expr for role, expr, _ in uses if role == op.CALLS}
    for role, expr, places in uses:
        is_field = role == op.REFERS and exprs[expr][0] == op.MEMBER and expr not in methods
        if is_field and op.last_name(exprs, exprs[expr][1]) and Term(source.unit, exprs[expr][1]).is_named(objects):
            yield from ((Term(source.unit, expr), line) for line in places[1::2])
