"""Writes the pages to a folder, or hands one over."""

import os
from dataclasses import dataclass
from pathlib import Path

from snapindex.model.errors import SnapindexError
from snapindex.query.answers import Answer, RepoState, repo_states
from snapindex.query.wiki.profiles import profiles
from snapindex.query.wiki.stamps import DEFAULT_FOLDER, pages_in, read_stamp, remember
from snapindex.query.wording import count, searched
from snapindex.views.wiki.pages import INDEX, index_page, page_names, repo_page
from snapindex.workspace.exports import exports_folder, path_from_root
from snapindex.workspace.workspace import Workspace


@dataclass(kw_only=True)
class Written(Answer):
    path: str
    pages: list[str]
    repos: list[RepoState]


def wiki_pages(workspace: Workspace, folder: Path | None = None) -> dict[str, str]:
    """The text of each page by its file's name, the index first."""
    found, names = profiles(workspace, folder), page_names(workspace.names)
    return {INDEX: index_page(found, names)} | {names[each.name]: repo_page(each, found) for each in found}


def wiki_page(workspace: Workspace, repo: str = "") -> str:
    """The page of a repo, or of the only one; else the index. Warnings follow it."""
    names = [member.name for member in workspace.members]
    if not repo:
        name = names[0] if len(names) == 1 else None
    elif (name := workspace.checkouts.match(repo)) not in names:
        raise SnapindexError("unknown_repo", f"No repo is named '{repo}'. Look {searched(workspace)}.")
    page = wiki_pages(workspace)[page_names(workspace.names)[name] if name else INDEX]
    return "\n".join([page.partition("\n")[2], *(f"warning: {warning}" for warning in workspace.warnings)])


def write_wiki(workspace: Workspace, output: Path | None = None) -> Written:
    """Only files that an earlier run wrote are replaced, or removed once their repo is gone."""
    folder = output.resolve() if output else workspace.root / DEFAULT_FOLDER
    pages = wiki_pages(workspace, folder)
    if folder.is_symlink() or folder.is_file():
        raise SnapindexError("bad_output", f"{folder} is not a folder. Choose another with -o.")
    for name in pages:
        if os.path.lexists(folder / name) and read_stamp(folder / name) is None:
            raise SnapindexError(
                "bad_output", f"{folder / name} is no page of the wiki. Choose another folder with -o."
            )
    if not output:
        exports_folder(workspace.root)
    folder.mkdir(parents=True, exist_ok=True)
    for page, repo in pages_in(folder).items():
        if repo not in workspace.names:
            page.unlink()
    for name, text in pages.items():
        (folder / name).write_bytes(text.encode(errors="backslashreplace"))
    for member in workspace.members if output else ():
        remember(member, folder)
    return Written(
        message=f"Wrote {count(len(pages), 'page')} to {path_from_root(workspace.root, folder)}.",
        path=path_from_root(workspace.root, folder),
        pages=[path_from_root(workspace.root, folder / name) for name in pages],
        repos=repo_states(workspace),
    )
