"""Repos as people have them: each works, or is refused with its cause."""

import os
import shutil
import subprocess

import pytest

from snapindex.git.objects import Objects
from snapindex.git.repo import Repo as GitRepo
from snapindex.indexing import commits
from snapindex.model.errors import SnapindexError
from tests.helpers import SHOP, Repo
from tests.states import REFUND, callers, clone, is_as_if_new, state, stored


def follows_commits_and_edits(repo):
    assert (callers(repo), state(repo).dirty) == (["checkout"], 0)
    repo.write(REFUND)
    assert callers(repo) == ["checkout", "refund"]
    repo.commit({"shop/cart.py": None})
    assert (callers(repo), state(repo).parsed, state(repo).dirty) == (["refund"], 0, 0)


@pytest.mark.parametrize(
    ("options", "then"),
    [
        (["--depth=1"], ["status"]),
        (["--filter=blob:none", "--sparse"], ["sparse-checkout", "set", "--sparse-index", "shop"]),
        (["--filter=tree:0"], ["status"]),
        ([], ["update-index", "--split-index"]),
        ([], ["update-index", "--index-version=4"]),
        (["-c", "core.autocrlf=true"], ["status"]),
    ],
    ids=["shallow", "partial and sparse", "treeless", "split index", "index version 4", "autocrlf"],
)
def test_unusual_clones(shop, options, then):
    shop.git("config", "uploadpack.allowFilter", "true")
    repo = clone(shop, "clone", *options)
    repo.git(*then)

    follows_commits_and_edits(repo)
    assert "tests/test_cart.py" in state(repo).snapshot.files()


@pytest.mark.parametrize("option", ["--object-format=sha256", "--ref-format=reftable"])
def test_other_formats(tmp_path, monkeypatch, option):
    if newer := os.environ.get("SNAPINDEX_TEST_NEW_GIT"):
        monkeypatch.setenv("PATH", os.path.dirname(newer), prepend=os.pathsep)
    repo = Repo(tmp_path / "repo")
    if subprocess.run(["git", "init", "-q", option], cwd=repo.path, capture_output=True).returncode:
        pytest.skip("this git is too old; name a newer one in SNAPINDEX_TEST_NEW_GIT")
    repo.commit(SHOP)

    follows_commits_and_edits(repo)


def test_a_bare_repo_answers_for_its_head_with_its_settings(shop):
    shop.commit({**REFUND, ".snapindexignore": "cart.py\n"})

    assert callers(clone(shop, "bare.git", "--bare")) == ["refund"]


def test_a_repo_with_no_commit_is_all_overlay(tmp_path):
    repo = Repo(tmp_path)
    repo.git("init", "-q")
    assert state(repo).snapshot.files() == {}
    repo.write(SHOP)
    repo.git("add", "shop")

    assert (state(repo).commit, callers(repo)) == (None, ["checkout"])


def test_a_partial_clone_fetches_what_it_lacks_or_says_why_not(shop):
    shop.git("config", "uploadpack.allowFilter", "true")
    shop.commit({"shop/cart.py": None, "shop/mail.py": None})
    repo = clone(shop, "partial", "--filter=blob:none")
    packs = len(list(repo.path.glob(".git/objects/pack/*.pack")))
    away = shop.path.rename(shop.path.with_name("away"))
    with pytest.raises(SnapindexError, match="partial clone lacks 2 files"):
        state(repo, "HEAD~1")
    away.rename(shop.path)

    assert state(repo, "HEAD~1").snapshot.files().keys() == SHOP.keys()
    assert len(list(repo.path.glob(".git/objects/pack/*.pack"))) == packs + 1


def test_a_merge_conflict_is_read_from_the_working_tree(shop):
    shop.git("checkout", "-qb", "side")
    shop.commit({"shop/mail.py": "def theirs(): ...\n", **REFUND})
    shop.git("checkout", "-q", "main")
    shop.commit({"shop/mail.py": "def ours(): ...\n"})
    assert subprocess.run(["git", "merge", "side"], cwd=shop.path, capture_output=True).returncode

    assert b"<<<<<<<" in state(shop).read("shop/mail.py")
    assert callers(shop) == ["checkout", "refund"]


@pytest.mark.parametrize("flag", ["--assume-unchanged", "--skip-worktree"])
def test_edits_that_git_is_told_to_overlook_are_seen(shop, flag):
    assert callers(shop) == callers(shop) == ["checkout"]
    shop.git("update-index", flag, "shop/mail.py")
    assert state(shop).dirty == 0
    shop.write({"shop/mail.py": REFUND["shop/refund.py"]})

    assert callers(shop) == ["checkout", "refund"]


def test_a_file_taken_out_of_git_counts_only_while_it_is_not_ignored(shop):
    shop.git("rm", "-q", "--cached", "shop/cart.py")
    assert callers(shop) == ["checkout"]
    shop.write({".gitignore": "cart.py\n"})

    assert callers(shop) == []


