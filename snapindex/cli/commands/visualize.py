from pathlib import Path

import click

from snapindex.cli.options import index_options, output_option
from snapindex.cli.output import print_answer, print_document
from snapindex.query.api import Index


@click.command()
@output_option
@index_options
def command(index: Index, output: Path | None) -> None:
    """Write one offline HTML page for exploring the graph.

    The page goes to .snapindex/exports/graph.html unless -o names another place.

    \b
    Examples:
      snapindex visualize
      snapindex visualize --at v1.2.0 -o release.html
    """
    from snapindex.views.page import page_text, write_page

    if str(output) == "-":
        print_document(index.ask(page_text))
    else:
        print_answer(index.ask(write_page, output))
