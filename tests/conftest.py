import os

import pytest

from tests.helpers import SHOP, Repo


@pytest.fixture(autouse=True, scope="session")
def private_environment(tmp_path_factory):
    """No test sees the user's git settings, store or models, and equal commits get equal ids."""
    with pytest.MonkeyPatch.context() as patch:
        for name in [name for name in os.environ if name.startswith(("GIT_", "SNAPINDEX_STORE", "SNAPINDEX_CACHE"))]:
            patch.delenv(name)
        patch.setenv("SNAPINDEX_MODELS", str(tmp_path_factory.mktemp("no_models")))
        for role in ("CODE", "PROSE"):
            patch.delenv(f"SNAPINDEX_{role}_MODEL", raising=False)
        patch.setenv("GIT_CONFIG_GLOBAL", os.devnull)
        patch.setenv("GIT_CONFIG_NOSYSTEM", "1")
        for role in ("AUTHOR", "COMMITTER"):
            patch.setenv(f"GIT_{role}_NAME", "test")
            patch.setenv(f"GIT_{role}_EMAIL", "test@example.com")
            patch.setenv(f"GIT_{role}_DATE", "2020-01-01T00:00:00Z")
        yield


@pytest.fixture
def make_repo(tmp_path):
    def make(files, name="repo"):
        repo = Repo(tmp_path / name)
        repo.commit(files)
        return repo

    return make


@pytest.fixture(scope="session")
def make_lasting_repo(tmp_path_factory):
    """For a fixture that all tests of a module share."""

    def make(files):
        repo = Repo(tmp_path_factory.mktemp("lasting"))
        repo.commit(files)
        return repo

    return make


@pytest.fixture
def shop(make_repo):
    return make_repo(SHOP, "shop")
