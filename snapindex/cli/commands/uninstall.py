from pathlib import Path

import click

from snapindex.cli.options import format_options, root_option
from snapindex.cli.output import print_answer
from snapindex.integrations.agents.answers import uninstall_agent
from snapindex.integrations.agents.records import AGENTS
from snapindex.workspace.checkouts import Checkouts


@click.command()
@click.argument("agent", type=click.Choice(list(AGENTS), case_sensitive=False), metavar="AGENT")
@click.option("--dry-run", is_flag=True, help="Show the changes and make none.")
@root_option
@format_options
def command(agent: str, dry_run: bool, root: Path | None) -> None:
    """Take out what `install` added for an agent, and nothing else.

    \b
    Examples:
      snapindex uninstall claude
      snapindex uninstall cursor --dry-run
    """
    print_answer(uninstall_agent(Checkouts.find(root), agent, dry_run))
