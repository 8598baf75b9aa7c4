import subprocess
import sys

import pytest

from snapindex.languages import grammars
from snapindex.languages.documents import yaml
from snapindex.languages.extraction import extract
from snapindex.languages.text import Unreadable, decode, shown_text

MENU = "# Café\n\nCrème brûlée costs 4 €.\n\n## Tea\n"


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16", "utf-16-le", "utf-16-be", "utf-32", "cp1252"])
@pytest.mark.parametrize("ending", ["\n", "\r\n", "\r"])
def test_how_a_file_was_saved_changes_no_fact(encoding, ending):
    saved = MENU.replace("\n", ending).encode(encoding)

    assert decode(saved) == MENU
    assert extract(saved, "markdown") == extract(MENU.encode(), "markdown")


def test_one_damaged_byte_does_not_garble_the_rest():
    assert decode("größe für süße".encode() + b"\xff") == "größe für süße\ufffd"


def test_a_stray_nul_does_not_make_source_binary():
    assert decode(b"x = 1\n" * 500 + b"separator = '\0'\n") is not None


@pytest.mark.parametrize(
    ("content", "language", "reason"),
    [
        (b"\x89PNG\r\n\x1a\n\0\0\0\rIHDR" + bytes(range(256)), "text", "binary"),
        (b"\1\0\2\0" * 500, "python", "binary"),
        (b"version https://git-lfs.github.com/spec/v1\noid sha256:ab\nsize 9\n", "pdf", "Git LFS pointer"),
        (b"function a(b,c){return b+c};" * 2000, "javascript", "minified"),
        (b"function __webpack_require__(id) {\n" + b"  load(id);\n" * 5000 + b"}\n", "javascript", "bundle"),
        (b"-- MySQL dump 10.13\nCREATE TABLE t (a int);\nINSERT INTO t VALUES (1);\n", "sql", "database dump"),
        (b"[" * 5000 + b"]" * 5000, "json", "nested too deeply"),
        (b"f(g(),\n" * 5000 + b")\n" * 5000, "python", "nested too deeply"),
    ],
    ids=["image", "numbers", "pointer", "minified", "bundle", "dump", "lists", "calls"],
)
def test_what_nobody_wrote_is_skipped_with_its_reason(content, language, reason):
    facts = extract(content, language)

    assert (facts.skipped, facts.symbols, facts.terms) == (reason, [], {})


@pytest.mark.parametrize(
    ("content", "language"),
    [
        (b"-- PostgreSQL database dump\nCREATE TABLE t (a int);\n", "sql"),
        (b"a long paragraph " * 5000, "text"),
        (b"".join(b'color%d: "\\e[1m%%s(x)"\n' % number for number in range(2000)), "yaml"),
    ],
    ids=["schema dump", "unwrapped prose", "brackets in strings"],
)
def test_lookalikes_are_not_skipped(content, language):
    assert extract(content, language).skipped == ""


def test_a_failing_reader_leaves_the_file_searchable(monkeypatch):
    monkeypatch.setattr(yaml, "yaml_keys", lambda source: 1 / 0)

    facts = extract(b"basket: full\n", "yaml")

    assert "ZeroDivisionError" in facts.problem
    assert "basket" in facts.terms


def test_a_missing_grammar_names_the_way_out():
    with pytest.raises(Unreadable, match=r"klingon grammar.*reinstall"):
        grammars.language("klingon")


def test_a_file_loads_only_what_it_needs():
    script = (
        "import sys; from snapindex.languages.extraction import extract;"
        "assert extract(b'{\"a\": 1}', 'json').symbols; assert extract(b'CREATE TABLE t (a int)', 'sql').body.notes;"
        "print({'tree_sitter_language_pack', 'sqlglot', 'pypdf'} & set(sys.modules))"
    )

    assert subprocess.run([sys.executable, "-c", script], capture_output=True, text=True).stdout.strip() == "set()"


SECRETS = """\
# OLD_KEY=hunter1
export TOKEN=hunter2 # hunter3
QUOTED="first
hunter4=
last"
EMPTY=
KEY=-----BEGIN KEY-----
hunter5=
-----END KEY-----
WRAPPED=abc
hunter6AbCdEfGhIjKl=
  SPACED = 'hunter7'
UNCLOSED="a
hunter8=b
"""


def test_a_dotenv_file_gives_names_and_no_value():
    facts = extract(SECRETS.encode(), "dotenv")

    names = [["TOKEN", 2], ["QUOTED", 3], ["EMPTY", 6], ["KEY", 7], ["WRAPPED", 10], ["SPACED", 12], ["UNCLOSED", 13]]
    assert facts.body.notes["env_names"] == names
    assert "hunter" not in repr(facts) + shown_text(SECRETS.encode(), "dotenv")


def test_not_even_a_checksum_depends_on_a_dotenv_value():
    assert extract(b"PIN=1234\n", "dotenv") == extract(b"PIN=9999\n", "dotenv")
