"""Kotlin's implicit receivers and properties. Data: `facade`, where a file names the class that Java sees."""

import posixpath
from collections.abc import Iterable, Sequence

from snapindex.languages.java.extended import ExtendedRules
from snapindex.languages.java.rules import JavaRules
from snapindex.languages.packages.rules import joined, meanings
from snapindex.languages.rules import Context
from snapindex.languages.values import (
    UNKNOWN,
    Declared,
    Function,
    Instance,
    Outside,
    This,
    Unit,
    Value,
    group,
    is_found,
    without_this,
)
from snapindex.model import operators as op
from snapindex.model.code import Code

RECEIVER = "this"  # The last parameter of a function type with a receiver.
# What is done with a name.
CALLED, READ, WRITTEN = "call", "get", "set"

_STANDARD = """
    Any Unit Nothing Int Char ByteArray IntArray CharArray Regex Suppress JvmStatic JvmField JvmName JvmOverloads
    OptIn Throws Volatile TODO Triple ReplaceWith Target Retention Pair
    assert check error require print println repeat maxOf minOf synchronized
"""


class KotlinRules(ExtendedRules):
    prelude = ("kotlin", "kotlin/prelude.stub")
    builtins = JavaRules.builtins | frozenset(_STANDARD.split())
    call_member = "invoke"

    def provides(self, path: str, code: Code) -> Iterable[str]:
        yield from super().provides(path, code)
        stem = posixpath.basename(path).rpartition(".")[0]
        facade = code.data.get("facade") or f"{stem[:1].upper()}{stem[1:]}Kt"
        yield f"jvm:facade:{joined(code.data.get('package', ''), facade)}"

    def special(self, context: Context, unit: Unit, tag: str, operands: Sequence[int], text: str) -> Value:
        if tag != op.REFINED:
            return super().special(context, unit, tag, operands, text)
        expr = unit.code.exprs[operands[0]]
        if expr[0] == op.NAME:
            found, receivers = self.bare(context, unit, operands[0], operands[1:], text == CALLED), operands[1:]
        else:
            found, receivers = context.evaluate(unit, operands[0]), expr[1:2]
        if text == CALLED:
            return found
        held = [each for each in meanings(found) if type(each) is not Function]
        if all(not is_found(each) or (type(each) is Declared and each.entity.unit.language == "java") for each in held):
            name = op.last_name(unit.code.exprs, operands[0])
            for receiver in receivers:
                if accessor := _accessor(context, context.evaluate(unit, receiver), text, name):
                    return accessor
        return found if len(held) == len(meanings(found)) else group(held) or UNKNOWN

    def receiver_of(self, context: Context, unit: Unit, closure: Value) -> Value:
        """What `this` is in a lambda; the lambda itself, which has no members, where it has no receiver."""
        expected = _expected(context, closure)
        return (context.parameter(expected, RECEIVER) or closure) if expected else UNKNOWN

    def this_of(self, context: Context, unit: Unit, *receivers: Value) -> Value:
        """The innermost receiver that is known to be one."""
        found = (each for each in receivers if type(without_this(each)) is not Function)
        return next((each for each in found if each != This(UNKNOWN)), UNKNOWN)

    def it_of(self, context: Context, unit: Unit, closure: Value, own: Value, outer: Value) -> Value:
        """A lambda that takes nothing sees the `it` around it."""
        expected = _expected(context, closure)
        return (
            outer if expected and all(name == RECEIVER for name, _, _ in expected.entity.definition.parameters) else own
        )

    def delegated_of(self, context: Context, unit: Unit, delegate: Value) -> Value:
        return context.call(context.member(delegate, "getValue") or UNKNOWN)

    def callable_of(self, context: Context, unit: Unit, local: Value, function: Value) -> Value:
        """A local hides a function only if it can be called."""
        held = context.plain(local)
        is_data = type(held) in (Instance, Outside) and not context.expected_signatures(held)
        return function if is_data and is_found(function) else local


def _expected(context: Context, closure: Value) -> Function | None:
    if type(closure) is not Function or not closure.entity.definition.bases:
        return None
    wanted = context.held(closure.entity.unit, closure.entity.definition.bases[0])
    return next(iter(context.expected_signatures(wanted)), None)


def _accessor(context: Context, receiver: Value, verb: str, name: str) -> Value | None:
    """The Java method that reading or writing a property runs."""
    is_flag = name.startswith("is") and name[2:3].isupper()
    method = name if is_flag and verb == READ else verb + (name[2:] if is_flag else name[:1].upper() + name[1:])
    for each in meanings(context.member(receiver, method)):
        if type(each) is Function and each.entity.unit.language == "java":
            return Declared(each.entity, each.bindings)
    return None


RULES = KotlinRules()
