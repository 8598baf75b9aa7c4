"""Nodes and edges, as queries see them."""

from collections.abc import Sequence
from typing import NamedTuple

EXACT = "exact"
LIKELY = "likely"

CODE_EDGES = ("imports", "calls", "references", "extends", "implements", "overrides")


class Node(NamedTuple):
    id: str
    kind: str
    name: str
    path: str | None = None
    line: int | None = None
    end_line: int | None = None


class Edge(NamedTuple):
    source: str
    kind: str
    target: str
    path: str  # The file that `lines` count in; empty where there is none.
    lines: Sequence[int]
    confidence: str = EXACT
    type_only: bool = False
