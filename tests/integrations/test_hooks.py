import os
import subprocess
import sys

import pytest
import yaml
from filelock import FileLock

from snapindex.integrations.hooks.answers import manage_hooks
from snapindex.integrations.hooks.scripts import EVENTS, launcher
from snapindex.query.api import Index
from snapindex.workspace.checkouts import Checkouts
from tests.states import wait_until

PYTHON = sys.executable
RECORD = "open('ran', 'w').write({})"
EARLIER_HOOKS = {
    "shell": "#!/bin/sh\nset -eu\nwait\nprintf post-commit > ran\nexit 0",
    "no shebang": "printf post-commit > ran\n",
    "imports a neighbour": "#!/usr/bin/env python3\nimport neighbour\n" + RECORD.format("neighbour.EVENT"),
    "reads its name": "#!/usr/bin/env python3\nimport os, sys\n" + RECORD.format("os.path.basename(sys.argv[0])"),
}


def hooks(repo, action):
    return manage_hooks(Checkouts.find(repo.path), action)


def states(repo):
    return set(hooks(repo, "status").repos[0].hooks.values())


def script(repo, name, text):
    repo.write({name: text.replace("/usr/bin/env python3", PYTHON)})
    (repo.path / name).chmod(0o755)


def contents(folder):
    return {path: (path.lstat().st_mode, path.is_file() and path.read_bytes()) for path in folder.rglob("*")}


@pytest.fixture
def calls(tmp_path, monkeypatch):
    """The lines that a stand-in for snapindex was called with. The hooks' Python is gone, so they use the PATH."""
    log, program = tmp_path / "calls", tmp_path / "bin/snapindex"
    log.touch()
    program.parent.mkdir()
    program.write_text(f"#!/bin/sh\necho \"$*\" >> '{log}'\n")
    program.chmod(0o755)
    monkeypatch.setenv("PATH", f"{program.parent}{os.pathsep}{os.environ['PATH']}")
    monkeypatch.setattr(sys, "executable", str(tmp_path / "gone/python"))
    return lambda: log.read_text().splitlines()


def test_a_commit_in_a_linked_worktree_is_indexed_in_the_background(shop, tmp_path):
    shop.git("worktree", "add", "-q", tmp_path / "side")
    side = type(shop)(tmp_path / "side")
    hooks(side, "install")
    side.commit({"snapindex.py": "raise SystemExit('a file of the repo was imported')\n"})

    wait_until(lambda: list(shop.path.glob(".git/snapindex/*/snapshots/*")))
    assert Index(side.path).index().repos[0].parsed == 0


@pytest.mark.parametrize("kind", EARLIER_HOOKS)
@pytest.mark.parametrize("linked", [False, True])
def test_an_earlier_hook_keeps_working_and_comes_back_unchanged(shop, calls, kind, linked):
    shop.git("config", "core.hooksPath", ".git/our hooks")
    folder = shop.path / ".git/our hooks"
    shop.write({".git/our hooks/neighbour.py": "import sys\nEVENT = 'post-commit'\n", ".git/our hooks/__pycache__": ""})
    script(shop, ".git/our hooks/" + ("all" if linked else "post-commit"), EARLIER_HOOKS[kind])
    if linked:
        (folder / "post-commit").symlink_to("all")
    before = contents(folder)
    hooks(shop, "install")
    hooks(shop, "install")
    shop.commit({})

    assert (shop.path / "ran").read_text() == "post-commit" and states(shop) == {"installed"}
    wait_until(lambda: calls() == ["hook post-commit --wait"])
    assert hooks(shop, "uninstall").message == "Removed the hooks from 1 repo."
    assert contents(folder) == before and states(shop) == {"missing"}
    assert hooks(shop, "uninstall").message == "No hooks were installed."


def test_a_hook_that_was_switched_off_stays_off(shop, calls):
    shop.write({".git/hooks/post-commit": "#!/bin/sh\ntouch ran\n"})
    hooks(shop, "install")
    shop.commit({})

    wait_until(calls)
    assert not (shop.path / "ran").exists()


def test_an_earlier_hook_gets_its_arguments_and_input(shop, calls):
    script(shop, ".git/hooks/post-rewrite", 'cat > "$1"\n')
    hooks(shop, "install")
    shop.git("commit", "-q", "--amend", "-m", "other words")

    assert shop.git("rev-parse", "HEAD") in (shop.path / "amend").read_text()


def test_commits_in_a_rebase_start_no_refresh(shop, calls):
    hooks(shop, "install")
    (shop.path / ".git/rebase-merge").mkdir()
    for event in ["post-commit"] * 5 + ["post-rewrite"]:
        subprocess.run([f".git/hooks/{event}", "rebase"], cwd=shop.path, check=True)

    wait_until(calls)
    assert calls() == ["hook post-rewrite --wait"]


@pytest.mark.parametrize(("picks_left", "expected"), [(2, []), (1, ["hook post-commit --wait"])])
def test_only_the_last_of_several_picks_starts_a_refresh(shop, calls, picks_left, expected):
    shop.write({".git/sequencer/todo": "pick 1234567 change\n" * picks_left})
    in_the_foreground = launcher("post-commit", private=False).replace("} &", "}")

    subprocess.run(["sh", "-c", in_the_foreground], cwd=shop.path, check=True)

    assert calls() == expected


def test_no_refresh_queues_behind_one_that_already_waits(shop):
    with FileLock(shop.path / ".git/snapindex/repo.waiting"):
        assert shop.run("hook", "post-commit", "--wait").returncode == 0

    assert Index(shop.path).index().repos[0].parsed > 0


def test_git_succeeds_when_snapindex_is_gone(shop, calls, tmp_path):
    hooks(shop, "install")
    (tmp_path / "bin/snapindex").write_text("#!/bin/sh\nexit 127\n")

    assert shop.git("checkout", "-qb", "side") == ""


def test_husky_gets_portable_lines_in_its_own_scripts(shop):
    shop.write({".husky/post-merge": "npm ci\n", **{f".husky/_/{name}": "" for name in ("h", *EVENTS)}})
    shop.git("config", "core.hooksPath", ".husky/_")
    before = contents(shop.path / ".husky")
    hooks(shop, "install")
    text = (shop.path / ".husky/post-merge").read_text()

    assert "snapindex hook post-merge" in text and text.endswith("npm ci\n") and sys.executable not in text
    assert states(shop) == {"installed"}
    hooks(shop, "uninstall")
    assert contents(shop.path / ".husky") == before


def test_lefthook_gets_jobs_and_is_told_to_install_them(shop):
    shop.commit({"lefthook.yml": "# mine\npost-merge:\n  jobs:\n    - run: npm ci\n"})
    answer = hooks(shop, "install")
    (jobs,) = yaml.safe_load((shop.path / "lefthook.yml").read_text())["extends"]

    assert tuple(yaml.safe_load((shop.path / jobs).read_text())) == EVENTS
    assert "lefthook install" in answer.warnings[0]
    hooks(shop, "uninstall")
    assert shop.git("status", "--porcelain") == ""


def test_a_hook_of_the_pre_commit_framework_is_not_touched(shop):
    theirs = "#!/usr/bin/env bash\n# File generated by pre-commit\n"
    script(shop, ".git/hooks/post-commit", theirs)
    hooks(shop, "install")

    assert (shop.path / ".git/hooks/post-commit").read_text() == theirs
    assert "snapindex hook post-commit" in (shop.path / ".git/hooks/post-commit.legacy").read_text()
