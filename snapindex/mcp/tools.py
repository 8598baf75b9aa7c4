"""The tools. A method's docstring and parameters are what the model reads about it."""

from collections.abc import Sequence
from typing import Annotated, Literal

from pydantic import BeforeValidator, Field

from snapindex.mcp.budget import DEFAULT_BYTES, cut, fitted
from snapindex.mcp.explain import explain
from snapindex.model.errors import SnapindexError
from snapindex.query.answers import Answer
from snapindex.query.api import Index
from snapindex.query.identifiers import identifiers
from snapindex.query.walk import Direction
from snapindex.views.repo_map import DEFAULT_TOKENS, RepoMap, repo_map
from snapindex.views.wiki.writing import wiki_page
from snapindex.workspace.workspace import Workspace

TOOL_NAMES = (
    *("search", "show", "search_identifiers", "grep", "graph", "impact", "diff"),
    *("repo_map", "wiki", "index", "status"),
)
NEIGHBOURS = 12
_PATH_DIRECTIONS: dict[str, Direction] = {"callers": "in", "in": "in", "callees": "out", "out": "out"}

# Models often pass one string where a list is asked for.
Several = Annotated[Sequence[str], BeforeValidator(lambda value: [value] if isinstance(value, str) else value)]
Target = Annotated[str, Field(description="A name, Class.method, path::name, path:line, a path or an id.")]
Limit = Annotated[int, Field(ge=0, description="The most results; 0 for all.")]
At = Annotated[str, Field(description="A git revision to answer for, not the working tree.")]
Repo = Annotated[str, Field(description="Only this repo of a workspace.")]
MaxBytes = Annotated[int, Field(ge=1000)]


