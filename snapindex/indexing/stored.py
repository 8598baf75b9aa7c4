"""Opening a stored snapshot or overlay, if it is fit for use."""

from snapindex.indexing.version import grammar_loads
from snapindex.store.errors import Damaged
from snapindex.store.manifest import read_manifest
from snapindex.store.snapshot import Snapshot
from snapindex.store.store import Store

UNLOADABLE = "unloadable:"  # Before a language, in the totals: files that were read while its grammar was broken.
UNREAD = "unread:"  # Likewise: files that were skipped, or read only in part.


def open_stored(store: Store, kind: str, name: str) -> Snapshot | None:
    """None where there is none; raises `Damaged` where it must be built anew."""
    manifest = read_manifest(store, kind, name)
    if manifest is None:
        return None
    if any(total.startswith(UNLOADABLE) and grammar_loads(total.removeprefix(UNLOADABLE)) for total in manifest.totals):
        raise Damaged("it was built while a grammar was broken")
    return Snapshot(store, manifest)


def open_base(store: Store, kind: str, name: str) -> Snapshot | None:
    """For building upon, where another will do as well."""
    try:
        return open_stored(store, kind, name)
    except Damaged:
        return None
