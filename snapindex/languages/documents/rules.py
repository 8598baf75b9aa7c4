"""From a document's mentions to `references` edges."""

import posixpath
import re
from collections.abc import Iterable, Sequence
from urllib.parse import unquote

from snapindex.languages.documents.sections import LABEL, LINK, PAGE, PATH
from snapindex.languages.places import folders_above, nearest, within
from snapindex.languages.rules import Context, File, Rules, rules_for
from snapindex.languages.values import Declared, Function, Group, Instance, TypeOf, Unit, Value, alternatives
from snapindex.model.code import Code
from snapindex.model.graph import EXACT, LIKELY, Edge
from snapindex.model.ids import file_id, symbol_id
from snapindex.model.links import owner_id

# A node's id, and how sure it is that the document means it.
_Found = tuple[str, str] | None

# What a site generator adds to a link that has no extension.
_PAGE_ENDINGS = (".md", ".mdx", ".rst", "/README.md", "/index.md", "/index.mdx", "/index.rst", "/index.html")


class DocumentRules(Rules):
    def provides(self, path: str, code: Code) -> Iterable[str]:
        return [f"label:{label}" for label in code.data.get("labels", ())]

    def link(self, context: Context, file: File) -> None:
        path = file.unit.path
        lines: dict[tuple[str, str], list[int]] = {}
        exact: set[tuple[str, str]] = set()
        targets: dict[tuple[str, str], _Found] = {}
        for way, written, owner, line in file.body.notes.get("mentions", ()):
            if (way, written) not in targets:
                targets[way, written] = _resolve(context, file.unit, way, written)
            source = owner_id(path, file.symbols, owner)
            if (found := targets[way, written]) and found[0] not in (source, file_id(path)):
                lines.setdefault((source, found[0]), []).append(line)
                if found[1] == EXACT:
                    exact.add((source, found[0]))
        file.links.edges += [
            Edge(source, "references", target, path, sorted(set(at)), EXACT if (source, target) in exact else LIKELY)
            for (source, target), at in lines.items()
        ]


def _resolve(context: Context, document: Unit, way: str, written: str) -> _Found:
    if way in (LINK, PAGE):
        found = _link(context, document.path, written)
        return (found[0], EXACT) if found and way == PAGE else found
    if way == PATH:
        return _path(context, document.path, written)
    if way == LABEL:
        labelled = nearest(document.path, context.providers(f"label:{written}"))
        return (_inside(context, labelled, written), EXACT) if labelled else None
    return _python(context, document, written)


def _python(context: Context, document: Unit, dotted: str) -> _Found:
    """The longest start of the name that is a module, as Sphinx finds it: a package may rebind a submodule's name."""
    names = dotted.split(".")
    for length in range(len(names), 0, -1):
        found = alternatives(rules_for("python").module(context, document, ".".join(names[:length]), ""))
        if modules := [module for module in found if isinstance(module, Unit)]:
            node = _node(context, modules[0], names[length:]) if len(modules) == 1 else ""
            return (node, EXACT if len(found) == 1 else LIKELY) if node else None
    return None


def _link(context: Context, document: str, url: str) -> _Found:
    location, _, fragment = url.partition("#")
    location, fragment = unquote(location.partition("?")[0]).replace("\\", "/"), unquote(fragment)
    if not location:
        return _inside(context, document, fragment), EXACT
    # `/` is the top of the repo on a forge, and on a site some folder above the document.
    folders = list(folders_above(document))
    for folder in reversed(folders) if location.startswith("/") else folders[:1]:
        path = posixpath.normpath(posixpath.join(folder, location.lstrip("/")))
        page = path.removesuffix(".html")
        endings = () if posixpath.splitext(page)[1][1:].isalpha() and "/" in page else _PAGE_ENDINGS
        for candidate in (path, *((page + ending).removeprefix("./") for ending in endings)):
            if context.exists(candidate):
                return _inside(context, candidate, fragment), LIKELY if folder and location[0] == "/" else EXACT
    return None


def _path(context: Context, document: str, written: str) -> _Found:
    location, *names = re.split(r"::|#|:\d+$", written)
    for folder in folders_above(document):
        path = within(folder, location)
        if context.exists(path):
            # A bare `config.py` may be the reader's own file.
            return _inside(context, path, ".".join(names)), EXACT if "/" in location or names else LIKELY
    return None


def _inside(context: Context, path: str, fragment: str) -> str:
    """The section or symbol that a fragment names, else the file."""
    unit = context.unit(path) if fragment else None
    if unit is None:
        return file_id(path)
    if heading := unit.code.data.get("anchors", {}).get(fragment.lower()):
        return symbol_id("section", path, heading)
    first, *members = fragment.split(".")
    return _node(context, context.bound(unit, first), members) or file_id(path)


def _node(context: Context, value: Value | None, members: Sequence[str]) -> str:
    """The id of what a value's members lead to; empty where that is no node."""
    for name in members:
        value = value and context.member(value, name)
    if isinstance(value, Group):
        value = value.values[0]
    if isinstance(value, TypeOf):
        value = value.instance
    if isinstance(value, Unit):
        return file_id(value.path)
    return value.entity.id if isinstance(value, Function | Declared | Instance) else ""


RULES = DocumentRules()
