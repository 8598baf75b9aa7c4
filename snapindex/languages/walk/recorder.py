"""The expressions, uses and scopes that a walk records. Nothing here knows syntax."""

from collections.abc import Callable, Iterable
from typing import Any

from snapindex.model import code as kinds
from snapindex.model import operators as op
from snapindex.model.code import MOST_ALTERNATIVES, NOTHING, Code, Definition
from snapindex.model.facts import Body

_IMPORTS = (op.IMPORTS, op.IMPORTS_TYPE)
_CONTAINERS = (kinds.TYPE, kinds.EXTENSION, kinds.NAMESPACE)


class Scope:
    """A function, a block, a type's body or the file."""

    __slots__ = ("captured", "definition", "fixed", "members", "names", "parent", "within")

    def __init__(self, parent: "Scope | None", definition: int, within: int) -> None:
        self.parent = parent
        self.definition = definition  # The innermost definition.
        self.within = within  # The innermost type, extension or namespace.
        self.names: dict[str, int] = {}  # Locals and type variables, as they stand at this point of the walk.
        self.members: dict[str, int] | None = None  # Where declarations go when they are no locals.
        self.fixed: set[str] = set()  # Locals whose type is declared.
        self.captured: dict[str, int] = {}  # For closures: every value that a reassigned local has had.


