"""Finds the command by its name, runs it, and turns what goes wrong into a message."""

import io
import os
import sys
from importlib import import_module
from importlib.util import find_spec

import click

from snapindex.cli import commands
from snapindex.cli.output import print_failure
from snapindex.model.errors import SnapindexError
from snapindex.workspace.checkouts import Checkouts

_WITH_VALUE = ("--root", "--repo", "--at")
SHARED_FLAGS = (*_WITH_VALUE, "--json", "--text")


class LazyCommands(click.Group):
    """Imports a command only when it is run."""

    def list_commands(self, ctx: click.Context) -> list[str]:
        from pkgutil import iter_modules

        return sorted(module.name for module in iter_modules(commands.__path__))

    def get_command(self, ctx: click.Context, cmd_name: str) -> click.Command | None:
        module = f"{commands.__name__}.{cmd_name}"
        if not cmd_name.isalpha() or not find_spec(module):
            return None
        command: click.Command = import_module(module).command
        command.name = cmd_name
        return command

    def parse_args(self, ctx: click.Context, args: list[str]) -> list[str]:
        """As with git, `help` and `version` are words too, and the shared flags may come before the command."""
        if args[:1] == ["help"]:
            args = [*args[1:], "--help"]
        elif args == ["version"]:
            args = ["--version"]
        return super().parse_args(ctx, _flags_after_command(args))

    def resolve_command(
        self, ctx: click.Context, args: list[str]
    ) -> tuple[str | None, click.Command | None, list[str]]:
        if not args[0].startswith("-") and self.get_command(ctx, args[0]) is None:
            from difflib import get_close_matches

            near = get_close_matches(args[0], self.list_commands(ctx), 1)
            ctx.fail(f"No such command {args[0]!r}." + (f" Did you mean {near[0]!r}?" if near else ""))
        return super().resolve_command(ctx, args)


def _flags_after_command(arguments: list[str]) -> list[str]:
    start = 0
    while start < len(arguments) and arguments[start].partition("=")[0] in SHARED_FLAGS:
        start += 2 if arguments[start] in _WITH_VALUE else 1
    end = start + (2 if arguments[start : start + 1] == ["cache"] else 1)
    return [*arguments[start:end], *arguments[:start], *arguments[end:]]


@click.group(cls=LazyCommands, context_settings={"help_option_names": ["-h", "--help"], "max_content_width": 100})
@click.version_option(package_name="snapindex", message="snapindex %(version)s")
def app() -> None:
    """A code index keyed to git commits. Run any command in a git repo, or in a folder of repos: it needs no set-up,
    and always answers for the files as they are now.

    \b
    Examples:
      snapindex search "retry failed uploads"
      snapindex callers Cart.checkout
      snapindex impact src/prices.py
      snapindex diff main...HEAD
      snapindex show total --at v1.2.0
    """


def run(arguments: list[str], checkouts: Checkouts | None = None) -> int:
    """Run a command line and return its exit status. `checkouts` are those whose dirty checks have begun."""
    for stream in (sys.stdout, sys.stderr):
        if isinstance(stream, io.TextIOWrapper):
            stream.reconfigure(encoding="utf-8", errors="backslashreplace")
    try:
        # Not `app.main`: it exits 1 on a closed pipe, prints on Ctrl-C and expands globs on Windows.
        with app.make_context("snapindex", list(arguments), obj=checkouts) as context:
            app.invoke(context)
    except click.exceptions.Exit as stop:
        return stop.exit_code
    except click.ClickException as error:
        error.show()
        return error.exit_code
    except click.Abort:
        raise KeyboardInterrupt from None
    except BrokenPipeError:
        raise
    except Exception as error:
        if os.environ.get("SNAPINDEX_DEBUG", "") not in ("", "0"):
            raise
        print_failure(_explained(error), arguments)
        return 1
    return 0


def _explained(error: Exception) -> SnapindexError:
    if isinstance(error, SnapindexError):
        return error
    if isinstance(error, OSError):
        where = f" ({error.filename})" if error.filename else ""
        return SnapindexError("io_error", f"{error.strerror or error}{where}. Check the path, its rights and the disk.")
    return SnapindexError(
        "internal_error",
        f"{type(error).__name__}: {error}. This is a bug in snapindex; SNAPINDEX_DEBUG=1 shows where it is.",
    )
