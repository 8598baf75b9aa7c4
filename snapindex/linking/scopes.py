"""Names: in a file, in what it exports, and in the scopes around it."""

from snapindex.languages.rules import Rules
from snapindex.languages.values import UNKNOWN, Unit, Value, alternatives, group, is_found
from snapindex.linking.memory import NAME, Memory
from snapindex.model import code as kinds
from snapindex.model.code import NOTHING


class Scopes(Memory):
    def this(self, unit: Unit, index: int) -> Value:
        """The receiver inside a type or an extension."""
        raise NotImplementedError

    def name(self, unit: Unit, name: str, within: int = NOTHING) -> Value:
        guess: Value | None = None
        while within >= 0:  # Python marks some names at the top of a file with an index below `NOTHING`.
            entity = unit.entity(within)
            kind, within = entity.definition.kind, entity.definition.parent
            found = None
            if kind == kinds.NAMESPACE:
                found = self.member(unit.rules.namespace(self, entity), name)
            elif unit.rules.implicit_self and kind in (kinds.TYPE, kinds.EXTENSION):
                found = self.own_member(entity, name) if kind == kinds.EXTENSION else None
                found = found or self.member(self.this(unit, entity.index), name)
            if is_found(found):
                return found
            guess = guess or found  # A base that we cannot see has every name; a declared one is better.
        found = self.bound(unit, name) or unit.rules.ambient(self, unit, name)
        if found is not None:
            return found
        opened = self._opened(unit, name) if unit.code.opened else None
        if is_found(opened):
            return opened
        return self.builtin(unit.rules, name) or unit.rules.unbound(self, unit, name) or guess or opened or UNKNOWN

    def bound(self, unit: Unit, name: str) -> Value | None:
        self.lookups.add(unit.lookup)
        self.lookups.add(NAME + name)
        expr = unit.code.names.get(name)
        return None if expr is None else self.evaluate(unit, expr)

    def builtin(self, rules: Rules, name: str) -> Value | None:
        prelude = self.prelude(rules)
        expr = (prelude.code.names or prelude.code.exports or {}).get(name) if prelude else None
        return None if prelude is None or expr is None else self.evaluate(prelude, expr)

    def exported(self, unit: Unit, name: str) -> Value | None:
        if unit.context is not self:
            return unit.context.exported(unit, name)
        return self.remember(("export", unit, name), lambda: self._exported(unit, name), None)

    def _exported(self, unit: Unit, name: str) -> Value | None:
        guess: Value | None = None
        for source in self._sources(unit):
            if type(source) is not Unit:
                found = self.member(source, name)
                if is_found(found):
                    return found
                guess = guess or found
            elif source is unit or source.rules.passes(source, name):
                self.lookups.add(source.lookup)
                self.lookups.add(NAME + name)
                code = source.code
                expr = (code.names if code.exports is None else code.exports).get(name)
                if expr is not None:
                    return self.evaluate(source, expr)
        return guess if name != "default" else None

    def _sources(self, unit: Unit) -> tuple[Value, ...]:
        """A file and the modules whose names it passes on, nearest first. They may form a cycle."""

        def collect() -> tuple[Value, ...]:
            seen: dict[Value, None] = {}
            stack: list[Value] = [unit]
            while stack:
                source = stack.pop()
                if source not in seen:
                    seen[source] = None
                    if type(source) is Unit:
                        self.lookups.add(source.lookup)
                        stack += [self.evaluate(source, expr) for expr in source.code.passed_on]
            return tuple(seen)

        return self.remember(("sources", unit), collect, (unit,)) if unit.code.passed_on else (unit,)

    def _opened(self, unit: Unit, name: str) -> Value | None:
        """A name from the star imports, the last one first. Those that we cannot see into only give a guess."""

        def search() -> Value | None:
            self.lookups.add(unit.lookup)
            guesses: list[Value] = []
            for expr in reversed(unit.code.opened):
                for module in alternatives(self.evaluate(unit, expr)):
                    if type(module) is Unit and not module.rules.passes(module, name):
                        self.lookups.add(module.lookup)
                        continue
                    found = self.member(module, name)
                    if is_found(found):
                        return found
                    if found is not None:
                        guesses.append(found)
            return UNKNOWN if UNKNOWN in guesses else next(iter(guesses), None)

        return self.remember(("opened", unit, name), search, None)

    def provided(self, key: str, name: str) -> Value | None:
        return group([found for unit in self.providing(key) if (found := self.exported(unit, name)) is not None])
