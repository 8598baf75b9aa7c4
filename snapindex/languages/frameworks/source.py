"""The file that a framework's reader reads, and what the reader finds in it."""

from collections.abc import Collection, Iterator, Sequence
from functools import cached_property
from typing import Any, NamedTuple

from snapindex.languages.frameworks.entities import symbol_around
from snapindex.languages.frameworks.records import URL_PARAMETERS
from snapindex.languages.frameworks.terms import Term
from snapindex.languages.rules import File
from snapindex.languages.tests import is_test
from snapindex.languages.values import Entity
from snapindex.model import operators as op
from snapindex.model.facts import Use
from snapindex.model.graph import EXACT, LIKELY, Edge
from snapindex.model.ids import file_id
from snapindex.model.links import owner_id, places


class Place(NamedTuple):
    """Where something is read or written."""

    line: int
    names: Sequence[str] = ()  # Of what it stands in. They decide between functions that share the line.


class Site(NamedTuple):
    """A call or a subscript that the walker was told to watch."""

    term: Term
    line: int
    inside: int  # The index of the innermost definition.

    @property
    def place(self) -> Place:
        entity = self.term.unit.entity(self.inside) if self.inside >= 0 else None
        return Place(self.line, [symbol_around(entity).partition("#")[2]])


class Source:
    def __init__(self, file: File) -> None:
        self.file = file
        self.unit = file.unit
        self.path = file.unit.path
        self._lines: dict[tuple[str, str, str], set[int]] = {}
        self._sure: set[tuple[str, str, str]] = set()

    @cached_property
    def is_test(self) -> bool:
        return is_test(self.path)

    @cached_property
    def sites(self) -> list[Site]:
        rows = self.file.body.notes.get("calls", ())
        return [Site(Term(self.unit, expr), line, inside) for expr, line, inside in rows]

    @cached_property
    def _by_name(self) -> dict[str, list[Site]]:
        found: dict[str, list[Site]] = {}
        exprs = self.unit.code.exprs
        for site in self.sites:
            callee = exprs[exprs[site.term.index][1]]
            found.setdefault(callee[2] if callee[0] == op.MEMBER else site.term.name, []).append(site)
        return found

    @cached_property
    def url_parameters(self) -> dict[Term, str]:
        """The parameters that may be given a URL, each with the id of its function."""
        found = {}
        for index, parts in enumerate(self.unit.code.exprs):
            if parts[0] == op.PARAMETER:
                function = self.unit.entity(parts[1])
                if function.id and function.definition.parameters[parts[2]][0] in URL_PARAMETERS:
                    found[Term(self.unit, index)] = function.id
        return found

    def calls(self, names: Collection[str]) -> list[Site]:
        return [site for site in self.named(names) if site.term.is_call]

    def named(self, names: Collection[str]) -> list[Site]:
        """The watched calls and subscripts of these names."""
        return [site for name in dict.fromkeys(names) for site in self._by_name.get(name, ())]

    def callees(self, names: Collection[str]) -> Iterator[tuple[Term, list[Place]]]:
        """What the file calls by one of these names, and where. They need no watching, and have no arguments."""
        return ((term.callee, self.places_of(use)) for term, use in self.uses(op.CALLS, names))

    def uses(self, role: int, names: Collection[str]) -> Iterator[tuple[Term, Use]]:
        """The file's uses in one role that end in one of these names."""
        for use in self.file.body.uses:
            if use[0] == role and op.last_name(self.unit.code.exprs, use[1]) in names:
                yield Term(self.unit, use[1]), use

    def places_of(self, use: Use) -> list[Place]:
        return [Place(line, [self.file.symbols[owner].name] if owner >= 0 else ()) for owner, line in places(use)]

    def entities(self, kind: int) -> list[Entity]:
        """The file's definitions of one kind that are symbols."""
        definitions = enumerate(self.unit.code.definitions)
        return [self.unit.entity(index) for index, each in definitions if each.kind == kind and each.node]

    def line_of(self, entity: Entity) -> int:
        kind, _, name = entity.definition.node.partition("#")
        return next((each.line for each in self.file.symbols if each.name == name and each.kind == kind), 1)

    def is_abstract(self, entity: Entity) -> bool:
        """Whether one of the file's classes is declared so."""
        name = entity.definition.node.partition("#")[2]
        return any(each.name == name and "abstract" in each.signature.split() for each in self.file.symbols)

    def line_of_call(self, decorator: Term, entity: Entity) -> int:
        """The line of one of a definition's decorators."""
        line = self.line_of(entity)
        lines = (site.line for site in self._by_name.get(decorator.name, ()) if site.term == decorator)
        return min(lines, key=lambda each: abs(each - line), default=line)

    def function_at(self, place: Place) -> str:
        """The id of the innermost function around a place, else of the file."""
        endings = tuple(f".{name}" for name in place.names)
        spans = [
            (each.end_line - each.start_line, not f".{each.name}".endswith(endings), -index)
            for index, each in enumerate(self.file.symbols)
            if each.kind == "function" and each.start_line <= place.line <= each.end_line
        ]
        return owner_id(self.path, self.file.symbols, -min(spans)[2] if spans else -1)

    def places_naming(self, constant: str) -> list[Place]:
        """Where the file names one of its own constants or fields."""
        uses = (use for term, use in self.uses(op.REFERS, [constant]) if self._is_own(term))
        return [place for use in uses for place in self.places_of(use)]

    def _is_own(self, name: Term) -> bool:
        return any(each.unit is self.unit for each in name.variables)

    def note(self, topic: str, row: tuple[Any, ...]) -> None:
        self.file.links.notes.setdefault(topic, []).append(list(row))

    def define(self, target: str, line: int) -> None:
        self.touch("defines", target, Place(line))

    def touch(self, kind: str, target: str, place: Place, sure: bool = True) -> None:
        """Add an edge from the file and, for a read or a write, from the function around the place."""
        sources = [file_id(self.path)]
        if kind in ("reads", "writes"):
            sources.append(self.function_at(place))
        for source in sources:
            self._lines.setdefault((source, kind, target), set()).add(place.line)
            if sure:
                self._sure.add((source, kind, target))

    def edges(self) -> list[Edge]:
        return [
            Edge(*key, self.path, sorted(lines), EXACT if key in self._sure else LIKELY)
            for key, lines in self._lines.items()
        ]