def test_submodules_and_nested_repos_are_not_files(shop, make_repo):
    make_repo({"inner.py": "def inner(): ...\n"}, "shop/nested")
    assert state(shop).snapshot.files().keys() == SHOP.keys()
    shop.commit({})

    assert state(shop).snapshot.files().keys() == SHOP.keys()


def test_an_lfs_pointer_is_skipped(shop):
    shop.commit({"model.py": f"version https://git-lfs.github.com/spec/v1\noid sha256:{'0' * 64}\nsize 9\n"})

    assert "LFS" in state(shop).snapshot.file("model.py").skipped


def test_odd_names_are_the_same_committed_or_not(shop):
    shop.write({os.fsdecode(b"caf\xe9.py"): "a = 1\n", 'line\nbreak "#1".py': "b = 1\n", "-n aïve.py": "c = 1\n"})
    uncommitted = state(shop).snapshot.files()
    shop.commit({})

    assert uncommitted.keys() - SHOP.keys() == {"caf\\xe9.py", 'line\nbreak "#1".py', "-n aïve.py"}
    assert state(shop).snapshot.files() == uncommitted


def test_pygit2_and_the_git_command_agree(shop):
    old = shop.git("rev-parse", "HEAD")
    shop.write({"shop/mail.py": None, "shop/cart.py": None, os.fsdecode(b"\xff.py"): "", "shop/prices.py": "a = 1\n"})
    (shop.path / "shop/mail.py").symlink_to("prices.py")
    new = shop.commit({"shop/cart.py/inner.py": "b = 1\n"})
    library, command = Objects(GitRepo(shop.path), large_job=True), Objects(GitRepo(shop.path))
    command._library = None
    blobs = list(command.files(new).values())

    assert library._library is not None
    assert library.changes(old, new) == command.changes(old, new) != {}
    assert library.changes(new, old) == command.changes(new, old)
    assert library.read(blobs) == command.read(blobs)


def test_the_variables_of_a_hook_do_not_lead_to_another_repo(shop, make_repo, monkeypatch):
    other = make_repo({"other.py": ""}, "other")
    monkeypatch.setenv("GIT_DIR", str(other.path / ".git"))
    monkeypatch.setenv("GIT_INDEX_FILE", str(other.path / ".git/index"))

    assert (callers(shop), state(shop).dirty) == (["checkout"], 0)


def test_another_users_repo_is_refused_with_the_way_out(shop, monkeypatch):
    state(shop)
    monkeypatch.setenv("GIT_TEST_ASSUME_DIFFERENT_OWNER", "1")

    for at in (None, "HEAD"):
        with pytest.raises(SnapindexError, match=r"another user.*safe\.directory"):
            state(shop, at)


def test_a_broken_repo_does_not_pass_for_the_one_around_it(shop):
    (shop.path / "shop/.git").mkdir()

    with pytest.raises(SnapindexError, match="not a git repository"):
        state(Repo(shop.path / "shop"))


@pytest.mark.parametrize("revision", ["nowhere", "--all", "^HEAD", "HEAD:shop", "", "HEAD..HEAD"])
def test_what_names_no_commit_is_refused(shop, revision):
    with pytest.raises(SnapindexError, match="names no commit"):
        state(shop, revision)


def test_head_may_move_during_a_build(shop, monkeypatch):
    first, build = shop.git("rev-parse", "HEAD"), commits.build_commit
    with monkeypatch.context() as patch:
        patch.setattr(commits, "build_commit", lambda *arguments: shop.commit(REFUND) and build(*arguments))
        during = state(shop)

    assert (during.commit, during.snapshot.files().keys()) == (first, SHOP.keys())
    assert callers(shop) == ["checkout", "refund"]
    assert is_as_if_new(shop)


def test_a_copied_repo_is_reread_once_and_its_own_index_left_alone(shop, tmp_path):
    state(shop)
    repo = Repo(shutil.copytree(shop.path, tmp_path / "copy", copy_function=shutil.copy))
    for path in SHOP:
        os.utime(repo.path / path, (1, 1))
    real = (repo.path / ".git/index").read_bytes()
    assert state(repo).dirty == 0

    [copy] = stored(repo, "git-indexes")
    assert copy.read_bytes() != real == (repo.path / ".git/index").read_bytes()
    copy.write_bytes(copy.read_bytes().replace(b"shop/cart.py", b"shop/cars.py"))
    assert state(repo).dirty == 0


def test_a_store_in_the_working_tree_is_not_indexed(shop, monkeypatch):
    monkeypatch.setenv("SNAPINDEX_STORE", str(shop.path / "index"))

    assert [(each.dirty, each.parsed) for each in (state(shop), state(shop))] == [(0, len(SHOP)), (0, 0)]