class Tools:
    def __init__(self, index: Index) -> None:
        self._index = index
        self._said: set[str] = set()

    def search(
        self,
        query: str,
        kind: Annotated[str, Field(description="function, type, value, section, file, table, endpoint...")] = "",
        file: Annotated[str, Field(description="A glob that paths must match.")] = "",
        include_tests: bool = False,
        snippets: Annotated[int, Field(ge=0, description="How many hits come with source.")] = 3,
        limit: Limit = 10,
        at: At = "",
        repo: Repo = "",
        max_bytes: MaxBytes = DEFAULT_BYTES,
    ) -> str:
        """Find code by name or by description ("where are retries scheduled"). Gives ranked symbols and document
        sections with path:line, and the calls that join them. Start here, then `show` the best hit."""
        answer = self._select(at, repo).search(
            query, kinds=kind or (), files=file or (), include_tests=include_tests, snippets=snippets, limit=limit
        )
        # That vectors are missing is news once, and costs the agent tokens every time.
        answer.warnings = [warning for warning in answer.warnings if warning not in self._said]
        self._said.update(warning for warning in answer.warnings if warning.startswith("Searched by keyword only"))
        return fitted(answer, max_bytes)

    def show(
        self,
        target: Target,
        limit: Annotated[int, Field(ge=0, description="The most callers, callees and so on; 0 for all.")] = NEIGHBOURS,
        from_line: Annotated[int, Field(description="Where to go on with a source that was cut.")] = 0,
        at: At = "",
        repo: Repo = "",
        max_bytes: MaxBytes = DEFAULT_BYTES,
    ) -> str:
        """Explain a function, type, table or endpoint in one call: its source, callers, callees and tests. For a
        file it gives the outline, and for path:line what stands there. Use it instead of reading the file."""
        return self._select(at, repo).ask(explain, target, limit, from_line, max_bytes)

    def search_identifiers(
        self, query: Target, limit: Limit = 50, at: At = "", repo: Repo = "", max_bytes: MaxBytes = DEFAULT_BYTES
    ) -> str:
        """Every definition of a name and every real use of it (calls, references, imports, subtypes), each with its
        line of code. Unlike grep it tells namesakes apart. Use it before a rename or a change of signature."""
        return fitted(self._select(at, repo).ask(identifiers, query, limit), max_bytes)

    def grep(
        self,
        pattern: str,
        regex: bool = False,
        ignore_case: bool = False,
        limit: Limit = 50,
        at: At = "",
        repo: Repo = "",
        max_bytes: MaxBytes = DEFAULT_BYTES,
    ) -> str:
        """Every line that holds an exact text, such as an error message or a setting, with the symbol it stands in."""
        answer = self._select(at, repo).grep(pattern, regex=regex, ignore_case=ignore_case, limit=limit)
        return fitted(answer, max_bytes)

    def graph(
        self,
        target: Target,
        direction: Literal["callers", "callees", "in", "out", "both"] = "both",
        depth: Annotated[int, Field(ge=0, description="Steps to follow; 0 for no bound.")] = 1,
        kinds: Annotated[Several, Field(description="Edges to follow: calls, imports, extends, overrides...")] = (),
        to: Annotated[str, Field(description="A second target: give the shortest path to it.")] = "",
        limit: Limit = 50,
        at: At = "",
        repo: Repo = "",
        max_bytes: MaxBytes = DEFAULT_BYTES,
    ) -> str:
        """Follow the graph from a target. "callers" and "callees" list call sites; "in", "out" and "both" follow
        every kind of edge, such as subtypes and importers. With `to` it shows how one thing reaches another."""
        index = self._select(at, repo)
        answer: Answer
        if to:
            answer = index.graph(target, direction=_PATH_DIRECTIONS.get(direction), kinds=kinds, to=to)
        elif direction == "callers":
            answer = index.callers(target, depth=depth, limit=limit)
        elif direction == "callees":
            answer = index.callees(target, depth=depth, limit=limit)
        else:
            answer = index.graph(target, direction=direction, depth=depth, kinds=kinds, limit=limit)
        return fitted(answer, max_bytes)

    def impact(
        self,
        target: Annotated[Several, Field(description="The symbols or files that would change.")],
        depth: Annotated[int, Field(ge=0, description="Steps to follow; 0 for no bound.")] = 0,
        limit: Limit = 40,
        at: At = "",
        repo: Repo = "",
        max_bytes: MaxBytes = DEFAULT_BYTES,
    ) -> str:
        """What depends on symbols or files, transitively and nearest first, and the tests that reach them. Use it
        before a change."""
        return fitted(self._select(at, repo).impact(*target, depth=depth, limit=limit), max_bytes)

    def diff(
        self,
        revisions: Annotated[
            str, Field(description="A, A..B or A...B; by default HEAD against the working tree.")
        ] = "",
        limit: Limit = 50,
        repo: Repo = "",
        max_bytes: MaxBytes = DEFAULT_BYTES,
    ) -> str:
        """The symbols that changed, the calls and imports that this broke, and the tests to run. Use it after editing,
        or on "main...HEAD" to review a branch."""
        return fitted(self._select(repo=repo).diff(revisions or None, limit=limit), max_bytes)

    def repo_map(
        self,
        project_root: Annotated[str, Field(description="A folder to keep to; by default all.")] = "",
        token_limit: Annotated[int, Field(ge=1)] = DEFAULT_TOKENS,
        focus: Annotated[Several, Field(description="Files or symbols to draw the map towards.")] = (),
        exclude_unranked: Annotated[bool, Field(description="Leave out what nothing uses.")] = False,
        verbose: Annotated[bool, Field(description="Add the commits and the token count.")] = False,
        at: At = "",
    ) -> str:
        """An outline of the most used types and functions with their signatures, dependencies first. Use it to get
        your bearings in an unfamiliar project."""

        def ask(workspace: Workspace) -> RepoMap:
            return repo_map(workspace, token_limit, focus, exclude_unranked, _folder(workspace, project_root))

        answer = self._select(at).ask(ask)
        notes = [f"warning: {warning}" for warning in answer.warnings]
        if verbose:
            notes += [answer.message, *(f"{each.repo} at {each.commit}, {each.dirty} dirty" for each in answer.repos)]
        if not answer.total:
            notes.append("There is no symbol to show.")
        elif answer.symbols < answer.total:
            notes.append("[Less used symbols are left out: raise token_limit, or pass focus.]")
        return answer.map + "\n".join(notes)

    def wiki(self, repo: Repo = "", at: At = "", max_bytes: MaxBytes = DEFAULT_BYTES) -> str:
        """A repo's stack, layout, endpoints, tables, data access and dependencies. In a workspace, leave out `repo`
        for the list of repos and how they use each other."""
        return cut(self._select(at).ask(wiki_page, repo), max_bytes)

    def index(
        self, full: Annotated[bool, Field(description="Parse every file again.")] = False, repo: Repo = ""
    ) -> str:
        """Bring the index up to date now. Every other tool does so by itself; this only moves the wait."""
        return fitted(self._select(repo=repo).index(full=full), DEFAULT_BYTES)

    def status(self, limit: Limit = 20, repo: Repo = "", max_bytes: MaxBytes = DEFAULT_BYTES) -> str:
        """The repos and commits that are indexed, their languages, the share of calls that were resolved, and the
        files that were skipped. Check it when an answer seems incomplete."""
        return fitted(self._select(repo=repo).status(limit=limit), max_bytes)

    def _select(self, at: str = "", repo: str = "") -> Index:
        return self._index.select(at=at or None, repo=repo or None)


def _folder(workspace: Workspace, argument: str) -> str:
    """The prefix of the paths in a folder, which must lie within the root."""
    if not argument:
        return ""
    for path in workspace.paths_for(argument):
        if (workspace.root / path).is_dir():
            return "" if path == "." else f"{path}/"
    raise SnapindexError(
        "outside_root", f"{argument} is not a folder within {workspace.root}, which this server keeps to."
    )
