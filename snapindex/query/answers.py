"""What every answer holds. Each question adds its own fields in a subclass."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field
from typing import Any, Generic, NamedTuple, TypeVar

from snapindex.model.graph import Edge
from snapindex.workspace.workspace import Workspace

DEFAULT_LIMIT = 100
SOURCE_LINES = 200
T = TypeVar("T")


class RepoState(NamedTuple):
    repo: str
    commit: str | None  # None before the first commit.
    dirty: int


@dataclass(kw_only=True)
class Answer:
    message: str
    warnings: list[str] = field(default_factory=list)  # `Index.ask` adds the workspace's.

    def to_json(self) -> dict[str, Any]:
        return {name: plain(value) for name, value in vars(self).items() if value is not None}


@dataclass(kw_only=True)
class Results(Answer, Generic[T]):
    results: list[T]
    total: int  # Before the limit.
    repos: list[RepoState]


def plain(value: Any) -> Any:
    """As JSON data. A field is left out where it is None and has a default."""
    if isinstance(value, Edge):
        return plain_edge(value)
    if hasattr(value, "_fields"):
        fields = zip(value._fields, value, strict=True)
        return {name: plain(item) for name, item in fields if item is not None or name not in value._field_defaults}
    if hasattr(value, "__dataclass_fields__"):
        return {name: plain(item) for name in value.__dataclass_fields__ if (item := getattr(value, name)) is not None}
    if isinstance(value, dict):
        return {key: plain(item) for key, item in value.items()}
    return [plain(item) for item in value] if isinstance(value, list | tuple) else value


def plain_edge(edge: Edge) -> dict[str, Any]:
    source, kind, target, path, lines, confidence, type_only = edge
    row: dict[str, Any] = {"source": source, "target": target, "kind": kind, "lines": lines, "confidence": confidence}
    if path:
        row["path"] = path
    if type_only:
        row["type_only"] = True
    return row


def first(items: Sequence[T], limit: int) -> list[T]:
    """The first `limit` items; all of them for 0."""
    return list(items[:limit] if limit > 0 else items)


def repo_states(workspace: Workspace, paths: Iterable[str | None] = ()) -> list[RepoState]:
    """The repos that these paths lie in; without any, the repos that were searched."""
    found = {member.name: member for path in set(paths) if path and (member := workspace.member_of(path))}
    members = [found[name] for name in sorted(found)] or workspace.members
    return [RepoState(member.name, member.state.commit, member.state.dirty) for member in members]


def listing(workspace: Workspace, results: Sequence[Any], limit: int, total: int = 0) -> dict[str, Any]:
    """The fields of `Results`, for results that each have a `path`. `total` is for results already cut."""
    shown = first(results, limit)
    repos = repo_states(workspace, (each.path for each in shown))
    return {"results": shown, "total": total or len(results), "repos": repos}
