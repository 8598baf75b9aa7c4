"""Answers as compact text. The rows for the answer of `query.NAME` come from `rows` in `views.text.NAME`."""

from importlib import import_module
from importlib.util import find_spec

from snapindex.query.answers import Answer, Results
from snapindex.views.text.rows import Caution, Dim, Row, Strong, lay_out


def render(answer: Answer, colour: bool = False, aligned: bool = True) -> str:
    """The message, the rows, what was cut, and the warnings. Without `aligned`, no byte is spent on padding."""
    rows: list[Row] = [Strong(answer.message)]
    view = f"{__name__}.{type(answer).__module__.removeprefix('snapindex.query.').partition('.')[0]}"
    if find_spec(view):
        rows += import_module(view).rows(answer)
    if isinstance(answer, Results) and answer.total > len(answer.results):
        rows.append(Dim(f"{len(answer.results):,} of {answer.total:,} shown; raise the limit (0 for all) for more."))
    rows += [Caution(f"warning: {warning}") for warning in answer.warnings]
    return lay_out(rows, colour, aligned)
