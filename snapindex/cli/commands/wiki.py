from pathlib import Path

import click

from snapindex.cli.options import index_options, output_option
from snapindex.cli.output import print_answer, print_document
from snapindex.query.api import Index


@click.command()
@output_option
@index_options
def command(index: Index, output: Path | None) -> None:
    """Write a Markdown page for each repo.

    Each has its stack, layout, endpoints, tables and dependencies. The pages go to .snapindex/exports/wiki unless -o
    names a folder. `status` tells when they have gone stale.

    \b
    Examples:
      snapindex wiki
      snapindex wiki -o docs/wiki
      snapindex wiki --repo api -o -
    """
    from snapindex.views.wiki.writing import wiki_page, write_wiki

    if str(output) == "-":
        print_document(index.ask(wiki_page))
    else:
        print_answer(index.ask(write_wiki, output))
