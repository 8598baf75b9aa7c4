import json
import random

import pytest

from snapindex.integrations.agents.answers import install_agent, uninstall_agent
from snapindex.integrations.agents.hints import hint_for, reply
from snapindex.integrations.agents.records import AGENTS
from snapindex.model.errors import SnapindexError
from snapindex.workspace.checkouts import Checkouts
from tests.helpers import Folder

USERS_FILES = {
    "CLAUDE.md": "\ufeff# Mine\r\n",
    "AGENTS.md": "# Café".encode("latin-1"),
    "GEMINI.md": "# Mine\r\n".encode("utf-16"),
    ".clinerules": "Be brief.\n",
    ".aider.conf.yml": "read: NOTES.md",
    ".mcp.json": '\ufeff{"mcpServers": {}}',
    ".claude/settings.json": "",
    ".codex/config.toml": '# mine\r\nmodel = "x"',
    ".cursor/hooks.json": '{"version": 1, "hooks": {"stop": []}}\n',
    "opencode.jsonc": "{\n  // mine\n}\n",
}


def contents(folder):
    paths = [path for path in folder.path.rglob("*") if "objects" not in path.parts]
    return {path: (path.is_symlink(), path.stat().st_mode, path.is_file() and path.read_bytes()) for path in paths}


def install(folder, agent, **options):
    return install_agent(Checkouts.find(folder.path), agent, **options)


def uninstall(folder, agent):
    return uninstall_agent(Checkouts.find(folder.path), agent)


@pytest.mark.parametrize("files", [{}, USERS_FILES], ids=["bare", "lived in"])
def test_each_agent_installs_once_and_uninstalls_to_the_very_bytes(shop, files):
    shop.write(files)
    (shop.path / ".vscode").mkdir()
    before = contents(shop)
    for agent in AGENTS:
        assert all(change.diff for change in install(shop, agent, dry_run=True).changes)
        assert contents(shop) == before
        assert install(shop, agent).changes and not install(shop, agent).changes
        uninstall(shop, agent)
        assert contents(shop) == before, agent


@pytest.mark.parametrize("files", [{}, USERS_FILES, {"CLAUDE.md": "# Mine"}])
def test_agents_that_share_files_can_leave_in_any_order(shop, files):
    shop.write(files)
    before, agents = contents(shop), list(AGENTS)
    for seed in range(2):
        random.Random(seed).shuffle(agents)
        for agent in agents:
            install(shop, agent)
        random.Random(seed + 10).shuffle(agents)
        for position, agent in enumerate(agents):
            assert not any(install(shop, other, dry_run=True).changes for other in agents[position : position + 3])
            uninstall(shop, agent)
        assert contents(shop) == before


def test_a_linked_file_stays_a_link_and_gets_one_block(shop):
    shop.write({"AGENTS.md": "# Mine\n"})
    (shop.path / "CLAUDE.md").symlink_to("AGENTS.md")
    before = contents(shop)
    install(shop, "claude")
    install(shop, "codex")
    uninstall(shop, "claude")

    assert (shop.path / "CLAUDE.md").read_text().count("snapindex:start") == 1
    uninstall(shop, "codex")
    assert contents(shop) == before


def test_a_link_out_of_the_project_is_not_written_through(shop, tmp_path):
    (tmp_path / "profile").write_text("mine\n")
    (shop.path / "AGENTS.md").symlink_to(tmp_path / "profile")

    with pytest.raises(SnapindexError, match="leads out of the project"):
        install(shop, "codex")
    assert (tmp_path / "profile").read_text() == "mine\n"


def test_a_server_registered_by_hand_is_left_as_it_is(shop):
    shop.write({".mcp.json": '{"mcpServers": {"snapindex": {"command": "uvx"}}}'})
    before = contents(shop)
    install(shop, "claude")
    uninstall(shop, "claude")

    assert contents(shop) == before


def test_a_clone_can_uninstall_what_a_teammate_committed(shop, tmp_path):
    before = shop.git("ls-files")
    install(shop, "cursor")
    shop.commit({})
    shop.git("clone", "-q", shop.path, tmp_path / "clone")
    clone = type(shop)(tmp_path / "clone")
    uninstall(clone, "cursor")
    clone.commit({})

    assert clone.git("ls-files") == before


def test_a_folder_of_repos_is_set_up_at_its_root(shop):
    workspace = Folder(shop.path.parent)
    workspace.write({".mcp.json": "{}"})
    before = contents(workspace)
    install(workspace, "claude")

    assert "snapindex" in (workspace.path / ".mcp.json").read_text()
    uninstall(workspace, "claude")
    assert contents(workspace) == before


def test_a_broken_file_is_left_alone_and_its_snippet_printed(shop):
    shop.write({".mcp.json": '{"mcpServers": '})
    done = shop.run("install", "claude", "--text")

    assert done.returncode == 1 and '\n      "command": "snapindex",\n' in done.stderr
    assert (shop.path / ".mcp.json").read_text() == '{"mcpServers": '


def test_generic_prints_snippets_anywhere(tmp_path):
    snippets = Folder(tmp_path).ask("install", "generic")["snippets"]

    assert json.loads(snippets[0]["text"])["mcpServers"]["snapindex"]["args"] == ["mcp"]
    assert not list(tmp_path.iterdir())


@pytest.mark.parametrize(
    ("call", "expected"),
    [
        ({"tool_name": "Grep", "tool_input": {"pattern": r"def total\("}}, "show total"),
        ({"tool_name": "Bash", "tool_input": {"command": "cd a && rg -t py -n Cart.add src | head"}}, "show Cart.add"),
        ({"tool_name": "Shell", "tool_input": {"command": "git grep 'no such; rm' ."}}, "snapindex search"),
        ({"preToolUse": {"toolName": "search_files", "parameters": {"regex": "total"}}}, "show total"),
        ({"tool_name": "Bash", "tool_input": {"command": "ps | grep python"}}, None),
        ({"tool_name": "Read", "tool_input": {"pattern": "total"}}, None),
    ],
)
def test_only_a_text_search_gets_a_hint(call, expected):
    assert expected in hint_for(call) if expected else not hint_for(call)


def test_a_session_gets_a_hint_once(tmp_path, monkeypatch):
    monkeypatch.setattr("tempfile.tempdir", str(tmp_path))
    call = {"session_id": "s", "hook_event_name": "AfterTool", "tool_name": "grep", "tool_input": {"pattern": "total"}}
    hint = hint_for(call)

    assert hint and not hint_for(call)
    assert json.loads(reply("gemini", call, hint)) == {
        "hookSpecificOutput": {"hookEventName": "AfterTool", "additionalContext": hint}
    }


@pytest.mark.parametrize(
    ("words", "stdin"), [([], ""), (["agent-search", "--odd"], "[1"), (["post-commit", "--wait"], "")]
)
def test_a_hook_never_fails_its_caller(tmp_path, words, stdin):
    done = Folder(tmp_path).run("hook", *words, stdin=stdin)

    assert (done.returncode, done.stdout, done.stderr) == (0, "", "")
