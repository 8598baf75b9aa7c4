import pytest

from snapindex.model.errors import SnapindexError
from snapindex.query.gc import gc
from snapindex.workspace.checkouts import Checkouts
from tests.helpers import SHOP, Repo
from tests.states import REFUND, age, files_in, is_as_if_new, state, stored


def collect(repo, **options):
    return gc(Checkouts.find(repo.path), **options)


def indexed_commit(repo, text):
    commit = repo.commit({"shop/mail.py": f"{text} = 1\n"})
    state(repo)
    return commit


def kept(repo):
    return {path.name.partition("-")[0] for path in stored(repo, "snapshots")}


def test_tips_worktrees_and_recent_use_stay(shop, tmp_path):
    passed, checked_out, asked_about, tip = (indexed_commit(shop, name) for name in "abcd")
    shop.git("branch", "side")
    shop.git("worktree", "add", "-q", "--detach", tmp_path / "other", checked_out)
    head = indexed_commit(shop, "e")
    age(shop.path / ".git/snapindex", 30)
    state(shop, asked_about)

    assert collect(shop).freed_bytes > 0
    assert kept(shop) == {checked_out, asked_about, tip, head}
    assert [state(shop, commit).parsed for commit in kept(shop)] == [0] * 4
    assert state(shop, passed).snapshot.symbols("shop/mail.py")[0].name == "a"


def test_the_facts_of_abandoned_work_go(shop):
    state(shop)
    shop.write(REFUND)
    state(shop)
    shop.write(dict.fromkeys(REFUND))
    shop.write({".git/snapindex/v0-0123456789abcdef/snapshots/old": "x", ".git/snapindex/notes/mine": "x"})
    (state(shop).store.folder / "temporary/left").write_text("left by a kill")
    age(shop.path / ".git/snapindex", 30)
    collect(shop)

    kinds = sorted(path.parent.name for path in stored(shop) if path.parent.name not in ("marks", "git-indexes"))
    assert kinds == ["facts", "layers", "notes", "snapshots"]
    assert state(shop).parsed == 0


def test_the_size_limit_spares_only_what_is_checked_out_or_new(shop):
    base = indexed_commit(shop, "a")
    shop.git("checkout", "-qb", "side")
    side = indexed_commit(shop, "b")
    shop.git("checkout", "-q", "main")
    shop.git("config", "snapindex.maxSize", "1k")
    collect(shop)
    assert kept(shop) == {base, side}

    age(shop.path / ".git/snapindex", 1)
    state(shop)
    assert "above its limit" in collect(shop).warnings[0]
    assert kept(shop) == {base}
    assert is_as_if_new(shop)


@pytest.mark.parametrize("moved", [False, True])
def test_a_shared_store_keeps_the_other_repos_snapshots(shop, make_repo, tmp_path, monkeypatch, moved):
    monkeypatch.setenv("SNAPINDEX_STORE", str(tmp_path / "shared"))
    other = make_repo({"other.py": "def other(): ...\n"}, "other")
    assert (state(other).parsed, state(shop).parsed) == (1, len(SHOP))
    age(tmp_path / "shared", 30)
    state(shop)
    if moved:
        other = Repo(other.path.rename(tmp_path / "moved"))

    assert collect(shop).snapshots == 2
    assert (state(other).parsed, state(other).snapshot.totals["files"]) == (0, 1)
    assert files_in(tmp_path / "shared") and not (shop.path / ".git/snapindex").exists()


def test_it_runs_by_itself_now_and_then(shop):
    first, second = indexed_commit(shop, "a"), indexed_commit(shop, "b")
    assert kept(shop) == {first, second}
    age(shop.path / ".git/snapindex", 30)
    third = indexed_commit(shop, "c")

    assert kept(shop) == {third}
    assert is_as_if_new(shop)


def test_limits_are_checked(shop):
    assert shop.ask("gc", "--max-size", "1.5G", "--days", "0")["freed_bytes"] == 0
    assert shop.run("gc", "--max-size", "large").returncode == 2
    shop.git("config", "snapindex.keepDays", "soon")

    with pytest.raises(SnapindexError, match="keepDays"):
        collect(shop)
