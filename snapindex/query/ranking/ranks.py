"""The symbols in the order of their importance, and the files in the order of their dependencies."""

from collections import Counter
from collections.abc import Mapping, Sequence
from math import isqrt
from typing import NamedTuple

from snapindex.languages.tests import is_test
from snapindex.model.graph import Node
from snapindex.model.ids import file_id, kind_of
from snapindex.query.ranking.order import dependencies_first
from snapindex.query.ranking.pagerank import TOTAL, pagerank
from snapindex.query.ranking.summaries import Summary

# Files in these show up only where the rest of the code uses them.
DATA_FOLDERS = {"data", "datasets", "dist", "dumps", "fixtures", "generated", "samples", "snapshots", "testdata"}
# Like tests, these show how the code is used, and are not what it is made of.
SIDE_FOLDERS = {"benches", "benchmarks", "demo", "demos", "doc", "docs", "example", "examples", "migrations"}

# A walk starts at a file as often as it uses things, and this many times more if it is no test or example.
MAIN_RESTARTS = 5
FOCUS_PERCENT = 90  # Of all restarts.
OWN_FILE_DIVISOR = 8  # A use within its own file says less about a symbol.
VALUE_DIVISOR = 3  # A constant's line explains less than a function's or a type's.
# Tiers, the first of which beats any score of the next.
FOCUSED, NEAR_FOCUS, RANKED, UNRANKED, SIDE = range(5)


class Ranking(NamedTuple):
    symbols: list[tuple[str, str, bool]]  # Path, id, and whether anything uses it; the most important first.
    files: list[str]  # Dependencies before their users.


def rank(files: Mapping[str, Summary], focus: Sequence[Node]) -> Ranking:
    homes = {node_id: path for path, summary in files.items() for node_id in (file_id(path), *summary.symbols)}
    uses = {path: [target for target in summary.uses if target in homes] for path, summary in files.items()}
    links = {path: Counter(home for target in uses[path] if (home := homes[target]) != path) for path in files}
    side = {path for path in files if is_side(path)}
    ranks = pagerank(links, _restarts(files, side, focus))
    scores = _scores(uses, homes, ranks)
    needed = {home for path in files.keys() - side for home in links[path]}
    tiers = _focus_tiers(files, focus)
    rows = []
    for path, summary in files.items():
        is_aside = path in side and path not in needed
        for node_id in summary.symbols:
            is_used, is_value = node_id in scores, kind_of(node_id) == "value"
            if node_id not in tiers and ((is_value and not is_used) or (is_aside and _lies_in(path, DATA_FOLDERS))):
                continue
            tier = tiers.get(node_id, SIDE if is_aside else RANKED if is_used else UNRANKED)
            score = scores[node_id] // (VALUE_DIVISOR if is_value else 1)
            rows.append((tier, -score, -ranks[path], path, node_id, is_used or node_id in tiers))
    return Ranking([row[3:] for row in sorted(rows)], dependencies_first(links))


def _scores(uses: Mapping[str, list[str]], homes: Mapping[str, str], ranks: Mapping[str, int]) -> Counter[str]:
    """Each file hands its rank to what it uses, and each member half of its score to its type."""
    scores: Counter[str] = Counter()
    for path, targets in uses.items():
        # The root keeps a file that uses one thing from outvoting a large one that uses many.
        share = ranks[path] // isqrt(len(targets) + 1)
        for target in targets:
            scores[target] += share // (OWN_FILE_DIVISOR if homes[target] == path else 1)
    for node_id, score in list(scores.items()):
        if (owner := f"type:{node_id.partition(':')[2].rpartition('.')[0]}") in homes:
            scores[owner] += score // 2
    return scores


def is_side(path: str) -> bool:
    """Whether the file is a test, an example or data, and no part of the product."""
    return is_test(path) or _lies_in(path, SIDE_FOLDERS) or _lies_in(path, DATA_FOLDERS)


def _lies_in(path: str, folders: set[str]) -> bool:
    return not folders.isdisjoint(path.lower().split("/")[:-1])


def _restarts(files: Mapping[str, Summary], side: set[str], focus: Sequence[Node]) -> dict[str, int]:
    restarts = {path: (1 if path in side else MAIN_RESTARTS) * len(summary.uses) for path, summary in files.items()}
    if not (focused := {node.path for node in focus if node.path in files}):
        return restarts
    # The walk follows dependencies, so it must start at the users of the focus to reach them.
    ids = {node.id for node in focus}
    users = {path for path, summary in files.items() if path not in side and not ids.isdisjoint(summary.uses)}
    weights = Counter(dict.fromkeys(focused, 2 * max(len(users), 1))) + Counter(dict.fromkeys(users, len(focused)))
    all_restarts, all_weights = sum(restarts.values()) or 1, weights.total()
    return {
        path: TOTAL * (100 - FOCUS_PERCENT) * restarts[path] // all_restarts
        + TOTAL * FOCUS_PERCENT * weights[path] // all_weights
        for path in files
    }


def _focus_tiers(files: Mapping[str, Summary], focus: Sequence[Node]) -> dict[str, int]:
    """The focus itself, and what lies inside it."""
    tiers = {}
    for node in focus:
        inside = "" if node.kind == "file" else f"#{node.name}."
        for node_id in files[node.path].symbols if node.path and node.path in files else ():
            if node_id == node.id:
                tiers[node_id] = FOCUSED
            elif inside in node_id:
                tiers.setdefault(node_id, NEAR_FOCUS)
    return tiers
