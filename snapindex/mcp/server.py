"""Serves the tools over stdio, each call on a thread of its own."""

import os
import sys
from collections.abc import Awaitable, Callable
from functools import partial, wraps
from importlib import import_module
from importlib.metadata import version
from inspect import signature
from typing import Any, NoReturn

import anyio
import anyio.to_thread
from mcp.server import MCPServer
from mcp.server.mcpserver import Context
from mcp.server.mcpserver.exceptions import ToolError
from mcp.types import CallToolResult, InputRequiredResult, TextContent, Tool, ToolAnnotations

from snapindex.indexing.progress import LISTENER
from snapindex.mcp.progress import Reporter
from snapindex.mcp.tools import TOOL_NAMES, Tools
from snapindex.model.errors import SnapindexError
from snapindex.query.api import Index
from snapindex.query.wording import some

INSTRUCTIONS = """\
A code index of this project that always reflects the files as they are now. Use it before grep or reading files: \
`search` finds code by name or idea, `show` explains a symbol in one call (source, callers, callees, tests), \
`impact` says what a change affects, `diff` what your edits broke, `repo_map` gives an overview. Answers cite \
path:line; quote those. A target is a name, Class.method, path::name, path:line, a path or an id. Read the sites \
that "could not be decided" before you say that something is unused."""

# The store is a cache, so no tool changes anything that a user would notice.
_READ_ONLY = ToolAnnotations(read_only_hint=True, idempotent_hint=True, open_world_hint=False)


class Server(MCPServer):
    def __init__(self, index: Index) -> None:
        super().__init__("snapindex", instructions=INSTRUCTIONS, version=version("snapindex"), log_level="WARNING")
        tools = Tools(index)
        self._parameters = {name: list(signature(getattr(tools, name)).parameters) for name in TOOL_NAMES}
        for name in TOOL_NAMES:
            tool = getattr(tools, name)
            description = " ".join(tool.__doc__.split())
            self.add_tool(_threaded(tool), description=description, annotations=_READ_ONLY, structured_output=False)

    async def list_tools(self) -> list[Tool]:
        """Every client's prompt holds these schemas, so they go without the titles that repeat each name."""
        tools = await super().list_tools()
        for tool in tools:
            for schema in (tool.input_schema, *tool.input_schema["properties"].values()):
                schema.pop("title", None)
        return tools

    async def call_tool(
        self, name: str, arguments: dict[str, Any], context: Context[Any, Any] | None = None
    ) -> CallToolResult | InputRequiredResult:
        # Each call is a task with its own context, which its thread inherits.
        LISTENER.set(Reporter(context.report_progress) if context else None)
        # Models write null for what they mean to leave out.
        given = {key: value for key, value in arguments.items() if value is not None}
        result = await super().call_tool(name, given, context)
        known = self._parameters.get(name, ())
        if isinstance(result, CallToolResult) and (ignored := [key for key in given if key not in known]):
            note = f"warning: {name} has no argument {some(ignored)}. It takes: {', '.join(known)}."
            result.content.append(TextContent(type="text", text=note))
        return result


def serve(index: Index) -> NoReturn:
    """Until the client closes stdin."""
    import_module("pygit2")  # Once it is loaded, reading a source starts no git process.
    Server(index).run()
    sys.stderr.flush()
    os._exit(0)  # A thread may be deep in a first index; the store survives being cut off.


def _threaded(tool: Callable[..., str]) -> Callable[..., Awaitable[str]]:
    @wraps(tool)
    async def call(**arguments: Any) -> str:
        try:
            return await anyio.to_thread.run_sync(partial(tool, **arguments), abandon_on_cancel=True)
        except SnapindexError as error:
            raise ToolError(error.message) from error
        except Exception as error:  # The SDK would withhold the cause.
            raise ToolError(f"{type(error).__name__}: {error}") from error

    return call
