"""PageRank in whole numbers, so that no order of addition and no platform can change a rank."""

from collections.abc import Mapping

TOTAL = 1 << 50
# With the web's 85, rank pools in small packages whose files use only each other.
DAMPING_PERCENT = 50
ROUNDS = 20


def pagerank(links: Mapping[str, Mapping[str, int]], restarts: Mapping[str, int]) -> dict[str, int]:
    """`links` gives each node's weighted targets, and `restarts` how often a walk starts at each node."""
    all_restarts = sum(restarts.values()) or 1
    leaving = {node: sum(targets.values()) for node, targets in links.items() if targets}
    ranks = dict.fromkeys(restarts, 0)
    for _ in range(ROUNDS):
        handed_on = dict.fromkeys(restarts, 0)
        for node, weights in leaving.items():
            share = ranks[node] * DAMPING_PERCENT // (100 * weights)
            for target, weight in links[node].items():
                handed_on[target] += share * weight
        rest = TOTAL - sum(handed_on.values())
        ranks = {node: rank + rest * restarts[node] // all_restarts for node, rank in handed_on.items()}
    return ranks
