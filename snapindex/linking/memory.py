"""The evaluator's view of the tree: what it has read, what it has worked out, and the lookups that took."""

from collections.abc import Callable, Hashable, Sequence
from functools import cache, partial
from pathlib import Path
from typing import Any, TypeVar

from snapindex import languages
from snapindex.languages.rules import Context, Rules, rules_for
from snapindex.languages.values import READ, Unit, Value
from snapindex.model.code import Code
from snapindex.model.tree import Tree

T = TypeVar("T")

# Prefixes of lookups, beside `READ`.
EXISTS = "e"
KEY = "k"
NAME = "n"
PROVIDES = "p"
WATCH = "w"

_DECLARED_FUEL = 3  # How far inference goes from inside a declaration.
_NO_CYCLE = 1 << 30
_MOST_UNITS = 2500
_MOST_RESULTS = 500_000


class Memory(Context):
    def __init__(self, tree: Tree, prefix: str = "") -> None:
        self.tree = tree
        self.prefix = prefix
        self.preludes: dict[tuple[str, str], Unit] = {}
        # The frame: the question being answered, whose expressions are evaluated once.
        self.lookups: set[str] = set()
        self.values: dict[tuple[Unit, int], Value] = {}
        self.fuel = _DECLARED_FUEL  # How many more undeclared variables and results it may follow.
        self.results: dict[Hashable, tuple[Any, set[str]]] = {}
        self._units: dict[str, Unit | None] = {}
        self._open: dict[Hashable, int] = {}  # The questions in progress, with their depth.
        self._cycle = _NO_CYCLE  # The least depth that the frame has led back to.

    def begin(self) -> None:
        """Start on a file."""
        self.trim()
        self.lookups, self.values = set(), {}

    def trim(self) -> None:
        """Between files, forget everything once it is much. Values point at their units, so both go together."""
        if len(self._units) > _MOST_UNITS or len(self.results) > _MOST_RESULTS:
            for unit in (*self._units.values(), *self.preludes.values()):
                if unit is not None:
                    unit.release()
            self._units, self.results = {}, {}

    def unit(self, path: str) -> Unit | None:
        if path not in self._units:
            language = self.tree.language(path)
            self._units[path] = (
                Unit(self, path, language, self.tree.code(path), rules_for(language)) if language else None
            )
        self.lookups.add(READ + path)
        return self._units[path]

    def prelude(self, rules: Rules) -> Unit | None:
        if rules.prelude is None:
            return None
        if rules.prelude not in self.preludes:
            code = self.tree.prelude(" ".join(rules.prelude), partial(_prelude_code, *rules.prelude))
            self.preludes[rules.prelude] = Unit(self, "", rules.prelude[0], code, rules)
        return self.preludes[rules.prelude]

    def watch(self, unit: Unit) -> None:
        self.lookups.add(WATCH + unit.path)

    def exists(self, path: str) -> bool:
        self.lookups.add(EXISTS + path)
        return self.tree.language(path) is not None

    def providers(self, key: str) -> Sequence[str]:
        self.lookups.add(KEY + key)
        return self.tree.providers(key)

    def providing(self, key: str) -> list[Unit]:
        return [unit for path in self.providers(key) if (unit := self.unit(path))]

    def is_provided(self, key: str) -> bool:
        paths = self.tree.providers(key)
        self.lookups.add(PROVIDES + paths[0] if paths else KEY + key)
        return bool(paths)

    def remember(self, key: Hashable, compute: Callable[[], T], otherwise: T) -> T:
        result: T
        known = self.results.get(key)
        if known is not None:
            result, made = known
            self.lookups |= made
            return result
        if key in self._open:
            self._cycle = min(self._cycle, self._open[key])
            return otherwise
        depth = self._open[key] = len(self._open)
        lookups, values, fuel, outer_cycle = self.lookups, self.values, self.fuel, self._cycle
        made = self.lookups = set()
        self.values, self.fuel, self._cycle = {}, _DECLARED_FUEL, _NO_CYCLE
        try:
            result = compute()
        finally:
            del self._open[key]
            cycle = self._cycle
            lookups |= made
            self.lookups, self.values, self.fuel = lookups, values, fuel
            self._cycle = min(outer_cycle, cycle) if cycle < depth else outer_cycle
        # What a cycle cut short depends on where the cycle was entered.
        if cycle == _NO_CYCLE:
            self.results[key] = (result, made)
        return result


@cache
def _prelude_code(language: str, path: str) -> Code:
    from importlib import import_module

    from snapindex.languages.registry import LANGUAGES

    source = (Path(languages.__file__).parent / path).read_text("utf-8").encode()
    code: Code = import_module(f"snapindex.languages.{LANGUAGES[language].reader}").extract(source, language).code
    return code
