"""From what a user typed to the nodes that it means."""

import os
import re
import unicodedata
from collections.abc import Iterable, Iterator, Sequence

from snapindex.model.errors import SnapindexError
from snapindex.model.graph import Node
from snapindex.model.ids import PATH_KINDS, SHARED_KINDS, file_id, kind_of
from snapindex.model.links import NAMED
from snapindex.query.language_groups import is_code
from snapindex.query.wording import count, searched, some
from snapindex.workspace.file_graph import FileGraph
from snapindex.workspace.member import Member
from snapindex.workspace.workspace import Workspace

_ECOSYSTEMS = ("npm", "pypi", "go", "cargo", "maven", "gem", "composer", "nuget", "pub")
_MOST_SUBSTRING_MATCHES = 50


def resolve(workspace: Workspace, text: str) -> list[Node]:
    """The nodes that a TARGET argument means; never none. Warns where they are several, or the match is loose."""
    found = exact_matches(workspace, text)
    if not found and not text.isascii():
        # macOS writes an accent as a character of its own, and keyboards do not.
        spellings = (unicodedata.normalize("NFC", text), unicodedata.normalize("NFD", text))
        found = next(filter(None, (exact_matches(workspace, each) for each in spellings)), [])
    if not found and workspace.selected != workspace.names:
        # `--repo web` may well ask who in web uses a name from elsewhere.
        found = _named(workspace, text, workspace.everyone)
    if not found:
        found = _endpoints_for(workspace, text) or _less_namespace(workspace, text) or _loose_matches(workspace, text)
    if len(found) > 1:
        ids = some([node.id for node in found])
        workspace.warn(f"'{text}' matches {count(len(found), 'node')} and the answer covers each: {ids}.")
    return found


def resolve_all(workspace: Workspace, texts: Iterable[str]) -> list[Node]:
    return list(dict.fromkeys(node for text in texts for node in resolve(workspace, text)))


def exact_matches(workspace: Workspace, text: str) -> list[Node]:
    if not text.strip():
        raise SnapindexError("unknown_target", "The target is empty. Give a name, a path or an id.")
    if kind_of(text) in (*PATH_KINDS, *SHARED_KINDS, "repo") and (node := workspace.graph.node(text)):
        return [node]
    file, name = _split_at_file(workspace, text)
    if file and name:
        symbols = file.nodes()[1:]
        return [node for node in symbols if node.name == name] or _best_named(symbols, name)
    if node_id := _id_at_place(workspace, text):
        return _nodes(workspace, [node_id])
    # A bare word is a name before it is a path: `build` is more often a function than a script.
    is_word = text.isidentifier()
    if not is_word and (file := _file(workspace, text)):
        return _nodes(workspace, [file.id])
    symbols = _named(workspace, text, workspace.members)
    if any(node.kind in ("function", "type") for node in symbols):
        return symbols
    others = symbols + shared_matches(workspace, text)
    return others or _nodes(workspace, _files_under(workspace, text) or _modules(workspace, text))


def _nodes(workspace: Workspace, ids: Iterable[str]) -> list[Node]:
    return [node for node_id in ids if (node := workspace.graph.node(node_id))]


def _file(workspace: Workspace, argument: str) -> FileGraph | None:
    return next((file for path in workspace.paths_for(argument) if (file := workspace.graph.file(path))), None)


def _id_at_place(workspace: Workspace, text: str) -> str | None:
    """What stands at `<path>:<line>`. A column may follow, as compilers print it, or a last line, as `show` does."""
    for place in (text, re.sub(r"[:-]\d+$", "", text)):
        path, _, line = place.rpartition(":")
        if line.isdecimal() and len(line) < 10 and (file := _file(workspace, path)):
            if file.entry.lines and not 1 <= int(line) <= file.entry.lines:
                raise SnapindexError("unknown_target", f"{file.path} has lines 1 to {file.entry.lines}, not {line}.")
            return file.id_at(int(line))
    return None


def _split_at_file(workspace: Workspace, text: str) -> tuple[FileGraph | None, str]:
    """The file and name of `<path>::<name>`, or of an id without its kind or with the wrong one."""
    bare = text.partition(":")[2] if kind_of(text) in PATH_KINDS else text
    for path, mark, name in (text.partition("::"), text.rpartition("::"), bare.partition("#"), bare.rpartition("#")):
        if mark and (file := _file(workspace, path)):
            return file, name
    return None, ""


