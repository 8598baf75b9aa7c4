"""Where a cache lives: a folder, or whatever fsspec reaches. Every failure to reach it is an OSError."""

import os
import re
import shutil
from collections.abc import Iterator
from contextlib import AbstractContextManager, contextmanager, suppress
from datetime import datetime
from pathlib import Path
from typing import IO, Any, NamedTuple, Protocol

from snapindex.model.errors import SnapindexError

# No other name is ever read, written or deleted, so none leads out of the cache or the store.
_NAME = r"[0-9a-z][0-9a-z_-]{0,199}"
_WHAT_TO_NAME = "Name a folder, or a URL such as s3://bucket/path."
_TIME_FIELDS = ("mtime", "LastModified", "last_modified", "updated", "created")


class Listed(NamedTuple):
    size: int
    time: float


class Remote(Protocol):
    """Folders are relative to the location, with `/`."""

    def folders(self, folder: str) -> list[str]: ...

    def files(self, folder: str) -> dict[str, Listed]: ...

    def open(self, folder: str, name: str) -> AbstractContextManager[IO[bytes]]: ...

    def put(self, folder: str, name: str, source: str | Path) -> None: ...

    def delete(self, folder: str, name: str) -> None: ...


def open_remote(location: str) -> Remote:
    if location.startswith("file://"):
        from urllib.request import url2pathname

        return FolderRemote(Path(url2pathname(location.removeprefix("file://").removeprefix("localhost"))))
    return UrlRemote(location) if "://" in location else FolderRemote(Path(location))


def without_secrets(text: str) -> str:
    """Without the passwords and signed queries of its URLs, as job logs are often public."""
    return re.sub(r"(://[^\s?]*)\?\S*", r"\1", re.sub(r"://[^\s/]*@", "://", text))


class FolderRemote:
    def __init__(self, root: Path) -> None:
        self._root = root

    def folders(self, folder: str) -> list[str]:
        return [entry.name for entry in self._entries(folder) if entry.is_dir(follow_symlinks=False)]

    def files(self, folder: str) -> dict[str, Listed]:
        files = {}
        for entry in self._entries(folder):
            with suppress(FileNotFoundError):
                if entry.is_file(follow_symlinks=False):
                    files[entry.name] = Listed(entry.stat().st_size, entry.stat().st_mtime)
        return files

    def open(self, folder: str, name: str) -> IO[bytes]:
        return (self._inside(folder) / name).open("rb")

    def put(self, folder: str, name: str, source: str | Path) -> None:
        if not self._root.exists():
            self._root.mkdir(parents=True, exist_ok=True)
            (self._root / ".gitignore").write_text("*\n")  # CI systems want the cache inside the checkout.
        self._inside(folder).mkdir(parents=True, exist_ok=True)
        temporary = self._inside(folder) / f"part-{os.urandom(12).hex()}"
        try:
            shutil.copyfile(source, temporary)
            temporary.replace(temporary.with_name(name))
        finally:
            temporary.unlink(missing_ok=True)

    def delete(self, folder: str, name: str) -> None:
        (self._inside(folder) / name).unlink(missing_ok=True)

    def _entries(self, folder: str) -> list[os.DirEntry[str]]:
        try:
            return [entry for entry in os.scandir(self._inside(folder)) if re.fullmatch(_NAME, entry.name)]
        except FileNotFoundError:
            return []

    def _inside(self, folder: str) -> Path:
        path = self._root
        for part in filter(None, folder.split("/")):
            path /= part
            if path.is_symlink():
                raise OSError(f"{path} is a symlink")
        return path


class UrlRemote:
    def __init__(self, url: str) -> None:
        if not url.rpartition("://")[2].strip("/"):  # Some file systems would fall back on a host of their own choice.
            raise SnapindexError("bad_location", f"{url} names no place. {_WHAT_TO_NAME}")
        try:
            import fsspec

            fsspec.get_filesystem_class(url.partition("://")[0].partition("::")[0])
        except ImportError as error:
            raise SnapindexError(
                "missing_extra",
                f"{without_secrets(url)} needs a package that is not installed ({error}). "
                "`pip install '.[cache]'` in snapindex's checkout brings fsspec and S3.",
            ) from None
        except ValueError as error:
            raise SnapindexError("bad_location", f"{error}. {_WHAT_TO_NAME}") from None
        with _as_os_error():
            self._system, root = fsspec.url_to_fs(url, use_listings_cache=False, skip_instance_cache=True)
        self._root = root.rstrip("/")

    def folders(self, folder: str) -> list[str]:
        return list(self._entries(folder, "directory"))

    def files(self, folder: str) -> dict[str, Listed]:
        entries = self._entries(folder, "file")
        return {name: Listed(details.get("size") or 0, _time(details)) for name, details in entries.items()}

    @contextmanager
    def open(self, folder: str, name: str) -> Iterator[IO[bytes]]:
        with _as_os_error(), self._system.open(f"{self._root}/{folder}/{name}", "rb") as file:
            yield file

    def put(self, folder: str, name: str, source: str | Path) -> None:
        with _as_os_error():
            try:
                self._system.put_file(str(source), f"{self._root}/{folder}/{name}")
            except FileNotFoundError:
                if not self._system.exists(self._root.partition("/")[0] or "/"):
                    raise  # Making a folder in S3 would make its bucket, and a typing error should not.
                self._system.makedirs(f"{self._root}/{folder}", exist_ok=True)
                self._system.put_file(str(source), f"{self._root}/{folder}/{name}")

    def delete(self, folder: str, name: str) -> None:
        with _as_os_error(), suppress(FileNotFoundError):
            self._system.rm_file(f"{self._root}/{folder}/{name}")

    def _entries(self, folder: str, kind: str) -> dict[str, dict[str, Any]]:
        listed = []
        with _as_os_error(), suppress(FileNotFoundError):
            listed = self._system.ls(f"{self._root}/{folder}".rstrip("/"), detail=True)
        named = {each["name"].rstrip("/").rpartition("/")[2]: each for each in listed if each["type"] == kind}
        return {name: details for name, details in named.items() if re.fullmatch(_NAME, name)}


@contextmanager
def _as_os_error() -> Iterator[None]:
    """Each backend has exceptions of its own."""
    try:
        yield
    except (OSError, SnapindexError):
        raise
    except Exception as error:
        raise OSError(str(error) or type(error).__name__) from error


def _time(details: dict[str, Any]) -> float:
    """A file whose time is unknown counts as new, so that it is not pruned for its age."""
    for value in map(details.get, _TIME_FIELDS):
        with suppress(TypeError, ValueError):
            moment = datetime.fromisoformat(value) if isinstance(value, str) else value
            return moment.timestamp() if isinstance(moment, datetime) else float(moment)  # type: ignore[arg-type]
    return datetime.now().timestamp()
