import click

from snapindex.cli.options import depth_option, index_options, limit_option
from snapindex.cli.output import print_answer
from snapindex.query.api import Index


@click.command()
@click.argument("targets", metavar="TARGET...", nargs=-1, required=True)
@depth_option(0)
@limit_option()
@index_options
def command(index: Index, targets: tuple[str, ...], depth: int, limit: int) -> None:
    """List all that depends on TARGET, and the tests among it.

    A file is followed by its imports and the uses of its symbols; a symbol, by its uses; and so on from each.

    \b
    Examples:
      snapindex impact src/prices.py
      snapindex impact total Cart.add --depth 2
    """
    print_answer(index.impact(*targets, depth=depth, limit=limit))