def _files_under(workspace: Workspace, argument: str) -> list[str]:
    """The ids of the file at a path, or of all files in the folder there."""
    if file := _file(workspace, argument):
        return [file.id]
    for folder in workspace.paths_for(argument):
        prefix = "" if folder == "." else f"{folder}/"
        if ids := [file_id(path) for path in _paths(workspace) if path.startswith(prefix)]:
            return ids
    return []


def _modules(workspace: Workspace, name: str) -> list[str]:
    """The ids of the files that a Python module's dotted name may mean."""
    stem = name.replace(".", "/")
    ends = (f"/{stem}.py", f"/{stem}/__init__.py")
    return [file_id(path) for path in _paths(workspace) if f"/{path}".endswith(ends)] if "." in name else []


def _paths(workspace: Workspace) -> list[str]:
    return sorted(member.rooted(local) for member in workspace.members for local in member.snapshot.files())


def _dotted(name: str) -> str:
    """A name as ids spell it, from `f()`, `A::f`, `A#f`, Go's `(*A).f` or Objective-C's `-[A f:g:]`."""
    if name.startswith(("-[", "+[")):
        return name[2:].removesuffix("]").replace(" ", ".")
    return name.removesuffix("()").replace("::", ".").replace("#", ".").replace("(*", "").replace(").", ".")


def _named(workspace: Workspace, text: str, members: Sequence[Member]) -> list[Node]:
    keys = {NAMED + name.lower() for name in (text, text.rpartition(".")[2], _dotted(text).rpartition(".")[2])}
    files = {file.path: file for key in keys for file in workspace.graph.files_with(key, members)}
    found = _best_named([node for path in sorted(files) for node in files[path].nodes()[1:]], text)
    # A heading or a config key that repeats a function's name is about it, and is not what was asked for.
    return [node for node in found if node.path and is_code(files[node.path].language)] or found


def _best_named(nodes: Sequence[Node], text: str) -> list[Node]:
    """Those with this name, or one that ends in it; else those that it names with their module, as `cart.total`."""
    name = _dotted(text)
    found = [
        node
        for node in nodes
        if node.name in (text, name) or (node.kind != "section" and node.name.endswith((f".{name}", f".{text}")))
    ]
    return found or [node for node in nodes if name.endswith(f".{node.name}") and _lies_in(node, name)]


def _lies_in(node: Node, name: str) -> bool:
    steps = iter(os.path.splitext(node.path or "")[0].split("/"))
    return all(qualifier in steps for qualifier in name[: -len(node.name) - 1].split("."))


def shared_matches(workspace: Workspace, text: str) -> list[Node]:
    """The tables, packages and other nodes without a file that have this name."""
    if text.startswith("/"):
        return _nodes(workspace, (each for each in workspace.graph.shared_ids("endpoint") if each.endswith(f" {text}")))
    verb, _, path = text.partition(" ")
    ids = [f"table:{text.lower()}", f"collection:{text}", f"env:{text}", f"module:{text}"]
    ids += [f"endpoint:{verb.upper()} {path}"] if path.startswith("/") else []
    return _nodes(workspace, ids + [f"package:{ecosystem}:{text}" for ecosystem in _ECOSYSTEMS])


def _endpoints_for(workspace: Workspace, text: str) -> list[Node]:
    """The endpoints that would serve a URL such as `GET /orders/7`."""
    verb, _, url = text.rpartition(" ")
    if not url.startswith(("/", "http://", "https://")):
        return []
    from snapindex.model.routes import ANY
    from snapindex.workspace.url_patterns import Patterns

    patterns = Patterns((each, "") for each in workspace.graph.shared_ids("endpoint"))
    ids = patterns.match(verb.removeprefix("endpoint:").upper() or ANY, url.partition("?")[0], "")
    if ids:
        workspace.warn(f"No endpoint is written '{text}'; it fits {some(ids)}.")
    return _nodes(workspace, ids)


