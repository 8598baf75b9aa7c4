import click

from snapindex.cli.options import index_options, limit_option
from snapindex.cli.output import print_answer
from snapindex.query.api import Index


@click.command()
@click.argument("pattern")
@click.option("--regex", is_flag=True, help="PATTERN is a regular expression, in Python's syntax.")
@click.option("-i", "--ignore-case", is_flag=True, help="Match upper and lower case alike.")
@limit_option()
@index_options
def command(index: Index, pattern: str, regex: bool, ignore_case: bool, limit: int) -> None:
    """List every line that holds PATTERN, with its symbol.

    Files that .snapindexignore or the built-in patterns leave out are not searched.

    \b
    Examples:
      snapindex grep "X-Request-Id"
      snapindex grep --regex "retry_(count|limit)" --at v1.2.0
    """
    print_answer(index.grep(pattern, regex=regex, ignore_case=ignore_case, limit=limit))
