from pathlib import Path

import click

from snapindex.cli.options import index_options, output_option
from snapindex.cli.output import print_document
from snapindex.query.api import Index


@click.command()
@click.option(
    "--format",
    "form",
    type=click.Choice(["json", "graphml", "d3"]),
    help="By default json, or graphml for a path that ends so.",
)
@click.option("--limit", type=click.IntRange(0), metavar="N", expose_value=False, help="No effect: an export is whole.")
@click.option("--no-history", is_flag=True, help="Leave out co_change edges, which depend on a clone's depth.")
@output_option
@index_options
def command(index: Index, form: str | None, no_history: bool, output: Path | None) -> None:
    """Print the whole graph: every node and edge, sorted.

    \b
    Examples:
      snapindex export > graph.json
      snapindex export -o graph.graphml
      snapindex export --at v1.2.0 -o old.json
    """
    from snapindex.views.graph_formats import document

    form = form or ("graphml" if output and output.suffix == ".graphml" else "json")
    graph = index.export(history=not no_history)
    print_document(document(graph, form), output, graph.warnings)
