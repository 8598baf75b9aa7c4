import click

from snapindex.cli.options import depth_option, index_options, limit_option
from snapindex.cli.output import print_answer
from snapindex.query.api import Index


@click.command()
@click.argument("target")
@depth_option()
@limit_option()
@index_options
def command(index: Index, target: str, depth: int, limit: int) -> None:
    """List what TARGET calls.

    For a type or a file, the calls of all that it holds.

    \b
    Examples:
      snapindex callees checkout
      snapindex callees src/cart.py:42 --depth 3
    """
    print_answer(index.callees(target, depth=depth, limit=limit))
