"""One record per agent: which files it reads, and what goes into them."""

from dataclasses import dataclass
from importlib import resources
from typing import Any

from snapindex.integrations.edits.edit import Edit
from snapindex.integrations.edits.json_entry import JsonEntry, JsonHook
from snapindex.integrations.edits.text import MarkdownBlock, WholeFile
from snapindex.integrations.edits.toml_table import TomlTable
from snapindex.integrations.edits.yaml_item import YamlItem

SERVER, RULES, SKILL, HOOK = "MCP server", "rules", "skill", "hook"
HOOK_SECONDS = 5


@dataclass(frozen=True)
class Part:
    role: str
    edit: Edit
    path: str
    # Files that take the edit instead if they exist, as a new file at `path` would hide them or be hidden.
    rather: tuple[str, ...] = ()
    fallback: str = ""  # Stands in for `path` where a file has the name of its top folder.

    @property
    def paths(self) -> list[str]:
        return [path for path in (*self.rather, self.path, self.fallback) if path]


@dataclass(frozen=True)
class Agent:
    title: str
    parts: tuple[Part, ...]
    next_step: str = ""  # What is left for the user to do.


def _text(name: str) -> str:
    return (resources.files(__package__) / "texts" / name).read_text(encoding="utf-8")


def _server(path: str, key: str = "mcpServers", **extra: str) -> Part:
    return Part(SERVER, JsonEntry((key,), {**extra, **COMMAND}), path)


def _rules(path: str, *rather: str) -> Part:
    return Part(RULES, MarkdownBlock(RULES_TEXT), path, rather)


def _rules_file(path: str, front_matter: str) -> Part:
    return Part(RULES, WholeFile(f"---\n{front_matter}\n---\n\n{RULES_TEXT}"), path)


def _skill(folder: str) -> Part:
    return Part(SKILL, WholeFile(_text("skill.md")), f"{folder}/skills/snapindex/SKILL.md")


def _command(event: str, agent: str) -> str:
    # Agents ask for trust again when this string changes, and some deny the tool call if the program is missing.
    return f"snapindex hook agent-{event} {agent} || exit 0"


def _hook(path: str, event: str, entry: dict[str, Any], **preamble: int) -> Part:
    return Part(HOOK, JsonHook(("hooks", event), entry, preamble), path)


def _handler(event: str, agent: str, timeout: int = HOOK_SECONDS) -> dict[str, Any]:
    return {"type": "command", "command": _command(event, agent), "timeout": timeout}


def _grouped_hooks(
    agent: str, path: str, tools: str, search: str = "PreToolUse", stop: str = "Stop", timeout: int = HOOK_SECONDS
) -> tuple[Part, Part]:
    return (
        _hook(path, search, {"matcher": tools, "hooks": [_handler("search", agent, timeout)]}),
        _hook(path, stop, {"hooks": [_handler("stop", agent, timeout)]}),
    )


def _cline_hook(name: str, event: str) -> Part:
    script = f"#!/bin/sh\nsnapindex hook agent-{event} cline 2>/dev/null || echo '{{\"cancel\": false}}'\n"
    return Part(
        HOOK, WholeFile(script, "# {}", executable=True), f".clinerules/hooks/{name}", fallback=f".cline/hooks/{name}"
    )


COMMAND = {"command": "snapindex", "args": ["mcp"]}
RULES_TEXT = _text("rules.md")
AIDER_RULES = ".aider.snapindex.md"
USER_LEVEL_SERVER = '{"mcpServers": {"snapindex": {"command": "snapindex", "args": ["mcp", "--root", ROOT]}}}'

GENERIC = (_server("its MCP settings"), _rules("AGENTS.md"), _skill(".agents"))

