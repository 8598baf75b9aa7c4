"""Deleting what the store no longer needs."""

from dataclasses import dataclass
from importlib.util import find_spec

from snapindex.indexing.current import open_store
from snapindex.indexing.upkeep import collect, policy_of
from snapindex.query.answers import Answer
from snapindex.query.wording import count, size
from snapindex.store.store import VECTORS, Store
from snapindex.workspace.checkouts import Checkouts


@dataclass(kw_only=True)
class Collected(Answer):
    freed_bytes: int
    store_bytes: int
    snapshots: int  # How many were kept.


def gc(checkouts: Checkouts, max_bytes: int | None = None, days: float | None = None) -> Collected:
    freed = left = snapshots = 0
    for repo in {repo.store_folder: repo for _, repo in checkouts}.values():
        store, policy = open_store(repo), policy_of(repo)
        if max_bytes is not None:
            policy = policy._replace(max_bytes=max_bytes)
        if days is not None:
            policy = policy._replace(days=days)
        before = store.size()
        try:
            kept = collect(repo, store, policy)
            snapshots += kept.snapshots
            # Vectors are slow to make, so they stay while another version may want them, or nothing is indexed yet.
            if kept.snapshots and has_vectors(store) and not store.other_versions():
                from snapindex.vectors.sharing import keep_only

                keep_only(store, kept.facts)
        except OSError as error:
            checkouts.warn(f"{store.root} could not be tidied ({error.strerror}). `snapindex clean` deletes it whole.")
        after = store.size()
        freed, left = freed + max(before - after, 0), left + after
        if after > policy.max_bytes:
            checkouts.warn(f"{store.root} stays above its limit: checked-out commits and new files are always kept.")
    message = f"Freed {size(freed)}; kept {count(snapshots, 'snapshot')} in {size(left)}."
    return Collected(
        message=message, warnings=checkouts.warnings, freed_bytes=freed, store_bytes=left, snapshots=snapshots
    )


def has_vectors(store: Store) -> bool:
    """Whether there are any, and the extra that reads them."""
    return (store.root / VECTORS).is_dir() and find_spec("numpy") is not None
