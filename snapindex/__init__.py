"""A code index keyed to git commits.

from snapindex import Index

for call in Index("path/to/repo").callers("checkout").results:
    print(call.path, call.line)
"""

from snapindex.model.errors import SnapindexError

TYPE_CHECKING = False  # Not from `typing`: until `cli.main` runs, Ctrl-C shows a traceback.
if TYPE_CHECKING:
    from snapindex.query.api import Index

__all__ = ["Index", "SnapindexError"]


def __getattr__(name: str) -> object:
    # Every command and parser process imports this package, and most need little of it.
    if name == "Index":
        from snapindex.query.api import Index

        return Index
    raise AttributeError(f"module {__name__!r} has no attribute {name!r}")
