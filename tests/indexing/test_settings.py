import json
import random

import pytest

from snapindex.git.repo import Repo
from snapindex.indexing.selection import Selection
from snapindex.indexing.settings import Settings, load_settings
from snapindex.model.errors import SnapindexError
from tests.states import is_as_if_new, state


def skipped(repo):
    return {path: entry.skipped for path, entry in state(repo).snapshot.files().items()}


@pytest.mark.parametrize("commit", [True, False])
def test_dependencies_are_left_out_and_generated_files_listed(make_repo, commit):
    repo = make_repo({})
    files = {
        "node_modules/a/a.js": "a()",
        "build/make.py": "",
        "yarn.lock": "a",
        "ui/a.min.js": "a()",
        "a.bin": b"\x89PNG\r\n\x1a\n\0\0\0\r",
    }
    repo.write({**files, "big.py": "x = 1\n" * 100_000})
    if commit:
        repo.commit({})

    assert skipped(repo) == {
        "a.bin": "binary",
        "big.py": "larger than 512 KB",
        "build/make.py": "",
        "ui/a.min.js": "minified",
        "yarn.lock": "lockfile",
    }


def test_a_negation_brings_back_only_what_it_names(make_repo):
    repo = make_repo(dict.fromkeys(["vendor/a.js", "src/node_modules/b.js", "src/c.min.js", "Cargo.lock"], "a()"))
    repo.write({".snapindexignore": "!vendor/\n!src/\n!Cargo.lock\n.snapindexignore\n"})

    assert skipped(repo) == {"Cargo.lock": "", "src/c.min.js": "minified", "vendor/a.js": ""}


def test_patterns_mean_what_they_mean_to_git(make_repo):
    repo = make_repo({})
    paths = [f"{folder}{name}" for folder in ("", "a/", "a/b/", "b/", "b/a/", "a/a/") for name in ("x.py", "y.js")]
    repo.write(dict.fromkeys(paths, ""))
    patterns = ["*", "*/", "a", "a/", "/a", "a/*", "a/**", "a/b", "a/b/", "**/b", "a/**/x.py", "*.py", "/*.js", "*/a/"]
    dice = random.Random(1)

    for _ in range(150):
        lines = tuple(dice.choice(["", "", "!"]) + pattern for pattern in dice.sample(patterns, 3))
        repo.write({".git/info/exclude": "\n".join(lines)})
        selection = Selection(Settings({}, ignore=lines))
        assert (
            sorted(path for path in paths if not selection.ignores(path))
            == repo.git("ls-files", "--others", "--exclude-standard").split()
        ), lines


def test_changed_settings_apply_at_once_and_parse_only_what_they_change(make_repo):
    repo = make_repo({"rules.bzl": "def rule(): ...\n", "long.py": "x = 1\n" * 50, "tool": "#!/usr/bin/env python3\n"})
    assert state(repo).snapshot.language("tool") == "python"
    repo.write({".snapindex.json": json.dumps({"extensions": {"BZL": "python"}, "max_file_size": 100})})
    changed = state(repo)

    assert changed.parsed == 2
    assert [symbol.name for symbol in changed.snapshot.symbols("rules.bzl")] == ["rule"]
    assert changed.snapshot.file("long.py").skipped == "larger than 100 bytes"
    assert is_as_if_new(repo)


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16", "latin-1"])
def test_settings_are_read_as_people_save_them(shop, encoding):
    texts = {".snapindex.json": '{\r\n"window_lines": 7\r\n}', ".snapindexignore": "café/\r\n# note\r\n"}
    shop.write({name: text.encode(encoding) for name, text in texts.items()})

    assert load_settings(Repo(shop.path)) == Settings({}, window_lines=7, ignore=("café/",))


@pytest.mark.parametrize(
    ("name", "text", "cause"),
    [
        (".snapindex.json", "{oops", "line 1"),
        (".snapindex.json", "[]", "one JSON object"),
        (".snapindex.json", '{"max_size": 1}', "max_file_size"),
        (".snapindex.json", '{"max_file_size": true}', "whole number"),
        (".snapindex.json", '{"extensions": {".x": "cobol"}}', "cobol"),
        (".snapindexignore", "a\\", "no gitignore pattern"),
    ],
)
def test_broken_settings_name_their_fault(shop, name, text, cause):
    shop.write({name: text})

    with pytest.raises(SnapindexError, match=cause) as caught:
        state(shop)
    assert name in caught.value.message


@pytest.mark.filterwarnings("ignore::FutureWarning")  # Of odd character classes, from `re`.
def test_mangled_settings_are_read_or_refused(shop):
    dice = random.Random(2)
    samples = {
        ".snapindex.json": b'{"extensions": {".a": "python"}, "max_file_size": 90, "window_lines": 5}',
        ".snapindexignore": b"a/**/[b-d]?\n!\\#x/\n",
    }
    outcomes = set()
    for _ in range(400):
        name = dice.choice(list(samples))
        mangled = bytearray(samples[name])
        for _ in range(dice.randint(1, 3)):
            mangled[dice.randrange(len(mangled))] = dice.choice(b'\0\xff[]{}"\\*!/-^ 0z')
        shop.write({**samples, name: bytes(mangled)})
        try:
            Selection(load_settings(Repo(shop.path))).ignores("a/b/c.py")
            outcomes.add("read")
        except SnapindexError as error:
            outcomes.add(error.code)

    assert outcomes == {"read", "bad_settings"}
