"""Reads and writes through a Prisma client, as in `client.model.findMany()`."""

from snapindex.languages.frameworks.records import Orm
from snapindex.languages.frameworks.source import Source
from snapindex.languages.frameworks.terms import Term
from snapindex.languages.places import nearest
from snapindex.languages.schemas.tables import READS, WRITES
from snapindex.languages.values import BUILT_IN, UNKNOWN, Outside
from snapindex.model import operators as op

_COMMON_METHODS = ("count", "create", "update", "delete")  # Any object may have these.


def read(source: Source, orm: Orm) -> None:
    for kind, names in ((READS, orm.reads_given), (WRITES, orm.writes_given)):
        for site in source.calls(names.split()):
            call = site.term
            model = call.receiver.origin
            if model.parts[0] != op.MEMBER:
                continue
            sure = model.comes_from(orm.modules) or _is_made(model.receiver)
            if (sure or _looks_like_query(call, model.receiver)) and (table := _table(source, model.name)):
                source.touch(kind, f"table:{table}", site.place, sure)


def _is_made(client: Term) -> bool:
    """The client's code is generated, and seldom committed, so often its class cannot be found."""
    origins = [each for origin in client.origins() for each in (origin, *origin.returned())]
    return any(each.origin.is_call and each.origin.name == "PrismaClient" for each in origins)


def _looks_like_query(call: Term, client: Term) -> bool:
    """Nothing is known of the client, but the model is in the schema, and the call is spelled as Prisma's are."""
    unknown = all(each is UNKNOWN or (type(each) is Outside and each.module == BUILT_IN) for each in call.callee.values)
    return unknown and (call.name not in _COMMON_METHODS or _has_signs(call, client))


def _has_signs(call: Term, client: Term) -> bool:
    return bool(call.option("where", "data").index) or client.name == "prisma" or _is_transaction(client)


def _is_transaction(client: Term) -> bool:
    """Whether it is the parameter of a function that is given to `$transaction`."""
    bases = client.unit.entity(client.parts[1]).definition.bases if client.parts[0] == op.PARAMETER else []
    places = (client.at(base).parts for base in bases)
    return any(each[0] == op.EXPECTED and client.at(each[1]).name == "$transaction" for each in places)


def _table(source: Source, model: str) -> str:
    context = source.unit.context
    path = nearest(source.path, context.providers(f"prisma:model:{model}"))
    schema = context.unit(path) if path else None
    return str(schema.code.data["tables"][model]) if schema else ""
