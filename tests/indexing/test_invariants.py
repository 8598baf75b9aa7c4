"""The invariants of docs/architecture.md, in their order."""

import os
import shutil
import subprocess
import sys

from snapindex.indexing import current, relinking
from snapindex.indexing.state import Rebuilt
from snapindex.query.api import Index
from snapindex.store import frames
from snapindex.store.pack import Pack
from tests.helpers import SHOP, Repo
from tests.states import REFUND, TOTAL, callers, chain, clone, contents, files_in, is_as_if_new, state, stored


def test_no_blob_is_parsed_twice(shop, tmp_path):
    assert (state(shop).parsed, state(shop).parsed) == (len(SHOP), 0)
    shop.git("checkout", "-qb", "side")
    shop.write(REFUND)
    assert state(shop).parsed == 1
    shop.commit({})
    assert state(shop).parsed == 0
    shop.git("mv", "shop/mail.py", "shop/post.py")
    shop.commit({"copy.py": SHOP["shop/cart.py"]})
    assert state(shop).parsed == 0
    shop.git("worktree", "add", "-q", tmp_path / "other", "main")
    assert state(Repo(tmp_path / "other")).parsed == 0


def test_line_endings_change_no_facts(make_repo):
    source = SHOP["shop/prices.py"]
    snapshot = state(make_repo({"unix.py": source, "windows.py": source.replace("\n", "\r\n")})).snapshot

    for read in (snapshot.symbols, snapshot.code, snapshot.body, snapshot.terms):
        assert read("unix.py") == read("windows.py")


def test_two_clones_of_a_commit_store_the_same_bytes(shop):
    other = clone(shop, "elsewhere", "-c", "core.autocrlf=true")
    other.write({".git/info/exclude": "*.py\n"})
    shop.ask("index", PYTHONHASHSEED="1")
    other.ask("index", PYTHONHASHSEED="2", SNAPINDEX_SPAWN="1")

    for kind in ("facts", "layers", "snapshots"):
        ours, theirs = ({path.name: path.read_bytes() for path in stored(repo, kind)} for repo in (shop, other))
        assert ours == theirs != {}


def test_a_change_relinks_the_files_that_it_makes_stale(shop):
    assert callers(shop) == ["checkout"]
    shop.commit({"shop/__init__.py": "from .net import total\n", "shop/net.py": "def total(items): ...\n"})

    assert (callers(shop), callers(shop, "shop/net.py::total")) == ([], ["checkout"])
    assert is_as_if_new(shop)


def test_an_edit_that_keeps_size_and_time_is_seen(shop):
    for name in ("aaa", "bbb", "ccc"):
        shop.write({"shop/mail.py": f"def send_{name}(address):\n    return address\n"})
        assert [symbol.name for symbol in state(shop).snapshot.symbols("shop/mail.py")] == [f"send_{name}"]


def test_the_store_may_be_deleted_at_any_time(shop):
    index = Index(shop.path)
    before = index.export()
    shutil.rmtree(shop.path / ".git/snapindex")

    assert index.export() == before


def test_a_refresh_changes_no_stored_pack_or_manifest(shop):
    state(shop)
    before = {path: path.read_bytes() for kind in ("facts", "layers", "snapshots") for path in stored(shop, kind)}
    shop.commit(REFUND)
    state(shop)

    assert {path: path.read_bytes() for path in before} == before


def test_each_rebuild_names_its_reason(shop, monkeypatch):
    assert state(shop).rebuilt_because is Rebuilt.FIRST
    shop.commit(REFUND)
    assert state(shop).rebuilt_because is None
    asked = state(shop, full=True)
    assert (asked.rebuilt_because, asked.parsed) == (Rebuilt.ASKED, len(SHOP) + 1)
    for layer in stored(shop, "layers"):
        layer.unlink()
    healed = state(shop)
    assert (healed.rebuilt_because, healed.parsed) == (Rebuilt.DAMAGED, 0)
    shop.commit(chain(30))
    assert state(shop).rebuilt_because is Rebuilt.DISTANT
    monkeypatch.setattr(current, "version", lambda: "v9-0123456789abcdef")
    assert state(shop).rebuilt_because is Rebuilt.VERSION


