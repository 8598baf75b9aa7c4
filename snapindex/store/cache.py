"""Snapshots to and from a cache.

A cache has the store's folders. Each layer travels with a pack of its files' facts, and a parcel, written last,
names them all. As packs are named by their content, pushes need not know of each other.
"""

import hashlib
import time
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass, field
from itertools import chain
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import NamedTuple

from snapindex.store import frames
from snapindex.store.errors import Damaged, guarded
from snapindex.store.facts import FactsPool, write_facts
from snapindex.store.manifest import Manifest, checked_manifest, commit_of, is_hex, write_manifest
from snapindex.store.pack import is_intact
from snapindex.store.remote import Listed, Remote
from snapindex.store.snapshot import Snapshot
from snapindex.store.store import FACTS, LAYERS, SNAPSHOTS, VECTORS, Store

PACK_KINDS = (FACTS, LAYERS, VECTORS)
# In the store: a mark for each file that a pull found damaged, so that the next push sends it again.
SUSPECTS = "suspects"

_SKETCH_SIZE = 256
_LARGEST_PARCEL = 1024 * 1024
_LARGEST_PACK = 2 * 1024**3
_MOST_PACKS = 128
_CHUNK = 1024 * 1024
_RENEWAL_SECONDS = 24 * 3600


class Parcel(NamedTuple):
    name: str  # Of the snapshot, after its version: a parcel under another name is damaged.
    manifest: Manifest
    packs: Sequence[tuple[str, str, int]]  # The kind, name and size of each.
    sketch: Sequence[str]

    @property
    def commit(self) -> str:
        return commit_of(self.name.rpartition("/")[2])


def sketch_of(blobs: Iterable[str]) -> list[str]:
    """A sample of a tree's blobs that is the same in every clone, by which two trees are compared unseen."""
    return sorted({blob[:10] for blob in blobs})[:_SKETCH_SIZE]


def likeness(one: Sequence[str], other: Sequence[str]) -> float:
    """From 0 for trees that share no blob, to 1."""
    return len(set(one) & set(other)) / max(len({*one, *other}), 1)


