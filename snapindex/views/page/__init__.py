"""One HTML page that holds the graph, and all that is needed to explore it offline."""

import os
from dataclasses import dataclass
from html import escape
from importlib.resources import files
from pathlib import Path
from string import Template

import orjson

from snapindex.model.errors import SnapindexError
from snapindex.query.answers import Answer, RepoState, repo_states
from snapindex.query.wording import size
from snapindex.views.page.data import page_data
from snapindex.workspace.exports import exports_folder, path_from_root
from snapindex.workspace.workspace import Workspace

FILE_NAME = "graph.html"
# The library is `dist/cytoscape.min.js` of the npm package cytoscape 3.35.1, unchanged.
_LIBRARY = "vendor/cytoscape.min.js"
_SCRIPTS = ("model.js", "scene.js", "picture.js", "panel.js", "app.js")


@dataclass(kw_only=True)
class Page(Answer):
    path: str
    repos: list[RepoState]


def page_text(workspace: Workspace) -> str:
    return Template(_read("assets/page.html")).substitute(
        title=escape(workspace.root.name),
        style=_read("assets/page.css"),
        # Without a `<`, no text from the repo can end the element that holds it.
        data=orjson.dumps(page_data(workspace)).decode().replace("<", "\\u003c"),
        library=_read(_LIBRARY),
        script="\n".join(_read(f"assets/{name}") for name in _SCRIPTS),
    )


def write_page(workspace: Workspace, output: Path | None = None) -> Page:
    path = Path(os.path.abspath(output)) if output else exports_folder(workspace.root) / FILE_NAME
    if path.is_dir():
        path /= FILE_NAME
    if path.is_symlink():
        raise SnapindexError("bad_output", f"{path} is a symlink. Choose another place with -o.")
    content = page_text(workspace).encode(errors="backslashreplace")
    path.parent.mkdir(parents=True, exist_ok=True)
    path.write_bytes(content)
    shown = path_from_root(workspace.root, path)
    message = f"Wrote {shown} ({size(len(content))}); open it in a browser."
    return Page(message=message, path=shown, repos=repo_states(workspace))


def _read(name: str) -> str:
    return files(__name__).joinpath(name).read_text(encoding="utf-8")
