from snapindex.integrations.agents.answers import install_agent
from snapindex.integrations.doctor import check_up
from snapindex.integrations.hooks.answers import manage_hooks
from snapindex.languages import grammars
from snapindex.languages.text import Unreadable
from snapindex.query.api import Index
from snapindex.workspace.checkouts import Checkouts
from tests.helpers import Folder


def checks(folder):
    return {check.name: check for check in check_up(lambda: Checkouts.find(folder.path)).checks}


def test_a_sound_repo_passes_every_check(shop):
    assert {check.status for check in checks(shop).values()} == {"ok"}


def test_each_fault_comes_with_its_mend(shop):
    Index(shop.path).index()
    manage_hooks(Checkouts.find(shop.path), "install")
    install_agent(Checkouts.find(shop.path), "claude")
    next(shop.path.glob(".git/snapindex/*/layers/*")).write_bytes(b"torn")
    shop.write({".git/hooks/post-merge": None, ".mcp.json": "{}", ".snapindex.json": "{"})
    found = checks(shop)

    assert found["settings"].status == "failed" and "delete it" in found["settings"].fix
    assert "index --full" in found["store"].fix
    assert "post-merge" in found["hooks"].detail and "hooks install" in found["hooks"].fix
    assert ".mcp.json" in found["agent claude"].detail and "install claude" in found["agent claude"].fix


def test_a_grammar_that_does_not_load_is_named(shop, monkeypatch):
    def parse(name, source):
        if name == "python":
            raise Unreadable("gone")

    monkeypatch.setattr(grammars, "parse", parse)

    assert checks(shop)["grammars"][1:3] == ("failed", "Cannot load python.")


def test_a_failure_exits_1_after_the_other_checks(tmp_path):
    done = Folder(tmp_path).run("doctor", "--text")

    assert done.returncode == 1 and "git version" in done.stdout and "git init" in done.stdout
