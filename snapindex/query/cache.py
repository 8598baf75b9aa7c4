"""CI caches. A cache only saves time, so whatever is wrong with one is a warning."""

import os
from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from importlib.util import find_spec
from typing import NamedTuple

from snapindex.git.repo import Repo
from snapindex.indexing.current import current, heal, open_store
from snapindex.indexing.pulling import pull_closest
from snapindex.indexing.settings import load_settings
from snapindex.indexing.state import State
from snapindex.indexing.version import version
from snapindex.model.errors import SnapindexError
from snapindex.query.answers import Answer
from snapindex.query.gc import has_vectors
from snapindex.query.wording import count, size
from snapindex.store import frames
from snapindex.store.cache import Cache, Parcel
from snapindex.store.collection import DAY
from snapindex.store.errors import Damaged
from snapindex.store.manifest import snapshot_name
from snapindex.store.pruning import prunable
from snapindex.store.remote import open_remote, without_secrets
from snapindex.store.store import VECTORS, Store
from snapindex.workspace.checkouts import Checkouts


@dataclass(kw_only=True)
class Key(Answer):
    key: str
    prefix: str  # Shared by every key whose cache this version can use.


class Moved(NamedTuple):
    repo: str
    commit: str | None  # Of the snapshot that the other side now has; None if there is none.
    files: int
    bytes: int


@dataclass(kw_only=True)
class Transfer(Answer):
    repos: list[Moved]


@dataclass(kw_only=True)
class Pruned(Answer):
    removed: int
    freed_bytes: int


def key(checkouts: Checkouts) -> Key:
    """A name for a CI system to save a cache under, which changes with HEAD, the settings and the version."""
    names = [snapshot_name(_head(repo) or "", load_settings(repo).digest) for _, repo in checkouts]
    prefix = f"snapindex-{version()}-"
    whole = prefix + frames.digest(" ".join(names).encode())
    return Key(message=f"The cache key is {whole}.", warnings=checkouts.warnings, key=whole, prefix=prefix)


def push(checkouts: Checkouts, location: str | None = None, progress: bool = False) -> Transfer:
    """Index HEAD, and send what the cache lacks of it."""
    moved = []
    for name, repo in checkouts:
        where, commit = _location(repo, location), _head(repo)
        moved.append(Moved(name, None, 0, 0))
        if commit is None:
            checkouts.warn(f"{repo.top} has no commit, so there is nothing to push.")
            continue
        state = current(repo, commit, progress=progress)
        with _warning_on_failure(checkouts, where):
            cache = Cache(open_remote(where), version())
            try:
                _push(cache, state, commit)
            except Damaged:
                _push(cache, heal(repo, commit, progress=progress), commit)
            moved[-1] = Moved(name, commit, cache.files_moved, cache.bytes_moved)
        checkouts.warnings += state.warnings
    return _transfer(checkouts, moved, "The cache holds {snapshots}; sent {files}, {size}.", "Nothing was pushed.")


def pull(checkouts: Checkouts, location: str | None = None) -> Transfer:
    """Fetch the snapshot closest to HEAD. Nothing is indexed."""
    moved = []
    for name, repo in checkouts:
        where, head = _location(repo, location), _head(repo)
        moved.append(Moved(name, None, 0, 0))
        with _warning_on_failure(checkouts, where):
            cache = Cache(open_remote(where), version())
            store = open_store(repo)
            parcel, faults = pull_closest(repo, head, cache, store) if head else (None, ["the repo has no commit"])
            if parcel:
                faults += _pull_vectors(cache, parcel, store)
            for fault in faults:
                checkouts.warn(f"Pulling from {without_secrets(where)} for {repo.top.name}: {fault}.")
            moved[-1] = Moved(name, parcel.commit if parcel else None, cache.files_moved, cache.bytes_moved)
    miss = "Nothing was pulled; the next query builds the index."
    return _transfer(checkouts, moved, "Pulled {snapshots}: {files}, {size}.", miss)


def prune(checkouts: Checkouts, location: str | None = None, keep: int = 20, days: float = 30) -> Pruned:
    removed = freed = 0
    for where in sorted({_location(repo, location) for _, repo in checkouts}):
        with _warning_on_failure(checkouts, where):
            cache = Cache(open_remote(where), version())
            for (folder, name), listed in prunable(cache, keep, days * DAY).items():
                cache.remote.delete(folder, name)
                removed, freed = removed + 1, freed + listed.size
    message = f"Removed {count(removed, 'file')} from the cache, {size(freed)}."
    return Pruned(message=message, warnings=checkouts.warnings, removed=removed, freed_bytes=freed)


def _push(cache: Cache, state: State, commit: str) -> None:
    vectors: Iterable[bytes] = ()
    if has_vectors(state.store):
        from snapindex.vectors.sharing import bundles

        vectors = bundles(state.snapshot)
    cache.push(snapshot_name(commit, state.settings.digest), state.snapshot, vectors)


def _pull_vectors(cache: Cache, parcel: Parcel, store: Store) -> list[str]:
    """What went wrong. Without the extra that reads them, vectors are not fetched."""
    if any(kind == VECTORS for kind, _, _ in parcel.packs) and find_spec("numpy"):
        from snapindex.vectors.sharing import unbundle

        try:
            for bundle in cache.vectors(parcel, store):
                unbundle(store, bundle)
        except Damaged as damage:
            return [f"the vectors are damaged ({damage.cause})"]
    return []


def _head(repo: Repo) -> str | None:
    try:
        return repo.resolve("HEAD")
    except SnapindexError as error:
        if error.code == "unknown_revision":
            return None
        raise


def _location(repo: Repo, given: str | None) -> str:
    if location := given or os.environ.get("SNAPINDEX_CACHE"):
        return os.path.expanduser(location)
    if location := repo.config("snapindex.cache"):
        return location if "://" in location else str(repo.top / os.path.expanduser(location))
    raise SnapindexError(
        "no_location",
        "No cache is named. Give a folder or URL, or set SNAPINDEX_CACHE or `git config snapindex.cache`.",
    )


@contextmanager
def _warning_on_failure(checkouts: Checkouts, location: str) -> Iterator[None]:
    try:
        yield
    except OSError as error:
        checkouts.warn(without_secrets(f"The cache at {location} could not be used: {error}"))


def _transfer(checkouts: Checkouts, moved: list[Moved], success: str, failure: str) -> Transfer:
    snapshots = sum(each.commit is not None for each in moved)
    message = success.format(
        snapshots=count(snapshots, "snapshot"),
        files=count(sum(each.files for each in moved), "file"),
        size=size(sum(each.bytes for each in moved)),
    )
    return Transfer(message=message if snapshots else failure, warnings=checkouts.warnings, repos=moved)
