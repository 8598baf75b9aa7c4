from pathlib import Path

import click

from snapindex.cli.options import format_options, root_option
from snapindex.cli.output import print_answer
from snapindex.integrations.agents.answers import generic_snippets, install_agent
from snapindex.integrations.agents.records import AGENTS
from snapindex.workspace.checkouts import Checkouts


@click.command()
@click.argument("agent", type=click.Choice([*AGENTS, "generic"], case_sensitive=False), metavar="AGENT")
@click.option("--dry-run", is_flag=True, help="Show the changes and make none.")
@root_option
@format_options
def command(agent: str, dry_run: bool, root: Path | None) -> None:
    """Set a coding agent up to use the index.

    It gets the MCP server, rules, a skill and hooks. Only the project's files are changed, and their comments and
    layout are kept. AGENT is claude, codex, gemini, opencode, cursor, windsurf, cline, aider, vscode or roo;
    `generic` prints the snippets for any other.

    \b
    Examples:
      snapindex install claude
      snapindex install codex --dry-run
    """
    print_answer(generic_snippets() if agent == "generic" else install_agent(Checkouts.find(root), agent, dry_run))
