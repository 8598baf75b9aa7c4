"""Edges from schemas: to tables, to environment variables, and between their own types.

Scope keys: `<language>:types:<Name>` and `graphql:fragments:<Name>`, and `prisma:model:<name>` for a model as the
client spells it, whose table is that file's `Code.data["tables"][name]`.
"""

from collections.abc import Iterable, Iterator

from snapindex.languages.places import nearest
from snapindex.languages.rules import Context, File, Rules
from snapindex.model.code import Code
from snapindex.model.graph import EXACT, LIKELY, Edge
from snapindex.model.ids import file_id, symbol_id
from snapindex.model.links import owner_id

_NAMED_KINDS = {"types": "type", "fragments": "value"}

# An edge's source, kind, target and confidence, and one of its lines.
_Site = tuple[tuple[str, str, str, str], int]


class SchemaRules(Rules):
    def provides(self, path: str, code: Code) -> Iterable[str]:
        language = "prisma" if "tables" in code.data else "graphql"
        yield from (f"{language}:{topic}:{name}" for topic in _NAMED_KINDS for name in code.data.get(topic, ()))
        yield from (f"prisma:model:{name}" for name in code.data.get("tables", ()))

    def link(self, context: Context, file: File) -> None:
        lines: dict[tuple[str, str, str, str], set[int]] = {}
        for edge, line in (*_shared_nodes(file), *_own_types(context, file)):
            lines.setdefault(edge, set()).add(line)
        file.links.edges += [
            Edge(source, kind, target, file.unit.path, sorted(at), confidence)
            for (source, kind, target, confidence), at in lines.items()
        ]


def _shared_nodes(file: File) -> Iterator[_Site]:
    source = file_id(file.unit.path)
    for kind, table, line in file.body.notes.get("tables", ()):
        yield (source, kind, f"table:{table}", EXACT), line
    for topic, kind in (("env_names", "defines"), ("env_reads", "reads")):
        for name, line in file.body.notes.get(topic, ()):
            yield (source, kind, f"env:{name}", EXACT), line


def _own_types(context: Context, file: File) -> Iterator[_Site]:
    """The files of one schema share their names without imports; a repo may hold several schemas."""
    path = file.unit.path
    for topic, node_kind in _NAMED_KINDS.items():
        for kind, name, owner, line in file.body.notes.get(topic, ()):
            candidates = context.providers(f"{file.unit.language}:{topic}:{name}")
            if home := nearest(path, candidates):
                source, target = owner_id(path, file.symbols, owner), symbol_id(node_kind, home, name)
                if source != target:
                    yield (source, kind, target, EXACT if home == path or len(candidates) == 1 else LIKELY), line


RULES = SchemaRules()
