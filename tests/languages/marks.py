"""Source that says what it should resolve to.

A comment `-> a.py#f, b.py#C.m?` lists all the calls from its line into the repo; a final `?` makes one only likely.
`-> nothing` says that there are none, and `-> unresolved` also that a query would list the line as undecided.
"""

import re
from functools import cached_property

from snapindex.languages.extraction import extract
from snapindex.languages.registry import language_of, script_language
from snapindex.languages.rules import provided_keys
from snapindex.linking.linker import Linker
from snapindex.model.ids import symbol_id
from snapindex.model.links import edges_of, places
from snapindex.model.operators import CALLS

MARK = re.compile(r"(?:#|//|--|/\*) -> (.+?)(?: \*/)?$")


class Project:
    """Files, extracted and linked in memory."""

    def __init__(self, files):
        self.files = files
        self.languages = {path: language_of(path, {}) or script_language(text.encode()) for path, text in files.items()}
        self.facts = {path: extract(text.encode(), self.languages[path]) for path, text in files.items()}
        assert not {
            path: facts.problem or facts.skipped for path, facts in self.facts.items() if facts.problem or facts.skipped
        }
        self.keys = {path: provided_keys(path, self.languages[path], self.code(path)) for path in sorted(files)}
        linker = Linker(self)
        self.links = {path: linker.link(path, facts.symbols, facts.body)[0] for path, facts in self.facts.items()}

    def language(self, path):
        return self.languages.get(path)

    def code(self, path):
        return self.facts[path].code

    def prelude(self, name, extract):
        return extract()

    def providers(self, key):
        return [path for path, keys in self.keys.items() if key in keys]

    def edges_in(self, path):
        facts, links = self.facts[path], self.links[path]
        return [*edges_of(path, facts.symbols, facts.body.uses, links.verdicts), *links.edges]

    @cached_property
    def edges(self):
        """Each as `source kind target`."""
        return {" ".join(edge[:3]) for path in self.files for edge in self.edges_in(path)}

    @cached_property
    def symbols(self):
        return {symbol_id(s.kind, path, s.name): s for path, facts in self.facts.items() for s in facts.symbols}

    def calls_from(self, path, line):
        facts, links = self.facts[path], self.links[path]
        calls = {
            target.partition(":")[2] + "?" * (bits & 1)
            for use, kind, target, bits in links.verdicts
            if kind == "calls" and line in facts.body.uses[use][2][1::2]
        }
        undecided = [facts.body.uses[use] for uses in links.unresolved.values() for use in uses]
        return calls, any(use[0] == CALLS and at == line for use in undecided for _, at in places(use))


def check(files):
    """Assert every mark, and return the project for further assertions."""
    project, wanted, found = Project(files), {}, {}
    for path, text in files.items():
        for line, source in enumerate(text.split("\n"), 1):
            if mark := MARK.search(source):
                calls, undecided = project.calls_from(path, line)
                none = "unresolved" if undecided and mark[1] == "unresolved" else "nothing"
                wanted[path, line], found[path, line] = set(mark[1].split(", ")), calls or {none}
    assert wanted, "no line is marked"
    assert found == wanted, "\n".join(
        f"{at}: {found[at]}, not {wanted[at]}" for at in wanted if found[at] != wanted[at]
    )
    return project
