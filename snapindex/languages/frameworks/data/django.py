"""Django's models, and the migrations that create them."""

from snapindex.languages.frameworks.data.models import Models
from snapindex.languages.frameworks.entities import lineage, member, outside_bases
from snapindex.languages.frameworks.records import Orm
from snapindex.languages.frameworks.source import Source
from snapindex.languages.frameworks.terms import Term
from snapindex.languages.schemas.tables import table_name
from snapindex.languages.values import Entity

_BASES = {"Model", "AbstractUser", "AbstractBaseUser"}


def read(source: Source, orm: Orm) -> None:
    _Django(source, orm).read()


class _Django(Models):
    def of_class(self, model: Entity) -> str:
        if not _BASES.intersection(outside_bases(model, "django")) or _meta(model, "abstract").is_on:
            return ""
        if _meta(model, "proxy").is_on:
            return next((table for base in lineage(model)[1:] if (table := self.of_class(base))), "")
        label = _meta(model, "app_label").literal or _application(model.unit.path, "models")
        return _unquoted(_meta(model, "db_table").literal or f"{label}_{model.definition.name}")

    def of_term(self, term: Term) -> str:
        if not (term.is_call and term.name == "CreateModel" and term.callee.comes_from("django")):
            return ""
        name, options = term.argument(0, "name").literal, term.argument(2, "options")
        if not name or any(key == "proxy" for key, _ in options.pairs()):
            return ""
        return _unquoted(options.field("db_table").literal or f"{_application(term.unit.path, 'migrations')}_{name}")


def _unquoted(name: str) -> str:
    """Quotes keep a name's case, or smuggle in a schema: `shop"."orders`."""
    schema, _, table = name.replace('"', "").rpartition(".")
    return table_name(table, schema)


def _meta(model: Entity, option: str) -> Term:
    metas = member(model, "Meta").types
    return member(metas[0], option) if metas else Term(model.unit, 0)


def _application(path: str, package: str) -> str:
    """The folder of a file's application, in which `package` may be a file or a folder."""
    folders = path.split("/")[:-1]
    if package in folders:
        folders = folders[: len(folders) - 1 - folders[::-1].index(package)]
    return folders[-1] if folders else ""
