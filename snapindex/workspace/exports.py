"""The folder that documents go to by default."""

import os
from pathlib import Path

from snapindex.git.command import path_text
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


def path_from_root(root: Path, path: Path) -> str:
    """A document's path, as an answer shows it."""
    shortest = path.relative_to(root) if path.is_relative_to(root) else path
    return path_text(os.fsencode(shortest.as_posix()))