@dataclass
class Cache:
    """The part of a location that one version of the store uses."""

    remote: Remote
    version: str
    files_moved: int = field(default=0, init=False)
    bytes_moved: int = field(default=0, init=False)

    def files(self, kind: str) -> dict[str, Listed]:
        """The newest first."""
        listed = self.remote.files(f"{self.version}/{kind}")
        return dict(sorted(listed.items(), key=lambda item: (-item[1].time, item[0])))

    @guarded
    def parcel(self, name: str) -> Parcel:
        with self.remote.open(f"{self.version}/{SNAPSHOTS}", name) as file:
            frame = file.read(_LARGEST_PARCEL)
        written_as, manifest, packs, sketch = frames.decode(frame, _LARGEST_PARCEL)
        parcel = Parcel(written_as, checked_manifest(manifest), list(map(tuple, packs)), sketch)
        sound = (
            written_as == f"{self.version}/{name}"
            and len(packs) <= _MOST_PACKS
            and all(kind in PACK_KINDS and is_hex(pack) and 0 < size < _LARGEST_PACK for kind, pack, size in packs)
            and set(parcel.manifest.layers) == {pack for kind, pack, _ in packs if kind == LAYERS}
            and all(map(is_hex, sketch))
        )
        if not sound:
            raise Damaged("a snapshot is malformed")
        return parcel

    def push(self, name: str, snapshot: Snapshot, vectors: Iterable[bytes]) -> None:
        """Send what the cache lacks of a commit's snapshot and its vectors."""
        store = snapshot.store
        suspects = set(store.names(SUSPECTS))
        present = {(kind, pack, each.size) for kind in PACK_KINDS for pack, each in self.files(kind).items()}
        present = {each for each in present if each[1] not in suspects}
        with TemporaryDirectory() as folder:
            scratch = Store(Path(folder), self.version)
            for bundle in vectors:
                scratch.write(VECTORS, frames.digest(bundle), bundle)
            extras = [(scratch, VECTORS, pack) for pack in scratch.names(VECTORS)]
            if self._holds(name, present, scratch.names(VECTORS)):
                return
            packs = []
            for source, kind, pack in chain(_packs(snapshot, scratch), extras):
                path = Path(source.path(kind, pack))
                packs.append((kind, pack, path.stat().st_size))
                if packs[-1] not in present:
                    self._send(kind, pack, path)
                    store.remove(SUSPECTS, pack)
            sketch = sketch_of(entry.blob for entry in snapshot.files().values())
            parcel = Parcel(f"{self.version}/{name}", snapshot.manifest, packs, sketch)
            scratch.write(SNAPSHOTS, name, frames.encode(parcel))
            self._send(SNAPSHOTS, name, Path(scratch.path(SNAPSHOTS, name)))

    def pull(self, name: str, parcel: Parcel, store: Store) -> None:
        """Bring a snapshot into the store, unless any of it fails a check."""
        for kind, pack, size in parcel.packs:
            if kind != VECTORS and not is_intact(store, kind, pack):
                self._receive(kind, pack, size, store)
        _check_files(Snapshot(store, parcel.manifest))
        write_manifest(store, SNAPSHOTS, name, parcel.manifest)
        FactsPool(store).join_small_packs()

    def vectors(self, parcel: Parcel, store: Store) -> Iterator[bytes]:
        for kind, pack, size in parcel.packs:
            if kind == VECTORS:
                self._receive(kind, pack, size, store)
                bundle = store.read(kind, pack) or b""
                store.remove(kind, pack)
                yield bundle

    def _send(self, kind: str, name: str, source: Path) -> None:
        self.remote.put(f"{self.version}/{kind}", name, source)
        self.files_moved += 1
        self.bytes_moved += source.stat().st_size

    def _receive(self, kind: str, name: str, size: int, store: Store) -> None:
        checksum = hashlib.sha256()
        with store.new_file() as target:
            if self.files(kind).get(name, Listed(-1, 0)).size != size:
                raise Damaged(f"{kind}/{name} is missing or cut short")
            with self.remote.open(f"{self.version}/{kind}", name) as source:
                while target.tell() < size and (chunk := source.read(_CHUNK)):
                    checksum.update(chunk)
                    target.write(chunk)
            if checksum.hexdigest()[:32] != name:
                store.write(SUSPECTS, name, b"")
                raise Damaged(f"{kind}/{name} fails its checksum")
            store.publish(target, kind, name)
        self.files_moved += 1
        self.bytes_moved += size

    def _holds(self, name: str, present: set[tuple[str, str, int]], vectors: list[str]) -> bool:
        """Whether the snapshot is there and whole. An old parcel is written again, lest it be pruned while in use."""
        listed = self.files(SNAPSHOTS).get(name)
        if listed is None or time.time() - listed.time > _RENEWAL_SECONDS:
            return False
        try:
            packs = self.parcel(name).packs
        except (Damaged, FileNotFoundError):
            return False
        return present.issuperset(packs) and {pack for _, pack, _ in packs}.issuperset(vectors)


def _packs(snapshot: Snapshot, scratch: Store) -> Iterator[tuple[Store, str, str]]:
    """The store's own packs of facts mix branches and uncommitted work, so each layer gets one made for it."""
    for layer in snapshot.layers:
        if not is_intact(snapshot.store, LAYERS, layer.pack.name):
            raise Damaged(f"{LAYERS}/{layer.pack.name} fails its checksum")
        yield snapshot.store, LAYERS, layer.pack.name
        records = [snapshot.facts.record(key) for key in sorted(layer.facts_keys())]
        for record in records:
            for part in record.parts:
                frames.decompress(part)  # Damage must not be passed on under a sound name.
        yield scratch, FACTS, write_facts(scratch, records)


@guarded
def _check_files(snapshot: Snapshot) -> None:
    """Paths end up in answers and in the names of documents, and blob ids in commands."""
    stored = {key for pack in snapshot.facts.packs() for key in pack.sizes()}
    for path, entry in snapshot.files().items():
        if not is_hex(entry.blob) or "\0" in path or not {"", ".", ".."}.isdisjoint(path.split("/")):
            raise Damaged("a snapshot names a file that git could not hold")
        if not entry.skipped and entry.key not in stored:
            raise Damaged("a snapshot lacks facts")
