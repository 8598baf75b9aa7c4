"""The folder that documents go to by default."""

import os
from pathlib import Path

from snapindex.model.errors import SnapindexError

EXPORTS = ".snapindex/exports"


def exports_folder(root: Path) -> Path:
    """Make the folder, with the file by which it ignores itself."""
    folder = root / EXPORTS
    ignore = folder / ".gitignore"
    # A cloned repo chooses where its links lead.
    if Path(os.path.realpath(ignore)) != ignore:
        raise SnapindexError("bad_output", f"{folder} leads through a symlink. Choose another place with -o.")
    folder.mkdir(parents=True, exist_ok=True)
    if not ignore.exists():
        ignore.write_bytes(b"*\n")
    return folder
