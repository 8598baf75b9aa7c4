"""Markdown and Mermaid in which text from a repo stays text."""

import re
from collections.abc import Iterable, Mapping, Sequence

from snapindex.views.code_spans import code_span


def code(text: str) -> str:
    """A code span that is safe in a table's cell."""
    return code_span(text.replace("|", "\\|")) if text else ""


def table(title: str, columns: Sequence[str], rows: Iterable[Sequence[object]]) -> list[str]:
    """A section's lines; none without rows."""
    body = [f"| {' | '.join(map(str, row))} |" for row in rows]
    return [f"## {title}", "", f"| {' | '.join(columns)} |", "|---" * len(columns) + "|", *body, ""] if body else []


def diagram(labels: Mapping[str, str], arrows: Iterable[tuple[str, str, str]]) -> list[str]:
    """Boxes by name, and arrows as source, label and target."""
    boxes = {name: f"repo{number}" for number, name in enumerate(labels)}
    return [
        "```mermaid",
        "flowchart LR",
        *(f'  {boxes[name]}["{_entities(label)}"]' for name, label in labels.items()),
        *(f'  {boxes[source]} -->|"{label}"| {boxes[target]}' for source, label, target in arrows),
        "```",
        "",
    ]


def _entities(text: str) -> str:
    return re.sub(r"[^\w ./-]", lambda match: f"#{ord(match[0])};", text)
