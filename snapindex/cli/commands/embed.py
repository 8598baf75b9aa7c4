import click

from snapindex.cli.options import index_options
from snapindex.cli.output import print_answer
from snapindex.query.api import Index


@click.command()
@click.option("--download", is_flag=True, help="First fetch the models that are missing (about 500 MB, once).")
@click.option(
    "--jobs", type=click.IntRange(1), metavar="N", help="How many texts to embed at once. Default: every core."
)
@index_options
def command(index: Index, download: bool, jobs: int | None) -> None:
    """Compute the vectors that let `search` go by meaning.

    It needs the `vectors` extra. Nothing leaves the machine, no text is embedded twice, and an interrupted run
    resumes. Afterwards `search` keeps up with small changes by itself.

    \b
    Examples:
      snapindex embed --download
      snapindex embed --repo api
    """
    print_answer(index.embed(download=download, jobs=jobs))
