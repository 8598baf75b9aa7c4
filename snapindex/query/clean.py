"""Deleting the stored index."""

import shutil
from contextlib import suppress
from dataclasses import dataclass

from snapindex.indexing.upkeep import own_folders
from snapindex.query.answers import Answer
from snapindex.query.wording import size
from snapindex.store.store import Store
from snapindex.workspace.checkouts import Checkouts


@dataclass(kw_only=True)
class Cleaned(Answer):
    freed_bytes: int


def clean(checkouts: Checkouts) -> Cleaned:
    freed = 0
    for root in sorted({repo.store_folder for _, repo in checkouts}):
        for folder in own_folders(root):
            freed += Store(folder, "").size()
            shutil.rmtree(folder, ignore_errors=True)
            if folder.exists():
                freed -= Store(folder, "").size()
                checkouts.warn(f"Some of {folder} could not be deleted; check its rights.")
        with suppress(OSError):
            root.rmdir()
    message = f"Deleted the stored index, {size(freed)}." if freed else "No index was stored."
    return Cleaned(message=message, warnings=checkouts.warnings, freed_bytes=freed)
