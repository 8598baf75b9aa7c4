import click

from snapindex.cli.options import checkout_options
from snapindex.cli.output import print_answer
from snapindex.workspace.checkouts import Checkouts


@click.command()
@click.argument("action", type=click.Choice(["install", "uninstall", "status"]))
@checkout_options
def command(checkouts: Checkouts, action: str) -> None:
    """Manage git hooks that index commits in the background.

    Hooks that are there already keep working, husky, lefthook and pre-commit included.

    \b
    Examples:
      snapindex hooks install
      snapindex hooks status --repo api
    """
    from snapindex.integrations.hooks.answers import manage_hooks

    print_answer(manage_hooks(checkouts, action))
