import click

from snapindex.cli.options import index_options, limit_option
from snapindex.cli.output import print_answer
from snapindex.query.api import Index


@click.command()
@click.argument("target")
@limit_option()
@index_options
def command(index: Index, target: str, limit: int) -> None:
    """List the calls, references, imports and subtypes of TARGET.

    \b
    Examples:
      snapindex refs Cart
      snapindex refs table:orders
      snapindex refs env:DATABASE_URL
    """
    print_answer(index.refs(target, limit=limit))
