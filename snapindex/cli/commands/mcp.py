from pathlib import Path

import click

from snapindex.cli.options import repo_option, root_option


@click.command()
@root_option
@repo_option
def command(root: Path | None, repo: tuple[str, ...]) -> None:
    """Serve the index to a coding agent, by MCP over stdio.

    `snapindex install AGENT` registers this command with the agent.

    \b
    Examples:
      snapindex mcp
      snapindex mcp --root ~/work/services
    """
    from snapindex.mcp.server import serve
    from snapindex.query.api import Index

    serve(Index(root, repo=repo))