def _less_namespace(workspace: Workspace, text: str) -> list[Node]:
    """Ids leave namespaces out, so `geo::Shape::area` may mean `Shape.area`."""
    steps = text.split("::")
    for start in range(1, len(steps)) if all(step.lstrip("~").isidentifier() for step in steps) else ():
        if found := _named(workspace, ".".join(steps[start:]), workspace.members):
            namespace = "::".join(steps[:start])
            workspace.warn(f"Ids hold no namespace, so '{namespace}' was not checked in '{text}'.")
            return found
    return []


def _names(workspace: Workspace) -> set[str]:
    return {key[len(NAMED) :] for member in workspace.members for key in member.snapshot.keys(NAMED)}


def _loose_matches(workspace: Workspace, text: str) -> list[Node]:
    found: list[Node] = []
    for node in _substring_matches(workspace, text):
        if len(found) == _MOST_SUBSTRING_MATCHES:
            workspace.warn(f"Only the {len(found)} closest matches of '{text}' are covered; give a longer name.")
            break
        found.append(node)
    if not found:
        raise SnapindexError("unknown_target", _not_found(workspace, text))
    workspace.warn(f"Nothing is named '{text}' exactly; matched as a substring: {some([node.id for node in found])}.")
    return found


def _substring_matches(workspace: Workspace, text: str) -> Iterator[Node]:
    file, name = _split_at_file(workspace, text)
    if file and name:
        yield from (node for node in file.nodes()[1:] if _dotted(name).lower() in node.name.lower())
        return
    tail, _, name = text.partition("::")
    for path in _paths(workspace) if name else ():
        if path.endswith(f"/{tail}"):
            yield from exact_matches(workspace, f"{path}::{name}")
    needle = _dotted(text).lower()
    last = needle.rpartition(".")[2]
    seen = set()
    for key in sorted((key for key in _names(workspace) if last in key), key=lambda key: (len(key), key)):
        for file in workspace.graph.files_with(NAMED + key):
            for node in file.nodes()[1:]:
                if node.name.lower().endswith(key) and needle in node.name.lower() and node not in seen:
                    seen.add(node)
                    yield node
    if not seen:
        ids = [file_id(path) for path in _paths(workspace)]
        ids += [node_id for kind in SHARED_KINDS for node_id in workspace.graph.shared_ids(kind)]
        for node_id in ids:
            if text.lower() in node_id.partition(":")[2].lower():
                yield from _nodes(workspace, [node_id])


def _not_found(workspace: Workspace, text: str) -> str:
    file, name = _split_at_file(workspace, text)
    if file is None:
        for path in workspace.paths_for(text.partition("::")[0]):
            if os.path.isfile(workspace.root / path):
                cause = "it is ignored, or not in this commit" if workspace.name_of(path) else "it lies in no repo"
                return f"{path} is not indexed: {cause}. See `snapindex status`."
    elif file.entry.skipped:
        return f"{file.path} was skipped ({file.entry.skipped}), so its symbols are not known. Try `snapindex grep`."
    near = _near_spellings(workspace, name if file else text, file)
    advice = f"Did you mean {some(near)}?" if near else "Try `snapindex search` or `snapindex grep`."
    if any(member.state.dirty for member in workspace.members):
        advice += " If uncommitted work removed it, `snapindex diff` shows what that breaks."
    return f"Nothing matches '{text}' {searched(workspace)}. {advice}"


def _near_spellings(workspace: Workspace, text: str, file: FileGraph | None) -> list[str]:
    from difflib import get_close_matches

    text = text[:200]
    if kind_of(text) in SHARED_KINDS:
        return get_close_matches(text, workspace.graph.shared_ids(kind_of(text)))
    if file:
        return get_close_matches(text, {symbol.name for symbol in file.symbols})
    near: dict[str, None] = {}
    for key in get_close_matches(_dotted(text).rpartition(".")[2].lower(), _names(workspace), cutoff=0.7):
        for each in workspace.graph.files_with(NAMED + key):
            near |= {symbol.name: None for symbol in each.symbols if symbol.name.lower().rpartition(".")[2] == key}
    paths = get_close_matches(text.partition("::")[0], _paths(workspace), cutoff=0.8) if "." in text else []
    return [*paths, *near][:5]
