import click

from snapindex.cli.options import index_options, limit_option
from snapindex.cli.output import print_answer
from snapindex.query.api import Index


@click.command()
@click.option("--search", metavar="WORDS", help="Only those whose paths or symbols hold these words, the best first.")
@click.option("--level", type=click.IntRange(0), metavar="N", help="How fine: 0, the default, is the coarsest.")
@limit_option()
@index_options
def command(index: Index, search: str | None, level: int | None, limit: int) -> None:
    """List named clusters of files that belong together.

    \b
    Examples:
      snapindex communities --level 1
      snapindex communities --search "session cookie"
    """
    print_answer(index.communities(search=search, level=level, limit=limit))
