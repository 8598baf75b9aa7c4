"""Files that usually change together."""

from collections.abc import Iterator

from snapindex.query.wording import some
from snapindex.views.text.rows import Row
from snapindex.workspace.history import Companion


def companion_rows(companions: list[Companion]) -> Iterator[Row]:
    if companions:
        named = [f"{each.path} ({each.together} of {each.commits} commits)" for each in companions]
        yield f"Usually changes with: {some(named)}"
