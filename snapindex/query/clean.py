"""Deleting the stored index."""

import os
import shutil
from contextlib import suppress
from dataclasses import dataclass
from pathlib import Path

from snapindex.query.answers import Answer
from snapindex.query.wording import size
from snapindex.store.store import LAYERS, SNAPSHOTS, TEMPORARY, Store
from snapindex.workspace.checkouts import Checkouts


@dataclass(kw_only=True)
class Cleaned(Answer):
    freed_bytes: int


def clean(checkouts: Checkouts) -> Cleaned:
    freed = 0
    for root in sorted({repo.store_folder for _, repo in checkouts}):
        for folder in _versions(root):
            freed += Store(folder, "").size()
            shutil.rmtree(folder, ignore_errors=True)
            if folder.exists():
                freed -= Store(folder, "").size()
                checkouts.warn(f"Some of {folder} could not be deleted; check its rights.")
        with suppress(OSError):
            root.rmdir()
    message = f"Deleted the stored index, {size(freed)}." if freed else "No index was stored."
    return Cleaned(message=message, warnings=checkouts.warnings, freed_bytes=freed)


def _versions(root: Path) -> list[Path]:
    """The folders that are ours: SNAPINDEX_STORE may name one that holds a user's files too."""
    folders = sorted(root.iterdir()) if os.path.isdir(root) else []
    return [each for each in folders if all(os.path.isdir(each / kind) for kind in (LAYERS, SNAPSHOTS, TEMPORARY))]
