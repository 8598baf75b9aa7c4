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
    """List the places that call TARGET.

    Calls through a base or interface method that it overrides are included, and so are the sites with its name that
    could not be decided. TARGET is a name, PATH::NAME, PATH:LINE, a path or an id.

    \b
    Examples:
      snapindex callers checkout
      snapindex callers src/cart.py::Cart.add --depth 2
      snapindex callers "POST /api/orders"
    """
    print_answer(index.callers(target, depth=depth, limit=limit))
