#!/usr/bin/env python3
"""Write the reference in docs/commands.md from the commands' own help. Run it after changing a command or a flag."""

import inspect
from collections.abc import Iterator
from pathlib import Path
from textwrap import dedent

import click

from snapindex.cli.app import SHARED_FLAGS, app

PAGE = Path(__file__).parents[1] / "docs/commands.md"
MARK = "<!-- scripts/command_reference.py writes all that follows. -->"


def commands(group: click.Group, parent: click.Context) -> Iterator[click.Context]:
    for name in group.list_commands(parent):
        if (command := group.get_command(parent, name)) and not command.hidden:
            context = click.Context(command, parent, name)
            yield context
            if isinstance(command, click.Group):
                yield from commands(command, context)


def section(context: click.Context) -> Iterator[str]:
    command = context.command
    usage = " ".join([context.command_path, *command.collect_usage_pieces(context)])
    yield from (f"### {context.command_path.partition(' ')[2]}", f"`{usage}`")
    for paragraph in inspect.cleandoc(command.help or "").split("\n\n"):
        if paragraph.startswith("\b"):
            yield f"```\n{dedent(paragraph[2:].removeprefix('Examples:').strip(chr(10)))}\n```"
        else:
            yield paragraph
    options = [each for each in command.params if isinstance(each, click.Option)]
    records = [each.get_help_record(context) for each in options if each.opts[0] not in SHARED_FLAGS]
    rows = [[f"`{flags}`", " ".join(meaning.split())] for flags, meaning in filter(None, records)]
    if rows:
        table = [["flag", "meaning"], ["---", "---"], *rows]
        yield "\n".join("| " + " | ".join(cell.replace("|", r"\|") for cell in row) + " |" for row in table)
    if shared := [f"`{each.opts[0]}`" for each in options if each.opts[0] in SHARED_FLAGS]:
        yield f"Shared flags: {', '.join(shared)}."


def page() -> str:
    introduction = PAGE.read_text(encoding="utf-8").partition(MARK)[0]
    parts = [part for context in commands(app, click.Context(app, info_name="snapindex")) for part in section(context)]
    return introduction + "\n\n".join([MARK, *parts]) + "\n"


if __name__ == "__main__":
    PAGE.write_bytes(page().encode())
