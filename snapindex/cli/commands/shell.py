import re
import shlex
import sys
from collections.abc import Iterable, Sequence
from contextlib import suppress

import click

from snapindex.cli.app import run
from snapindex.cli.commands.search import command as search
from snapindex.cli.options import index_options
from snapindex.cli.output import forced_format, print_note
from snapindex.query.api import Index

_COMMANDS = (":callees", ":callers", ":graph", ":grep", ":impact", ":refs", ":show", ":status")
_ENDINGS = (":quit", ":q", ":exit")
_FLAGS = [flag for option in search.params for flag in option.opts if flag.startswith("--")]
_HELP = (
    "Type a question, then any flags of `search`. Tab completes names; Ctrl-D or :quit ends.",
    f"Other commands: {' '.join(_COMMANDS)}",
)


@click.command(context_settings={"ignore_unknown_options": True})
@click.argument("flags", nargs=-1, type=click.UNPROCESSED, metavar="[SEARCH FLAGS]")
@index_options
def command(index: Index, flags: tuple[str, ...]) -> None:
    """Search interactively, with history and completion. The models stay loaded, so answers come at once.

    A line is a question, which flags of `search` may follow; flags given here hold for every line. A line such as
    `:callers NAME` runs that command. Lines may also be piped in.

    \b
    Examples:
      snapindex shell
      snapindex shell --kind function --limit 5
    """
    if search.make_context("search", [*flags, "--", "query"]).params["query"] != ("query",):
        raise click.UsageError("`shell` takes flags, but no question. Type it at the prompt.")
    index.index()
    shared = _shared_flags()
    for line in map(str.strip, _lines(index)):
        if line in _ENDINGS:
            break
        # Ctrl-C ends one answer for a person, and everything for a script.
        with suppress(*([KeyboardInterrupt] if sys.stdin.isatty() else [])):
            if line:
                _answer(line, shared, flags)


def _shared_flags() -> list[str]:
    given = click.get_current_context().params
    flags = [f"--{name}={value}" for name in ("repo", "at") for value in given[name]]
    if given["root"]:
        flags.append(f"--root={given['root']}")
    return [*flags, f"--{forced_format()}"] if forced_format() else flags


def _lines(index: Index) -> Iterable[str]:
    if not sys.stdin.isatty():
        return (line.decode(errors="replace") for line in sys.stdin.buffer)
    from snapindex.cli.prompt import typed_lines

    print_note(_HELP[0])
    return typed_lines(index, [*_COMMANDS, ":help", ":quit", *_FLAGS])


def _answer(line: str, shared: Sequence[str], search_flags: Sequence[str]) -> None:
    name, _, rest = line.partition(" ")
    if name in _COMMANDS:
        run([name[1:], *shared, *_split(rest)])
    elif name.startswith(":"):
        for help_line in _HELP:
            print_note(help_line)
    else:
        # The question is taken as typed, quotes and all.
        question, *flags = re.split(rf"\s(?=(?:{'|'.join(_FLAGS)})(?:[\s=]|$))", line, maxsplit=1)
        run(["search", *shared, *search_flags, *_split("".join(flags)), "--", question])
    sys.stdout.flush()


def _split(text: str) -> list[str]:
    try:
        return shlex.split(text.replace("\\", "\\\\"))
    except ValueError:  # A quote was left open.
        return text.split()