class Recorder:
    def __init__(self) -> None:
        self.code = Code()
        self.notes: dict[str, list[Any]] = {}
        self.scope = Scope(None, NOTHING, NOTHING)
        self.scope.members = self.code.names
        self.owner = NOTHING  # The symbol that uses are counted to.
        self.caller = NOTHING  # The one that calls are counted to: the innermost named function.
        self.named: set[int] = set()  # Expressions of local imports and definitions: naming them is a use.
        self.indexes: dict[tuple[Any, ...], int] = {(op.UNKNOWN,): 0}
        self.sites: list[dict[int, list[int]]] = [{} for _ in range(op.EXTENDS + 1)]  # By role and expression.
        self._journal: list[tuple[Scope, str, int | None]] = []

    def expr(self, *parts: Any) -> int:
        """The index of an expression, given its operator and operands. Lists of operands are tuples."""
        index = self.indexes.get(parts)
        if index is None:
            index = self.indexes[parts] = len(self.code.exprs)
            self.code.exprs.append(parts)
        return index

    def either(self, exprs: Iterable[int]) -> int:
        flat: dict[int, None] = {}
        for index in exprs:
            expr = self.code.exprs[index]
            if expr[0] == op.EITHER:
                flat.update(dict.fromkeys(expr[1]))
            else:
                flat[index] = None
        if len(flat) < 2:
            return next(iter(flat), 0)
        return self.expr(op.EITHER, tuple(flat)) if len(flat) <= MOST_ALTERNATIVES else 0

    def instance(self, of: int) -> int:
        return of and self.expr(op.INSTANCE, of)

    def type_of(self, value: int) -> int:
        return value and self.expr(op.TYPE_OF, value)

    def special(self, tag: str, *operands: int, detail: str = "") -> int:
        """An expression that the language's `Rules.special` evaluates."""
        return self.expr(op.SPECIAL, tag, operands, detail)

    def refined(self, how: str, *operands: int) -> int:
        """A name or a member, the first operand, whose meaning the rules narrow."""
        return self.expr(op.SPECIAL, op.REFINED, operands, how)

    def use(self, role: int, expr: int, line: int) -> None:
        owner = self.caller if role == op.CALLS else NOTHING if role in _IMPORTS else self.owner
        sites = self.sites[role].get(expr)
        if sites is None:
            self.sites[role][expr] = [owner, line]
        elif sites[-1] != line or sites[-2] != owner:
            sites += (owner, line)

    def note(self, topic: str, row: Any) -> None:
        self.notes.setdefault(topic, []).append(row)

    def body(self) -> Body:
        uses = [(role, expr, sites) for role, by_expr in enumerate(self.sites) for expr, sites in by_expr.items()]
        return Body(list(uses), self.notes)

    def define(self, kind: int, name: str, node: str = "", flags: int = 0, value: int = 0) -> int:
        """Add a definition inside the current one, and return its index."""
        self.code.definitions.append(
            Definition(kind, name, node, self.scope.definition, flags, value, [], [], [], [], {})
        )
        return len(self.code.definitions) - 1

    def defined(self, kind: int, name: str, node: str = "", flags: int = 0, value: int = 0) -> int:
        """Add a definition that has nothing inside it, and return its expression."""
        return self.expr(op.DEFINED, self.define(kind, name, node, flags, value))

    def settle(self, index: int, value: int, flags: int = 0) -> None:
        """Give a definition its value, and further flags."""
        old = self.code.definitions[index]
        # By position, as `_replace` is several times slower and this runs for most definitions.
        self.code.definitions[index] = Definition._make((*old[:4], old.flags | flags, value, *old[6:]))

    def definition_of(self, expr: int | None) -> int:
        """The index of the definition that an expression stands for, if it is just that."""
        parts = self.code.exprs[expr or 0]
        return int(parts[1]) if parts[0] == op.DEFINED else NOTHING

    def enter(self, definition: int | None = None) -> Scope:
        """Open a block, or the inside of a definition. Close it by going back to the scope that this returns."""
        outer = self.scope
        self.scope = Scope(outer, outer.definition if definition is None else definition, outer.within)
        if definition is not None and self.code.definitions[definition].kind in _CONTAINERS:
            self.scope.within = definition
            self.scope.members = self.code.definitions[definition].members
        return outer

    def local(self, name: str) -> int | None:
        scope: Scope | None = self.scope
        while scope is not None:
            if name in scope.names:
                return scope.names[name]
            scope = scope.parent
        return None

    def lookup(self, name: str) -> int:
        found = self.local(name)
        return self.expr(op.NAME, name, self.scope.within) if found is None else found

    def bind(self, name: str, expr: int) -> None:
        """Declare a name in the current scope."""
        if self.scope.members is None:
            self._set(self.scope, name, expr)
        else:
            self.merge(self.scope.members, name, expr)

    def bind_named(self, name: str, expr: int) -> None:
        """Declare an import or a definition."""
        self.named.add(expr)
        self.bind(name, expr)

    def merge(self, table: dict[str, int], name: str, expr: int) -> None:
        """Add to a table of names. Declarations of one name stand together; anything else is an alternative."""
        old = table.setdefault(name, expr)
        if old != expr:
            parts = self.code.exprs[old]
            if parts[0] in (op.DEFINED, op.GROUP) and self.code.exprs[expr][0] == op.DEFINED:
                table[name] = self.expr(op.GROUP, (*(parts[1] if parts[0] == op.GROUP else (old,)), expr))
            else:
                table[name] = self.either((old, expr))

    def add_first(self, table: dict[str, int], key: str, expr: int) -> None:
        """Keep a list in a table of names, the latest first."""
        earlier = self.code.exprs[table[key]][1] if key in table else ()
        table[key] = self.expr(op.TUPLE, (expr, *earlier))

    def _scope_of(self, name: str) -> Scope | None:
        scope: Scope | None = self.scope
        while scope is not None and name not in scope.names:
            scope = scope.parent
        return scope

    def assign(self, name: str, expr: int) -> bool:
        """Give a local a new value, unless its type is declared. False where there is no such local."""
        scope = self._scope_of(name)
        if scope is not None and name not in scope.fixed:
            if scope.definition == self.scope.definition:
                self._set(scope, name, expr)
            else:  # A closure may run at any time.
                scope.names[name] = self.either((scope.names[name], expr))
        return scope is not None

    def narrow(self, name: str, expr: int) -> Callable[[], None]:
        """Let a local stand for a narrower value. Returns what ends that, unless it is assigned meanwhile."""
        scope = self._scope_of(name)
        if scope is None or scope.definition != self.scope.definition:
            return lambda: None
        old = scope.names[name]
        self._journal.append((scope, name, old))
        scope.names[name] = expr

        def widen() -> None:
            if scope.names.get(name) == expr:
                scope.names[name] = old

        return widen

    def _set(self, scope: Scope, name: str, expr: int) -> None:
        old = scope.names.get(name)
        self._journal.append((scope, name, old))
        if old is not None and old != expr:
            scope.captured[name] = self.either((scope.captured.get(name, old), expr))
        scope.names[name] = expr

    def branch(self, branches: Iterable[Callable[[], bool]], exhaustive: bool) -> None:
        """Walk alternatives from one state, then let each local be any of what they made of it.

        A branch returns whether the code after it is reached.
        """
        outcomes: list[dict[tuple[Scope, str], int]] = [] if exhaustive else [{}]
        declared: dict[tuple[Scope, str], int] = {}
        for walk in branches:
            mark = len(self._journal)
            goes_on = walk()
            changed: dict[tuple[Scope, str], int] = {}
            while len(self._journal) > mark:
                scope, name, old = self._journal.pop()
                changed.setdefault((scope, name), scope.names[name])
                if old is None:
                    del scope.names[name]
                else:
                    scope.names[name] = old
            declared.update(changed)
            if goes_on:
                outcomes.append(changed)
        for (scope, name), last in declared.items():
            before = scope.names.get(name)
            values = [value for outcome in outcomes if (value := outcome.get((scope, name), before)) is not None]
            if values or before is None:
                self._set(scope, name, self.either(values or (last,)))
