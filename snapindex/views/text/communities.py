"""Each community, with its key symbols and some of its files."""

from collections.abc import Iterator

from snapindex.query.communities import Communities
from snapindex.query.wording import count, some
from snapindex.views.text.rows import Dim, Row, label


def rows(answer: Communities) -> Iterator[Row]:
    for each in answer.results:
        parts = f" in {count(len(each.children), 'part')}" if each.children else ""
        yield f"{each.id.partition(':')[2]}  {each.name}  ({count(each.size, 'file')}{parts})"
        if each.symbols:
            yield f"    {', '.join(map(label, each.symbols))}"
        yield Dim(f"    {some(each.files, 3)}")
