"""The first line of each page says which files it describes, so that `status` can tell when it has gone stale."""

import os
from contextlib import suppress
from pathlib import Path
from urllib.parse import quote, unquote

import orjson

from snapindex.store import frames
from snapindex.store.records import FileEntry
from snapindex.workspace.exports import EXPORTS, path_from_root
from snapindex.workspace.member import Member
from snapindex.workspace.workspace import Workspace

DEFAULT_FOLDER = f"{EXPORTS}/wiki"
STAMP = "<!-- snapindex wiki"
_FOLDERS = "wiki-folders"  # In a repo's git folder: the other places that its page was written to.


def described_files(workspace: Workspace, member: Member, folder: Path | None) -> dict[str, FileEntry]:
    """The repo's files but for the wiki itself, which would else go stale by being written or committed."""
    return {
        local: entry
        for local, entry in member.snapshot.files().items()
        if not is_page_path(workspace, member.rooted(local), folder)
    }


def is_page_path(workspace: Workspace, path: str, folder: Path | None) -> bool:
    if folder is None or not path.endswith(".md"):
        return False
    file = workspace.root / path
    return file.parent == folder and (not file.exists() or read_stamp(file) is not None)


def stamp(workspace: Workspace, member: Member, folder: Path | None) -> str:
    blobs = {local: entry.blob for local, entry in described_files(workspace, member, folder).items()}
    return f"{STAMP} {quote(member.name)} {frames.digest(orjson.dumps(blobs))[:16]} -->"


def read_stamp(page: Path) -> str | None:
    """None unless `wiki` wrote this file."""
    if page.is_file() and not page.is_symlink():
        with suppress(OSError), page.open("rb") as file:
            line = file.readline(2000).decode(errors="replace").strip()
            return line if line.startswith(STAMP) else None
    return None


def pages_in(folder: Path) -> dict[Path, str]:
    """The repo that each page describes. The index describes none, and is left out."""
    stamps = {page: (read_stamp(page) or "").removeprefix(STAMP).split() for page in sorted(folder.glob("*.md"))}
    return {page: unquote(words[0]) for page, words in stamps.items() if len(words) > 1}


def remember(member: Member, folder: Path) -> None:
    """Note a folder for `stale_pages`, if the git folder can be written."""
    folders = [each for each in _remembered(member) if each.is_dir() and each != folder] + [folder]
    with suppress(OSError, ValueError):
        names = [os.fsencode(os.path.relpath(each, member.repo.top)) for each in folders]
        (member.repo.git_dir / "snapindex").mkdir(exist_ok=True)
        (member.repo.git_dir / "snapindex" / _FOLDERS).write_bytes(b"\0".join(names))


def stale_pages(workspace: Workspace) -> list[str]:
    """Judged against working trees only: a page is not stale for differing from an old commit."""
    members = {member.name: member for member in workspace.members if member.name not in workspace.revisions}
    folders = {workspace.root / DEFAULT_FOLDER, *(each for member in members.values() for each in _remembered(member))}
    stale = [
        page
        for folder in sorted(folders)
        for page, name in pages_in(folder).items()
        if name in members and read_stamp(page) != stamp(workspace, members[name], folder)
    ]
    return [path_from_root(workspace.root, page) for page in stale]


def _remembered(member: Member) -> list[Path]:
    try:
        names = (member.repo.git_dir / "snapindex" / _FOLDERS).read_bytes().split(b"\0")
    except OSError:
        return []
    return [Path(os.path.normpath(member.repo.top / os.fsdecode(name))) for name in names]
