"""Tables that a migration creates, alters or renames by a call."""

from snapindex.languages.frameworks.records import Migrations
from snapindex.languages.frameworks.source import Source
from snapindex.languages.frameworks.terms import Term
from snapindex.languages.schemas.tables import DEFINES, REFERENCES, table_name


def read(source: Source, tool: Migrations) -> None:
    for site in source.calls(tool.watched()):
        call = site.term
        if not _is_of(call, tool):
            continue
        kinds = [DEFINES if call.name in tool.creates.split() else REFERENCES]
        if call.name in tool.renames.split():
            kinds.append(DEFINES)
        for position, kind in enumerate(kinds):
            if name := call.argument(position).literal:
                source.touch(kind, f"table:{table_name(name, call.option(tool.schema_option).literal)}", site.place)


def _is_of(call: Term, tool: Migrations) -> bool:
    receiver = call.receiver
    while receiver.is_call and receiver.name in tool.watched():  # A chain of changes.
        receiver = receiver.receiver
    is_outside = call.callee.comes_from(tool.modules) if tool.modules else not call.callee.is_in_repo
    return is_outside and receiver.name == tool.receiver
