"""The uses that had a target before a change, and have lost it."""

from collections.abc import Iterator, Sequence
from typing import NamedTuple

from snapindex.model import operators as op
from snapindex.model.code import Code
from snapindex.model.ids import PATH_KINDS, kind_of
from snapindex.model.links import UNRESOLVED
from snapindex.query.diff.changes import REMOVED, Change
from snapindex.query.diff.sides import Sides
from snapindex.query.doubt import sites_of
from snapindex.query.language_groups import same_family
from snapindex.workspace.file_graph import FileGraph
from snapindex.workspace.member import Member
from snapindex.workspace.workspace import Workspace

_IMPORT_ROLES = (op.IMPORTS, op.IMPORTS_TYPE)
_DEEPEST = 8  # How far into an expression its spelling goes.

Spelling = tuple[object, ...]


class Break(NamedTuple):
    path: str
    line: int
    id: str  # What the use stands in.
    target: str  # What it used to mean.
    kind: str  # Of the edge that it made.


class Relinked(NamedTuple):
    """A file on both sides, with the `_targets` of each."""

    old: FileGraph
    new: FileGraph
    before: dict[int, tuple[str, str]]
    after: dict[int, tuple[str, str]]


def relinked(sides: Sides, changes: Sequence[Change]) -> list[Relinked]:
    renamed = {
        change.path: change.previous.removeprefix("file:")
        for change in changes
        if change.previous and kind_of(change.id) == "file"
    }
    return [
        Relinked(old, new, _targets(sides.old, old), _targets(sides.new, new))
        for new in _differing(sides)
        if (old := sides.old.graph.file(renamed.get(new.path, new.path)))
    ]


def broken(sides: Sides, changes: Sequence[Change], files: Sequence[Relinked]) -> list[Break]:
    found = {each for file in files for each in _lost(sides, file)}
    known = {(each.path, each.line, each.target) for each in found}
    found.update(each for each in _stranded(sides, changes) if (each.path, each.line, each.target) not in known)
    found.update(_unanswered(sides))
    # A missing module makes each name imported from it missing too; the line is listed for the names.
    named = {(each.path, each.line) for each in found if each.kind == "imports" and kind_of(each.target) != "file"}
    return sorted(each for each in found if kind_of(each.target) != "file" or (each.path, each.line) not in named)


def redirected(files: Sequence[Relinked]) -> Iterator[str]:
    """What holds a use that stands as it did and yet means something else, or nothing, as after a change of exports."""
    for old, new, before, after in files:
        if old.path == new.path and old.entry.blob == new.entry.blob:
            yield from sorted({site.id for site in sites_of(new, (use for use, _ in before.items() ^ after.items()))})


def _differing(sides: Sides) -> Iterator[FileGraph]:
    """The new side's files whose uses may mean something else than before."""
    for old, new in sides.pairs():
        if old.snapshot.digest != new.snapshot.digest:
            before = old.snapshot.files()
            for path, entry in new.snapshot.files().items():
                if before.get(path) != entry or _fingerprint(old, path) != _fingerprint(new, path):
                    yield sides.new.graph.file_in(new, path)
            importers = sides.old.graph.across.importers_of(old) if sides.old.graph.across else ()
            yield from (file for importer in importers if (file := sides.new.graph.file(importer.path)))


def _fingerprint(member: Member, path: str) -> str | None:
    row = member.snapshot.row(path)
    return row and row.fingerprint


def _targets(workspace: Workspace, file: FileGraph) -> dict[int, tuple[str, str]]:
    """For each use that ends in the workspace, the kind of its edge and its target."""
    own = [(use, kind, file.member.rooted_id(target)) for use, kind, target, _ in file.links.verdicts]
    resumed = workspace.graph.across.resumed(file) if workspace.graph.across else None
    verdicts = own + [(use, kind, target) for use, kind, target, _ in (resumed.verdicts if resumed else ())]
    return {use: (kind, target) for use, kind, target in verdicts if kind_of(target) in PATH_KINDS}


def _lost(sides: Sides, both: Relinked) -> Iterator[Break]:
    old, new, before, after = both
    if not before or (old.entry.blob == new.entry.blob and before == after):
        return
    old_code, code = (file.member.snapshot.code(file.local) for file in (old, new))
    meant = {(old.uses[use][0], _spelling(old_code, old.uses[use][1])): verdict for use, verdict in before.items()}
    unresolved = {use for uses in sides.new.graph.unresolved(new).values() for use in uses}
    outside = {use for uses in new.links.leaving.values() for use in uses}
    for use, (role, expr, _) in enumerate(new.uses):
        spelling = _spelling(code, expr)
        if use in after or (role, spelling) not in meant:
            continue
        kind, target = meant[role, spelling]
        sites = sites_of(new, [use])
        gone = sides.new.graph.home(target) is None
        if (gone and _lives_on(sides, target)) or _is_now_skipped(sides, target):
            continue
        if _is_imported(spelling, gone) or (gone and use in unresolved):
            yield from (Break(*site, target, kind) for site in sites)
        elif gone and use in outside:
            site = min(sites)
            sides.new.warn(f"{site.path}:{site.line} used {target}, and now works only if a dependency supplies it.")


