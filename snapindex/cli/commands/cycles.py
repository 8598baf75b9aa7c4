import click

from snapindex.cli.options import index_options, limit_option
from snapindex.cli.output import print_answer
from snapindex.query.api import Index


@click.command()
@limit_option()
@index_options
def command(index: Index, limit: int) -> None:
    """List groups of files that import each other. Type-only imports do not count.

    \b
    Examples:
      snapindex cycles
      snapindex cycles --at main
    """
    print_answer(index.cycles(limit=limit))
