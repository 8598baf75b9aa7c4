"""Reads and writes through a Prisma client, as in `client.model.findMany()`."""

from snapindex.languages.frameworks.records import Orm
from snapindex.languages.frameworks.source import Source
from snapindex.languages.frameworks.terms import Term
from snapindex.languages.places import nearest
from snapindex.languages.schemas.tables import READS, WRITES
from snapindex.languages.values import BUILT_IN, UNKNOWN, Outside
from snapindex.model import operators as op


def read(source: Source, orm: Orm) -> None:
    for kind, names in ((READS, orm.reads_given), (WRITES, orm.writes_given)):
        for call, line, _ in source.calls(names.split()):
            model = call.receiver.origin
            if model.parts[0] != op.MEMBER:
                continue
            sure = model.comes_from(orm.modules) or _is_made(model.receiver)
            if (sure or _looks_like_query(call)) and (table := _table(source, model.name)):
                source.touch(kind, f"table:{table}", line, sure)


def _is_made(client: Term) -> bool:
    """The client's code is generated, and seldom committed, so often its class cannot be found."""
    origins = [each for origin in client.origins() for each in (origin, *origin.returned())]
    return any(each.origin.is_call and each.origin.name == "PrismaClient" for each in origins)


def _looks_like_query(call: Term) -> bool:
    """Nothing is known of the client, but the model, the method and its argument are all Prisma's."""
    unknown = all(each is UNKNOWN or (type(each) is Outside and each.module == BUILT_IN) for each in call.callee.values)
    return unknown and (call.name == "findMany" or bool(call.option("where", "data").index))


def _table(source: Source, model: str) -> str:
    context = source.unit.context
    path = nearest(source.path, context.providers(f"prisma:model:{model}"))
    schema = context.unit(path) if path else None
    return str(schema.code.data["tables"][model]) if schema else ""
