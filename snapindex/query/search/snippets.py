"""The few lines of a hit that show why it was found."""

from collections.abc import Mapping, Sequence

from snapindex.query.search.passages import Passage

SNIPPET_LINES = 5
_LONGEST_LINE = 200


def snippet(passage: Passage, lines: Sequence[str], rarity: Mapping[str, float]) -> tuple[int, str]:
    """The first line's number and the text: the hit's opening, unless the question's terms gather further on."""
    first, last = passage.node.line or 1, min(passage.node.end_line or 1, len(lines))

    def worth(start: int) -> float:
        terms = {term for line in range(start, start + SNIPPET_LINES) for term in passage.terms.get(line, ())}
        return sum(weight for term, weight in rarity.items() if term in terms)

    # A line of context comes before a match, but not before the comment that introduces a symbol.
    starts = [line - 1 if line > first else line for line in passage.terms]
    start = max([first, *starts], key=worth) if starts else max(first, passage.nearest_line)
    end = min(start + SNIPPET_LINES - 1, max([last, *passage.terms]))
    while start < end and not lines[start - 1].strip():
        start += 1
    shown = [_clipped(lines[line - 1], passage.terms.get(line, ())) for line in range(start, end + 1)]
    return start, "\n".join(shown).rstrip()


def _clipped(line: str, terms: Sequence[str]) -> str:
    if len(line) <= _LONGEST_LINE:
        return line
    found = line.lower().find(terms[0][:-1] or terms[0]) if terms else 0
    start = max(0, min(found - _LONGEST_LINE // 4, len(line) - _LONGEST_LINE))
    end = start + _LONGEST_LINE
    return ("…" if start else "") + line[start:end] + ("…" if end < len(line) else "")
