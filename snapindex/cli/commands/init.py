from pathlib import Path

import click

from snapindex.cli.options import format_options, root_option
from snapindex.cli.output import print_answer
from snapindex.query.scan import scan
from snapindex.query.wording import count
from snapindex.workspace.checkouts import Checkouts
from snapindex.workspace.layout import MARKER, mark_workspace


@click.command()
@click.option(
    "--depth", type=click.IntRange(1), metavar="N", help="How many folders deep to look for repos; 4 at first."
)
@root_option
@format_options
def command(depth: int | None, root: Path | None) -> None:
    """Mark this folder as a workspace of the repos below it.

    From then on, a command run anywhere inside it answers for all of them.

    \b
    Examples:
      snapindex init
      snapindex init --root ~/services --depth 2
    """
    folder = Checkouts.current_folder()
    answer = scan(Checkouts(mark_workspace(root or folder, depth), folder))
    repos = count(len(answer.repos), "repo")
    answer.message = f"{answer.root} is a workspace of {repos}; its settings are in {MARKER}."
    print_answer(answer)
