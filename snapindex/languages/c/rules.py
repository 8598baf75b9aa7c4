"""The rules of the C family. A name means what the included files declare."""

from collections.abc import Iterable, Sequence
from posixpath import basename

from snapindex.languages.added_members import added_keys, added_member
from snapindex.languages.c.includes import FILE_NAMED, included_file, sight_of
from snapindex.languages.c.prototypes import DECLARES, body_of, seen_as
from snapindex.languages.rules import Context, File, Rules
from snapindex.languages.values import (
    BUILT_IN,
    NAMED,
    NULL,
    TYPED,
    UNKNOWN,
    Declared,
    Entity,
    Function,
    Group,
    Instance,
    Namespace,
    Outside,
    Text,
    This,
    TypeOf,
    Unit,
    Value,
    built_in,
    declarations,
    is_found,
    type_in,
    without_this,
)
from snapindex.model import code as kinds
from snapindex.model import operators as op
from snapindex.model.code import Code

_NAMES = "c?"  # Provided for the last name of each symbol, in whatever scope.

# Where else a bare name is sought.
OPENED = "opened"  # In the namespaces that its block opens.
BY_ARGUMENTS = "arguments"  # In those of its arguments' types.
# Tags of what reads as a reference and is a call.
MADE = "made"
ACCESSOR = "accessor"


class CRules(Rules):
    prelude = ("cpp", "c/prelude.stub")
    implicit_self = True
    call_member = "operator()"
    item_members = ("begin", "operator->")

    def provides(self, path: str, code: Code) -> Iterable[str]:
        yield FILE_NAMED + basename(path)
        yield from added_keys("objc", code) if "categories" in code.data else ()
        yield from (DECLARES + name for name in code.exports or ())
        yield from (_NAMES + each.name for each in code.definitions if each.node)

    def extension_key(self, path: str, name: str) -> str | None:
        return f"c+{name}"

    def module(self, context: Context, unit: Unit, specifier: str, form: str) -> Value:
        return included_file(context, unit, specifier, form)

    def namespace(self, context: Context, entity: Entity) -> Value:
        return Namespace(context, self, f"{entity.unit.path}\0{_prefix(entity)}")

    def member(self, context: Context, key: str, name: str) -> Value | None:
        """A namespace's key holds the file that looks at it, as each file sees only what it includes."""
        path, _, prefix = key.partition("\0")
        unit = context.unit(path)
        return unit and context.remember(("c-member", key, name), lambda: seen_as(context, unit, prefix + name), None)

    def ambient(self, context: Context, unit: Unit, name: str) -> Value | None:
        if not unit.path:
            return None
        prefixes = ("", *(f"{each}::" for each in sight_of(context, unit).usings))
        return next(filter(None, (self.member(context, f"{unit.path}\0{each}", name) for each in prefixes)), None)

    def missing(self, context: Context, unit: Unit, receiver: Value, name: str) -> Value | None:
        if type(receiver) is Namespace and receiver.key.endswith("\0"):
            return self.unbound(context, unit, name)
        if unit.language == "objc":
            receiver = built_in("NSString", TYPED) if type(receiver) is Text else receiver
            return added_member(unit, receiver, name, lambda category: True)
        is_standard = type(receiver) is Outside and receiver == Outside(BUILT_IN, ".std", NAMED)
        return context.builtin(self, name) if is_standard else None

    def unbound(self, context: Context, unit: Unit, name: str) -> Value | None:
        """What no file of the repo declares comes from a library's header."""
        return None if context.is_provided(_NAMES + name) else built_in(name)

    def special(self, context: Context, unit: Unit, tag: str, operands: Sequence[int], text: str) -> Value:
        if tag == "global":
            return Namespace(context, self, f"{unit.path}\0")
        if tag == op.REFINED:
            return self._elsewhere(context, unit, operands, text)
        if tag == ACCESSOR:
            return _accessor(context.evaluate(unit, operands[0]))
        value = context.held(unit, operands[0]) if operands else UNKNOWN
        if tag == MADE:
            made = type_in(value)
            return value if made and (made.definition.members or made.definition.bases) else NULL
        if tag == "class":
            return TypeOf(value) if type(value) in (This, Instance) else value
        if type(value) is not Instance:  # A raw pointer stands for what it points at.
            return value if type(value) is not Outside else UNKNOWN
        operator = context.member(value, "operator[]" if tag == "item" else "operator->")
        return context.call(operator) if type(operator) in (Function, Group) and operator else value

    def _elsewhere(self, context: Context, unit: Unit, operands: Sequence[int], how: str) -> Value:
        """A bare name, with the places to seek it in if the scopes around it lack it."""
        found, name = context.evaluate(unit, operands[0]), op.last_name(unit.code.exprs, operands[0])
        if found is not UNKNOWN:
            return found
        if how == OPENED:
            places = [context.evaluate(unit, operands[1])]
        else:
            given = [without_this(context.held(unit, each)) for each in operands[1:]]
            prefixes = dict.fromkeys(_prefix(each.entity) for each in given if type(each) is Instance)
            places = [Namespace(context, self, f"{unit.path}\0{prefix}") for prefix in prefixes]
        return next(filter(is_found, (context.member(place, name) for place in places)), UNKNOWN)

    def element(self, context: Context, collection: Value, position: int | None) -> Value | None:
        """A raw array stands for its items."""
        return collection if type(collection) is Instance and context.member(collection, "begin") is None else None

    def overrides(self, context: Context, method: Entity, inherited: Entity) -> bool:
        """In C++ only what is virtual, which any declaration above may have made it."""
        owner = method.parent
        if owner is None or method.definition.flags & kinds.VIRTUAL:
            return True
        this = context.extended(owner) if owner.definition.kind == kinds.EXTENSION else Instance(owner)
        line = context.ancestors(this.entity) if type(this) is Instance else ()
        above = [context.own_member(each.entity, method.definition.name) for each in line if type(each) is Instance]
        methods = [each for value in above if value for each in declarations(value) if type(each) is Function]
        return any(each.entity.definition.flags & kinds.VIRTUAL for each in methods)

    def link(self, context: Context, file: File) -> None:
        for at, (use, kind, target, bits) in enumerate(file.links.verdicts):
            expr = file.body.uses[use][1]
            spelled = file.unit.code.exprs[expr]
            if spelled[0] == op.SPECIAL and spelled[1] in (MADE, ACCESSOR):
                file.links.verdicts[at] = (use, "calls", target, bits)
            elif kind == "calls" and (body := body_of(context, context.evaluate(file.unit, expr))):
                file.links.verdicts[at] = (use, kind, body.id, bits)


def _prefix(entity: Entity | None) -> str:
    """The qualifier of the namespaces that a definition is, or stands in."""
    if entity is None:
        return ""
    own = f"{entity.definition.name}::" if entity.definition.kind == kinds.NAMESPACE else ""
    return _prefix(entity.parent) + own


def _accessor(member: Value) -> Value:
    """What Objective-C's dot reads: a method's result, or a field."""
    methods = [each for each in declarations(member) if type(each) is Function]
    if not methods:
        return member
    method = max(methods, key=lambda each: bool(each.entity.id))
    return Declared(method.entity, method.bindings)


RULES = CRules()
