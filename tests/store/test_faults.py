"""A store that is damaged, full, unwritable or busy costs time, never an answer."""

import errno
import os
import random
import subprocess
import sys
import tempfile
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

import orjson
import pytest
import zstandard

from snapindex.query.api import Index
from snapindex.store import frames
from snapindex.store.errors import Damaged
from snapindex.store.pack import PackWriter
from snapindex.store.snapshot import Snapshot
from snapindex.store.store import Store
from tests.states import REFUND, TOTAL, callers, chain, contents, files_in, from_nothing, is_as_if_new, state, stored


@pytest.fixture
def private_temp(tmp_path, monkeypatch):
    (tmp_path / "temp").mkdir()
    monkeypatch.setattr(tempfile, "tempdir", str(tmp_path / "temp"))
    return tmp_path / "temp"


def test_any_damage_to_any_file_heals(shop):
    state(shop)
    shop.write(REFUND)
    expected, dice = Index(shop.path).export(), random.Random(3)

    for _ in range(30):
        path = dice.choice([path for path in stored(shop) if path.stat().st_size and path.parent.name != "git-indexes"])
        content = bytearray(path.read_bytes())
        at = dice.randrange(len(content))
        flipped = content[:at] + bytes([content[at] ^ 1 << dice.randrange(8)]) + content[at + 1 :]
        path.write_bytes(dice.choice([flipped, flipped, content[:at], dice.randbytes(at)]))
        if dice.random() < 0.1:
            path.unlink()
        assert Index(shop.path).export() == expected


def test_sound_frames_of_the_wrong_shape_are_reported_as_damage(shop, monkeypatch):
    built, dice, decode = state(shop).snapshot, random.Random(4), frames.decode

    def mangle(value):
        if isinstance(value, dict) and value and dice.random() < 0.8:
            key = dice.choice(list(value))
            return {**value, key: mangle(value[key])}
        if isinstance(value, list) and value and dice.random() < 0.8:
            at = dice.randrange(len(value))
            return [*value[:at], mangle(value[at]), *value[at + 1 :]]
        return dice.choice([None, -1, 2**62, 0.5, "x", [], {}, [[]]])

    monkeypatch.setattr(frames, "decode", lambda frame: mangle(decode(frame)) if dice.random() < 0.1 else decode(frame))
    caught = 0
    for _ in range(150):
        try:
            snapshot = Snapshot(built.store, built.manifest)
            for read in (snapshot.links, snapshot.symbols, snapshot.code, snapshot.body, snapshot.terms):
                read("shop/cart.py")
            snapshot.find("ntotal"), snapshot.keys("n"), snapshot.postings("total"), snapshot.files()
        except Damaged:
            caught += 1
    assert caught


@pytest.mark.parametrize(
    "manifest",
    [None, [], [["../../config"], {}, "0", []], [[], [], "0", []], [[], {"files": "1"}, "0", []], [[], {}, "z", []]],
)
def test_a_malformed_manifest_is_rebuilt(shop, manifest):
    state(shop)
    stored(shop, "snapshots")[0].write_bytes(frames.encode(manifest))

    assert callers(shop) == ["checkout"]


def test_decompression_is_bounded():
    text = orjson.dumps(" " * 5000)
    stream = zstandard.ZstdCompressor(write_checksum=True, write_content_size=False).compress(text)

    for frame in (frames.encode(" " * 5000), stream):
        with pytest.raises(Damaged):
            frames.decode(frame, limit=1000)


@pytest.mark.parametrize("writes", range(5))
def test_a_kill_between_any_two_writes_leaves_a_usable_store(shop, monkeypatch, writes):
    publish, allowed = Store.publish, iter(range(writes))

    def publish_or_die(*arguments):
        if next(allowed, None) is None:
            raise KeyboardInterrupt
        publish(*arguments)

    shop.write(REFUND)
    with monkeypatch.context() as patch, pytest.raises(KeyboardInterrupt):
        patch.setattr(Store, "publish", publish_or_die)
        state(shop)

    assert is_as_if_new(shop)


