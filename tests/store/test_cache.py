import random
import re
import shutil
import subprocess
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

import pytest

from snapindex.model.errors import SnapindexError
from snapindex.query import cache
from snapindex.store import frames
from snapindex.workspace.checkouts import Checkouts
from tests.helpers import SHOP, Folder
from tests.states import REFUND, age, callers, clone, files_in, is_as_if_new, state, stored


@pytest.fixture
def location(tmp_path):
    return tmp_path / "cache"


def run(action, repo, location, **options):
    return action(Checkouts.find(repo.path), location and str(location), **options)


def pulled(repo, location):
    return run(cache.pull, repo, location).repos[0].commit


def test_a_shallow_clone_of_a_later_commit_parses_only_what_changed(shop, location):
    shop.ask("cache", "push", location)
    shop.commit({"README.md": "# Shop\n"})
    shop.commit(REFUND)
    runner = clone(shop, "runner", "--depth=1")

    assert runner.ask("cache", "pull", location)["warnings"] == []
    assert state(runner).parsed == 2
    assert is_as_if_new(runner)


def test_pull_takes_the_closest_snapshot_and_none_of_another_repo(shop, make_repo, location):
    run(cache.push, shop, location)
    close = shop.commit(REFUND)
    run(cache.push, shop, location)
    shop.git("checkout", "-qb", "side")
    shop.commit(dict.fromkeys(list(SHOP)[:4], "changed = 1\n"))
    run(cache.push, shop, location)
    shop.git("checkout", "-q", "main")
    shop.commit({})
    shop.commit({})

    assert pulled(clone(shop, "runner", "--depth=1"), location) == close
    assert pulled(make_repo({"other.py": "other = 1\n"}, "other"), location) is None


def test_push_sends_only_what_is_missing_and_nothing_uncommitted(shop, location):
    shop.write({"secret.py": "password = 1\n"})
    secret = state(shop, full=True).snapshot.file("secret.py").key
    state(shop, full=True)  # This joins the packs of facts.
    assert [run(cache.push, shop, location).repos[0].files for _ in range(2)] == [3, 0]
    shop.commit({"secret.py": None, **REFUND})
    assert run(cache.push, shop, location).repos[0].files == 3
    runner = clone(shop, "runner")
    run(cache.pull, runner, location)

    assert state(runner).parsed == 0
    assert state(runner).snapshot.facts.find(secret) is None


def test_pushes_may_run_side_by_side(shop, location):
    runners = [clone(shop, f"runner{number}") for number in range(3)]
    runners[0].commit(REFUND)
    for runner in runners:
        state(runner)
    with ThreadPoolExecutor() as threads:
        assert [each.warnings for each in threads.map(lambda repo: run(cache.push, repo, location), runners)] == [
            []
        ] * 3

    assert pulled(shop, location) and state(shop).parsed == 0


@pytest.mark.parametrize("kind", ["facts", "layers", "snapshots"])
@pytest.mark.parametrize("damage", [lambda data: data[:-1], lambda data: data[:20] + b"\xa5" * 9 + data[29:]])
def test_damage_costs_a_warning_and_the_next_push_mends_it(shop, location, kind, damage):
    run(cache.push, shop, location)
    [path] = location.glob(f"*/{kind}/*")
    path.write_bytes(damage(path.read_bytes()))
    runner = clone(shop, "runner")

    assert "damaged" in run(cache.pull, runner, location).warnings[0]
    assert callers(runner) == ["checkout"]
    run(cache.push, runner, location)
    assert pulled(clone(shop, "next"), location)


def test_a_miss_another_version_and_an_unusable_place_are_warnings(shop, location):
    assert "no snapshot" in run(cache.pull, shop, location).warnings[0]
    assert stored(shop) == []
    Folder(location).write({"v0-0123456789abcdef/snapshots/0-default": "old"})
    assert "another version" in run(cache.pull, shop, location).warnings[0]

    for action in (cache.push, cache.pull, cache.prune):
        assert "could not be used" in run(action, shop, shop.path / "shop/cart.py/cache").warnings[0]


