"""Garbage collection. It takes no lock: at worst, a reader that loses a file builds it again."""

import os
import shutil
import time
from collections.abc import Collection, Iterator
from contextlib import suppress
from enum import IntEnum
from typing import NamedTuple

from snapindex.store.cache import SUSPECTS
from snapindex.store.errors import Damaged
from snapindex.store.facts import FactsPool
from snapindex.store.layer import Layer
from snapindex.store.manifest import commit_of, read_manifest
from snapindex.store.store import DERIVED, FACTS, LAYERS, OVERLAYS, SNAPSHOTS, TEMPORARY, Store

DAY = 24 * 3600

_GRACE_SECONDS = 600  # What is this new may belong to a build or a query under way.
_ABANDONED_SECONDS = 3600
_MOST_OVERLAYS = 32
_DERIVED_SHARE = 8  # Derived values may take this part of the limit.
_DEAD_SHARE = 10  # A pack is rewritten when this part of it is dead.


class Policy(NamedTuple):
    max_bytes: int = 1024**3
    days: float = 14  # How long a use counts as recent.


class Roots(NamedTuple):
    heads: Collection[str]  # Commits that are checked out. They stay, whatever the limit.
    tips: Collection[str]


class _Worth(IntEnum):
    REQUIRED = 0
    TIP = 1
    RECENT = 2
    NONE = 3


class Collector:
    def __init__(self, store: Store, policy: Policy) -> None:
        self._store = store
        self._policy = policy
        self._now = time.time()
        self._grace = min(_GRACE_SECONDS, policy.days * DAY)
        self._pool = FactsPool(store)
        self._facts_sizes: dict[str, int] = {}
        self._layers: set[str] = set()
        self.facts: set[str] = set()  # The keys of those that stay.
        self.snapshots = 0
        self._bytes = 0

    def collect(self, roots: Roots) -> None:
        for pack in self._pool.packs():
            with suppress(Damaged):
                self._facts_sizes |= pack.sizes()
        for worth, _, kind, name in sorted(self._manifests(roots)):
            if worth is not _Worth.NONE and self._keep(kind, name, required=worth is _Worth.REQUIRED):
                self.snapshots += kind == SNAPSHOTS
            else:
                self._store.remove(kind, name)
        for name, details in self._store.details(LAYERS).items():
            if name not in self._layers and self._age(details) >= self._grace:
                self._store.remove(LAYERS, name)
        with suppress(Damaged):
            self._thin_facts()
        self._remove_leftovers()

    def _manifests(self, roots: Roots) -> Iterator[tuple[_Worth, float, str, str]]:
        """The worth, age, kind and name of each."""
        seen = set()
        for kind in (SNAPSHOTS, OVERLAYS):
            for position, (name, details) in enumerate(self._store.details(kind).items()):
                commit, age = commit_of(name), self._age(details)
                # Of one commit's snapshots under several settings, the last used is the root.
                is_first = kind == SNAPSHOTS and commit not in seen
                seen.add(commit)
                # The last used of all stays too, for the next commit to build on.
                if age < self._grace or (is_first and (commit in roots.heads or position == 0)):
                    worth = _Worth.REQUIRED
                elif is_first and commit in roots.tips:
                    worth = _Worth.TIP
                elif age < self._policy.days * DAY and (kind == SNAPSHOTS or position < _MOST_OVERLAYS):
                    worth = _Worth.RECENT
                else:
                    worth = _Worth.NONE
                yield worth, age, kind, name

    def _keep(self, kind: str, name: str, required: bool) -> bool:
        try:
            manifest = read_manifest(self._store, kind, name)
            layers = [
                Layer(self._store, layer)
                for layer in (manifest.layers if manifest else ())
                if layer not in self._layers
            ]
            facts = {key for layer in layers for key in layer.facts_keys()} - self.facts
        except Damaged:
            return False
        size = sum(layer.pack.size for layer in layers) + sum(self._facts_sizes.get(key, 0) for key in facts)
        if not required and size and self._bytes + size > self._policy.max_bytes:
            return False
        self._bytes += size
        self._layers.update(layer.pack.name for layer in layers)
        self.facts |= facts
        return True

    def _thin_facts(self) -> None:
        details = self._store.details(FACTS)
        old = {name for name in details if self._age(details[name]) >= self._grace}
        for name in old - {each.pack.name for each in self._pool.packs()}:
            self._store.remove(FACTS, name)  # It cannot be read.
        wasteful = []
        seen: set[str] = set()
        for each in self._pool.packs():
            sizes = each.sizes()
            live = sum(size for key, size in sizes.items() if key in self.facts and key not in seen)
            if each.pack.name in old and (sum(sizes.values()) - live) * _DEAD_SHARE >= each.pack.size:
                wasteful.append(each)
            else:
                seen.update(sizes)
        self._pool.join(wasteful, lambda key: key in self.facts and key not in seen)

    def _remove_leftovers(self) -> None:
        recent = self._policy.days * DAY
        room = self._policy.max_bytes // _DERIVED_SHARE
        for kind in (DERIVED, SUSPECTS):
            for name, details in self._store.details(kind).items():
                room -= details.st_size
                if self._age(details) >= (recent if room >= 0 else self._grace):
                    self._store.remove(kind, name)
        for name, details in self._store.details(TEMPORARY).items():
            if self._age(details) >= _ABANDONED_SECONDS:
                self._store.remove(TEMPORARY, name)
        for other in self._store.other_versions():
            ages = [self._age(details) for kind in (SNAPSHOTS, TEMPORARY) for details in other.details(kind).values()]
            crowded = self._store.size() > self._policy.max_bytes
            if min(ages, default=recent) >= (self._grace if crowded else recent):
                shutil.rmtree(other.folder, ignore_errors=True)

    def _age(self, details: os.stat_result) -> float:
        return max(self._now - details.st_mtime, 0)
