"""The route handlers and API routes of Next.js, whose paths are those of their files."""

import posixpath

from snapindex.languages.frameworks.outside import depends_on, is_within
from snapindex.languages.frameworks.records import VERBS, Framework
from snapindex.languages.frameworks.routes.rows import Handler, Router, add_route, handler_of
from snapindex.languages.frameworks.source import Source
from snapindex.languages.frameworks.terms import Term
from snapindex.languages.javascript.standard import WHOLE_MODULE
from snapindex.languages.places import folders_above
from snapindex.languages.rules import Context
from snapindex.model.routes import ANY

_CONFIGS = ("next.config.js", "next.config.mjs", "next.config.ts")


def read(source: Source, framework: Framework) -> None:
    root = _root(source)
    if root is None:
        return
    tree, _, inside = source.path[len(root) :].lstrip("/").removeprefix("src/").partition("/")
    *folders, name = posixpath.splitext(inside)[0].split("/")
    if tree == "app" and name == "route" and not any(each.startswith("_") for each in folders):
        # Groups and slots add nothing to the path.
        segments = [each for each in folders if not each.startswith(("(", "@"))]
        exported = {verb: verb for verb in VERBS}
    elif tree == "pages" and folders[:1] == ["api"] and not name.endswith((".test", ".spec", ".d")):
        segments = folders if name == "index" else [*folders, name]
        exported = {"default": ANY, WHOLE_MODULE: ANY}
    else:
        return
    for export, verb in exported.items():
        if expr := (source.unit.code.exports or {}).get(export):
            _add(source, verb, "/".join(segments), Term(source.unit, expr))


def _root(source: Source) -> str | None:
    """The project's folder. An import of Next.js shows one too, as the layout does in a repo without manifests."""
    context, folders = source.unit.context, list(folders_above(source.path))
    for folder in folders:
        if _is_project(context, folder):
            return folder
    imports_next = any(is_within(module, "next") for module in source.file.links.leaving)
    if not imports_next and context.providers("manifest:package.json"):
        return None
    trees = [folder for folder in folders if posixpath.basename(folder) in ("app", "pages")]
    return posixpath.dirname(trees[-1]) if trees else None


def _is_project(context: Context, folder: str) -> bool:
    if depends_on(context, folder, "next"):
        return True
    return any(context.exists(posixpath.join(folder, name)) for name in _CONFIGS)


def _add(source: Source, verb: str, path: str, export: Term) -> None:
    own = [each for each in (*export.functions, *export.variables) if each.unit is source.unit and each.id]
    handler = handler_of(export)
    is_wrapper = not handler.sure and f":{source.path}#" not in handler.id
    if own and (is_wrapper or not handler.id):  # A wrapper from another file says less than the constant.
        handler = Handler(own[0].id)
    add_route(source, Router("next"), [verb], path, handler, source.line_of(own[0]) if own else 1)
