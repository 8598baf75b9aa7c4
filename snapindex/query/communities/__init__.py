"""Clusters of files that use each other more than they use the rest, within larger such clusters."""

from collections.abc import Mapping
from dataclasses import dataclass
from math import log1p, sqrt
from typing import NamedTuple

from snapindex.languages.terms import query_terms
from snapindex.model.errors import SnapindexError
from snapindex.query.answers import DEFAULT_LIMIT, Results, first, repo_states
from snapindex.query.communities.clustering import cluster
from snapindex.query.communities.naming import Namer
from snapindex.query.kept import kept
from snapindex.query.ranking.ranks import is_side
from snapindex.query.ranking.summaries import Summary, summaries
from snapindex.query.wording import count, searched
from snapindex.workspace.workspace import Workspace

_STORED_AS = "communities 1"  # Raise the number when the result changes.
_NAME_BONUS = 2  # For a word of the search that is in a community's own name.


class Community(NamedTuple):
    id: str  # `community:2.1` is the largest part of the second largest.
    name: str
    level: int  # 0 is the coarsest.
    parent: str | None
    children: list[str]
    size: int  # In files.
    symbols: list[str]  # The ids of those that most files use.
    files: list[str]


@dataclass(kw_only=True)
class Communities(Results[Community]):
    levels: int


def communities(
    workspace: Workspace, search: str | None = None, level: int | None = None, limit: int = DEFAULT_LIMIT
) -> Communities:
    """Without a level, a listing is of the coarsest, and a search is of all."""
    files = _main_files(workspace)
    found = _hierarchy(workspace, files)
    levels = max((each.level + 1 for each in found), default=0)
    warnings = [f"The finest level is {levels - 1}, which is shown."] if level and level >= levels > 0 else []
    if level is not None or search is None:
        # One that is too small to split stands for itself at the finer levels.
        depth = level or 0
        found = [each for each in found if each.level == depth or (each.level < depth and not each.children)]
    if search is not None:
        found = _matching(found, files, search)
    noun = "community" if len(found) == 1 else "communities"
    if not found:
        message = f"No community {f'matches {search!r}' if search else 'found'} {searched(workspace)}."
    elif search:
        message = f"{len(found):,} {noun} found for {search!r}."
    else:
        size = count(sum(each.size for each in found), "file")
        message = f"{len(found):,} {noun} of {size} at level {min(level or 0, levels - 1)}; the finest is {levels - 1}."
    shown = first(found, limit)
    repos = repo_states(workspace, (path for each in shown for path in each.files))
    return Communities(message=message, warnings=warnings, results=shown, total=len(found), repos=repos, levels=levels)


def all_communities(workspace: Workspace) -> list[Community]:
    """Of every level, each before its parts."""
    return _hierarchy(workspace, _main_files(workspace))


def _main_files(workspace: Workspace) -> dict[str, Summary]:
    """Tests and examples would tie together whatever they use, so they stay out, unless there is nothing else."""
    files = {path: summary for path, summary in summaries(workspace).items() if summary.symbols or summary.uses}
    main = {
        path: summary
        for path, summary in files.items()
        if (member := workspace.member_of(path)) and not is_side(member.local(path))
    }
    return main or files


def _hierarchy(workspace: Workspace, files: Mapping[str, Summary]) -> list[Community]:
    def compute() -> list[tuple[str, str, list[str], list[str]]]:
        namer = Namer(files)
        return [(number, namer.name(paths), namer.key_symbols(paths), paths) for number, paths in cluster(files)]

    found: dict[str, Community] = {}
    for number, name, symbols, paths in kept(workspace, _STORED_AS, compute, about=files):
        own = f"community:{number}"
        parent = own.rpartition(".")[0] or None
        found[own] = Community(own, name, number.count("."), parent, [], len(paths), symbols, paths)
        if parent:
            found[parent].children.append(own)
    return list(found.values())


def _matching(found: list[Community], files: Mapping[str, Summary], search: str) -> list[Community]:
    """Those that hold the most of the words first, then those in which the words are densest."""
    if not (wanted := set(query_terms(search))):
        raise SnapindexError("bad_query", "--search needs a word to look for, such as a name or a topic.")
    holders: dict[str, set[str]] = {term: set() for term in sorted(wanted)}
    for path, summary in files.items():
        names = " ".join([path, *(symbol.rpartition("#")[2] for symbol in summary.symbols)])
        for term in wanted.intersection(query_terms(names)):
            holders[term].add(path)
    scored = []
    for each in found:
        named = query_terms(each.name)
        scores = [
            hits / sqrt(each.size) * log1p(len(files) / len(paths)) * (_NAME_BONUS if term in named else 1)
            for term, paths in holders.items()
            if (hits := len(paths.intersection(each.files)))
        ]
        if scores:
            scored.append((-len(scores), -sum(scores), each.id, each))
    return [row[-1] for row in sorted(scored)]