def _is_now_skipped(sides: Sides, target: str) -> bool:
    old = sides.old.graph.home(target)
    new = old and sides.new.graph.file(old.path)
    return bool(new and new.entry.skipped)


def _lives_on(sides: Sides, target: str) -> bool:
    """Whether a node that is gone left its name to something that is no node: a field, an import, a folder."""
    old = sides.old.graph.home(target)
    if old is None:
        return False
    if target == old.id:
        folder, _, name = old.local.rpartition("/")
        files = (path for member in sides.new.open([old.member.name]) for path in member.snapshot.files())
        return name == "__init__.py" and any(path.startswith(f"{folder}/") for path in files)
    if (new := sides.new.graph.file(old.path)) is None:
        return False
    code = new.member.snapshot.code(new.local)
    owner, _, name = old.by_id[target].name.rpartition(".")
    if owner:
        return any(each.node == f"type#{owner}" and name in each.members for each in code.definitions)
    bound = (code.names if code.exports is None else code.exports).get(name)
    leaving = {new.uses[use][1] for uses in new.links.leaving.values() for use in uses}
    return bound in leaving


def _spelling(code: Code, index: int, depth: int = _DEEPEST) -> Spelling:
    """An expression free of its file's numbering, with imported names replaced by their imports."""
    expr = code.exprs[index]
    if not depth:
        return ()
    if expr[0] == op.NAME:
        bound = _spelling(code, code.names[expr[1]], depth - 1) if expr[1] in code.names else ()
        return bound if _is_imported(bound, True) else (op.NAME, expr[1])
    if expr[0] in (op.DEFINED, op.SELF, op.SUPER):
        return (op.NAME if expr[0] == op.DEFINED else expr[0], code.definitions[expr[1]].name)
    if expr[0] in (op.MEMBER, op.MODULE):
        return (expr[0], _spelling(code, expr[1], depth - 1) if expr[0] == op.MEMBER else expr[1], expr[2])
    first_operand = op.OPERANDS.get(expr[0], ".")[0]
    return (expr[0], _spelling(code, expr[1], depth - 1)) if first_operand == "e" else (expr[0],)


def _is_imported(spelling: Spelling, however_deep: bool) -> bool:
    """Whether it is a module or a name in one; or, `however_deep`, anything reached from one by names alone."""
    steps = 0
    while spelling and spelling[0] == op.MEMBER and isinstance(spelling[1], tuple):
        spelling, steps = spelling[1], steps + 1
    return bool(spelling) and spelling[0] == op.MODULE and (however_deep or steps <= 1)


def _stranded(sides: Sides, changes: Sequence[Change]) -> Iterator[Break]:
    """Uses written in the same change that took their target away, and so with no earlier meaning."""
    edited = {change.path for change in changes}
    for old_id in {change.previous or change.id for change in changes if change.previous or change.change == REMOVED}:
        home, symbol = sides.old.graph.home(old_id), sides.old.graph.symbol(old_id)
        if home is None or symbol is None or "." in symbol.name:
            continue
        for file in sides.new.graph.files_with(UNRESOLVED + symbol.name, sides.new.open([home.member.name])):
            if file.path in edited and same_family(file.language, home.language):
                code = file.member.snapshot.code(file.local)
                for use in file.links.unresolved[symbol.name]:
                    role, expr, _ = file.uses[use]
                    spelling = _spelling(code, expr)
                    if _names_module(spelling, home) or (
                        spelling[0] == op.NAME and file.path == home.path and symbol.name not in code.names
                    ):
                        kind = "imports" if role in _IMPORT_ROLES else "calls" if role == op.CALLS else "references"
                        yield from (Break(*site, old_id, kind) for site in sites_of(file, [use]))


def _unanswered(sides: Sides) -> Iterator[Break]:
    """The requests that stand as they did, to an endpoint that is gone and that no other replaces."""
    old, new = sides.old.graph, sides.new.graph
    for endpoint in set(old.shared_ids("endpoint")).difference(new.shared_ids("endpoint")):
        for edge in old.edges_in(endpoint, ["requests"]):
            before, after = old.symbol(edge.source), new.symbol(edge.source)
            if before and after and before.body == after.body:
                lines = {line + after.line - before.line for line in edge.lines}
            elif (was := old.file(edge.path)) and (now := new.file(edge.path)) and was.entry.blob == now.entry.blob:
                lines = set(edge.lines)
            else:
                continue
            lines -= {line for each in new.edges_out(edge.source, ["requests"]) for line in each.lines}
            yield from (Break(edge.path, line, edge.source, endpoint, edge.kind) for line in lines)


def _names_module(spelling: Spelling, home: FileGraph) -> bool:
    """Whether it is a name taken from a module that is called like this file, or like a folder above it."""
    if not _is_imported(spelling, False) or not isinstance(module := spelling[1], tuple):
        return False
    return bool(_words(str(module[1])) & _words(home.local.rpartition(".")[0]))


def _words(path: str) -> set[str]:
    return set(path.replace("::", "/").replace(".", "/").split("/")) - {""}
