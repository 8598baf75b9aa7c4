from pathlib import Path

import click

from snapindex.cli.options import index_options, output_option
from snapindex.cli.output import forced_format, print_document, print_json
from snapindex.query.api import Index
from snapindex.views.repo_map import DEFAULT_TOKENS, repo_map


@click.command()
@click.argument("more_focus", nargs=-1, metavar="[TARGET]...")
@click.option("--tokens", type=click.IntRange(1), default=DEFAULT_TOKENS, show_default=True, help="The most to use.")
@click.option("--focus", multiple=True, metavar="TARGET...", help="Draw the map towards these files or symbols.")
@click.option("--exclude-unranked", is_flag=True, help="Leave out symbols that nothing is known to use.")
@click.option("--limit", type=click.IntRange(0), default=0, metavar="N", help="The most symbols to show.")
@output_option
@index_options
def command(
    index: Index,
    more_focus: tuple[str, ...],
    tokens: int,
    focus: tuple[str, ...],
    exclude_unranked: bool,
    limit: int,
    output: Path | None,
) -> None:
    """Print an outline of the most used code, sized for a prompt.

    \b
    Examples:
      snapindex map --tokens 4000
      snapindex map --focus src/cart.py checkout -o map.txt
    """
    answer = index.ask(repo_map, tokens, focus + more_focus, exclude_unranked, limit=limit)
    if forced_format() == "json" and not output:
        print_json(answer.to_json())
    else:
        print_document(answer.map, output, answer.warnings)
