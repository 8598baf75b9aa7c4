"""Who reads which environment variable."""

from snapindex.languages.frameworks.records import Environment
from snapindex.languages.frameworks.source import Source
from snapindex.languages.frameworks.terms import Term
from snapindex.model import operators as op


def read(source: Source, language: Environment) -> None:
    watched = set(language.watched())
    for term, line, _ in source.sites:
        if term.name not in watched:
            continue
        names = language.functions if term.is_call else language.mappings
        if term.callee.is_named(names) and (name := term.argument(0, "key").literal):
            source.touch("reads", f"env:{name}", line)
    uses = source.file.body.uses if language.objects else []
    methods = {expr for role, expr, _ in uses if role == op.CALLS}
    for role, expr, places in uses:
        term = Term(source.unit, expr)
        if (
            role == op.REFERS
            and expr not in methods
            and term.parts[0] == op.MEMBER
            and term.receiver.is_named(language.objects)
        ):
            for line in places[1::2]:
                source.touch("reads", f"env:{term.parts[2]}", line)
