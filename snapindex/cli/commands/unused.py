import click

from snapindex.cli.options import index_options, limit_option
from snapindex.cli.output import print_answer
from snapindex.query.api import Index


@click.command()
@click.option("--include-exported", is_flag=True, help="Also list exports, which code elsewhere may use.")
@limit_option()
@index_options
def command(index: Index, include_exported: bool, limit: int) -> None:
    """List symbols for which no use was found.

    Exports, entry points, handlers, overrides, decorated symbols, tests and names with undecided uses are left out.

    \b
    Examples:
      snapindex unused
      snapindex unused --include-exported --repo web
    """
    print_answer(index.unused(include_exported=include_exported, limit=limit))
