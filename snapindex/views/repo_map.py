"""The repo map: as much of the ranked outline as fits a number of tokens.

It holds no line number, score or time, and lists symbols by name, so that its bytes last while a prompt cache does.
"""

from collections.abc import Sequence
from dataclasses import dataclass

from snapindex.model.facts import Symbol
from snapindex.query.answers import Answer, RepoState, repo_states
from snapindex.query.repo_map import candidates
from snapindex.query.wording import count
from snapindex.views.text.rows import harmless
from snapindex.views.tokens import estimate_tokens
from snapindex.workspace.workspace import Workspace

DEFAULT_TOKENS = 2000
_LONGEST_SIGNATURE = 160
_FEWEST_TOKENS_IN_A_LINE = 3
_MOST_MISSES = 10  # Lines that did not fit, before the map counts as full.

# A file's position, then the name and kind of each enclosing symbol. Sorting these lays the map out.
_Place = tuple[int, tuple[tuple[str, str], ...]]


@dataclass(kw_only=True)
class RepoMap(Answer):
    map: str
    tokens: int  # Estimated, and erring upwards.
    symbols: int
    total: int  # Of the symbols that a larger map could show.
    repos: list[RepoState]


def repo_map(
    workspace: Workspace,
    tokens: int = DEFAULT_TOKENS,
    focus: Sequence[str] = (),
    exclude_unranked: bool = False,
    folder: str = "",
    limit: int = 0,
) -> RepoMap:
    """`folder` keeps the map to the paths that start with it, and `limit` to that many symbols."""
    most = min(tokens // _FEWEST_TOKENS_IN_A_LINE, limit or tokens)
    ranked, total = candidates(workspace, most, focus, exclude_unranked, folder)
    lines: dict[_Place, str] = {}
    used = shown = misses = 0
    for path, position, symbols in ranked:
        wanted: dict[_Place, str] = {(position, ()): f"{harmless(path)}:\n"}
        for depth, symbol in enumerate(symbols, 1):
            wanted[position, tuple((each.name, each.kind) for each in symbols[:depth])] = _line(symbol, depth)
        cost = sum(estimate_tokens(line) for place, line in wanted.items() if place not in lines)
        if used + cost <= tokens:
            lines |= wanted
            used, shown = used + cost, shown + 1
        elif (misses := misses + 1) == _MOST_MISSES:
            break
    if total and not lines:
        workspace.warn(f"No symbol fits in {count(tokens, 'token')}; allow more.")
    return RepoMap(
        message=f"The map shows {shown:,} of {total:,} symbols in about {used:,} tokens.",
        map="".join(lines[place] for place in sorted(lines)),
        tokens=used,
        symbols=shown,
        total=total,
        repos=repo_states(workspace),
    )


def _line(symbol: Symbol, depth: int) -> str:
    # A constant's signature holds its value, which may be data, and changes more often than the graph.
    text = symbol.name if symbol.kind == "value" else " ".join((symbol.signature or symbol.name).split())
    owner = symbol.name.rpartition(".")[0]
    if depth == 1 and owner not in text:  # Its type is in another file.
        text = f"{owner}: {text}"
    if len(text) > _LONGEST_SIGNATURE:
        text = text[:_LONGEST_SIGNATURE] + "..."
    return f"{'  ' * depth}{harmless(text)}\n"