def test_a_matching_name_makes_no_edge(shop):
    shop.commit({"guess.py": "def guess(thing):\n    return thing.total()\n"})
    answer = Index(shop.path).callers(TOTAL)

    assert [result.path for result in answer.results] == ["shop/cart.py"]
    assert state(shop).snapshot.links("guess.py").unresolved.keys() == {"total"}


def test_nothing_in_a_repo_is_run_and_git_is_left_as_it_was(shop, tmp_path):
    trace = tmp_path / "ran"
    trap = f"open({str(trace)!r}, 'w')\n"
    script = f"#!/bin/sh\ntouch '{trace}'\ncat\n"
    shop.commit({"orjson.py": trap, "pickle.py": trap, "run.sh": script, ".gitattributes": "*.py filter=mine\n"})
    shop.write({".git/hooks/post-index-change": script, **REFUND})
    for program in ("run.sh", ".git/hooks/post-index-change"):
        (shop.path / program).chmod(0o755)
    for name in ("core.fsmonitor", "filter.mine.clean"):
        shop.git("config", name, "./run.sh")
    os.utime(shop.path / "shop/cart.py", (1, 1))
    before = {path: path.read_bytes() for path in files_in(shop.path)}
    command = [sys.executable, "-P", "-m", "snapindex", "callers", TOTAL]
    for _ in range(2):
        subprocess.run(command, cwd=shop.path, env={**os.environ, "SNAPINDEX_SPAWN": "1"}, check=True, timeout=600)

    assert not trace.exists()
    assert {path: path.read_bytes() for path in set(files_in(shop.path)) - set(stored(shop))} == before


def test_no_symlink_is_followed_and_no_pipe_opened(shop, tmp_path):
    Repo(tmp_path / "outside").write({"secret.py": "def secret(): ...\n", "test_cart.py": "def secret(): ...\n"})
    (shop.path / "committed.py").symlink_to(tmp_path / "outside/secret.py")
    shop.commit({})
    (shop.path / "untracked.py").symlink_to(tmp_path / "outside/secret.py")
    shutil.rmtree(shop.path / "tests")
    (shop.path / "tests").symlink_to(tmp_path / "outside")
    (shop.path / "shop/mail.py").unlink()
    os.mkfifo(shop.path / "shop/mail.py")

    assert list(state(shop).snapshot.files()) == ["shop/__init__.py", "shop/cart.py", "shop/prices.py"]


def test_a_lookup_and_a_refresh_cost_no_more_in_a_larger_repo(make_repo, monkeypatch):
    reads, linked = [], []
    read, run = Pack.read, relinking.Linking.run
    monkeypatch.setattr(Pack, "read", lambda *arguments: reads.append(1) or read(*arguments))
    monkeypatch.setattr(relinking.Linking, "run", lambda self, paths: linked.extend(paths) or run(self, paths))
    repo = make_repo(chain(400))
    state(repo)
    reads.clear()
    assert callers(repo, "m3.py::f3") == ["f4"]
    assert len(reads) < 100

    linked.clear()
    repo.commit({"m3.py": chain(4)["m3.py"] + "    print()\n"})
    assert (state(repo).parsed, linked) == (1, ["m3.py"])


def test_a_warm_query_imports_nothing_heavy(shop):
    shop.write(REFUND)
    state(shop)
    imported = shop.run("callers", TOTAL, PYTHONPROFILEIMPORTTIME="1").stderr

    assert "snapindex.store.snapshot" in imported
    assert [name for name in ("pygit2", "tree_sitter", "pathspec", "multiprocessing") if name in imported] == []


def test_full_indexing_replaces_false_facts(shop):
    snapshot = state(shop).snapshot
    expected = contents(snapshot)
    record = snapshot.facts.record(snapshot.file("shop/mail.py").key)
    snapshot.facts.add([record._replace(parts=[frames.encode([]), *record.parts[1:]])], replace=True)
    assert state(shop).snapshot.symbols("shop/mail.py") == []
    snapshot.store.derived("ranks", snapshot.digest, lambda: "false")

    state(shop, full=True)
    assert contents(state(shop).snapshot) == expected
    assert snapshot.store.derived("ranks", snapshot.digest, lambda: "true") == "true"
