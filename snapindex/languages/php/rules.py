"""PHP's namespaces and included files. Extraction spells every name in full, as a file alone decides that.

Data: `includes` (paths, from the file's folder).
"""

import posixpath
from collections.abc import Iterable, Sequence

from snapindex.languages.packages.rules import PackageRules, files_of, meanings
from snapindex.languages.places import folders_above, within
from snapindex.languages.rules import Context
from snapindex.languages.values import (
    DOUBT,
    UNKNOWN,
    Function,
    Instance,
    Outside,
    TypeOf,
    Unit,
    Value,
    built_in,
    either,
    group,
    without_this,
)
from snapindex.model import operators as op
from snapindex.model.code import Code

# Forms of a module.
FILE = "file"
ENDING = "ending"  # A path from a folder that a constant or a variable holds.
OR_GLOBAL = "or global"  # A function or a constant, which is sought in the global namespace next.

_ANY_CASE = "php-any-case:"


class PhpRules(PackageRules):
    family = "php"
    manifests = ("composer",)
    separator = "\\"
    prelude = ("php", "php/prelude.stub")
    builtins = frozenset({"$_ENV", "$_SERVER"})
    implicit_self = False
    overloads = False
    constructor = "__construct"
    call_member = "__invoke"
    index_member = "offsetGet"
    item_members = ("current",)

    def provides(self, path: str, code: Code) -> Iterable[str]:
        yield from super().provides(path, code)
        yield from (_ANY_CASE + name.lower() for name in code.exports or ())

    def _named(self, context: Context, unit: Unit, full: str, form: str) -> Value | None:
        """A class or a function may be spelled in another case than it was declared in."""
        if (found := self.declared(context, unit.path, full)) is not None:
            return found
        for other in context.providing(_ANY_CASE + full.lower()):
            context.watch(other)
            for name in (each for each in other.code.exports or () if each.lower() == full.lower()):
                found = self.declared(context, unit.path, name)
                if type(found) is (Function if form == OR_GLOBAL else TypeOf):
                    return found
        return None

    def missing(self, context: Context, unit: Unit, receiver: Value, name: str) -> Value | None:
        """So may a method. A name in capitals is taken for a constant."""
        instance = without_this(receiver.instance if type(receiver) is TypeOf else receiver)
        for above in context.ancestors(instance.entity) if type(instance) is Instance else ():
            if type(above) is Instance and above.entity.unit.path:
                context.watch(above.entity.unit)
                for declared in (each for each in above.entity.definition.members if each.lower() == name.lower()):
                    if type(method := context.member(receiver, declared)) is Function and not name.isupper():
                        return method
        return super().missing(context, unit, receiver, name)

    def module(self, context: Context, unit: Unit, specifier: str, form: str) -> Value:
        if form == FILE:
            return _included(context, unit, specifier) or (Outside(specifier) if "vendor/" in specifier else UNKNOWN)
        if form == ENDING:  # Such a folder is usually the top of the application.
            above = (context.unit(within(folder, specifier)) for folder in folders_above(unit.path))
            return either([next(filter(None, above), UNKNOWN), DOUBT])
        namespace, _, name = specifier.rpartition("\\")
        found = self._named(context, unit, specifier.replace("\\", "."), form) if unit.path else None
        if found is None and namespace and form == OR_GLOBAL:
            return self.module(context, unit, name, form)
        if found is not None:
            return _preferred(context, unit, found)
        if not namespace:
            return context.builtin(self, name) or built_in(name)
        return super().module(context, unit, specifier, form)

    def special(self, context: Context, unit: Unit, tag: str, operands: Sequence[int], text: str) -> Value:
        if tag == op.REFINED:  # The name as written, and what it stands for.
            return context.evaluate(unit, operands[1])
        return super().special(context, unit, tag, operands, text)


def _included(context: Context, unit: Unit, specifier: str) -> Unit | None:
    folders = [posixpath.dirname(unit.path)] if specifier.startswith(".") else [posixpath.dirname(unit.path), ""]
    return next(filter(None, (context.unit(within(at, specifier)) for at in folders)), None)


def _preferred(context: Context, unit: Unit, found: Value) -> Value:
    """Of namesakes, those in the file itself or in one that it includes."""
    choices = meanings(found)
    if len(choices) < 2:
        return found
    context.unit(unit.path)  # Records that the answer rests on its data.
    near = [unit, *(_included(context, unit, specifier) for specifier in unit.code.data.get("includes", ()))]
    return group([each for each in choices if any(source in near for source in files_of(each))]) or found


RULES = PhpRules()
