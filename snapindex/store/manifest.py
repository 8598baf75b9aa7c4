"""A manifest names the layers of one snapshot. It is written last, so what it names is there."""

from collections.abc import Sequence
from typing import Any, NamedTuple

from snapindex.store import frames
from snapindex.store.errors import Damaged, guarded
from snapindex.store.store import Store

_HEX_DIGITS = frozenset("0123456789abcdef")


class Manifest(NamedTuple):
    layers: Sequence[str]  # From the bottom up.
    totals: dict[str, int]
    digest: str = "0" * 32  # The sum of its files' digests, so it does not depend on how they were reached.
    dirty: Sequence[str] = ()  # In an overlay, the paths that differ from its commit.


def is_hex(name: object) -> bool:
    """Whether a name from a manifest or a cache is safe as a file name and as an argument to git."""
    return isinstance(name, str) and 0 < len(name) <= 64 and _HEX_DIGITS.issuperset(name)


def snapshot_name(commit: str, settings_digest: str) -> str:
    return f"{commit}-{settings_digest}"


def commit_of(name: str) -> str:
    """The commit in the name of a snapshot or an overlay."""
    return name.partition("-")[0]


@guarded
def checked_manifest(stored: Any) -> Manifest:
    manifest = Manifest._make(stored)
    sound = (
        isinstance(manifest.layers, list)
        and all(map(is_hex, [*manifest.layers, manifest.digest]))
        and all(isinstance(count, int) for count in manifest.totals.values())
        and all(isinstance(path, str) for path in manifest.dirty)
    )
    if not sound:
        raise Damaged("a manifest is malformed")
    return manifest


def read_manifest(store: Store, kind: str, name: str) -> Manifest | None:
    frame = store.read(kind, name)
    return None if frame is None else checked_manifest(frames.decode(frame))


def write_manifest(store: Store, kind: str, name: str, manifest: Manifest) -> None:
    store.write(kind, name, frames.encode(manifest))
