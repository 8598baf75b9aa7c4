"""Which nodes are tests."""

from snapindex.languages.tests import is_test, is_test_attribute
from snapindex.model.facts import DECORATED
from snapindex.workspace.workspace import Workspace


def is_test_node(workspace: Workspace, node_id: str, path: str) -> bool:
    """By its path within its repo, as the repo's own name says nothing; or by its attribute."""
    member = workspace.member_of(path)
    return member is not None and (is_test(member.local(path)) or is_inline_test(workspace, node_id))


def is_inline_test(workspace: Workspace, node_id: str) -> bool:
    """Rust keeps unit tests beside the code, as functions that only an attribute marks."""
    home, symbol = workspace.graph.home(node_id), workspace.graph.symbol(node_id)
    if home is None or symbol is None or home.language != "rust" or not symbol.flags & DECORATED:
        return False
    return any(map(is_test_attribute, workspace.lines(home.path)[symbol.start_line - 1 : symbol.line]))
