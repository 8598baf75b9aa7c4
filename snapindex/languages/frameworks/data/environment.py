"""Who reads which environment variable."""

from snapindex.languages.frameworks.records import Environment
from snapindex.languages.frameworks.source import Source
from snapindex.languages.frameworks.terms import Term
from snapindex.model import operators as op


def read(source: Source, language: Environment) -> None:
    for term, line, _ in source.named(language.watched()):
        names = language.functions if term.is_call else language.mappings
        if term.callee.is_named(names) and (name := term.argument(0, "key").literal):
            source.touch("reads", f"env:{name}", line)
    if language.objects:
        _members(source, language.objects)


def _members(source: Source, objects: str) -> None:
    exprs, uses = source.unit.code.exprs, source.file.body.uses
    methods = {expr for role, expr, _ in uses if role == op.CALLS}
    for role, expr, places in uses:
        is_field = role == op.REFERS and exprs[expr][0] == op.MEMBER and expr not in methods
        if is_field and op.last_name(exprs, exprs[expr][1]) and Term(source.unit, exprs[expr][1]).is_named(objects):
            for line in places[1::2]:
                source.touch("reads", f"env:{exprs[expr][2]}", line)
