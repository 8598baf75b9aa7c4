"""Keeping a cache from growing for ever."""

import time
from contextlib import suppress
from fnmatch import fnmatchcase

from snapindex.store.cache import PACK_KINDS, Cache, Parcel, likeness
from snapindex.store.errors import Damaged
from snapindex.store.remote import Listed
from snapindex.store.store import SNAPSHOTS, VERSION_PATTERN

_SAME_REPO = 0.1  # A cache names no repo, so snapshots this much alike count as one repo's.
_PUSH_SECONDS = 3600  # A pack that no parcel names may belong to a push under way.

Doomed = dict[tuple[str, str], Listed]  # By folder and name.


def prunable(cache: Cache, keep: int, seconds: float) -> Doomed:
    """All but the newest `keep` snapshots of each repo that are younger than `seconds`; parcels before their packs."""
    now = time.time()
    doomed: Doomed = {}
    kept: list[Parcel] = []
    released = set()
    for name, listed in cache.files(SNAPSHOTS).items():
        parcel = None
        with suppress(Damaged, FileNotFoundError):
            parcel = cache.parcel(name)
        if parcel and now - listed.time < seconds and _relatives(parcel, kept) < keep:
            kept.append(parcel)
        elif parcel or now - listed.time > _PUSH_SECONDS:
            doomed[f"{cache.version}/{SNAPSHOTS}", name] = listed
            released |= {pack for _, pack, _ in parcel.packs} if parcel else set()
    needed = {pack for parcel in kept for _, pack, _ in parcel.packs}
    for kind in PACK_KINDS:
        for name, listed in cache.files(kind).items():
            if name not in needed and (name in released or now - listed.time > _PUSH_SECONDS):
                doomed[f"{cache.version}/{kind}", name] = listed
    return doomed | _abandoned_versions(cache, now - seconds)


def _relatives(parcel: Parcel, others: list[Parcel]) -> int:
    return sum(likeness(parcel.sketch, other.sketch) >= _SAME_REPO for other in others)


def _abandoned_versions(cache: Cache, before: float) -> Doomed:
    """Another version's parcels cannot be read, so its files go together once nothing is pushed there."""
    doomed: Doomed = {}
    for version in cache.remote.folders(""):
        if version != cache.version and fnmatchcase(version, VERSION_PATTERN):
            folders = [f"{version}/{kind}" for kind in (SNAPSHOTS, *PACK_KINDS)]
            files = {(folder, name): each for folder in folders for name, each in cache.remote.files(folder).items()}
            if all(each.time <= before for each in files.values()):
                doomed |= files
    return doomed
