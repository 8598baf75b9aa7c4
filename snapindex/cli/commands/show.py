import click

from snapindex.cli.options import index_options, limit_option
from snapindex.cli.output import print_answer
from snapindex.query.api import Index


@click.command()
@click.argument("target")
@click.option(
    "--lines",
    type=click.IntRange(0),
    default=200,
    show_default=True,
    metavar="N",
    help="The most lines of source; 0 for all.",
)
@limit_option()
@index_options
def command(index: Index, target: str, lines: int, limit: int) -> None:
    """Show a symbol's source and neighbours, or a file's outline.

    \b
    Examples:
      snapindex show Cart.add
      snapindex show src/cart.py
      snapindex show total --at HEAD~10
    """
    print_answer(index.show(target, limit=limit, source_lines=lines))
