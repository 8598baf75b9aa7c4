"""What happens when a hook of git's or of an agent's calls."""

import json
import os
import threading
from contextlib import suppress
from typing import Any

from snapindex.integrations.agents.hints import hint_for, reply
from snapindex.integrations.refresh import refresh, start_refresh

# An agent that leaves stdin open and silent must not be kept waiting.
_INPUT_SECONDS = 2


def handle(event: str, agent: str, wait: bool) -> str:
    """Returns what to print."""
    if event == "agent-search":
        call = _read_call()
        return reply(agent, call, hint_for(call))
    if wait:
        refresh(whole_workspace=event == "agent-stop")
    elif event == "agent-stop" or event.startswith("post-"):
        start_refresh(event)
    return reply(agent, {})


def _read_call() -> dict[str, Any]:
    call: dict[str, Any] = {}

    def read() -> None:
        received = b""
        with suppress(OSError, TypeError):
            while not call and (chunk := os.read(0, 1 << 20)):
                received += chunk
                with suppress(ValueError):
                    call.update(json.loads(received))

    reader = threading.Thread(target=read, daemon=True)
    reader.start()
    reader.join(_INPUT_SECONDS)
    return call