def test_a_full_disk_gives_an_answer_and_a_warning(shop, monkeypatch, private_temp):
    state(shop)
    shop.commit(REFUND)
    append = PackWriter.append

    def append_if_room(self, content):
        if not Path(self._file.name).is_relative_to(private_temp):
            raise OSError(errno.ENOSPC, os.strerror(errno.ENOSPC))
        return append(self, content)

    monkeypatch.setattr(PackWriter, "append", append_if_room)
    first = state(shop)

    assert (first.parsed, state(shop).parsed, callers(shop)) == (1, 0, ["checkout", "refund"])
    assert "No space left" in first.warnings[0]
    assert stored(shop, "temporary") == []


@pytest.mark.parametrize("indexed", [False, True])
def test_no_room_anywhere_gives_an_answer_from_memory(shop, tmp_path, indexed):
    if indexed:
        state(shop)
    shop.write(REFUND)
    limited = "import resource as r; r.setrlimit(r.RLIMIT_FSIZE, (99, 99)); import snapindex.cli as c; c.main()"
    command = [sys.executable, "-B", "-c", limited]
    environment = {**os.environ, "TMPDIR": str(tmp_path)}
    done = subprocess.run(
        [*command, "callers", TOTAL], cwd=shop.path, env=environment, capture_output=True, timeout=600
    )

    answer = orjson.loads(done.stdout)
    assert (answer["total"], "nor a temporary one" in answer["warnings"][0]) == (2, True)
    assert callers(shop) == ["checkout", "refund"]


def test_an_unwritable_store_is_stood_in_for_by_a_private_one(shop, monkeypatch, private_temp):
    monkeypatch.setenv("SNAPINDEX_STORE", str(shop.path / "shop/cart.py/store"))
    answer = Index(shop.path).callers(TOTAL)
    assert answer.results and "cannot be written" in answer.warnings[0]
    assert state(shop).parsed == 0

    [home] = private_temp.iterdir()
    home.chmod(0o777)
    assert "nor a temporary one" in state(shop).warnings[0]


@pytest.mark.parametrize("has_temp", [True, False])
def test_a_damaged_store_that_cannot_be_mended_still_answers(shop, monkeypatch, private_temp, has_temp):
    expected = Index(shop.path).export().edges
    for path in stored(shop, "facts") + stored(shop, "layers"):
        path.write_bytes(b"\0" * 40 + path.read_bytes()[40:])
    new_file, unlink = Store.new_file, Path.unlink

    def only_in_temp(path):
        if not (has_temp and path.is_relative_to(private_temp)):
            raise PermissionError(errno.EROFS, os.strerror(errno.EROFS))
        return path

    monkeypatch.setattr(Store, "new_file", lambda self: only_in_temp(self.root) and new_file(self))
    monkeypatch.setattr(Path, "unlink", lambda self, **options: unlink(only_in_temp(self), **options))

    assert Index(shop.path).export().edges == expected
    assert bool(files_in(private_temp)) == has_temp


def test_a_reader_outlives_the_joining_of_its_packs(shop):
    state(shop)
    shop.commit(REFUND)
    reader = state(shop).snapshot
    reader.symbols("shop/cart.py")
    other = state(shop).snapshot.facts
    other.join(other.packs())

    assert contents(reader) == from_nothing(shop)


def test_readers_and_writers_work_beside_gc(make_repo):
    repo = make_repo(chain(20))
    repo.write({"extra.py": "from m3 import f3\n\n\ndef extra():\n    f3()\n"})
    jobs = [("callers", "m3.py::f3"), ("index", "--full"), ("gc",)] * 3

    with ThreadPoolExecutor(len(jobs)) as threads:
        answers = list(threads.map(lambda arguments: repo.ask(*arguments), jobs))
    assert [[result["path"] for result in answer["results"]] for answer in answers[::3]] == [["extra.py", "m4.py"]] * 3


def test_a_derived_value_is_computed_once_and_again_if_damaged(shop):
    store, calls = state(shop).store, []

    def derive(digest):
        return store.derived("ranks", digest, lambda: calls.append(digest) or {"a": (1, 2)})

    assert derive("one") == derive("one") == derive("two") == {"a": [1, 2]}
    for path in stored(shop, "derived"):
        path.write_bytes(b"")
    assert (derive("one"), calls) == ({"a": [1, 2]}, ["one", "two", "one"])
