import click

from snapindex.cli.options import index_options, limit_option
from snapindex.cli.output import print_answer
from snapindex.query.api import Index


@click.command()
@limit_option()
@index_options
def command(index: Index, limit: int) -> None:
    """Show what is indexed, resolved and skipped.

    \b
    Examples:
      snapindex status
      snapindex status --repo api --limit 0
    """
    print_answer(index.status(limit=limit))
