"""Collecting a store's garbage, on request and now and then by itself."""

import os
import time
from contextlib import suppress
from pathlib import Path

from snapindex.git.index_copy import FOLDER as INDEX_COPIES
from snapindex.git.repo import Repo, is_repo
from snapindex.model.errors import SnapindexError
from snapindex.store.collection import DAY, Collector, Policy, Roots
from snapindex.store.store import USERS, VECTORS, VERSION_PATTERN, Store

_FORGOTTEN_DAYS = 90


def policy_of(repo: Repo) -> Policy:
    """From git's config, as how much disk to use is the user's choice and not the repo's."""
    values = {}
    for field, name in (("max_bytes", "snapindex.maxSize"), ("days", "snapindex.keepDays")):
        if repo.config(name) is not None:
            number = repo.run("config", "--type=int", "--get", name, check=False).strip()
            if not number.isdigit():
                raise SnapindexError("bad_settings", f"{name} in git's config must be a number, such as 14 or 500m.")
            values[field] = int(number)
    return Policy(**values)


def own_folders(root: Path) -> list[Path]:
    """All that a store holds. SNAPINDEX_STORE may name a folder that holds a user's files too."""
    versions = sorted(root.glob(VERSION_PATTERN))
    beside = [root / name for name in (VECTORS, INDEX_COPIES) if (root / name).is_dir()]
    return versions + beside if versions else []


def collect(repo: Repo, store: Store, policy: Policy) -> Collector:
    roots = [_roots(repo), *_roots_of_other_users(repo, store)]
    collector = Collector(store, policy)
    collector.collect(Roots({c for each in roots for c in each.heads}, {c for each in roots for c in each.tips}))
    copies = Store(store.root, "")
    for name, details in copies.details(INDEX_COPIES).items():
        if time.time() - details.st_ctime > max(policy.days, 1) * DAY:
            copies.remove(INDEX_COPIES, name)
    return collector


def _roots(repo: Repo) -> Roots:
    worktrees = repo.run("worktree", "list", "--porcelain").split(b"\n")
    heads = {line[5:].decode(errors="replace") for line in worktrees if line.startswith(b"HEAD ")}
    tips = repo.run("for-each-ref", "--format=%(objectname)", "refs/heads", "refs/remotes").decode().split()
    return Roots(heads, tips)


def _roots_of_other_users(repo: Repo, store: Store) -> list[Roots]:
    """Of a repo that has moved, or is on another machine, the commit that it last asked about is the root."""
    roots = []
    for name, details in store.details(USERS).items():
        commit, _, folder = os.fsdecode(store.read(USERS, name) or b"").partition(" ")
        if Path(folder) == repo.top:
            continue
        with suppress(SnapindexError, ValueError):
            if os.path.isabs(folder) and is_repo(Path(folder)):
                roots.append(_roots(Repo(Path(folder))))
                continue
        if time.time() - details.st_mtime < _FORGOTTEN_DAYS * DAY:
            roots.append(Roots([commit], []))
        else:
            store.remove(USERS, name)
    return roots
