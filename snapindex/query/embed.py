"""`embed`: give every file its vectors."""

from dataclasses import dataclass

from snapindex.model.errors import SnapindexError
from snapindex.query.answers import Answer, RepoState, repo_states
from snapindex.query.wording import count
from snapindex.vectors.models import chosen_models, download_models, why_unavailable
from snapindex.workspace.workspace import Workspace


@dataclass(kw_only=True)
class Embedded(Answer):
    embedded: int  # The texts that a model had to read.
    models: dict[str, str]
    downloaded: list[str]
    repos: list[RepoState]


def embed(workspace: Workspace, *, download: bool, jobs: int | None) -> Embedded:
    downloaded = download_models() if download else []
    if reason := why_unavailable():
        raise SnapindexError("vectors_unavailable", reason)
    from snapindex.query.search.vectors import embed_missing, open_vectors

    embedded = embed_missing(workspace, open_vectors(workspace), jobs)
    return Embedded(
        message=f"Embedded {count(embedded, 'text')}." if embedded else "Every file has its vectors already.",
        embedded=embedded,
        models={model.role: model.source for model in chosen_models()},
        downloaded=downloaded,
        repos=repo_states(workspace),
    )