def test_no_false_parcel_is_believed_or_leads_out_of_the_store(shop, location, tmp_path):
    run(cache.push, shop, location)
    [path] = location.glob("*/snapshots/*")
    name, manifest, packs, sketch = frames.decode(path.read_bytes())
    runner, dice = clone(shop, "runner"), random.Random(5)
    parcels = [
        [name + "0", manifest, packs, sketch],
        [name, manifest, [*packs, ["../../..", packs[0][1], 1]], sketch],
        [name, manifest, [*packs, ["facts", "../../../../escaped", 1]], sketch],
        [name, [["../../config"], *manifest[1:]], packs, sketch],
        [name, manifest, [pack for pack in packs if pack[0] != "facts"], sketch],
        [name, manifest, packs, ["0"] * 2_000_000],
        *(
            [dice.choice([None, 1, "", [], [[]], {}, part]) for part in (name, manifest, packs)] + [1]
            for _ in range(20)
        ),
    ]
    outside = set(files_in(tmp_path))

    for parcel in parcels:
        path.write_bytes(frames.encode(parcel))
        assert pulled(runner, location) is None
    assert set(files_in(tmp_path)) - set(stored(runner)) == outside


def test_a_symlink_in_a_cache_is_not_followed(shop, location, tmp_path):
    version = state(shop).store.version
    Folder(tmp_path / "private").write({"layers/abc123": "mine"})
    age(tmp_path / "private", 100)
    (Folder(location).path / version).symlink_to(tmp_path / "private")

    for action in (cache.push, cache.prune):
        assert "symlink" in run(action, shop, location).warnings[0]
    assert [path.name for path in files_in(tmp_path / "private")] == ["abc123"]


def test_prune_keeps_the_newest_of_each_repo(shop, make_repo, location):
    other = make_repo({"other.py": "other = 1\n"}, "other")
    run(cache.push, other, location)
    for number in range(3):
        age(location, 1)
        newest = shop.commit({"shop/mail.py": f"version = {number}\n"})
        run(cache.push, shop, location)

    assert run(cache.prune, shop, location, keep=1).removed == 2
    assert pulled(clone(shop, "runner"), location) == newest
    assert pulled(clone(other, "other-runner"), location)
    Folder(location).write({"v0-0123456789abcdef/layers/0": "old", "notes.txt": "mine"})
    age(location, 100)
    run(cache.prune, shop, location)
    assert [path.name for path in files_in(location)] == [".gitignore", "notes.txt"]


def test_the_location_may_come_from_git_config_or_the_environment(shop, location, monkeypatch):
    with pytest.raises(SnapindexError, match="SNAPINDEX_CACHE"):
        run(cache.push, shop, None)
    shop.git("config", "snapindex.cache", "inside")
    run(cache.push, shop, None)
    assert files_in(shop.path / "inside") and shop.git("status", "--porcelain") == ""
    monkeypatch.setenv("SNAPINDEX_CACHE", location.as_uri())
    run(cache.push, shop, None)

    assert files_in(location)
    with pytest.raises(SnapindexError, match="Name a folder"):
        run(cache.push, shop, "nonsense://place")
    with pytest.raises(SnapindexError, match="names no place"):
        run(cache.push, shop, "memory://")


def test_the_key_follows_the_commit_and_not_the_clone(shop):
    def key(repo):
        return cache.key(Checkouts.find(repo.path))

    before = key(shop)
    shop.write(REFUND)
    assert key(shop) == key(clone(shop, "runner")) == before
    assert shop.run("cache", "key", "--text").stdout == before.key + "\n"
    shop.commit({})

    assert key(shop).key != before.key and key(shop).key.startswith(before.prefix)


def test_committed_vectors_follow_the_cache(shop, location):
    numpy = pytest.importorskip("numpy")
    from snapindex.vectors.packs import Packs, blob_key, make_rows

    shop.write(REFUND)
    built = state(shop)
    keys = [(blob_key(built.snapshot.file(path).blob), 1) for path in ("shop/cart.py", "shop/refund.py")]
    Packs(built.store, "model").add([make_rows(key, [1], [7], numpy.ones((1, 4), numpy.int8)) for key in keys])
    run(cache.push, shop, location)
    runner = clone(shop, "runner")

    assert run(cache.pull, runner, location).warnings == []
    assert list(Packs(state(runner).store, "model").files) == keys[:1]


@pytest.mark.skipif(not shutil.which("actionlint"), reason="needs actionlint")
def test_the_github_recipes_pass_actionlint():
    page = (Path(__file__).parents[2] / "docs/ci.md").read_text(encoding="utf-8")
    workflows = [text for text in re.findall(r"```yaml\n(.*?)```", page, re.DOTALL) if "runs-on" in text]

    assert workflows
    for workflow in workflows:
        done = subprocess.run(["actionlint", "-"], input=workflow, capture_output=True, text=True, timeout=600)
        assert done.returncode == 0, done.stdout + done.stderr
