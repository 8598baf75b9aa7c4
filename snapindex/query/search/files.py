"""The first stage: whole files, ranked from the snapshots' postings without reading any of them."""

from dataclasses import dataclass, field
from math import log

from snapindex.languages.terms import IN_NAME
from snapindex.query.search import weights
from snapindex.query.search.words import Words
from snapindex.workspace.member import Member
from snapindex.workspace.workspace import Workspace


@dataclass(slots=True)
class FileMatch:
    member: Member
    local: str
    counts: dict[str, int] = field(default_factory=dict)  # The question's terms in its text...
    in_path: list[str] = field(default_factory=list)  # ...in its path...
    in_names: list[str] = field(default_factory=list)  # ...and in the names of its symbols.
    score: float = 0.0
    promise: float = 0.0  # How well one passage of it could match, however long the rest is.


class FileMatches:
    """The files that hold any of the terms, under their paths from the root."""

    def __init__(self, workspace: Workspace, words: Words) -> None:
        self.by_path: dict[str, FileMatch] = {}
        for member in workspace.members:
            self._collect(member, words)
        totals = [member.snapshot.totals for member in workspace.members]
        files = max(sum(each["files"] for each in totals), 1)
        self._usual_length = max(sum(each["terms"] for each in totals), 1) / files
        self.rarity: dict[str, float] = {}
        for term in words.terms:
            if holders := sum(term in match.counts or term in match.in_path for match in self.by_path.values()):
                self.rarity[term] = log(1 + (files - holders + 0.5) / (holders + 0.5))
        for match in self.by_path.values():
            self._score(match)

    def bm25(self, counts: dict[str, int], labels: list[str], length: float, penalty: float) -> float:
        """`length` is over the usual one. It dilutes the counts, but not the labels: a path and a name."""
        dilution = 1 - penalty + penalty * length
        score = 0.0
        for term, rarity in self.rarity.items():
            count = counts.get(term, 0) / dilution + weights.LABEL_COUNT * (term in labels)
            score += rarity * count / (count + weights.SATURATION)
        return score

    def _collect(self, member: Member, words: Words) -> None:
        snapshot = member.snapshot
        files = snapshot.files()
        found: dict[str, FileMatch] = {}

        def match(local: str) -> FileMatch:
            return found.get(local) or found.setdefault(local, FileMatch(member, local))

        for term in words.terms:
            for local, count in snapshot.postings(term):
                match(local).counts[term] = count
            for local, _ in snapshot.postings(IN_NAME + term):
                match(local).in_names.append(term)
        paths = [local for local, entry in files.items() if not entry.skipped]
        for index, terms in words.by_line([local.replace("\n", " ") for local in paths]):
            match(paths[index]).in_path = terms
        self.by_path.update((member.rooted(local), each) for local, each in found.items())

    def _score(self, match: FileMatch) -> None:
        length = match.member.snapshot.files()[match.local].length / self._usual_length
        match.score = self.bm25(match.counts, match.in_path, length, weights.FILE_LENGTH_PENALTY)
        match.promise = sum(self.rarity.get(term, 0) for term in (*match.counts, *match.in_names))
