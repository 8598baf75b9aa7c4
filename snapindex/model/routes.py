"""What linking notes of routes and requests, for the step that joins them across files.

A router is known by a name that is unique in its repo, and that other files can work out without reading lines.
"""

from typing import NamedTuple

# Topics of `Links.notes`.
ROUTES = "routes"
MOUNTS = "mounts"
PREFIXES = "prefixes"  # Rows of a router and its own prefix.
REQUESTS = "requests"
WRAPPERS = "wrappers"  # Requests whose URL holds a parameter of their `source`.

ANY = "ANY"  # The verb of a route that takes them all, or of a request whose verb is not known.
UNKNOWN_PART = "{?}"  # A part of a path that is only known at run time.
PASSED_PART = "{>}"  # Where a wrapper puts the URL that it is given.


class RouteRow(NamedTuple):
    router: str
    proven: bool  # False for a parameter without a type, which is a router only if one is passed to it.
    verb: str
    path: str
    handler: str  # An id, or empty.
    sure: bool  # Of the handler.
    line: int


class MountRow(NamedTuple):
    parent: str
    proven: bool
    prefix: str
    child: str
    replaces: bool = False  # The prefix takes the place of the child's own.


class RequestRow(NamedTuple):
    source: str
    verb: str
    url: str
    line: int
    through: str = ""  # A function of the repo, which may be a wrapper. An empty verb is then left to it.


def join_paths(prefix: str, path: str) -> str:
    """One slash stands between them. An empty path adds nothing."""
    return f"{prefix.rstrip('/')}/{path.lstrip('/')}" if path else prefix
