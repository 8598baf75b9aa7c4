"""The flags that commands share. Each decorator turns its flags into one argument of the command's function."""

import sys
from collections.abc import Callable
from functools import wraps
from pathlib import Path
from typing import Any

import click

from snapindex.cli.output import FORMAT
from snapindex.workspace.checkouts import Checkouts

Command = Callable[..., None]


def _force_format(context: click.Context, option: click.Parameter, chosen: bool) -> None:
    if chosen:
        context.meta[FORMAT] = option.name


def format_options(command: Command) -> Command:
    """--json and --text, which `print_answer` obeys."""
    for name, meaning in (("--text", "Print text, as on a terminal."), ("--json", "Print JSON, as in a pipe.")):
        command = click.option(name, is_flag=True, expose_value=False, callback=_force_format, help=meaning)(command)
    return command


root_option = click.option(
    "--root", type=click.Path(path_type=Path), metavar="DIR", help="The repo, or folder of repos, to work on."
)
repo_option = click.option("--repo", multiple=True, metavar="NAME", help="Only this repo of the workspace; repeatable.")
at_option = click.option(
    "--at", multiple=True, metavar="[REPO=]REV", help="Answer for a commit, not the working tree; repeatable."
)
output_option = click.option(
    "-o", "--output", type=click.Path(path_type=Path), metavar="PATH", help="Write to this path; - prints."
)


def limit_option(default: int = 100) -> Callable[[Command], Command]:
    meaning = "The most results to show; 0 for all."
    return click.option(
        "--limit", type=click.IntRange(0), default=default, show_default=True, metavar="N", help=meaning
    )


def depth_option(default: int = 1) -> Callable[[Command], Command]:
    meaning = "How many steps to follow; 0 for no bound."
    return click.option(
        "--depth", type=click.IntRange(0), default=default, show_default=True, metavar="N", help=meaning
    )


def index_options(command: Command) -> Command:
    """--root, --repo, --at, --json and --text, passed on as `index`: an `Index`."""

    @wraps(command)
    def with_index(root: Path | None, repo: tuple[str, ...], at: tuple[str, ...], **arguments: Any) -> None:
        from snapindex.query.api import Index

        started = click.get_current_context().obj
        command(index=Index(root, repo=repo, at=at, progress=sys.stderr.isatty(), started=started), **arguments)

    return root_option(repo_option(at_option(format_options(with_index))))


def checkout_options(command: Command) -> Command:
    """--root, --repo, --json and --text, passed on as `checkouts`: for commands that need no index."""

    @wraps(command)
    def with_checkouts(root: Path | None, repo: tuple[str, ...], **arguments: Any) -> None:
        command(checkouts=Checkouts.find(root, repo), **arguments)

    return root_option(repo_option(format_options(with_checkouts)))
