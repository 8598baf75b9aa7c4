import click

from snapindex.cli.options import index_options
from snapindex.cli.output import print_answer
from snapindex.query.api import Index


@click.command()
@click.option("--full", is_flag=True, help="Parse every file again, ignoring what is stored.")
@click.option("--jobs", type=click.IntRange(1), metavar="N", help="How many processes parse; one per core by default.")
@index_options
def command(index: Index, full: bool, jobs: int | None) -> None:
    """Bring every snapshot up to date. Queries do this themselves.

    \b
    Examples:
      snapindex index
      snapindex index --at v1.2.0
      snapindex index --full --jobs 4
    """
    print_answer(index.index(full=full, jobs=jobs))
