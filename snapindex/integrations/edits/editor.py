"""Applies edits to files: in memory first, so that a dry run can show them, then on disk."""

import codecs
import contextlib
import difflib
import json
import os
from collections.abc import Iterator
from dataclasses import dataclass
from pathlib import Path

from snapindex.integrations.edits.edit import Edit, Found, Refused
from snapindex.model.errors import SnapindexError
from snapindex.query.setup import Change

BYTE_ORDER_MARKS = {codecs.BOM_UTF8: "utf-8", codecs.BOM_UTF16_LE: "utf-16-le", codecs.BOM_UTF16_BE: "utf-16-be"}
# Noted of a file or folder that was there with nothing in it, and so stays when it is emptied again.
WAS_EMPTY = "empty"


@dataclass
class _File:
    before: str | None  # None: absent.
    text: str | None
    mark: bytes = b""
    executable: bool = False


class Editor:
    """Edits files under `root`, and keeps in `receipt` the little that undoing them cannot tell from the files."""

    def __init__(self, root: Path, receipt: Path) -> None:
        self.root = root.resolve()
        self._receipt = receipt
        self._files: dict[Path, _File] = {}
        try:
            self._found: dict[str, Found] = {key: dict(each) for key, each in json.loads(receipt.read_bytes()).items()}
        except (OSError, ValueError, TypeError, AttributeError):
            self._found = {}

    def locate(self, name: str) -> Path:
        """The file behind a name. Two names may be links to one file."""
        return Path(os.path.realpath(self.root / name))

    def found(self, path: Path) -> Found:
        # Relative to the receipt, so that the project can be moved.
        return self._found.setdefault(Path(os.path.relpath(path, self._receipt.parent)).as_posix(), {})

    def holds(self, name: str, edit: Edit) -> bool:
        return edit.is_in(self._open(name).text or "")

    def is_current(self, name: str, edit: Edit) -> bool:
        text = self._open(name).text or ""
        return edit.add(text, {}) == text

    def add(self, name: str, edit: Edit) -> None:
        file, found = self._open(name), self.found(self.locate(name))
        if file.text == "":
            found[WAS_EMPTY] = ""
        file.text = edit.add(file.text or "", found)
        file.executable = edit.executable

    def remove(self, name: str, edit: Edit) -> None:
        file, found = self._open(name), self.found(self.locate(name))
        if file.text and edit.is_in(file.text):
            file.text = edit.remove(file.text, found) or found.pop(WAS_EMPTY, None)

    def changes(self, with_diffs: bool = False) -> list[Change]:
        changes = []
        for path, file in self._changed():
            name = path.relative_to(self.root).as_posix()
            action = "created" if file.before is None else "removed" if file.text is None else "edited"
            old, new = (file.before or "").splitlines(), (file.text or "").splitlines()
            diff = "\n".join(difflib.unified_diff(old, new, f"a/{name}", f"b/{name}", lineterm=""))
            changes.append(Change(name, action, diff.encode(errors="replace").decode() if with_diffs else None))
        return changes

    def save(self) -> None:
        try:
            for path, file in self._changed():
                with _writing(path):
                    self._save_file(path, file)
        finally:
            with _writing(self._receipt):
                self._save_receipt()

    def _changed(self) -> list[tuple[Path, _File]]:
        return [(path, file) for path, file in self._files.items() if file.text != file.before]

    def _open(self, name: str) -> _File:
        path = self.locate(name)
        if path not in self._files:
            # A cloned repo chooses where its links lead.
            if not path.is_relative_to(self.root) or ".git" in path.relative_to(self.root).parts:
                raise Refused("is a link that leads out of the project")
            self._files[path] = _read(path)
        return self._files[path]

    def _save_file(self, path: Path, file: _File) -> None:
        folders = [folder for folder in path.parents if folder.is_relative_to(self.root) and folder != self.root]
        if file.text is None:
            path.unlink()
            for folder in folders:
                if any(folder.iterdir()) or self.found(folder).pop(WAS_EMPTY, None) is not None:
                    break
                folder.rmdir()
            return
        for folder in folders:
            if folder.is_dir() and not any(folder.iterdir()):
                self.found(folder)[WAS_EMPTY] = ""
        content = file.mark + file.text.encode(BYTE_ORDER_MARKS.get(file.mark, "utf-8"), "surrogateescape")
        _replace(path, content, file.executable)

    def _save_receipt(self) -> None:
        if kept := {key: found for key, found in self._found.items() if found}:
            _replace(self._receipt, json.dumps(kept, indent=2).encode(), executable=False)
        elif self._receipt.exists():
            self._receipt.unlink()
            with contextlib.suppress(OSError):
                self._receipt.parent.rmdir()


@contextlib.contextmanager
def _writing(path: Path) -> Iterator[None]:
    try:
        yield
    except OSError as error:
        message = f"Cannot write {path}: {error.strerror}. Mend that and run the command again."
        raise SnapindexError("unwritable", message) from error


def _read(path: Path) -> _File:
    try:
        if path.exists() and not path.is_file():
            raise Refused("is not a file")
        content = path.read_bytes()
        mark = next((mark for mark in BYTE_ORDER_MARKS if content.startswith(mark)), b"")
        text = content[len(mark) :].decode(BYTE_ORDER_MARKS.get(mark, "utf-8"), "surrogateescape")
    except FileNotFoundError:
        return _File(None, None)
    except (OSError, UnicodeError) as error:
        raise Refused(f"cannot be read ({getattr(error, 'strerror', error)})") from error
    return _File(text, text, mark)


def _replace(path: Path, content: bytes, executable: bool) -> None:
    """Write through a rename, so that a full disk cannot leave half of the user's file."""
    path.parent.mkdir(parents=True, exist_ok=True)
    temporary = path.with_name(f".{path.name}.{os.getpid()}.tmp")
    try:
        temporary.touch(0o777 if executable else 0o666, exist_ok=False)
        if path.exists():
            temporary.chmod(path.stat().st_mode)
        temporary.write_bytes(content)
        temporary.replace(path)
    finally:
        temporary.unlink(missing_ok=True)
