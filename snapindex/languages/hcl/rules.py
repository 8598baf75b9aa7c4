"""A Terraform module is a folder, whose files share their names."""

import posixpath
from collections.abc import Iterable, Sequence

from snapindex.languages.rules import Context, Rules
from snapindex.languages.values import UNKNOWN, Namespace, Outside, Unit, Value
from snapindex.model.code import Code


def _key(folder: str) -> str:
    return f"hcl:{posixpath.normpath(folder)}"


class HclRules(Rules):
    def provides(self, path: str, code: Code) -> Iterable[str]:
        key = _key(posixpath.dirname(path))
        return (key, *(f"{key}:{name}" for name in code.names)) if path.endswith((".tf", ".pkr.hcl")) else ()

    def module(self, context: Context, unit: Unit, specifier: str, form: str) -> Value:
        if specifier.partition("/")[0] not in (".", ".."):
            return Outside(specifier)
        key = _key(posixpath.join(posixpath.dirname(unit.path), specifier))
        return Namespace(context, self, key) if context.is_provided(key) else UNKNOWN

    def files(self, context: Context, key: str) -> Sequence[str]:
        return context.providers(key)

    def ambient(self, context: Context, unit: Unit, name: str) -> Value | None:
        return self.member(context, _key(posixpath.dirname(unit.path)), name)


RULES = HclRules()
