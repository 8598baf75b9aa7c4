"""`search`: exact names first, then passages ranked by keywords and by meaning."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import NamedTuple

from snapindex.model.errors import SnapindexError
from snapindex.model.graph import Edge
from snapindex.query.answers import Results, first, repo_states
from snapindex.query.search.exact import exact_hits, shared_hits
from snapindex.query.search.modes import HYBRID, KEYWORD, VECTOR, meaning_of
from snapindex.query.search.passages import Passage
from snapindex.query.search.ranking import Ranking
from snapindex.query.search.scope import Scope
from snapindex.query.search.snippets import snippet
from snapindex.query.search.subgraph import joining_edges
from snapindex.query.search.words import Words
from snapindex.query.wording import count, searched
from snapindex.workspace.workspace import Workspace


class Hit(NamedTuple):
    id: str
    kind: str
    name: str
    path: str | None  # None for a shared node that no file defines.
    line: int | None
    end_line: int | None
    snippet_line: int | None = None
    snippet: str | None = None


@dataclass(kw_only=True)
class Hits(Results[Hit]):
    mode: str  # The one that was used.
    total_is_exact: bool  # Else it counts one hit for each matching file that was not read.
    edges: list[Edge]
    hints: list[str]


def search(
    workspace: Workspace,
    query: str,
    mode: str | None,
    kinds: Sequence[str],
    files: Sequence[str],
    include_tests: bool,
    snippets: int,
    limit: int,
) -> Hits:
    if not query.strip():
        raise SnapindexError("empty_query", "The query is empty. Give a name, a path or a few words.")
    scope = Scope(workspace, kinds, files, include_tests)
    meaning = meaning_of(workspace, query, mode)
    words = Words("" if mode == VECTOR else query)
    named = [] if mode == VECTOR else exact_hits(workspace, scope, query) + shared_hits(workspace, scope, words)
    # Punctuation and filler are near to some text too, but only by chance.
    ranking = Ranking(workspace, scope, words, meaning if words.terms or mode == VECTOR else None)
    exact = {node.id: Passage(node) for node in named}
    found = [*exact.values(), *(passage for passage in ranking.passages(limit) if passage.node.id not in exact)]
    hits = [_hit(workspace, passage, ranking, rank < snippets) for rank, passage in enumerate(first(found, limit))]
    total = len(found) + (0 if kinds else ranking.unread)
    return Hits(
        message=_message(workspace, query, total, ranking.unread > 0),
        results=hits,
        total=total,
        total_is_exact=not ranking.unread,
        repos=repo_states(workspace, (hit.path for hit in hits)),
        mode=KEYWORD if meaning is None else mode or HYBRID,
        edges=joining_edges(workspace.graph, [hit.id for hit in hits]),
        hints=_hints(scope, ranking, bool(hits)),
    )


def _hit(workspace: Workspace, passage: Passage, ranking: Ranking, with_snippet: bool) -> Hit:
    lines = workspace.lines(passage.node.path) if with_snippet and passage.node.path else None
    return Hit(*passage.node, *snippet(passage, lines, ranking.matches.rarity)) if lines else Hit(*passage.node)


def _message(workspace: Workspace, query: str, total: int, is_more: bool) -> str:
    if not total:
        return f"Nothing matches '{query}' {searched(workspace)}."
    return f"{'At least ' if is_more else ''}{count(total, 'hit')} for '{query}'."


def _hints(scope: Scope, ranking: Ranking, has_hits: bool) -> list[str]:
    if has_hits:
        return ["Matches in tests rank lower; --include-tests ranks them alike."] if ranking.demoted_tests else []
    if scope.is_narrowed and ranking.matches.by_path:
        return ["There are matches that --kind or --file leaves out."]
    return ["`snapindex grep` finds parts of words, punctuation and very common words."]
