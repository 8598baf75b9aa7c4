"""Symbols for which no use was found. Any doubt leaves a symbol out: one wrong finding costs more than ten missed."""

from dataclasses import dataclass
from typing import NamedTuple

from snapindex.model.graph import Node
from snapindex.query.answers import DEFAULT_LIMIT, Results, listing
from snapindex.query.doubt import low_resolution, warn_of_unread
from snapindex.query.kept import kept
from snapindex.query.wording import count, searched
from snapindex.workspace.workspace import Workspace

_STORED_AS = "unused 3"  # Raise the number when the result changes.


class Finding(NamedTuple):
    id: str
    kind: str
    name: str
    path: str
    line: int
    end_line: int
    exported: bool


@dataclass(kw_only=True)
class Unused(Results[Finding]):
    pass


def unused(workspace: Workspace, include_exported: bool = False, limit: int = DEFAULT_LIMIT) -> Unused:
    # A use counts in whichever repo it stands, selected or not.
    everywhere = workspace.elsewhen({})
    rows = kept(everywhere, _STORED_AS, lambda: [(*node, exported) for node, exported in _find(everywhere)])
    selected = {member.name for member in workspace.members}
    found = [each for each in map(Finding._make, rows) if workspace.name_of(each.path) in selected]
    shown = _outermost([each for each in found if include_exported or not each.exported])
    message = f"No use found for {count(len(shown), 'symbol')}" if shown else "No symbol to report"
    hidden = 0 if include_exported else sum(each.exported for each in _outermost(found))
    aside = f"; --include-exported adds {hidden:,} that code elsewhere may use" if hidden else ""
    warn_of_unread(everywhere, (each.path for each in shown))
    return Unused(
        message=f"{message} {searched(workspace)}{aside}.",
        warnings=_warnings(everywhere) if shown else [],
        **listing(workspace, shown, limit),
    )


def _find(workspace: Workspace) -> list[tuple[Node, bool]]:
    from snapindex.query.unused.candidates import Candidates
    from snapindex.query.unused.spellings import never_spelled

    candidates = Candidates(workspace)
    nodes = never_spelled(workspace, candidates.nodes(), candidates.edges)
    nodes.sort(key=lambda node: (node.path, node.line, node.id))
    return [(node, candidates.is_exported(node.id)) for node in nodes]


def _outermost(found: list[Finding]) -> list[Finding]:
    """A type stands for its members."""
    types = {(each.path, each.name) for each in found if each.kind == "type"}
    return [each for each in found if (each.path, each.name.rpartition(".")[0]) not in types]


def _warnings(workspace: Workspace) -> list[str]:
    warnings = ["Reflection, or code outside these repos, may still use them: look before you delete."]
    if doubt := low_resolution(workspace):
        warnings.append(f"The list may be short: {doubt}, and a name with an undecided use is left out.")
    return warnings
