"""What Kotlin and Scala add to Java's rules: extension functions, and code that is run by reading a name."""

from collections.abc import Sequence

from snapindex.languages.java.rules import JavaRules
from snapindex.languages.packages.extensions import extension_for, extensions_among
from snapindex.languages.packages.rules import meanings
from snapindex.languages.rules import Context, File
from snapindex.languages.values import (
    UNKNOWN,
    Declared,
    Either,
    Function,
    Instance,
    Namespace,
    Unit,
    Value,
    group,
    is_found,
    without_this,
)
from snapindex.model import operators as op


class ExtendedRules(JavaRules):
    extension_functions = True

    def missing(self, context: Context, unit: Unit, receiver: Value, name: str) -> Value | None:
        if type(receiver) is not Namespace and (found := self.extension(context, unit, receiver, name)):
            return found
        return super().missing(context, unit, receiver, name)

    def extension(self, context: Context, unit: Unit, receiver: Value, name: str) -> Value | None:
        candidates = extensions_among(self._visible(context, unit, name))
        return extension_for(context, self.native(context, receiver), candidates) if candidates else None

    def _visible(self, context: Context, unit: Unit, name: str) -> list[Value]:
        """All that the top of a file sees under a name, the nearest first."""

        def collect() -> list[Value]:
            found = [context.bound(unit, name), context.bound(unit, f".{name}"), self.ambient(context, unit, name)]
            found += [context.member(context.evaluate(unit, expr), name) for expr in unit.code.opened]
            return [each for value in (*found, context.builtin(self, name)) for each in meanings(value)]

        return context.remember(("jvm-visible", unit, name), collect, [])

    def native(self, context: Context, value: Value) -> Value:
        """A collection from another language's prelude, as this language knows it."""
        if type(value) is Instance and not value.entity.unit.path and value.entity.unit.rules is not self:
            for ancestor in context.ancestors(value.entity):
                own = context.builtin(self, ancestor.entity.definition.name) if type(ancestor) is Instance else None
                if own and type(instance := context.instance(own)) is Instance:
                    return Instance(instance.entity, value.arguments)
        return value

    def bare(self, context: Context, unit: Unit, expr: int, receivers: Sequence[int], called: bool) -> Value:
        """A name without a receiver, which may be an extension of one of those around it."""
        name, found = unit.code.exprs[expr][1], context.evaluate(unit, expr)
        is_data = called and type(found) is Declared and not self._is_callable(context, found)
        outer = context.name(unit, name) if is_data else found
        unplaced = extensions_among(meanings(outer))
        plain = [each for each in meanings(outer) if is_found(each) and each not in unplaced]
        if not unplaced and plain and not is_data and not (called and type(plain[0]) is Function):
            return found
        extensions = self._of_receivers(context, unit, name, receivers)
        if not plain and extensions:
            return extensions
        certain = [] if type(extensions) is Either else meanings(extensions)
        if type(found) is Either or (not plain and not unplaced):
            return found
        if called and plain and type(plain[0]) is Function:  # It may be overloaded from further out.
            further = [each for each in self._visible(context, unit, name) if type(each) is Function]
            certain += [each for each in further if not each.entity.definition.bases]
        # Where no receiver is known to fit, a standard function is still no part of the repo.
        return group([*plain, *certain]) or (UNKNOWN if unplaced[0].entity.unit.path else unplaced[0])

    def _is_callable(self, context: Context, variable: Declared) -> bool:
        return bool(context.expected_signatures(context.plain(variable)))

    def _of_receivers(self, context: Context, unit: Unit, name: str, receivers: Sequence[int]) -> Value | None:
        for each in receivers if extensions_among(self._visible(context, unit, name)) else ():
            receiver = without_this(context.evaluate(unit, each))
            if receiver is not UNKNOWN and type(receiver) is not Function:
                found = self.extension(context, unit, receiver, name)
                if is_found(found):
                    return found
        return None

    def operator_of(self, context: Context, unit: Unit, method: Value) -> Value:
        """The repo's function that an operator runs, as something that is read."""
        first = next(iter(meanings(method)), None)
        if type(first) is Function and first.entity.unit.path and type(method) is not Either:
            return Declared(first.entity, first.bindings)
        return UNKNOWN

    def link(self, context: Context, file: File) -> None:
        """Reading a property that has code is a call."""
        super().link(context, file)
        for at, (use, kind, target, bits) in enumerate(file.links.verdicts):
            role, expr, _ = file.body.uses[use]
            if role == op.REFERS and target.startswith("function:"):
                read = meanings(context.evaluate(file.unit, expr))
                is_read = any(type(each) is Declared and each.entity.id == target for each in read)
                file.links.verdicts[at] = (use, "calls" if is_read else kind, target, bits)
