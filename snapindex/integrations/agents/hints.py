"""What an agent's hook prints: a pointer to the index when the agent searches text."""

import hashlib
import json
import re
import shlex
import tempfile
from itertools import pairwise
from pathlib import Path
from typing import Any

SEARCH_TOOLS = {"grep", "grep_search", "search_file_content", "search_files", "search_codebase"}
SEARCH_PROGRAMS = {"grep", "egrep", "rg", "ag", "ack", "ugrep"}
OPTIONS_WITH_VALUE = {"-A", "-B", "-C", "-g", "-m", "-t", "-T", "--glob", "--type", "--include", "--exclude"}
KEYWORD = r"(?:def|class|function|func|fn|struct|type|interface)"


def reply(agent: str, call: dict[str, Any], hint: str = "") -> str:
    """The hook's output in the agent's dialect. None of these can deny or approve a tool call."""
    if agent == "cline":
        return json.dumps({"cancel": False, "contextModification": hint})
    if agent == "opencode" or not hint:
        return hint
    if agent == "cursor":
        return json.dumps({"additional_context": hint})
    event = call.get("hook_event_name") or call.get("hookEventName") or "PreToolUse"
    return json.dumps({"hookSpecificOutput": {"hookEventName": event, "additionalContext": hint}})


def hint_for(call: dict[str, Any]) -> str:
    """Empty unless the call is a text search. Some agents ignore matchers, so the tool is checked here."""
    pattern = _searched_pattern(call)
    if pattern is None:
        return ""
    match = re.fullmatch(rf"\^?(?:{KEYWORD} +)?([A-Za-z_][\w.]{{2,80}})(?:\\?\()?", pattern.replace("\\b", ""))
    name = match[1] if match else ""
    if not _is_first_time(call, name):
        return ""
    if name:
        return (
            f"If `{name}` is a symbol, `snapindex show {name} --text` (MCP: show) gives its source, callers and "
            f"callees, and `snapindex refs {name} --text` its real uses, without the namesakes that grep finds."
        )
    return 'This project has a code index: `snapindex search "words" --text` (MCP: search) ranks symbols and sections.'


def _searched_pattern(call: dict[str, Any]) -> str | None:
    cline = call.get("preToolUse") or {}
    tool = str(call.get("tool_name") or cline.get("toolName")).lower()
    arguments = call.get("tool_input") or cline.get("parameters") or {}
    if tool in SEARCH_TOOLS:
        return str(arguments.get("pattern") or arguments.get("query") or arguments.get("regex") or "")
    command = arguments.get("command") or ""
    return _pattern_in(command if isinstance(command, str) else shlex.join(command))


def _pattern_in(command: str) -> str | None:
    """The pattern of a search through files. A grep after a pipe only filters."""
    lexer = shlex.shlex(command, posix=True, punctuation_chars=True)
    lexer.whitespace_split = True
    try:
        words = [";", *lexer]
    except ValueError:
        return None
    for position, (before, program) in enumerate(pairwise(words), 1):
        if program in SEARCH_PROGRAMS and before in (";", "&&", "git"):
            pairs = pairwise(words[position:])
            return next((word for last, word in pairs if word[:1] != "-" and last not in OPTIONS_WITH_VALUE), "")
    return None


def _is_first_time(call: dict[str, Any], name: str) -> bool:
    """A session gets each hint once, also where two settings files fire the same hook."""
    session = next((call[key] for key in ("session_id", "sessionId", "conversation_id", "taskId") if key in call), "")
    if not session:
        return True
    digest = hashlib.sha256(repr((session, Path.cwd(), name)).encode()).hexdigest()[:20]
    try:
        Path(tempfile.gettempdir(), f"snapindex-hint-{digest}").touch(exist_ok=False)
    except OSError:
        return False
    return True
