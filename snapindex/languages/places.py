"""Where files stand in relation to each other."""

import posixpath
from collections.abc import Iterator, Sequence


def folders_above(path: str) -> Iterator[str]:
    """The file's folder, then each that holds it, up to the top of the repo, which is ""."""
    while path:
        path = posixpath.dirname(path)
        yield path


def within(folder: str, *steps: str) -> str:
    """Where a relative path leads from a folder."""
    path = posixpath.normpath(posixpath.join(folder, *steps))
    return "" if path == "." else path


def beside(path: str, relative: str) -> str:
    """Where a relative path leads from a file."""
    return within(posixpath.dirname(path), relative)


def below_any(path: str, folder_names: Sequence[str]) -> list[str]:
    """A path as seen from each folder above it that has one of these names."""
    steps = path.split("/")
    return ["/".join(steps[at + 1 :]) for at, step in enumerate(steps[:-1]) if step in folder_names]


def nearest(path: str, candidates: Sequence[str]) -> str | None:
    """The file itself, else the one candidate that shares the most folders with it. None where several do."""
    if path in candidates:
        return path
    inside = closest(path, candidates)
    return inside[0] if len(inside) == 1 else None


def closest(path: str, candidates: Sequence[str]) -> list[str]:
    """The candidates that share the most folders with a file."""
    for folder in folders_above(path):
        if inside := [candidate for candidate in candidates if not folder or candidate.startswith(f"{folder}/")]:
            return inside
    return []
