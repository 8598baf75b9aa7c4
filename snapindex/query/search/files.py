"""The first stage: whole files, ranked from the snapshots without reading any of them."""

from collections import Counter
from collections.abc import Collection, Mapping
from dataclasses import dataclass, field
from itertools import islice
from math import log

from snapindex.languages.terms import IN_NAME
from snapindex.languages.tests import is_test
from snapindex.model.ids import PATH_KINDS, kind_of
from snapindex.query.search import weights
from snapindex.query.search.words import Words, name_terms
from snapindex.workspace.member import Member
from snapindex.workspace.workspace import Workspace

_TESTS_FOLLOWED = 4


@dataclass(slots=True)
class FileMatch:
    member: Member
    local: str
    counts: dict[str, int] = field(default_factory=dict)  # The question's terms in its text...
    in_path: list[str] = field(default_factory=list)  # ...in its path...
    in_names: list[str] = field(default_factory=list)  # ...and in the names of its symbols.
    bm25: float = 0.0
    tested: float = 0.0
    score: float = 0.0
    promise: float = 0.0  # How well one passage of it could match, however long the rest is.


class FileMatches:
    """The files that hold any of the terms, under their paths from the root."""

    def __init__(self, workspace: Workspace, words: Words) -> None:
        self.by_path: dict[str, FileMatch] = {}
        for member in workspace.members:
            self._collect(member, words)
        self._words = words
        totals = [member.snapshot.totals for member in workspace.members]
        self._files = max(sum(each["files"] for each in totals), 1)
        matches = self.by_path.values()
        self.rarity = self._rarities(Counter(term for match in matches for term in {*match.counts, *match.in_path}))
        self._path_rarity = self._rarities(Counter(term for match in matches for term in match.in_path))
        self._whole = sum(self.rarity.values())
        usual_length = max(sum(each["terms"] for each in totals), 1) / self._files
        for match in matches:
            length = match.member.snapshot.files()[match.local].length
            match.bm25 = self.bm25(match.counts, match.in_path, length / usual_length)
            match.promise = self.share(match.counts) + self.share(match.in_names)
        best = max((match.bm25 for match in matches), default=0)
        self._follow_tests(best)
        for match in matches:
            match.score = weights.FILE * match.bm25 / best + weights.TESTED * match.tested + self._path_score(match)

    def bm25(self, counts: Mapping[str, int], labels: Collection[str], length: float) -> float:
        """`length` is over the usual one. It dilutes the counts, but not the labels: a path and a name."""
        dilution = 1 + weights.LENGTH_PENALTY * (length - 1)
        score = 0.0
        for term, rarity in self.rarity.items():
            count = counts.get(term, 0) / dilution + weights.LABEL_COUNT * (term in labels)
            score += rarity * count / (count + weights.SATURATION)
        return score

    def share(self, terms: Collection[str]) -> float:
        """How much of the question these terms make up."""
        return sum([rarity for term, rarity in self.rarity.items() if term in terms]) / self._whole

    def _collect(self, member: Member, words: Words) -> None:
        snapshot = member.snapshot
        found: dict[str, FileMatch] = {}

        def match(local: str) -> FileMatch:
            return found.get(local) or found.setdefault(local, FileMatch(member, local))

        for term in words.terms:
            for local, count in snapshot.postings(term):
                match(local).counts[term] = count
            for local, _ in snapshot.postings(IN_NAME + term):
                match(local).in_names.append(term)
        paths = [local for local, entry in snapshot.files().items() if not entry.skipped]
        for index, terms in words.by_line([local.replace("\n", " ") for local in paths]):
            match(paths[index]).in_path = list(dict.fromkeys(terms))
        self.by_path.update((member.rooted(local), each) for local, each in found.items())

    def _rarities(self, holders: Mapping[str, int]) -> dict[str, float]:
        return {
            term: weight * log(1 + (self._files - holders[term] + 0.5) / (holders[term] + 0.5))
            for term, weight in self._words.terms.items()
            if term in holders
        }

    def _follow_tests(self, best: float) -> None:
        ranked = sorted(self.by_path.items(), key=lambda item: (-item[1].bm25, item[0]))
        for test in islice((match for _, match in ranked if is_test(match.local)), _TESTS_FOLLOWED):
            targets = (verdict[2] for verdict in test.member.snapshot.links(test.local).verdicts)
            uses = Counter(each.partition(":")[2].partition("#")[0] for each in targets if kind_of(each) in PATH_KINDS)
            del uses[test.local]
            most = max(uses.values(), default=0)
            for local, count in uses.items():
                if used := self.by_path.get(test.member.rooted(local)):
                    used.tested = max(used.tested, (test.bm25 / best) ** 2 * count / most)

    def _path_score(self, match: FileMatch) -> float:
        if not match.in_path:
            return 0
        name = name_terms(match.local.rpartition("/")[2].lstrip(".").partition(".")[0])
        asked = sum(term in self.rarity for term in name) / max(len(name), 1)
        return (
            weights.PATH * sum(map(self._path_rarity.__getitem__, match.in_path)) / self._whole
            + weights.FILE_NAME * asked
        )
