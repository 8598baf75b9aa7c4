from pathlib import Path

import click

from snapindex.cli.options import format_options, repo_option, root_option
from snapindex.cli.output import print_answer
from snapindex.workspace.checkouts import Checkouts


@click.command()
@root_option
@repo_option
@format_options
def command(root: Path | None, repo: tuple[str, ...]) -> None:
    """Check the set-up, and say how to mend each fault.

    That is git, the grammars, settings, the store, hooks and agents. It exits 1 if something keeps snapindex from
    answering.

    \b
    Examples:
      snapindex doctor
    """
    from snapindex.integrations.doctor import check_up

    answer = check_up(lambda: Checkouts.find(root, repo))
    print_answer(answer)
    if not answer.ok:
        click.get_current_context().exit(1)
