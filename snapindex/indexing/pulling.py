"""Choosing which of a cache's snapshots to pull."""

from collections.abc import Iterator
from fnmatch import fnmatchcase

from snapindex.git.objects import Objects
from snapindex.git.repo import Repo
from snapindex.indexing.selection import Selection
from snapindex.indexing.settings import load_settings
from snapindex.store.cache import Cache, Parcel, likeness, sketch_of
from snapindex.store.errors import Damaged
from snapindex.store.manifest import commit_of, is_hex, snapshot_name
from snapindex.store.store import SNAPSHOTS, VERSION_PATTERN, Store

_ANCESTORS_READ = 3
_NEWEST_READ = 60
_ATTEMPTS = 3
_UNRELATED = 0.05


def pull_closest(repo: Repo, head: str, cache: Cache, store: Store) -> tuple[Parcel | None, list[str]]:
    """The parcel that was pulled, if any, and what went wrong on the way."""
    faults: list[str] = []
    for _, (name, parcel) in zip(range(_ATTEMPTS), _by_closeness(repo, head, cache, faults), strict=False):
        try:
            cache.pull(name, parcel, store)
        except Damaged as damage:
            faults.append(_fault(name, damage))
        else:
            return parcel, faults
    if faults:
        return None, faults
    others = [name for name in cache.remote.folders("") if fnmatchcase(name, VERSION_PATTERN)]
    if others and cache.version not in others:
        return None, ["it was written by another version of snapindex, or with other extras"]
    return None, ["it holds no snapshot of this repo"]


def _by_closeness(repo: Repo, head: str, cache: Cache, faults: list[str]) -> Iterator[tuple[str, Parcel]]:
    """HEAD's own snapshot; then the others by how many blobs they share with it, as a clone may lack history."""

    def read(names: list[str]) -> Iterator[tuple[str, Parcel]]:
        for name in names:
            try:
                yield name, cache.parcel(name)
            except Damaged as damage:
                faults.append(_fault(name, damage))
            except FileNotFoundError:
                continue  # It has just been pruned.

    settings, objects = load_settings(repo), Objects(repo)
    exact = snapshot_name(head, settings.digest)
    names = [name for name in cache.files(SNAPSHOTS) if is_hex(commit_of(name))]
    if exact in names:
        names.remove(exact)
        yield from read([exact])
    distances = {commit: distance for distance, commit in enumerate(objects.ancestry(head))}
    ancestors = sorted((name for name in names if commit_of(name) in distances), key=lambda n: distances[commit_of(n)])
    parcels = dict(read(list(dict.fromkeys(ancestors[:_ANCESTORS_READ] + names[:_NEWEST_READ]))))
    selection = Selection(settings)
    own = sketch_of(blob for path, blob in objects.files(head).items() if not selection.ignores(path))
    scores = {name: likeness(own, parcel.sketch) for name, parcel in parcels.items()}
    for name in sorted(parcels, key=lambda name: -scores[name]):
        if scores[name] > _UNRELATED or name in ancestors:
            yield name, parcels[name]


def _fault(name: str, damage: Damaged) -> str:
    return f"the snapshot of {name[:12]} is damaged ({damage.cause}), which the next push mends"
