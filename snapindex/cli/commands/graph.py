from typing import Literal

import click

from snapindex.cli.options import index_options, limit_option
from snapindex.cli.output import print_answer
from snapindex.query.api import Index
from snapindex.workspace.graph import EDGE_KINDS

_KINDS = ", ".join(EDGE_KINDS)


@click.command()
@click.argument("target")
@click.option("--direction", type=click.Choice(["in", "out", "both"]), help="Which edges to follow; both by default.")
@click.option(
    "--depth", type=click.IntRange(0), metavar="N", help="How many steps: 1 by default; no bound with --to, or for 0."
)
@click.option(
    "--kind",
    "kinds",
    multiple=True,
    type=click.Choice(EDGE_KINDS),
    metavar="KIND",
    help=f"Only edges of this kind; repeatable: {_KINDS}.",
)
@click.option("--to", metavar="TARGET", help="Find a shortest path to this target.")
@limit_option()
@index_options
def command(
    index: Index,
    target: str,
    direction: Literal["in", "out", "both"] | None,
    depth: int | None,
    kinds: tuple[str, ...],
    to: str | None,
    limit: int,
) -> None:
    """Walk the graph from TARGET, or find a shortest path.

    \b
    Examples:
      snapindex graph Cart --kind extends --direction in --depth 3
      snapindex graph main --to send_receipt --kind calls
    """
    print_answer(index.graph(target, direction=direction, depth=depth, kinds=kinds, to=to, limit=limit))
