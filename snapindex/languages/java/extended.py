"""What Kotlin and Scala add to Java's rules: extension functions, and code that is run by reading a name."""

from collections.abc import Sequence

from snapindex.languages.java.rules import JavaRules
from snapindex.languages.packages.extensions import Extension, extension_for, extensions_among
from snapindex.languages.packages.rules import declarations, is_found
from snapindex.languages.rules import Context, File
from snapindex.languages.values import UNKNOWN, Declared, Function, Instance, Namespace, This, Unit, Value, group
from snapindex.model import operators as op


class ExtendedRules(JavaRules):
    def missing(self, context: Context, unit: Unit, receiver: Value, name: str) -> Value | None:
        if type(receiver) is not Namespace and (found := self.extension(context, unit, receiver, name)):
            return found
        return super().missing(context, unit, receiver, name)

    def extension(self, context: Context, unit: Unit, receiver: Value, name: str) -> Value | None:
        candidates: list[Extension] = context.remember(
            (unit, "extensions", name), lambda: self._extensions(context, unit, name), []
        )
        return extension_for(context, self.native(context, receiver), candidates) if candidates else None

    def _extensions(self, context: Context, unit: Unit, name: str) -> list[Extension]:
        found = [context.bound(unit, name), context.bound(unit, f".{name}"), self.ambient(context, unit, name)]
        found += [context.member(context.evaluate(unit, expr), name) for expr in unit.code.opened]
        found.append(context.builtin(self, name))
        return extensions_among(each for value in found for each in declarations(value))

    def native(self, context: Context, value: Value) -> Value:
        """A collection from another language's prelude, as this language knows it."""
        if type(value) is Instance and not value.entity.unit.path and value.entity.unit.rules is not self:
            for ancestor in context.ancestors(value.entity):
                own = context.builtin(self, ancestor.entity.definition.name) if type(ancestor) is Instance else None
                if own and type(instance := context.instance(own)) is Instance:
                    return Instance(instance.entity, value.arguments)
        return value

    def bare(self, context: Context, unit: Unit, expr: int, receivers: Sequence[int]) -> Value:
        """A name without a receiver, which may be an extension of one of those around it."""
        found = context.evaluate(unit, expr)
        extensions = extensions_among(declarations(found))
        if is_found(found) and not extensions:
            return found
        for each in receivers:
            this = context.evaluate(unit, each)
            receiver = this.instance if type(this) is This else this
            if receiver is not UNKNOWN and type(receiver) is not Function:
                extension = self.extension(context, unit, receiver, unit.code.exprs[expr][1])
                if extension and is_found(extension):
                    return extension
        return group([each for each in declarations(found) if each not in extensions]) or self._unplaced(extensions)

    def _unplaced(self, extensions: Sequence[Extension]) -> Value:
        """No receiver is known to fit. A standard function is still no part of the repo."""
        return extensions[0] if not extensions[0].entity.unit.path else UNKNOWN

    def link(self, context: Context, file: File) -> None:
        """Reading a property that has code is a call."""
        super().link(context, file)
        for at, (use, kind, target, bits) in enumerate(file.links.verdicts):
            role, expr, _ = file.body.uses[use]
            if role == op.REFERS and target.startswith("function:"):
                read = declarations(context.evaluate(file.unit, expr))
                is_read = any(type(each) is Declared and each.entity.id == target for each in read)
                file.links.verdicts[at] = (use, "calls" if is_read else kind, target, bits)
