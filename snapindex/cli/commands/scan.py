import click

from snapindex.cli.options import checkout_options
from snapindex.cli.output import print_answer
from snapindex.query.scan import scan
from snapindex.workspace.checkouts import Checkouts


@click.command()
@checkout_options
def command(checkouts: Checkouts) -> None:
    """List the repos, with branch, commit and uncommitted files.

    It also says which are behind their upstream, as of their last fetch.

    \b
    Examples:
      snapindex scan
      snapindex scan --root ~/services
    """
    print_answer(scan(checkouts))
