import click

from snapindex.cli.options import index_options, limit_option
from snapindex.cli.output import print_answer
from snapindex.query.api import Index
from snapindex.query.search.modes import KEYWORD, MODES
from snapindex.query.search.scope import KINDS


@click.command()
@click.argument("query", nargs=-1, required=True, metavar="QUERY")
@click.option("--mode", type=click.Choice(MODES), help="Default: hybrid where vectors are ready, else keyword.")
@click.option("--fast", is_flag=True, help="Skip the models: the same as --mode keyword.")
@click.option("--kind", type=click.Choice(KINDS), multiple=True, help="Only hits of this kind; repeatable.")
@click.option("--file", multiple=True, metavar="GLOB", help="Only in these files or this folder; repeatable.")
@click.option("--include-tests", is_flag=True, help="Rank tests like any other file.")
@click.option(
    "--snippets", type=click.IntRange(0), default=3, show_default=True, metavar="N", help="How many hits show lines."
)
@limit_option(10)
@index_options
def command(
    index: Index,
    query: tuple[str, ...],
    mode: str | None,
    fast: bool,
    kind: tuple[str, ...],
    file: tuple[str, ...],
    include_tests: bool,
    snippets: int,
    limit: int,
) -> None:
    """Find code and documents by a name, a path or a description.

    Exact names and paths come first. The rest is ranked by keywords and, after `snapindex embed`, by meaning.

    \b
    Examples:
      snapindex search Cart.checkout
      snapindex search "where do we retry failed uploads"
      snapindex search timeout --kind function --file "src/*.ts"
    """
    if fast and mode == "vector":
        raise click.UsageError("--fast skips the models that --mode vector needs. Give one of them.")
    hits = index.search(
        " ".join(query),
        mode=KEYWORD if fast else mode,
        kinds=kind,
        files=file,
        include_tests=include_tests,
        snippets=snippets,
        limit=limit,
    )
    print_answer(hits)
