"""Worker processes, forked and spawned, and parsers that misbehave in them."""

import io
import os
import signal
import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

import pytest

from snapindex.indexing import extracting, pool, relinking
from snapindex.indexing.progress import LISTENER
from snapindex.languages import extraction
from snapindex.linking.linker import Linker
from snapindex.model.errors import SnapindexError
from snapindex.model.facts import Facts, Symbol
from tests.helpers import COMMAND, SHOP, Folder
from tests.states import REFUND, callers, chain, contents, from_nothing, is_as_if_new, state, wait_until

# Python imports this into every process. The file's text tells the parser what to do.
FAULTY_PARSER = """
import ctypes, faulthandler, os, resource, time
from snapindex.languages import extraction

extract, arm, armed = extraction.extract, faulthandler.dump_traceback_later, []
faulthandler.dump_traceback_later = lambda seconds, **options: armed.append(options) or arm(seconds, **options)
resource.setrlimit(resource.RLIMIT_CORE, (0, 0))

def faulty(content, language):
    if content.startswith(b"crash"):
        ctypes.string_at(0)
    if content.startswith(b"hang"):
        arm(0.01, **armed[-1])  # The watchdog as it was set, but sooner.
        ctypes.PyDLL(None).pause()
    if content.startswith(b"wait"):
        open(os.path.join(os.environ["PIDS"], str(os.getpid())), "w").close()
        while not os.path.exists(os.environ["PIDS"] + ".go"):
            time.sleep(0.02)
    return extract(content, language)

extraction.extract = faulty
"""


@pytest.fixture(params=["", "1"], ids=["forked", "spawned"])
def faulty(request, tmp_path):
    Folder(tmp_path / "site").write({"sitecustomize.py": FAULTY_PARSER})
    pids = Folder(tmp_path / "pids").path
    return {"PYTHONPATH": str(tmp_path / "site"), "SNAPINDEX_SPAWN": request.param, "PIDS": str(pids)}


def is_running(pid):
    try:
        return Path(f"/proc/{pid}/stat").read_text().rpartition(") ")[2][:1] not in "ZX"
    except OSError:
        return False


@pytest.mark.parametrize("spawn", ["", "1"], ids=["forked", "spawned"])
def test_many_workers_build_what_one_does(make_repo, monkeypatch, spawn):
    repo = make_repo(chain(24))
    expected = from_nothing(repo)
    monkeypatch.setenv("SNAPINDEX_SPAWN", spawn)
    monkeypatch.setattr(extracting, "_BATCH_BYTES", 1)
    monkeypatch.setattr(relinking, "_BATCH_LINES", 1)
    steps = []
    token = LISTENER.set(lambda *step: steps.append(step))
    try:
        assert contents(state(repo, jobs=2).snapshot) == expected
    finally:
        LISTENER.reset(token)
    assert {("Parsing", 1, 24), ("Parsing", 24, 24), ("Linking", 24, 24)} <= set(steps)


def test_a_parser_that_crashes_or_hangs_costs_one_file(shop, faulty):
    state(shop)
    shop.write({"crash.py": "crash\n", "hang.py": "hang\n", **REFUND})
    shop.ask("index", **faulty)
    files = state(shop).snapshot.files()

    assert {path for path in files if "crashed or hung" in files[path].skipped} == {"crash.py", "hang.py"}
    assert callers(shop) == ["checkout", "refund"]


@pytest.mark.skipif(sys.platform != "linux", reason="reads /proc")
def test_a_killed_run_leaves_no_worker_and_no_damage(shop, faulty, tmp_path):
    shop.commit({"wait.py": "wait\n"})
    with subprocess.Popen([*COMMAND, "index"], cwd=shop.path, env={**os.environ, **faulty}) as parent:
        try:
            wait_until(lambda: os.listdir(faulty["PIDS"]))
        finally:
            parent.send_signal(signal.SIGKILL)
            (tmp_path / "pids.go").touch()

    wait_until(lambda: not any(map(is_running, os.listdir(faulty["PIDS"]))))
    assert is_as_if_new(shop)


def test_a_script_needs_no_main_guard(shop, tmp_path):
    script = tmp_path / "script.py"
    script.write_text(
        f"from snapindex.query.api import Index\nprint(Index({str(shop.path)!r}).index().repos[0].parsed)"
    )
    environment = {**os.environ, "SNAPINDEX_SPAWN": "1"}
    done = subprocess.run([sys.executable, script], env=environment, capture_output=True, text=True, timeout=600)

    assert done.stdout.split() == [str(len(SHOP))]


def test_a_process_with_threads_never_forks(shop, monkeypatch):
    monkeypatch.delattr(os, "fork")

    with ThreadPoolExecutor() as threads:
        assert threads.submit(callers, shop).result() == ["checkout"]


def test_workers_that_cannot_start_are_not_blamed_on_the_files(shop, monkeypatch):
    with monkeypatch.context() as patch:
        patch.setenv("SNAPINDEX_SPAWN", "1")
        patch.setattr(sys, "executable", "false")
        with pytest.raises(SnapindexError, match="could not start"):
            state(shop)

    assert callers(shop) == ["checkout"]


def test_a_file_that_cannot_be_linked_is_listed_and_tried_again(shop, monkeypatch):
    link = Linker.link
    with monkeypatch.context() as patch:
        patch.setattr(
            Linker, "link", lambda self, path, *facts: 1 / (path != "shop/cart.py") and link(self, path, *facts)
        )
        assert "linking failed" in state(shop).snapshot.file("shop/cart.py").problem
    shop.commit(REFUND)

    assert is_as_if_new(shop)


def test_small_jobs_get_one_worker():
    assert [pool.Effort(jobs=8).workers_for(batches) for batches in (1, 2, 1000)] == [1, 1, 8]


def test_what_a_broken_grammar_missed_is_read_once_it_is_mended(shop, tmp_path):
    breaker = "from snapindex.languages import grammars\ngrammars._binding = lambda name: __import__('no_such_grammar')"
    Folder(tmp_path / "site").write({"sitecustomize.py": breaker})
    parsed = [shop.ask("index", PYTHONPATH=str(tmp_path / "site"))["repos"][0]["parsed"] for _ in range(2)]
    shop.commit(REFUND)

    assert parsed == [len(SHOP), 0]
    assert callers(shop) == ["checkout", "refund"]
    assert is_as_if_new(shop)


def test_facts_that_json_cannot_hold_cost_one_file_its_symbols(monkeypatch, shop):
    facts = Facts(symbols=[Symbol("value", "\ud800", 1, 1, 1)], terms={"word": 1})
    monkeypatch.setattr(extraction, "extract", lambda *_: facts)
    [(record, _)] = extracting.Extraction(shop.path, large=False).run([extracting.Task("0", "text", 1, ["a"], b"a")])

    assert "could not be stored" in record.entry.problem
    assert (record.kinds, record.entry.length) == ({}, 1)


def test_a_terminal_shows_a_bar_for_a_large_job_alone(shop, monkeypatch):
    terminal = io.StringIO()
    terminal.isatty = lambda: True
    monkeypatch.setattr(sys, "stderr", terminal)
    state(shop, progress=True)
    assert terminal.getvalue() == ""

    monkeypatch.setattr(extracting, "_BATCH_BYTES", 1)
    shop.commit(chain(10))
    state(shop, progress=True)
    assert "Parsing" in terminal.getvalue()
