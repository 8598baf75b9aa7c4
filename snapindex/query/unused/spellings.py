"""Uses that make no edge: a name in a string, a manifest, a template or a manual, or one put together at run time."""

import re
from collections import defaultdict
from collections.abc import Iterator
from typing import NamedTuple

from snapindex.languages.text import shown_text
from snapindex.model.graph import EXACT, Edge, Node
from snapindex.model.links import last_name
from snapindex.query.language_groups import is_code, same_family
from snapindex.workspace.file_graph import FileGraph
from snapindex.workspace.workspace import Workspace

_WORD = re.compile(r"\w+")
_COMMENT = re.compile(r"\s*(#|//[/!]?|/?\*+|--) ")
_PROSE = (".md", ".mdx", ".rst", ".adoc", ".pdf")
# The fixed start or end of a name that is built, as in "visit_" + kind or f"{kind}_handler".
_START = re.compile(r"""["'`:](_*[A-Za-z]\w+)(?:["'`]\s*\+|[$#]?\{|%s|(?<=_)["'`])""")
_END = re.compile(r"""(?:\+\s*["'`]|\}|%s)([_A-Z]\w\w+)["'`]""")


class Affix(NamedTuple):
    text: str
    path: str


def never_spelled(workspace: Workspace, nodes: list[Node], edges: list[Edge]) -> list[Node]:
    """Those whose names stand nowhere but in definitions, comments and proven uses of a namesake."""
    by_word = defaultdict(list)
    for node in nodes:
        by_word[_word(node.name)].append(node)
    proven = {
        (edge.path, line, word)
        for edge in edges
        if edge.confidence == EXACT and (word := _word(edge.target)) in by_word
        for line in edge.lines
    }
    spelled: set[str] = set()
    starts: set[Affix] = set()
    ends: set[Affix] = set()
    for file, text in _texts(workspace) if nodes else ():
        for word, line, is_example in _mentions(file, text, by_word.keys() & _WORD.findall(text)):
            is_namesakes = (file.path, line, word) in proven and _has_strict_modules(file.language)
            spelled.update(
                node.id
                for node in by_word[word]
                # Whatever the receiver is known to be, another object with that method may be passed too.
                if (is_example or not _lies_within(node, file.path, line)) and ("." in node.name or not is_namesakes)
            )
        if is_code(file.language):
            starts.update(Affix(each, file.path) for each in _START.findall(text))
            ends.update(Affix(each, file.path) for each in _END.findall(text))
    return [node for node in nodes if node.id not in spelled and not _may_be_built(node, starts, ends)]


def _texts(workspace: Workspace) -> Iterator[tuple[FileGraph, str]]:
    for member in workspace.members:
        paths = [path for path, entry in member.snapshot.files().items() if not entry.skipped]
        for local, content in member.state.read_many(paths):
            file = workspace.graph.file_in(member, local)
            yield file, shown_text(content, file.language) or ""


def _mentions(file: FileGraph, text: str, words: set[str]) -> Iterator[tuple[str, int, bool]]:
    """Each word with its line, and whether that is a doctest, which shows that it is meant to be used."""
    if not words:
        return
    in_code, in_prose = is_code(file.language), file.path.endswith(_PROSE)
    defined = {(_word(last_name(symbol)), symbol.line) for symbol in file.symbols} if in_code else set()
    for number, line in enumerate(text.split("\n"), 1):
        if in_code and _COMMENT.match(line):
            continue
        on_line = _WORD.findall(line)
        for word in words.intersection(on_line):
            is_definition = (word, number) in defined and on_line.count(word) == 1
            if not is_definition and (not in_prose or re.search(rf"(`|\w\.|:: ){word}\b|\b{word}[(`]", line)):
                yield word, number, line.lstrip().startswith(">>>")


def _word(name: str) -> str:
    """The last word of a name or an id."""
    return name[max(name.rfind("."), name.rfind("#")) + 1 :].rstrip("?!")


def _has_strict_modules(language: str) -> bool:
    """Elsewhere a build's flags may put another file's definition in place of the one that was found."""
    return language == "python" or same_family(language, "javascript")


def _lies_within(node: Node, path: str, line: int) -> bool:
    """In its body. On its first line a name is said twice by `app.use(function log() {})` or `x = wrap(x)`."""
    return node.path == path and (node.line or 0) < line <= (node.end_line or 0)


def _may_be_built(node: Node, starts: set[Affix], ends: set[Affix]) -> bool:
    """A bare word such as "get" counts only in its own file; one with an underscore, anywhere."""
    word = _word(node.name)
    fitting = [each for each in starts if word.startswith(each.text)]
    fitting += [each for each in ends if word.endswith(each.text)]
    return any("_" in each.text or each.path == node.path for each in fitting)
