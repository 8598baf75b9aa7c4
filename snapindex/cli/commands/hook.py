from contextlib import suppress

import click


# Nothing is declared but the words, as a usage error would exit 2, which makes an agent deny its tool call.
@click.command(context_settings={"ignore_unknown_options": True})
@click.argument("words", nargs=-1, metavar="EVENT [AGENT] [--wait]", type=click.UNPROCESSED)
def command(words: tuple[str, ...]) -> None:
    """What installed git and agent hooks call. It always exits 0.

    A git event, or agent-stop, refreshes the index in the background; with --wait, in the foreground. agent-search
    reads a tool call from stdin and prints a hint if that is a text search.

    \b
    Examples:
      snapindex hook post-commit
      snapindex hook agent-stop claude
    """
    from snapindex.integrations.events import handle

    event, agent, *_ = *(word for word in words if not word.startswith("-")), "", ""
    with suppress(Exception):  # The next query meets the same failure, and reports it.
        if reply := handle(event, agent, wait="--wait" in words):
            click.echo(reply)
