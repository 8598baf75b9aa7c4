"""Finding what is damaged, so that it is built anew."""

from snapindex.store.manifest import commit_of
from snapindex.store.pack import is_intact
from snapindex.store.store import DERIVED, FACTS, LAYERS, OVERLAYS, Store


def damaged_files(store: Store) -> list[tuple[str, str]]:
    """The kind and name of each pack whose content no longer matches its name. This reads the whole store."""
    return [(kind, name) for kind in (FACTS, LAYERS) for name in store.names(kind) if not is_intact(store, kind, name)]


def remove_damaged(store: Store) -> None:
    for kind, name in damaged_files(store):
        store.remove(kind, name)


def remove_dependents(store: Store, commit: str | None) -> None:
    """Drop what was computed from a commit's snapshot before it fell under suspicion."""
    for name in store.names(DERIVED):
        store.remove(DERIVED, name)
    for name in store.names(OVERLAYS):
        if commit_of(name) == commit:
            store.remove(OVERLAYS, name)
