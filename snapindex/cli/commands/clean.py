import click

from snapindex.cli.options import checkout_options
from snapindex.cli.output import print_answer
from snapindex.query.clean import clean
from snapindex.workspace.checkouts import Checkouts


@click.command()
@checkout_options
def command(checkouts: Checkouts) -> None:
    """Delete the stored index. The next query builds it again.

    Settings, hooks and exports stay. A store that SNAPINDEX_STORE names is emptied for all the repos that share it.

    \b
    Examples:
      snapindex clean
      snapindex clean --repo api
    """
    print_answer(clean(checkouts))
