import sys

import click

from snapindex.cli.options import checkout_options
from snapindex.cli.output import forced_format, print_answer
from snapindex.query import cache
from snapindex.workspace.checkouts import Checkouts

location_argument = click.argument("location", required=False)


@click.group()
def command() -> None:
    """Share snapshots through a folder or an object store.

    LOCATION is a folder, or a URL such as s3://bucket/path, which needs the `cache` extra. It defaults to
    SNAPINDEX_CACHE, then to snapindex.cache in git's config. A miss, damage or an unreachable server is only a warning.

    \b
    Examples:
      snapindex cache pull .snapindex-cache
      snapindex cache push s3://builds/snapindex
    """


@command.command()
@checkout_options
def key(checkouts: Checkouts) -> None:
    """Print a key for a CI system's cache. With --text, print the key alone.

    \b
    Examples:
      snapindex cache key --text
    """
    answer = cache.key(checkouts)
    if forced_format() == "text":
        click.echo(answer.key)
    else:
        print_answer(answer)


@command.command()
@location_argument
@checkout_options
def push(checkouts: Checkouts, location: str | None) -> None:
    """Index HEAD, and send what the cache lacks of it. Uncommitted work is never sent.

    \b
    Examples:
      snapindex cache push .snapindex-cache
    """
    print_answer(cache.push(checkouts, location, sys.stderr.isatty()))


@command.command()
@location_argument
@checkout_options
def pull(checkouts: Checkouts, location: str | None) -> None:
    """Fetch the snapshot that is closest to HEAD. The next query indexes the difference.

    \b
    Examples:
      snapindex cache pull .snapindex-cache
    """
    print_answer(cache.pull(checkouts, location))


@command.command()
@location_argument
@click.option("--keep", type=click.IntRange(0), default=20, show_default=True, metavar="N", help="Snapshots per repo.")
@click.option("--days", type=click.IntRange(0), default=30, show_default=True, metavar="N", help="The greatest age.")
@checkout_options
def prune(checkouts: Checkouts, location: str | None, keep: int, days: int) -> None:
    """Delete all but the newest snapshots from a cache.

    \b
    Examples:
      snapindex cache prune .snapindex-cache --keep 1
    """
    print_answer(cache.prune(checkouts, location, keep, days))
