import os

import click

from snapindex.cli.options import index_options, limit_option
from snapindex.cli.output import print_answer, print_document
from snapindex.query.api import Index
from snapindex.query.diff.report import Diff


@click.command()
@click.argument("revisions", metavar="[A | A..B | A...B]", nargs=-1)
@click.option(
    "--format",
    "form",
    type=click.Choice(["markdown", "tests"]),
    help="Print a pull request comment, or the test files alone, one to a line, from the current folder.",
)
@click.option("--check", is_flag=True, help="Exit with 1 if something is broken.")
@limit_option()
@index_options
def command(index: Index, revisions: tuple[str, ...], form: str | None, check: bool, limit: int) -> None:
    """List changed symbols, what they break, and tests to run.

    It compares the working tree with HEAD, or with A. A..B, or A B, compares two commits, and A...B compares B with
    the point where it left A. A^! compares a commit with its parent.

    \b
    Examples:
      snapindex diff
      snapindex diff main...HEAD --check --format markdown
      snapindex diff main --format tests | xargs -r pytest
    """
    if len(revisions) > 2:
        raise click.UsageError("Give at most two revisions.")
    answer = index.diff("..".join(revisions) or None, limit=limit)
    if form == "markdown":
        from snapindex.views.diff_markdown import diff_markdown

        print_document(diff_markdown(answer), warnings=answer.warnings)
    elif form == "tests":
        _print_tests(index, answer)
    else:
        print_answer(answer)
    if check and answer.broken:
        click.get_current_context().exit(1)


def _print_tests(index: Index, answer: Diff) -> None:
    from snapindex.views.text.rows import harmless

    checkouts = index.checkouts()
    start = checkouts.folder if checkouts.folder.is_relative_to(checkouts.root) else checkouts.root
    paths = [os.path.relpath(checkouts.root / path, start).replace(os.sep, "/") for path in answer.tests]
    # A runner would take a path that starts with a dash for an option.
    lines = "".join(f"{'./' if path.startswith('-') else ''}{harmless(path)}\n" for path in paths)
    print_document(lines, warnings=[*answer.warnings, *(f"widened: {each.reason}" for each in answer.widened)])
