"""Louvain's method on the graph of files, applied again within each large cluster."""

from collections import Counter
from collections.abc import Iterator, Mapping
from math import isqrt

from snapindex.model.ids import file_id
from snapindex.query.ranking.summaries import Summary

SMALLEST_TO_SPLIT = 9  # Files.
MOST_LEVELS = 4
_SEED = 0

# Files are numbered in the order of their paths and weights are whole, so that no result depends on hashing.
Weights = Mapping[tuple[int, int], int]


def cluster(files: Mapping[str, Summary]) -> list[tuple[str, list[str]]]:
    """Each cluster's number, such as `2.1`, and its paths. A file that is tied to no other is in none."""
    paths = sorted(files)
    weights = _weights(paths, files)
    return [(number, [paths[at] for at in part]) for number, part in _numbered(_split(weights), weights, "")]


def _weights(paths: list[str], files: Mapping[str, Summary]) -> Weights:
    homes = {node_id: at for at, path in enumerate(paths) for node_id in (file_id(path), *files[path].symbols)}
    shared: Counter[tuple[int, int]] = Counter()
    for at, path in enumerate(paths):
        used = (homes.get(target, at) for target in files[path].uses)
        shared.update((min(at, other), max(at, other)) for other in used if other != at)
    # The root keeps one pair of large files from outweighing many small ties.
    return {pair: isqrt(100 * number) for pair, number in sorted(shared.items())}


def _split(weights: Weights) -> list[list[int]]:
    """The largest part first."""
    import networkx

    graph: networkx.Graph[int] = networkx.Graph()
    graph.add_weighted_edges_from((*pair, weight) for pair, weight in weights.items())
    parts = networkx.community.louvain_communities(graph, seed=_SEED) if weights else []
    return sorted(map(sorted, parts), key=lambda part: (-len(part), part))


def _numbered(parts: list[list[int]], weights: Weights, prefix: str) -> Iterator[tuple[str, list[int]]]:
    for place, part in enumerate(parts, 1):
        yield f"{prefix}{place}", part
        if len(part) >= SMALLEST_TO_SPLIT and prefix.count(".") + 1 < MOST_LEVELS:
            members = set(part)
            inner = {pair: weight for pair, weight in weights.items() if members.issuperset(pair)}
            if len(smaller := _split(inner)) > 1:
                # A file whose ties all lead out of the cluster still belongs to one of its parts.
                smaller += [[at] for at in sorted(members.difference(*smaller))]
                yield from _numbered(smaller, inner, f"{prefix}{place}.")
