"""The vectors of a workspace: those of each repo, by each model."""

from collections.abc import Sequence
from pathlib import Path

from snapindex.vectors.embedding import Vectors
from snapindex.vectors.models import chosen_models
from snapindex.vectors.packs import Packs
from snapindex.workspace.member import Member
from snapindex.workspace.workspace import Workspace

_PROGRESS_DELAY = 1  # Seconds.


def open_vectors(workspace: Workspace) -> list[tuple[Member, Vectors]]:
    packs: dict[tuple[Path, str], Packs] = {}  # Repos may share a store, and both roles a model.
    vectors = []
    for model in chosen_models():
        name = model.fingerprint()
        for member in workspace.members:
            store = member.state.store
            if (store.root, name) not in packs:
                packs[store.root, name] = Packs(store, name)
            vectors.append((member, Vectors(member.state, model, packs[store.root, name])))
    return vectors


def embed_missing(workspace: Workspace, vectors: Sequence[tuple[Member, Vectors]], jobs: int | None = None) -> int:
    """Returns how many texts the models had to read."""
    if not (files := sum(len(each.missing()) for _, each in vectors)):
        return 0
    from tqdm import tqdm

    hidden = not workspace.opener.progress
    with tqdm(total=files, desc="Embedding", unit=" files", delay=_PROGRESS_DELAY, leave=False, disable=hidden) as bar:
        embedded = sum(each.embed(jobs, bar.update) for _, each in vectors)
    if any(each.packs.unsaved for _, each in vectors):
        workspace.warn("The store cannot be written, so new vectors were not kept. Set SNAPINDEX_STORE to a folder.")
    return embedded
