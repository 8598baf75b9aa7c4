"""Which files and kinds a search may answer with."""

from collections.abc import Sequence
from fnmatch import fnmatchcase

from snapindex.languages.tests import is_test
from snapindex.model.errors import SnapindexError
from snapindex.model.ids import PATH_KINDS, SHARED_KINDS
from snapindex.query.search import weights
from snapindex.workspace.workspace import Workspace

CODE_KINDS = ("function", "type")
KINDS = (*PATH_KINDS, *SHARED_KINDS)


class Scope:
    def __init__(self, workspace: Workspace, kinds: Sequence[str], globs: Sequence[str], include_tests: bool) -> None:
        if unknown := [kind for kind in kinds if kind not in KINDS]:
            raise SnapindexError("unknown_kind", f"There is no kind '{unknown[0]}'. Use one of {', '.join(KINDS)}.")
        self.kinds = tuple(kinds) or KINDS
        self.is_narrowed = bool(kinds or globs)
        self.names_kinds = bool(kinds)
        self._include_tests = include_tests
        self._patterns = [pattern for glob in globs for pattern in _patterns(workspace, glob)]
        self._is_anywhere = not globs

    def holds(self, path: str | None) -> bool:
        return self._is_anywhere or any(fnmatchcase(path or "", pattern) for pattern in self._patterns)

    def weight(self, local: str, is_marked: bool = False) -> float:
        """By the path within its repo: a repo named `tests` is not all tests."""
        return weights.TESTS if not self._include_tests and (is_marked or is_test(local)) else 1.0


def _patterns(workspace: Workspace, glob: str) -> set[str]:
    """A glob names files or their folder: from the current folder, from the root, or at any depth if it is one name."""
    paths = set(workspace.paths_for(glob))
    if "/" not in glob.rstrip("/") and glob.strip("./"):
        paths.add(f"*/{glob.rstrip('/')}")
    paths |= {path.replace("**/", "") for path in paths}
    # Brackets are part of many a path, such as `app/[id]`.
    paths |= {path.replace("[", "[[]") for path in paths}
    return {pattern for path in paths for pattern in (path, "*" if path == "." else f"{path}/*")}
