"""Links one file at a time: a verdict for each of its uses."""

import sys
from collections.abc import Sequence

from snapindex.languages import values
from snapindex.languages.frameworks.linking import link_frameworks
from snapindex.languages.rules import File, distinct
from snapindex.languages.values import UNKNOWN, Either, Outside, Value
from snapindex.linking.evaluator import Evaluator
from snapindex.linking.heritage import heritage, inheritance_kind
from snapindex.linking.targets import LOCAL, End, called, imported, named
from snapindex.model import operators as op
from snapindex.model.facts import Body, Symbol
from snapindex.model.links import TYPE_ONLY, UNSURE, Links


class Linker(Evaluator):
    def link(self, path: str, symbols: Sequence[Symbol], body: Body) -> tuple[Links, set[str]]:
        """A file's links, and the lookups that they rest on."""
        sys.setrecursionlimit(max(op.STACK, sys.getrecursionlimit()))
        self.begin()
        links, unit = Links(), self.unit(path)
        if unit is None:
            return links, set()
        self.fuel = unit.rules.inference
        file = File(unit, symbols, body, links)
        try:
            for index, (role, expr, sites) in enumerate(body.uses):
                self._judge(file, index, role, self.evaluate(unit, expr), sites)
            links.edges += distinct(heritage(self, file))
            unit.rules.link(self, file)
            link_frameworks(file)
        except RecursionError:
            # The calls are then all undecided, and shown as such.
            file.links = links = Links()
            for index, (role, _, sites) in enumerate(body.uses):
                self._judge(file, index, role, UNKNOWN, sites)
        return links, self.lookups

    def _judge(self, file: File, index: int, role: int, value: Value, sites: Sequence[int]) -> None:
        bits, counted = 0, ""
        if role == op.REFERS:
            kind, ends = "references", named(value)
        elif role == op.CALLS:
            kind, ends, counted = "calls", called(self, value), "calls"
        elif role in (op.IMPORTS, op.IMPORTS_TYPE):
            kind, ends, bits = "imports", imported(value), TYPE_ONLY * (role == op.IMPORTS_TYPE)
            counted = "imports" if file.unit.code.exprs[file.body.uses[index][1]][0] == op.MODULE else ""
        else:
            base = self.instance(value)
            kind = "implements" if role == op.IMPLEMENTS else inheritance_kind(role == op.EXTENDS, base)
            ends = [end for end in named(values.TypeOf(base)) if end is not LOCAL] or named(value)[:1]
        if len(ends) > 1:
            ends = list(dict.fromkeys(ends))
            bits |= UNSURE * (len(ends) > 1 and (role == op.CALLS or type(value) is Either))
        outcome = self._record(file, index, kind, ends, bits, counted == "imports")
        if counted:
            counts = file.links.counts
            counts[counted] = counts.get(counted, 0) + len(sites) // 2
            if outcome:
                counts[counted + outcome] = counts.get(counted + outcome, 0) + len(sites) // 2

    def _record(self, file: File, index: int, kind: str, ends: list[End], bits: int, is_module: bool) -> str:
        """Note where a use ends, and return the suffix of its count."""
        links, outcome, undecided = file.links, "", False
        for end in ends:
            if type(end) is str:
                links.verdicts.append((index, kind, end, bits))
                outcome = "_resolved"
            elif end is LOCAL:
                outcome = "_resolved"
            elif type(end) is Outside:
                if is_module:
                    links.verdicts.append((index, kind, f"module:{end.module}", bits))
                if end.module != values.BUILT_IN:
                    links.leaving.setdefault(end.module, []).append(index)
                undecided |= end.stage == values.OPAQUE
                outcome = outcome or ("" if undecided else "_external")
            else:
                undecided = True
        if undecided and (name := op.last_name(file.unit.code.exprs, file.body.uses[index][1])):
            links.unresolved.setdefault(name, []).append(index)
        return outcome
