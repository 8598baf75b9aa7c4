"""Vectors as they travel through a cache: a model's folder name on one line, then the rows of some blobs."""

import io
import os
import re
from collections.abc import Collection, Iterator

import numpy as np

from snapindex.store.errors import Damaged, guarded
from snapindex.store.snapshot import Snapshot
from snapindex.store.store import TEMPORARY, Store
from snapindex.vectors.packs import Packs, blob_key, make_rows, vector_store

_MODEL_FOLDER = r"[0-9A-Za-z][0-9A-Za-z_.-]{0,199}"


def bundles(snapshot: Snapshot) -> Iterator[bytes]:
    """One for each model and layer, so that a push sends only its own. The stored packs hold uncommitted work too."""
    for model in _models(snapshot.store):
        files = Packs(snapshot.store, model).files
        for layer in snapshot.layers:
            blobs = {blob_key(key) for key in layer.facts_keys()}
            if rows := [files[key] for key in sorted(files) if key[0] in blobs]:
                buffer = io.BytesIO()
                np.save(buffer, np.concatenate(rows))
                yield f"{model}\n".encode() + buffer.getvalue()


@guarded
def unbundle(store: Store, bundle: bytes) -> None:
    model, _, table = bundle.partition(b"\n")
    try:
        rows = np.load(io.BytesIO(table), allow_pickle=False)
    except (EOFError, MemoryError) as error:
        raise Damaged("its vectors are cut short") from error
    expected = make_rows((0, 0), [], [], rows["vector"][:0]).dtype
    if not re.fullmatch(_MODEL_FOLDER, model.decode()) or rows.dtype != expected or rows.ndim != 1 or not len(rows):
        raise Damaged("its vectors are malformed")
    Packs(store, model.decode()).add([rows])


def keep_only(store: Store, facts_keys: Collection[str]) -> None:
    """Drop the vectors of the blobs that the store no longer knows."""
    for model in _models(store):
        Packs(store, model).keep_only(set(map(blob_key, facts_keys)))


def _models(store: Store) -> list[str]:
    folder = vector_store(store).folder
    names = sorted(os.listdir(folder)) if folder.is_dir() else []
    return [name for name in names if re.fullmatch(_MODEL_FOLDER, name) and name != TEMPORARY]