AGENTS = {
    "claude": Agent(
        "Claude Code",
        (
            _server(".mcp.json"),
            _rules(".claude/rules/snapindex.md", "CLAUDE.md"),
            _skill(".claude"),
            *_grouped_hooks("claude", ".claude/settings.json", "Grep|Bash"),
        ),
        "Approve the snapindex server when Claude Code asks.",
    ),
    "codex": Agent(
        "Codex",
        (
            Part(SERVER, TomlTable("mcp_servers", COMMAND), ".codex/config.toml"),
            _rules("AGENTS.md"),
            _skill(".agents"),
            *_grouped_hooks("codex", ".codex/hooks.json", "Bash"),
        ),
        "Trust the project in Codex, and its hooks in /hooks.",
    ),
    "gemini": Agent(
        "Gemini CLI",
        (
            _server(".gemini/settings.json"),
            _rules("GEMINI.md"),
            _skill(".agents"),
            # Gemini takes no context before a tool runs, and counts in milliseconds.
            *_grouped_hooks(
                "gemini",
                ".gemini/settings.json",
                "grep_search|search_file_content|run_shell_command",
                search="AfterTool",
                stop="AfterAgent",
                timeout=HOOK_SECONDS * 1000,
            ),
        ),
    ),
    "opencode": Agent(
        "OpenCode",
        (
            Part(
                SERVER,
                JsonEntry(("mcp",), {"type": "local", "command": ["snapindex", "mcp"]}),
                "opencode.json",
                ("opencode.jsonc",),
            ),
            _rules("AGENTS.md", "AGENTS.md", "CLAUDE.md"),
            _skill(".agents"),
            Part(HOOK, WholeFile(_text("opencode.js"), "// {}"), ".opencode/plugins/snapindex.js"),
        ),
    ),
    "cursor": Agent(
        "Cursor",
        (
            Part(
                SERVER,
                JsonEntry(
                    ("mcpServers",), {"type": "stdio", **COMMAND, "args": ["mcp", "--root", "${workspaceFolder}"]}
                ),
                ".cursor/mcp.json",
            ),
            _rules_file(".cursor/rules/snapindex.mdc", "description: Finding code with snapindex\nalwaysApply: true"),
            _skill(".cursor"),
            _hook(
                ".cursor/hooks.json",
                "postToolUse",
                {"command": _command("search", "cursor"), "matcher": "Grep|Shell", "timeout": HOOK_SECONDS},
                version=1,
            ),
            _hook(".cursor/hooks.json", "stop", {"command": _command("stop", "cursor")}, version=1),
        ),
    ),
    "windsurf": Agent(
        "Windsurf",
        (
            _server(".devin/config.json"),
            _rules_file(".windsurf/rules/snapindex.md", "trigger: always_on"),
            _skill(".windsurf"),
            _hook(".windsurf/hooks.json", "post_cascade_response", {"command": _command("stop", "windsurf")}),
        ),
        f"Cascade reads servers from ~/.codeium/windsurf/mcp_config.json only; add there: {USER_LEVEL_SERVER}",
    ),
    "cline": Agent(
        "Cline",
        (
            _rules(".clinerules/snapindex.md", ".clinerules"),
            _skill(".cline"),
            _cline_hook("PreToolUse", "search"),
            _cline_hook("TaskComplete", "stop"),
        ),
        f"Cline keeps servers per user; add to cline_mcp_settings.json: {USER_LEVEL_SERVER}",
    ),
    "aider": Agent(
        "Aider",
        (
            Part(RULES, WholeFile(RULES_TEXT), AIDER_RULES),
            Part(RULES, YamlItem("read", AIDER_RULES), ".aider.conf.yml"),
        ),
        "Aider has no MCP client: use /run snapindex show NAME --text.",
    ),
    "vscode": Agent(
        "VS Code",
        (
            _server(".vscode/mcp.json", "servers", type="stdio"),
            _rules(".github/copilot-instructions.md"),
            _skill(".github"),
            _hook(".github/hooks/snapindex.json", "PreToolUse", _handler("search", "vscode")),
            _hook(".github/hooks/snapindex.json", "Stop", _handler("stop", "vscode")),
        ),
    ),
    "roo": Agent(
        "Roo Code", (_server(".roo/mcp.json"), _rules(".roo/rules/snapindex.md", ".roorules"), _skill(".roo"))
    ),
}
