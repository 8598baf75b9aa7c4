"""Which nodes are tests, and which tests a fixture serves unasked."""

import re

from snapindex.languages.tests import is_test, is_test_attribute
from snapindex.model.facts import DECORATED, Symbol
from snapindex.model.graph import LIKELY, Edge
from snapindex.query.file_roles import is_conftest, is_runnable
from snapindex.workspace.file_graph import FileGraph
from snapindex.workspace.graph import Graph, remembered
from snapindex.workspace.member import Member
from snapindex.workspace.workspace import Workspace


@remembered
def runnable_files(graph: Graph, member: Member) -> list[FileGraph]:
    """Those that a runner takes."""
    files = member.snapshot.files().items()
    return [graph.file_in(member, path) for path, entry in files if is_runnable(path, entry.language)]


def is_test_node(workspace: Workspace, node_id: str, path: str) -> bool:
    """By its path within its repo, as the repo's own name says nothing; or by its attribute."""
    file = workspace.graph.file(path)
    return file is not None and (is_test(file.local) or is_inline_test(workspace, file, node_id))


def is_inline_test(workspace: Workspace, file: FileGraph, node_id: str) -> bool:
    """Rust keeps unit tests beside the code, as functions that only an attribute marks."""
    symbol = file.by_id.get(node_id) if file.language == "rust" else None
    if symbol is None or not symbol.flags & DECORATED:
        return False
    return any(map(is_test_attribute, head_lines(workspace, file, symbol)))


def head_lines(workspace: Workspace, home: FileGraph, symbol: Symbol) -> list[str]:
    """A symbol's decorators or attributes, and the line that names it."""
    return workspace.lines(home.path)[symbol.start_line - 1 : symbol.line]


def autouse_edges(workspace: Workspace, node_id: str) -> list[Edge]:
    """An edge to an automatic fixture of a `conftest.py` from each test file below it."""
    home, symbol = workspace.graph.home(node_id), workspace.graph.symbol(node_id)
    if home is None or symbol is None or not is_conftest(home.local) or not symbol.flags & DECORATED:
        return []
    if not re.search(r"fixture.*\bautouse\s*=(?!\s*False\b)", " ".join(head_lines(workspace, home, symbol))):
        return []
    prefix = home.local.removesuffix("conftest.py")
    return [
        Edge(file.id, "references", node_id, file.path, [], LIKELY)
        for file in runnable_files(workspace.graph, home.member)
        if file.local.startswith(prefix) and file.language == "python"
    ]
