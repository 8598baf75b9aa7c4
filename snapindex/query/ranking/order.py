"""An order of files that depends on nothing but the graph."""

from collections.abc import Collection, Iterable, Iterator, Mapping

Links = Mapping[str, Collection[str]]


def dependencies_first(links: Links) -> list[str]:
    """Files that depend on each other come together, the most used first."""
    users: dict[str, list[str]] = {path: [] for path in links}
    for path, targets in links.items():
        for target in targets:
            users[target].append(path)
    # Kosaraju's algorithm: each walk in the second pass covers one cycle, or one file that is in none.
    starts = list(_walk(users, sorted(links, reverse=True), set()))
    seen: set[str] = set()
    return [
        path
        for start in reversed(starts)
        for path in sorted(_walk(links, [start], seen), key=lambda path: (-len(users[path]), path))
    ]


def _walk(links: Links, starts: Iterable[str], seen: set[str]) -> Iterator[str]:
    """Depth first, giving each file after all that it leads to."""
    stack = [("", iter(starts))]
    while stack:
        path, onward = stack[-1]
        if (unseen := next((each for each in onward if each not in seen), None)) is not None:
            seen.add(unseen)
            stack.append((unseen, iter(sorted(links[unseen], reverse=True))))
            continue
        stack.pop()
        if stack:
            yield path
