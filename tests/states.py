"""Looking at what the engine built, below the level of answers."""

import os
import tempfile
import time
from pathlib import Path
from unittest.mock import patch

from snapindex.git.repo import Repo
from snapindex.indexing.current import current
from snapindex.query.api import Index

REFUND = {"shop/refund.py": "from shop.prices import total\n\n\ndef refund(items):\n    return -total(items)\n"}
TOTAL = "shop/prices.py::total"


def state(repo, at=None, **options):
    return current(Repo(repo.path), at, **options)


def callers(repo, target=TOTAL):
    return sorted(result.id.rpartition("#")[2] for result in Index(repo.path).callers(target).results)


def contents(snapshot):
    """All that a snapshot can tell, in a form that does not show its layers."""
    files = snapshot.files()
    terms = sorted({term for path in files for term in snapshot.terms(path)})
    return {
        "files": list(files.items()),
        "facts": {path: (snapshot.symbols(path), snapshot.code(path), snapshot.body(path)) for path in files},
        "links": {path: snapshot.links(path) for path in files},
        "keys": {key: snapshot.find(key) for key in snapshot.keys("") if not key.startswith("l")},
        "postings": {term: snapshot.postings(term) for term in terms},
        "totals": snapshot.totals,
        "digest": snapshot.digest,
    }


def from_nothing(repo, read=lambda repo: contents(state(repo).snapshot)):
    """What `read` gives with an empty store."""
    with tempfile.TemporaryDirectory() as folder, patch.dict(os.environ, SNAPINDEX_STORE=folder):
        return read(repo)


def is_as_if_new(repo):
    return contents(state(repo).snapshot) == from_nothing(repo)


def files_in(folder):
    return sorted(path for path in Path(folder).rglob("*") if path.is_file())


def stored(repo, kind=""):
    return [path for path in files_in(repo.path / ".git/snapindex") if not kind or path.parent.name == kind]


def age(folder, days):
    """Make everything in a folder older."""
    for path in files_in(folder):
        moment = path.stat().st_mtime - days * 24 * 3600
        os.utime(path, (moment, moment))


def clone(repo, name, *options):
    repo.git("clone", "-q", *options, repo.path.as_uri(), repo.path.parent / name)
    return type(repo)(repo.path.parent / name)


def chain(size):
    """Modules that each call the one before."""
    return {f"m{n}.py": f"from m{n - 1} import f{n - 1}\n\n\ndef f{n}():\n    f{n - 1}()\n" for n in range(size)}


def wait_until(condition, seconds=120):
    deadline = time.monotonic() + seconds
    while not condition():
        assert time.monotonic() < deadline, "it never happened"
        time.sleep(0.05)
