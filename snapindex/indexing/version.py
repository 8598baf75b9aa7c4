"""The version of what is stored. Whatever another version wrote is left alone, and built anew."""

import os
from functools import cache
from importlib.util import find_spec
from zlib import adler32, crc32

FORMAT_VERSION = 1  # The layout on disk, and what indexing makes of a commit.

# The code that decides what facts and links hold, so that no change to it needs a number raised by hand.
_SOURCES = ("model", "languages", "linking")
# Grammars, the stemmer and the SQL parser, as their folders of metadata begin.
_LIBRARIES = {
    "tree_sitter_language_pack": ("tree_sitter_language_pack-", "tree_sitter_c_sharp-", "tree_sitter_yaml-"),
    "Stemmer": ("pystemmer-",),
    "sqlglot": ("sqlglot-",),
}


@cache
def version() -> str:
    # Checksums suffice, as nobody chooses these inputs, and they cost less than importing hashlib.
    parts = [*_sources(), *_libraries(), b"pdf" if find_spec("pypdf") else b""]
    text = b"\0".join(parts).replace(b"\r", b"")
    return f"v{FORMAT_VERSION}-{crc32(text):08x}{adler32(text):08x}"


def _sources() -> list[bytes]:
    package = os.path.dirname(os.path.dirname(__file__))
    folders = [os.path.join(package, name) for name in _SOURCES]
    sources = []
    for folder in folders:
        for entry in sorted(os.scandir(folder), key=lambda each: each.name):
            if entry.name.startswith((".", "__pycache__")):
                continue
            if entry.is_dir():
                folders.append(entry.path)
            else:
                with open(entry.path, "rb", buffering=0) as file:
                    sources.append(file.read())
    return sources


def _libraries() -> list[bytes]:
    """Names with versions, read from folder names because importlib.metadata is slow to import."""
    found = set()
    listdir = cache(os.listdir)
    for module, prefixes in _LIBRARIES.items():
        if (spec := find_spec(module)) and spec.origin:
            home = os.path.dirname(spec.origin)
            names = map(str.lower, listdir(os.path.dirname(home) if spec.submodule_search_locations else home))
            found |= {os.fsencode(name) for name in names if name.startswith(prefixes)}
    return sorted(found)


def grammar_loads(language: str) -> bool:
    from snapindex.languages import grammars
    from snapindex.languages.registry import LANGUAGES
    from snapindex.languages.text import Unreadable

    try:
        grammars.language(LANGUAGES[language].grammar)
    except (Unreadable, KeyError):
        return False
    return True
