"""Whether a search uses vectors, and what it says where it cannot."""

from typing import TYPE_CHECKING

from snapindex.model.errors import SnapindexError
from snapindex.vectors.models import why_unavailable
from snapindex.workspace.workspace import Workspace

if TYPE_CHECKING:
    from snapindex.query.search.meaning import Meaning

HYBRID, KEYWORD, VECTOR = MODES = ("hybrid", "keyword", "vector")
_MOST_TEXTS_UNASKED = 100  # For each model and repo: some seconds of embedding.


def meaning_of(workspace: Workspace, query: str, mode: str | None) -> "Meaning | None":
    """A mode that asks for vectors embeds all that is missing. Without a mode, a search never waits long."""
    if mode not in (*MODES, None):
        raise SnapindexError("unknown_mode", f"There is no mode '{mode}'. Use one of {', '.join(MODES)}.")
    if mode == KEYWORD:
        return None
    try:
        return _meaning(workspace, query, is_patient=mode is not None)
    except SnapindexError as error:
        if mode == VECTOR or error.code not in ("vectors_unavailable", "bad_model"):
            raise
        workspace.warn(f"Searched by keyword only. {error.message}")
        return None


def _meaning(workspace: Workspace, query: str, is_patient: bool) -> "Meaning":
    if reason := why_unavailable():
        raise SnapindexError("vectors_unavailable", reason)
    from snapindex.query.search.meaning import Meaning
    from snapindex.query.search.vectors import embed_missing, open_vectors

    vectors = open_vectors(workspace)
    if not is_patient and any(each.needs_more_than(_MOST_TEXTS_UNASKED) for _, each in vectors):
        raise SnapindexError("vectors_unavailable", "Many files have no vectors yet. Run `snapindex embed`.")
    embed_missing(workspace, vectors)
    return Meaning(query, vectors)
