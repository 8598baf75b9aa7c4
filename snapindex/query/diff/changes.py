"""Which symbols and files differ between two snapshots of a repo."""

from collections import Counter, defaultdict
from collections.abc import Iterator
from typing import NamedTuple

from snapindex.query.diff.comments import top_level_code
from snapindex.query.diff.moves import Version, moves
from snapindex.query.diff.sides import Sides
from snapindex.query.file_roles import is_prose
from snapindex.query.language_groups import is_code
from snapindex.workspace.file_graph import FileGraph
from snapindex.workspace.member import Member

ADDED, REMOVED, MODIFIED, SIGNATURE, MOVED = "added", "removed", "modified", "signature", "moved"


class Change(NamedTuple):
    id: str
    path: str
    line: int  # On the old side for what was removed, else on the new.
    change: str
    previous: str | None = None  # Its id on the old side, where that differs.
    old_signature: str | None = None
    signature: str | None = None


def changes(sides: Sides) -> list[Change]:
    found = [change for old, new in sides.pairs() for change in _in_repo(sides, old, new)]
    return sorted(found, key=lambda change: (change.path, not change.id.startswith("file:"), change.line, change.id))


def _in_repo(sides: Sides, old: Member, new: Member) -> Iterator[Change]:
    if old.snapshot.digest == new.snapshot.digest:
        return
    before, after = old.snapshot.files(), new.snapshot.files()
    old_files = [sides.old.graph.file_in(old, path) for path, entry in before.items() if after.get(path) != entry]
    new_files = [sides.new.graph.file_in(new, path) for path, entry in after.items() if before.get(path) != entry]
    origins = _origins(old_files, new_files)
    differing = {
        file: was for file, was in origins.items() if file.entry.rest != was.entry.rest and is_code(file.language)
    }
    sides.new.read_lines([file.path for file in differing])
    sides.old.read_lines([file.path for file in differing.values()])
    gone = {file.path: _versions(file) for file in old_files}
    appeared: list[Version] = []
    for file in new_files:
        origin = origins.get(file)
        yield from _file_change(sides, origin, file)
        if origin and file.entry.skipped:
            del gone[origin.path]  # Its symbols are not removed, only unknown.
        for key, version in _versions(file).items():
            if origin and (earlier := gone[origin.path].pop(key, None)):
                yield from _symbol_change(earlier, version)
            else:
                appeared.append(version)
    yield from (Change(file.id, file.path, 1, REMOVED) for file in set(old_files) - set(origins.values()))
    yield from _beyond_their_files(sides, [each for versions in gone.values() for each in versions.values()], appeared)


def _beyond_their_files(sides: Sides, gone: list[Version], appeared: list[Version]) -> Iterator[Change]:
    earlier = {new: old for old, new in moves(sides, gone, appeared)}
    for version in appeared:
        if version in earlier:
            yield from _symbol_change(earlier[version], version)
        else:
            yield Change(version.id, version.file.path, version.line, ADDED)
    yield from (Change(each.id, each.file.path, each.line, REMOVED) for each in set(gone).difference(earlier.values()))


def _versions(file: FileGraph) -> dict[tuple[str, str], Version]:
    overloads = defaultdict(list)
    for node_id, symbol in zip(file.ids, file.symbols, strict=True):
        overloads[node_id].append(symbol)
    versions = {}
    for node_id, symbols in overloads.items():
        key = (symbols[0].kind, symbols[0].name)
        # A value's signature holds the value, and a change to that is no change of interface.
        signatures = tuple(symbol.signature for symbol in symbols if symbol.kind in ("function", "type"))
        bodies = tuple(symbol.body for symbol in symbols)
        versions[key] = Version(node_id, file, file.by_id[node_id].line, key, signatures, bodies)
    return versions


def _origins(old_files: list[FileGraph], new_files: list[FileGraph]) -> dict[FileGraph, FileGraph]:
    """The old file that each new one continues: that at its path, or a removed one with most of its content."""
    by_path = {file.path: file for file in old_files}
    origins = {file: by_path.pop(file.path) for file in new_files if file.path in by_path}
    holders = defaultdict(list)
    for file in by_path.values():
        for mark in _marks(file):
            holders[mark].append(file)
    candidates = []
    for file in (file for file in new_files if file not in origins):
        marks = _marks(file)
        for other, shared in Counter(other for mark in marks for other in holders[mark]).items():
            same = other.entry.blob == file.entry.blob
            if same or 2 * shared >= max(len(marks), len(other.by_id) + 1):
                other_name = other.path.rpartition("/")[2] != file.path.rpartition("/")[2]
                candidates.append(((not same, -shared, other_name, file.path, other.path), file, other))
    for _, file, other in sorted(candidates, key=lambda candidate: candidate[0]):
        if file not in origins and other.path in by_path:
            origins[file] = by_path.pop(other.path)
    return origins


def _marks(file: FileGraph) -> set[object]:
    """What a file is recognised by after a rename: its blob, and its symbols' names and signatures."""
    return {file.entry.blob, *((symbol.name, symbol.signature) for symbol in file.by_id.values())}


def _file_change(sides: Sides, old: FileGraph | None, new: FileGraph) -> Iterator[Change]:
    if old is None:
        yield Change(new.id, new.path, 1, ADDED)
    elif (edited := _is_edited(sides, old, new)) or old.id != new.id:
        yield Change(new.id, new.path, 1, MODIFIED if edited else MOVED, old.id if old.id != new.id else None)


def _is_edited(sides: Sides, old: FileGraph, new: FileGraph) -> bool:
    """Whether the file changed outside its symbols and comments; or anywhere, if it was not read in full."""
    if old.entry.blob == new.entry.blob:
        return False
    if any(entry.skipped or entry.problem for entry in (old.entry, new.entry)):
        return True
    if not is_code(new.language):
        # Some text enters no checksum, such as a value in a `.env` file.
        unexplained = [each.body for each in old.symbols] == [each.body for each in new.symbols]
        return old.entry.rest != new.entry.rest or (unexplained and not is_prose(new.local))
    if old.entry.rest == new.entry.rest:
        return False
    return top_level_code(sides.new, new, old) != top_level_code(sides.old, old, new)


def _symbol_change(old: Version, new: Version) -> Iterator[Change]:
    previous = old.id if old.id != new.id else None
    if _squeezed(old.signatures) != _squeezed(new.signatures):
        yield Change(
            new.id, new.file.path, new.line, SIGNATURE, previous, "; ".join(old.signatures), "; ".join(new.signatures)
        )
    elif old.bodies != new.bodies or previous:
        yield Change(new.id, new.file.path, new.line, MOVED if old.bodies == new.bodies else MODIFIED, previous)


def _squeezed(signatures: tuple[str, ...]) -> list[str]:
    """Wrapping a parameter list over several lines changes no signature."""
    return ["".join(signature.split()).replace(",)", ")") for signature in signatures]
