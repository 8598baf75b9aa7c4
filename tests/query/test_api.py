import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor

from snapindex import Index

REFUND = {"shop/refund.py": "from shop import total\n\n\ndef refund():\n    return total([])\n"}


def callers(index):
    return [call.path for call in index.callers("total").results]


def test_a_kept_index_follows_edits_and_commits(shop):
    index = Index(shop.path)
    assert callers(index) == ["shop/cart.py"]

    shop.write(REFUND)
    assert callers(index) == ["shop/cart.py", "shop/refund.py"]
    assert callers(index.select(at="HEAD")) == ["shop/cart.py"]

    shop.commit({"shop/cart.py": None})
    assert callers(index) == ["shop/refund.py"]


def test_an_unchanged_snapshot_is_reused(shop):
    index = Index(shop.path)
    index.index()

    first, second = (index.ask(lambda workspace: workspace.members[0].snapshot) for _ in range(2))

    assert first is second


def test_threads_share_an_index(shop):
    index = Index(shop.path)
    index.index()

    with ThreadPoolExecutor(4) as pool:
        assert list(pool.map(callers, [index] * 12)) == [["shop/cart.py"]] * 12


def test_status_counts_and_lists_what_was_skipped(shop):
    shop.commit({"huge.py": "x = 1\n" * 400_000})

    status = Index(shop.path).status()

    assert (status.languages["python"], status.kinds["function"]) == (6, 5)
    assert status.calls.rate == 1
    assert [each.path for each in status.skipped] == ["huge.py"]
    assert status.store_bytes > 0


def test_a_warm_query_imports_nothing_heavy(shop):
    shop.ask("index")
    command = [sys.executable, "-X", "importtime", "-m", "snapindex", "callers", "total"]

    log = subprocess.run(command, cwd=shop.path, capture_output=True, text=True, check=True).stderr

    imported = {line.rpartition("|")[2].strip() for line in log.splitlines()}
    assert "click" in imported
    assert not imported & {"pygit2", "tree_sitter", "pathspec", "multiprocessing", "tqdm", "snapindex.linking"}
