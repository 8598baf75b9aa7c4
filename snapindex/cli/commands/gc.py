import re

import click

from snapindex.cli.options import checkout_options
from snapindex.cli.output import print_answer
from snapindex.workspace.checkouts import Checkouts


def _bytes(context: click.Context, option: click.Parameter, text: str | None) -> int | None:
    if text is None:
        return None
    if match := re.fullmatch(r"(\d{1,15}(?:\.\d+)?) ?([kmg]?)i?b?", text.lower()):
        return int(float(match[1]) * 1024 ** " kmg".index(match[2] or " "))
    raise click.BadParameter("give a size such as 500M or 2G")


@click.command()
@click.option("--max-size", callback=_bytes, metavar="SIZE", help="The most that a store may hold; 1G by default.")
@click.option("--days", type=click.IntRange(0), metavar="N", help="How long a use counts as recent; 14 by default.")
@checkout_options
def command(checkouts: Checkouts, max_size: int | None, days: int | None) -> None:
    """Delete the snapshots that are no longer needed.

    Those of branches, worktrees and recent queries stay. This also runs by itself, about once a day. The defaults
    come from snapindex.maxSize and snapindex.keepDays in git's config.

    \b
    Examples:
      snapindex gc
      snapindex gc --days 0 --max-size 200M
    """
    from snapindex.query.gc import gc

    print_answer(gc(checkouts, max_size, days))
